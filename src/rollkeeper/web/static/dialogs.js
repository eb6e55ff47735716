// The one dialog, and the forms in it.

import { $, $$, latestOnly, morph, parse } from "./dom.js";
import { here } from "./server.js";

export const dialog = $("#dialog");
let ticks = 0;
// The list and the offer that each form was opened from. A field would hide a property of the form itself.
const origins = new WeakMap();
export const originOf = (form) => origins.get(form) ?? {};

export function valuesOf(form) {
  const given = {};
  const inputs = [...form.elements].filter((input) => input.name && input.value !== "");
  // Names go in the order in which they were ticked, which is what a turn order needs.
  for (const input of inputs.sort((a, b) => (a.ticked ?? 0) - (b.ticked ?? 0))) {
    if (input.type === "radio" && !input.checked) continue;
    if (input.type !== "checkbox") given[input.name] = input.value;
    else if (!input.checked) continue;
    else if ("many" in input.dataset) (given[input.name] ??= []).push(input.value);
    else given[input.name] = true;
  }
  return given;
}

export class Dialogs {
  constructor(server) {
    this.server = server;
    this.name = null;
    this.refreshes = 0;
    this.refreshForm = latestOnly(
      () => this.#fetchForm().catch(() => null),
      (fresh) => fresh && this.#updateForm(parse(fresh.html)),
    );
    dialog.addEventListener("input", ({ target }) => {
      if (target.type === "checkbox") target.ticked = ++ticks;
      if (target.id === "filter") this.#filter(target.value.toLowerCase());
      else this.refreshForm();
    });
    dialog.addEventListener("close", () => dialog.open || this.refreshForm.cancel());
  }

  show(html, name = null) {
    this.refreshForm.cancel();
    this.name = name;
    dialog.replaceChildren(parse(html));
    if (!dialog.open) dialog.showModal();
    // A phone's keyboard would cover the dice pad.
    const pad = matchMedia("(pointer: coarse)").matches ? $("[data-pad]", dialog) : null;
    const empty = $$("[required], #field-search", dialog).find((input) => !input.value);
    (pad ?? empty ?? $("footer .primary:enabled", dialog) ?? $(".content", dialog)).focus();
  }

  // A form opened from a list goes back to that list, unless, like the menu, it was only the way there.
  // Nothing goes back to another form.
  get #list() {
    return dialog.open && this.name !== "menu" && !$("footer[data-passing], form footer", dialog) ? this.name : null;
  }

  async open(name) {
    const { html } = await this.server.ask(`${here}/dialogs/${name}`);
    this.#showFrom({ back: this.#list }, html, name);
  }

  #showFrom(origin, html, name = null) {
    this.show(html, name);
    if ($("form", dialog)) origins.set($("form", dialog), origin);
  }

  // A slow answer must not close another form that was opened in the meantime.
  async finish(form) {
    const { back } = originOf(form);
    const list = back && (await this.server.ask(`${here}/dialogs/${back}`).catch(() => null));
    if (!dialog.open || !form.isConnected) return;
    if (list) this.show(list.html, back);
    else dialog.close();
  }

  get nested() {
    return Boolean(originOf($("form", dialog)).back);
  }

  // Giving a form up leads to the same place as sending it.
  async leave() {
    if (this.nested) await this.finish($("form", dialog));
    else dialog.close();
  }

  async openForm({ verb, given, offer }) {
    const { html } = await this.server.ask(`${here}/dialogs/form/${verb}`, { body: given });
    this.#showFrom({ back: this.#list, offer }, html);
  }

  // Something has changed at the table.
  async refresh() {
    const name = this.name;
    if (!dialog.open || name === "menu") return;
    if (!name) return this.refreshForm();
    const mine = ++this.refreshes;
    const { html } = await this.server.ask(`${here}/dialogs/${name}`);
    if (name === this.name && mine === this.refreshes) morph(dialog, parse(html));
  }

  async #fetchForm() {
    const form = $("#preview", dialog)?.closest("form");
    return form && this.server.ask(`${here}/dialogs/form/${form.dataset.verb}`, { body: valuesOf(form) });
  }

  // Only a field whose choices have changed is touched, so nothing typed is ever lost.
  #updateForm(fresh) {
    // Once it is known what the form is about, it shows how that stands.
    const [form, redrawn] = [$("form", dialog), $("form", fresh)];
    if (form.dataset.settled !== redrawn.dataset.settled) {
      form.dataset.settled = redrawn.dataset.settled;
      form.replaceChildren(...redrawn.children);
      return $("footer .primary", form).focus();
    }
    for (const box of $$("[data-options]", fresh)) {
      const old = document.getElementById(box.id);
      if (!old || (old.tagName === box.tagName && old.dataset.options === box.dataset.options)) continue;
      const ticked = new Map($$("[data-many]", old).map((input) => [input.value, input.ticked]));
      for (const input of $$("[data-many]", box)) input.ticked = ticked.get(input.value);
      old.replaceWith(box);
    }
    for (const id of ["#preview", "#form-chance"]) morph($(id), $(id, fresh));
  }

  #filter(wanted) {
    for (const group of $$(".commands", dialog)) {
      const buttons = $$("button", group);
      for (const button of buttons) button.hidden = !button.textContent.toLowerCase().includes(wanted);
      group.hidden = buttons.every((button) => button.hidden);
    }
  }
}

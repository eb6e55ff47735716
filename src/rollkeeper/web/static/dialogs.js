// The one dialog, and the forms in it.

import { $, $$, latestOnly, morph, parse } from "./dom.js";
import { newestEntry } from "./feed.js";
import { clearTwin, doubtRefusal, hideIdle, idleOf, showObjection, updateForm, watchPresses } from "./live-form.js";
import { here } from "./server.js";

export const dialog = $("#dialog");
let ticks = 0;
// The list and the offer that each form was opened from. A field would hide a property of the form itself.
const origins = new WeakMap();
export const originOf = (form) => origins.get(form) ?? {};

// An idle field is not sent with the form, but is when asking whether it is still idle.
export function valuesOf(form, { idle = false } = {}) {
  const given = {};
  const inputs = [...form.elements].filter((input) => input.name && (idle || !input.disabled) && (input.value !== "" || "clears" in input.dataset));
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
    this.pressOver = watchPresses(dialog);
    this.refreshForm = latestOnly(
      async () => {
        const fresh = await this.#fetchForm().catch(() => null);
        await this.pressOver();
        return fresh;
      },
      (fresh) => fresh && this.#updateForm(fresh),
    );
    dialog.addEventListener("input", ({ target }) => {
      if (target.type === "checkbox") target.ticked = ++ticks;
      if (target.name) clearTwin(target);
      this.edited = true;
      if (target.closest("form.live")) doubtRefusal(target.closest("form"));
      if (target.id === "filter") this.#filter(target.value.toLowerCase());
      else if (target.dataset.searches) this.#search(target);
      else this.refreshForm();
    });
    dialog.addEventListener("close", () => dialog.open || this.refreshForm.cancel());
  }

  show(html, name = null) {
    this.refreshForm.cancel();
    this.name = name;
    this.seen = newestEntry();
    this.opened = performance.now();
    dialog.replaceChildren(parse(html));
    const form = $("form.live", dialog);
    if (form) {
      hideIdle(form, (this.idle = idleOf(form)));
      showObjection(form, form);
    }
    if (!dialog.open) dialog.showModal();
    // A phone's keyboard would cover the dice pad.
    const pad = matchMedia("(pointer: coarse)").matches ? $("[data-pad]", dialog) : null;
    const empty = $$("[required], #field-search, input#field-reply", dialog).find((input) => !input.value);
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
    if ($("form:not([data-api])", dialog)) origins.set($("form", dialog), origin);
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
    await this.pressOver();
    if (name !== this.name || mine !== this.refreshes) return;
    morph(dialog, parse(html));
    // The server drew an editor from the record, and knows nothing of what has been typed.
    const form = $("form.live", dialog);
    if (!form) return;
    hideIdle(form, this.idle);
    this.refreshForm();
  }

  async #fetchForm() {
    const form = $("form.live", dialog);
    if (!form) return null;
    const [{ verb, adding, edits }, values] = [form.dataset, valuesOf(form, { idle: true })];
    if (verb) return this.server.ask(`${here}/dialogs/form/${verb}?seen=${this.seen ?? 0}`, { body: values });
    return this.server.ask(`${here}/dialogs/idle/${adding}`, { body: { owner: JSON.parse(edits).name, ...values } });
  }

  #updateForm({ html, idle }) {
    const form = $("form.live", dialog);
    if (html) updateForm(form, $("form", parse(html)), this.edited);
    else hideIdle(form, (this.idle = idle));
    this.edited = false;
  }

  #search({ dataset, value }) {
    this.name = `${dataset.searches}?search=${encodeURIComponent(value)}`;
    this.refresh().catch(() => {});
  }

  #filter(wanted) {
    for (const group of $$(".commands", dialog)) {
      const buttons = $$("button", group);
      for (const button of buttons) button.hidden = !button.textContent.toLowerCase().includes(wanted);
      group.hidden = buttons.every((button) => button.hidden);
    }
  }
}

// Keeping an open form in step with what the server says of it, without losing anything typed.

import { $, $$, morph } from "./dom.js";

/** @typedef {HTMLInputElement & { ticked?: number }} Input */

/** @type {(root: ParentNode, selector?: string) => Input[]} */
const inputsOf = (root, selector = "[name]") => /** @type {Input[]} */ ($$(selector, root));

/** @type {(form: HTMLElement) => string[]} */
export const idleOf = (form) => form.dataset.idle?.split(" ") ?? [];

/**
 * An idle field keeps what it holds, in case it comes back.
 * @type {(form: HTMLElement, idle: string[]) => void}
 */
export function hideIdle(form, idle) {
  for (const input of inputsOf(form)) {
    input.disabled = idle.includes(input.name);
    input.closest(".field")?.toggleAttribute("hidden", input.disabled);
  }
  for (const group of $$("details, .fields", form)) group.hidden = !$(".field:not([hidden])", group);
}

/**
 * A number may have both chips and a box. The one that was used last holds.
 * @param {HTMLInputElement} used
 */
export function clearTwin(used) {
  for (const twin of used.form ? inputsOf(used.form) : []) {
    if (twin.name !== used.name) continue;
    if (used.type === "radio" && twin.type === "number") twin.value = "";
    if (used.type === "number" && twin.type === "radio") twin.checked = false;
  }
}

/**
 * What the server objects to goes where a refusal goes, so the two are never both shown.
 * @type {(form: HTMLElement, fresh: HTMLElement) => void}
 */
export function showObjection(form, fresh) {
  const [place, words] = [$(".refusal", form), $(".objection", fresh)?.textContent ?? ""];
  if (!place || !(words || place.matches(".objection"))) return;
  place.classList.toggle("objection", Boolean(words));
  place.dataset.standing = words;
  if (place.textContent !== words) place.textContent = words;
}

/**
 * What was said of the form may not hold now that it has changed.
 * @param {HTMLElement} form
 */
export function doubtRefusal(form) {
  const place = $(".refusal", form);
  place?.removeAttribute("data-standing");
  if (place && !place.matches(".objection")) place.textContent = "";
}

/**
 * Only a field whose choices have changed is replaced.
 * @type {(form: HTMLElement, fresh: HTMLElement) => void}
 */
function updateChoices(form, fresh) {
  for (const box of $$("[data-options]", fresh)) {
    const old = $(`#${CSS.escape(box.id)}`, form);
    if (!old || idleOf(fresh).includes(inputsOf(box)[0]?.name ?? "")) continue;
    if (old.tagName === box.tagName && old.dataset.options === box.dataset.options) continue;
    const ticked = new Map(inputsOf(old, "[data-many]").map((input) => [input.value, input.ticked]));
    for (const input of inputsOf(box, "[data-many]")) input.ticked = ticked.get(input.value) ?? 0;
    old.replaceWith(box);
  }
}

/** @type {(form: HTMLElement, fresh: HTMLElement, edited: boolean) => void} */
export function updateForm(form, fresh, edited) {
  // What it was about has gone, and it must not turn into a form for something else.
  if (form.dataset.settled !== fresh.dataset.settled && !edited) return showObjection(form, fresh);
  // Once it is known what the form is about, it shows how that stands.
  if (form.dataset.settled !== fresh.dataset.settled) {
    form.dataset.settled = fresh.dataset.settled ?? "";
    form.replaceChildren(...fresh.children);
    $("footer .primary", form)?.focus();
  } else {
    updateChoices(form, fresh);
    showObjection(form, fresh);
    for (const id of ["#preview", "#form-chance"]) {
      const [old, part] = [$(id, form), $(id, fresh)];
      if (old && part) morph(old, part);
    }
  }
  hideIdle(form, idleOf(fresh));
}

// A touch's click comes a moment after the finger lifts. A native list of options swallows the release.
const [CLICK_COMES, LONGEST_PRESS] = [60, 1500];

/**
 * Gives a way to wait until no press is under way, since a control that moves during one loses it.
 * @type {(place: HTMLElement) => () => Promise<void>}
 */
export function watchPresses(place) {
  let over = Promise.resolve();
  let lift = () => {};
  place.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof HTMLSelectElement) return;
    over = new Promise((done) => {
      lift = () => void setTimeout(done, CLICK_COMES);
      setTimeout(done, LONGEST_PRESS);
    });
  });
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => lift());
  return () => over;
}

// Escape, or a phone's Back, must not throw away what someone has been writing, nor close the list
// that a form was opened from.

import { $$ } from "./dom.js";

// Less than this in one-line fields is typed again in no time.
const WORTH_ASKING = 20;

/** @param {HTMLDialogElement} dialog */
function holdsWriting(dialog) {
  const found = $$("form :is(textarea, input:not([type]), input[type=text])", dialog);
  const fields = /** @type {HTMLInputElement[]} */ (found);
  const typed = fields.filter((field) => field.value.trim() && field.value !== field.defaultValue);
  const letters = typed.reduce((sum, field) => sum + field.value.length, 0);
  return letters >= WORTH_ASKING || typed.some((field) => field.matches("textarea"));
}

/** @param {HTMLDialogElement} dialog */
export const mayClose = (dialog) => !holdsWriting(dialog) || confirm("Throw away what you have typed?");

/** @type {(dialog: HTMLDialogElement, dialogs: { nested: boolean, leave(): unknown }) => void} */
export function guardWriting(dialog, dialogs) {
  /** @param {Event} event */
  const ask = (event) => {
    if (!(event.cancelable && (holdsWriting(dialog) || dialogs.nested))) return;
    event.preventDefault();
    if (mayClose(dialog)) dialogs.leave();
  };
  // Browsers let a page refuse only one cancel in a row, so the key itself is caught too.
  dialog.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && ask(event));
  dialog.addEventListener("cancel", (event) => event.target === dialog && ask(event));
}

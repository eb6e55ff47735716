// The one place where things wait. It shows one of them, and counts the rest.

import { following, toShow } from "./choices.js";
import { $, $$ } from "./dom.js";
import { hold } from "./guard.js";
import { keep, kept } from "./server.js";

const next = /** @type {HTMLElement} */ ($("#next-waiting"));

/**
 * @param {string} storeName
 * @param {(prompt: HTMLElement) => void} onArrival
 */
export function waitingPlace(storeName, onArrival) {
  const dismissed = kept(storeName).split(" ");
  /** @type {string[]} */
  let ids = [];
  /** @type {string | undefined} */
  let shown;
  /** @type {string | undefined} */
  let turnedTo;
  let buttons = "";

  function show(byChoice = false) {
    const prompts = $$(".prompt").filter(({ dataset: { key } }) => !(key && dismissed.includes(key)));
    for (const fresh of prompts.filter(({ id }) => !ids.includes(id))) {
      // The most urgent thing comes to the front, even if another was turned to.
      if (prompts[0] === fresh) turnedTo = undefined;
      onArrival(fresh);
    }
    ids = prompts.map(({ id }) => id);
    shown = toShow(ids, turnedTo);
    for (const prompt of $$(".prompt")) prompt.hidden = prompt.id !== shown;
    $("#dock")?.classList.toggle("filled", Boolean(shown));
    next.hidden = ids.length < 2;
    next.textContent = `${ids.length - 1} more ›`;
    const before = buttons;
    buttons = $$(".prompt:not([hidden]) button").reduce((all, b) => all + JSON.stringify(b.dataset), "");
    if (buttons !== before && !byChoice) hold("#prompts");
  }

  next.addEventListener("click", () => {
    turnedTo = following(ids, shown);
    show(true);
  });

  return {
    show: () => show(),
    /** @param {string} key */
    dismiss(key) {
      dismissed.push(key);
      keep(storeName, dismissed.slice(-50).join(" "));
      show();
    },
  };
}

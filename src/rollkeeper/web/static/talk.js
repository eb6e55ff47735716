// Who speaks and to whom, a line that may or may not be speech, and words for the next roll.

import { $ } from "./dom.js";
import { acknowledge } from "./feed.js";
import { Refusal } from "./server.js";

/** @type {(selector: string) => HTMLInputElement} */
const field = (selector) => /** @type {HTMLInputElement} */ ($(selector));
const [line, doubt, describer] = ["#line", "#doubt", "#describe"].map(field);
let listener = "";
let description = "";

export const describing = () => description;

/** @param {string} words */
export function describe(words) {
  description = words;
  describer.setAttribute("aria-pressed", String(Boolean(words)));
}

// If its listener leaves the list, a whisper must be refused, and not go to everyone.
export function keepListener() {
  const list = /** @type {HTMLSelectElement | null} */ ($("#to"));
  if (!list) return;
  if (![...list.options].some(({ value }) => value === listener)) list.add(new Option(listener, listener));
  list.value = listener;
}

/**
 * Gives what sends a line. It answers false if the line is held back.
 * @param {(order: object) => Promise<unknown>} perform
 * @param {(text: string) => void} complain
 */
export function talking(perform, complain) {
  let sure = false;
  document.addEventListener("change", ({ target }) => {
    if (target !== $("#to")) return;
    listener = field("#to").value;
    doubt.hidden = true;
    $("#talk")?.classList.toggle("whispering", Boolean(listener));
  });
  line.addEventListener("input", () => {
    doubt.hidden = true;
  });
  field("#say-it").addEventListener("click", () => {
    sure = true;
    line.form?.dispatchEvent(new Event("submit", { cancelable: true }));
    sure = false;
  });
  describer.addEventListener("click", () => {
    const words = line.value.trim();
    if (!(words || description)) return complain("Type what happens first. It then goes with your next roll.");
    acknowledge(words ? `With your next roll: ${words}` : "Your next roll has no description.");
    describe(words);
    line.value = "";
    doubt.hidden = true;
  });
  return async (/** @type {string} */ typed) => {
    doubt.hidden = true;
    try {
      return await perform({ line: typed, speech: sure, voice: { as: field("#as")?.value ?? "", to: listener } });
    } catch (error) {
      if (!(error instanceof Refusal && error.field === "speech")) throw error;
      field("#doubt p").textContent = error.message;
      field("#say-it").textContent = listener
        ? `Whisper it to ${$("#to :checked")?.textContent}`
        : "Say it to everyone";
      doubt.hidden = false;
      return false;
    }
  };
}

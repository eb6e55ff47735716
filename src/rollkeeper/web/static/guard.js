// The one guard against a stray tap: a place whose buttons have just changed ignores taps for a moment.

import { $$ } from "./dom.js";

// In milliseconds. A hasty second tap comes up to about 0.7 s after the first.
const HOLD = 900;
/** @type {Map<string, number>} Until when each place is held, by its selector. */
const held = new Map();

/** Call it after each update too, since that wipes the marks. */
export function showHeld() {
  for (const [place, until] of held) {
    const over = until <= performance.now();
    for (const button of $$(`${place} button, button${place}`)) button.ariaDisabled = over ? null : "true";
    if (over) held.delete(place);
  }
}

/** @param {string} place */
export function hold(place) {
  held.set(place, performance.now() + HOLD);
  showHeld();
  setTimeout(showHeld, HOLD + 20);
}

/**
 * A tap on a held place starts its wait afresh, so that drumming fingers never get through.
 * @param {HTMLElement} button
 */
export function isHeld(button) {
  const place = [...held.keys()].find((each) => button.closest(each));
  if (place) hold(place);
  return Boolean(place);
}

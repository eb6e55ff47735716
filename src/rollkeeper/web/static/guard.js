// The one guard against a stray tap: a place whose buttons have just changed ignores taps for a moment.

import { $$ } from "./dom.js";

// In milliseconds. A hasty second tap comes up to about 0.7 s after the first.
const HOLD = 900;
// In pixels. Nobody aims at the very edge of a button.
const SLIGHT = 8;
/** @type {Map<string, number>} Until when each place is held, by its selector. */
const held = new Map();

/** Call it after each update too, since that wipes the marks. */
export function showHeld() {
  for (const [place, until] of [...held].sort(([, one], [, other]) => one - other)) {
    const over = until <= performance.now();
    for (const button of $$(`${place} button, ${place}:is(button)`)) button.ariaDisabled = over ? null : "true";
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

/** @param {string} buttons */
const layout = (buttons) =>
  $$(buttons).map((button) => ({ does: JSON.stringify(button.dataset), box: button.getBoundingClientRect() }));

/**
 * Call it before an update, and what it gives after: a roll that has slid under a finger is held.
 * @param {string} place
 */
export function watchLayout(place) {
  const [before, rolls] = [layout(`${place} button`), `${place} [data-do]`];
  /** @type {(a: DOMRect, b: DOMRect) => boolean} */
  const covers = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLIGHT &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLIGHT;
  return () => {
    if (layout(rolls).some((now) => before.some((was) => was.does !== now.does && covers(was.box, now.box))))
      hold(rolls);
  };
}

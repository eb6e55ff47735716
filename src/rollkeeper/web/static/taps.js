// A tap does what it was aimed at, and every tap on Undo counts.

import { $$ } from "./dom.js";

// In milliseconds: how long a finger is taken to stay where it tapped, and how long a button waits.
const [HOVERING, HOLD] = [3000, 1200];
// In pixels. A second tap seldom lands just where the first did.
const REACH = 28;

/** @type {{ x: number, y: number, time: number, known: Set<string | undefined> } | null} */
let tap = null;
/** @type {Map<string | undefined, number>} Until when each order, or group of buttons, is held. */
const held = new Map();
// Targets and weapons wait together, since a weapon must not follow a pick that was not taken.
/** @type {(button: HTMLElement) => string | undefined} */
const keyOf = (button) => button.closest("#sheet-attacks")?.id ?? button.dataset.do;

/** @type {(x: number, y: number) => HTMLElement[]} */
const near = (x, y) =>
  $$("[data-do]:not([data-repeats])").filter((button) => {
    const { left, right, top, bottom, width } = button.getBoundingClientRect();
    return width > 0 && x > left - REACH && x < right + REACH && y > top - REACH && y < bottom + REACH;
  });

function showHeld() {
  for (const [order, until] of held) if (until <= performance.now()) held.delete(order);
  for (const button of $$("[data-do], [data-target]")) button.ariaDisabled = held.has(keyOf(button)) ? "true" : null;
}

/** @param {HTMLElement} button */
export function hold(button) {
  held.set(keyOf(button), performance.now() + HOLD);
  setTimeout(showHeld, HOLD + 20);
}

/**
 * Whether a click was meant for this button. One that was not makes it wait afresh.
 * @type {(event: MouseEvent, button: HTMLElement) => boolean}
 */
export function meant({ clientX: x, clientY: y, detail }, button) {
  if (button.ariaDisabled === "true") {
    hold(button);
    return false;
  }
  // A key press has no place on the screen, and whoever picks a view means what it then shows.
  const placed = detail > 0 && !button.matches("[data-target], [data-focus], [data-pane]");
  tap = placed ? { x, y, time: 0, known: new Set(near(x, y).map((each) => each.dataset.do)) } : null;
  tapped();
  return true;
}

/** The finger is still there, as after a question that kept the page waiting. */
export function tapped() {
  if (tap) tap.time = performance.now();
}

/** The page has changed. Whatever has come under the finger, or acts otherwise now, waits a moment. */
export function holdNewcomers() {
  if (tap && performance.now() - tap.time < HOVERING) {
    for (const button of near(tap.x, tap.y)) {
      if (!tap.known.has(button.dataset.do)) hold(button);
      tap.known.add(button.dataset.do);
    }
  }
  showHeld();
}

let line = Promise.resolve(true);
let waiting = 0;

/**
 * Runs quick taps one after another. Once one fails, those behind it are dropped.
 * @param {() => Promise<boolean>} work
 */
export function inTurn(work) {
  line = (waiting++ ? line : Promise.resolve(true)).then((going) => going && work()).finally(() => waiting--);
}

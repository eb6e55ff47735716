// Putting the turn order's rows in order: by dragging, by their buttons, or by the arrow keys on those.

import { valuesOf } from "./dialogs.js";

/** @type {(target: EventTarget | null) => HTMLElement | null} */
const rowOf = (target) => (target instanceof Element ? target.closest(".ordering > li") : null);

/** @type {{ list: Element | null, names: string[] }} Moves that are not yet saved. */
let moved = { list: null, names: [] };
/** @type {(row: Element) => string} */
const nameOf = (row) => row.querySelector("input")?.value ?? "";

// The server sends a new list when someone comes or goes. It takes the moves over, with newcomers last.
function keepMoves() {
  const list = document.querySelector(".ordering");
  if (!(list && moved.list) || list === moved.list) return;
  const rows = Array.from(list.children);
  list.prepend(...moved.names.flatMap((name) => rows.filter((row) => nameOf(row) === name)));
  moved.list = list;
}

const forgetMoves = () => {
  moved = { list: null, names: [] };
};

for (const dialog of document.querySelectorAll("#dialog")) {
  new MutationObserver(keepMoves).observe(dialog, { childList: true, subtree: true });
  dialog.addEventListener("close", forgetMoves);
}

/** @type {(row: HTMLElement, step: number) => boolean} */
function move(row, step) {
  // The neighbour is what moves, since a row that left the page would lose the focus or the finger.
  const neighbour = step < 0 ? row.previousElementSibling : row.nextElementSibling;
  if (!neighbour) return false;
  row.insertAdjacentElement(step < 0 ? "afterend" : "beforebegin", neighbour);
  const rows = Array.from(row.parentElement?.children ?? []);
  moved = { list: row.parentElement, names: rows.map(nameOf) };
  const said = `${row.querySelector("b")?.textContent} is ${rows.indexOf(row) + 1} of ${rows.length}.`;
  document.getElementById("order-said")?.replaceChildren(said);
  row.scrollIntoView({ block: "nearest" });
  return true;
}

/** @type {(row: HTMLElement, y: number) => void} */
function follow(row, y) {
  const { top, bottom, height } = row.getBoundingClientRect();
  const steps = Math.ceil(Math.max(top - y, y - bottom) / height);
  for (let step = 0; step < steps; step++) move(row, y < top ? -1 : 1);
}

// Sending a form closes its dialog. The rolls are to be read here, so the button acts as a plain order.
/** @param {MouseEvent} event */
function rollInPlace(event) {
  const button = event.target instanceof Element ? event.target.closest("#order-rolling button") : null;
  if (!(button instanceof HTMLButtonElement && button.form)) return;
  event.preventDefault();
  forgetMoves();
  button.dataset.do = JSON.stringify({ verb: button.form.dataset.verb, given: valuesOf(button.form) });
  if (!button.form.reportValidity()) event.stopPropagation();
}

document.addEventListener("click", rollInPlace, { capture: true });

document.addEventListener("click", ({ target }) => {
  const row = rowOf(target);
  if (row && target instanceof HTMLElement && target.dataset.move) move(row, Number(target.dataset.move));
});

document.addEventListener("keydown", (event) => {
  const row = rowOf(event.target);
  if (!row || !["ArrowUp", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  move(row, event.key === "ArrowUp" ? -1 : 1);
});

document.addEventListener("pointerdown", (event) => {
  const row = rowOf(event.target);
  // A finger anywhere but on the grip scrolls the list.
  const handle = event.pointerType === "mouse" ? "li > span" : ".grip";
  if (!row || !(event.target instanceof Element && event.target.closest(handle))) return;
  const drag = new AbortController();
  const drop = () => {
    drag.abort();
    row.classList.remove("dragged");
  };
  row.setPointerCapture(event.pointerId);
  row.classList.add("dragged");
  row.addEventListener("pointermove", ({ clientY }) => follow(row, clientY), { signal: drag.signal });
  row.addEventListener("lostpointercapture", drop, { signal: drag.signal });
});

// The dialogs for acting on several at once, and for prepared encounters.

import { $, $$ } from "./dom.js";
import "./ordering.js";

/**
 * @typedef {{ name: string | null, refresh(): Promise<void>, open(name: string): Promise<void> }} Dialogs
 */

/** @type {(id: string) => HTMLInputElement} */
const input = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const boxes = () => /** @type {HTMLInputElement[]} */ ($$("#group-members input"));
const ticked = () => boxes().flatMap((box) => (box.checked ? [box.value] : []));

// The server writes the names into the buttons, so they rest until it has caught up with the ticks.
/** @type {(dialogs: Dialogs) => Promise<void>} */
async function retick(dialogs) {
  dialogs.name = `group?who=${ticked()}`;
  $("#group-actions")?.setAttribute("inert", "");
  await dialogs.refresh().catch(() => {});
}

/** @type {(select: HTMLSelectElement) => void} */
function chooseModel(select) {
  const { verb = "", name = "" } = select.selectedOptions[0]?.dataset ?? {};
  select.form?.setAttribute("data-verb", verb);
  // A name that was typed stays.
  input("field-name").defaultValue = name;
}

/** @type {(dialogs: Dialogs) => void} */
export function crowd(dialogs) {
  document.addEventListener("click", ({ target }) => {
    const pick = target instanceof Element ? target.closest("[data-pick]") : null;
    if (!pick) return;
    const ids = pick.getAttribute("data-pick") ?? "";
    const wanted = ids === ticked().join() ? [] : ids.split(",");
    for (const box of boxes()) box.checked = wanted.includes(box.value);
    retick(dialogs);
  });
  document.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    if (target.closest("#group-members")) retick(dialogs);
    if (target instanceof HTMLSelectElement && target.closest("#copying")) chooseModel(target);
  });
}

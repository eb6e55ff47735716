// The dialogs for acting on several at once, and for prepared encounters.

import { $, $$ } from "./dom.js";
import { chosenFile } from "./files.js";
import "./ordering.js";

/**
 * @typedef {{ name: string | null, refresh(): Promise<void>, open(name: string): Promise<void> }} Dialogs
 * @typedef {(source: HTMLElement, work: () => Promise<void>) => Promise<unknown>} Guarded
 * @typedef {(path: string, body: Blob) => Promise<unknown>} Upload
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

/** @type {(dialogs: Dialogs, upload: Upload) => Promise<void>} */
async function importTable(dialogs, upload) {
  const file = await chosenFile(input("encounter-file"));
  const query = new URLSearchParams({
    name: input("field-name").value,
    file: file?.name ?? "",
    overwrite: String(input("field-overwrite").checked),
  });
  await upload(`dialogs/encounters/upload?${query}`, file ?? new Blob([input("encounter-text").value]));
  await dialogs.open("encounters");
}

/** @type {(select: HTMLSelectElement) => void} */
function chooseModel(select) {
  const { verb = "", name = "" } = select.selectedOptions[0]?.dataset ?? {};
  select.form?.setAttribute("data-verb", verb);
  // A name that was typed stays.
  input("field-name").defaultValue = name;
}

/** @type {(dialogs: Dialogs, guarded: Guarded, upload: Upload) => void} */
export function crowd(dialogs, guarded, upload) {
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
    // The file and the pasted text are alternatives, and the later one wins.
    if (target.id === "encounter-text") input("encounter-file").value = "";
    if (target.id === "encounter-file") input("encounter-text").value = "";
  });
  document.addEventListener("submit", (event) => {
    if (!(event.target instanceof HTMLElement && event.target.id === "encounter-import")) return;
    event.preventDefault();
    guarded(event.target, () => importTable(dialogs, upload));
  });
}

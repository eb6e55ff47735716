// A character arrives from a file.

import { chosenFile } from "./files.js";

/**
 * @param {HTMLDialogElement} dialog
 * @param {(source: Element, work: () => Promise<void>) => unknown} guarded
 * @param {(order: object) => Promise<unknown>} perform
 */
export function takeNewcomers(dialog, guarded, perform) {
  dialog.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.id !== "newcomer") return;
    event.preventDefault();
    const [file, name] = form.querySelectorAll("input");
    guarded(form, async () => {
      // One character past the limit is enough to be refused.
      const text = await (await chosenFile(file))?.slice(0, 1_000_001).text();
      if (await perform({ verb: "character-add", given: { text, name: name.value } })) dialog.close();
    });
  });
}

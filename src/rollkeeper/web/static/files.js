// Files that people choose. A browser lets a page read one only as it was when it was chosen.

import { Refusal } from "./server.js";

/** @type {(input: HTMLInputElement) => Promise<File | undefined>} */
export async function chosenFile(input) {
  const file = input.files?.[0];
  if (!file) return undefined;
  // Sending a file that has changed fails just as a dead network does, so it is tried here first.
  try {
    await (file.size ? file.slice(0, 1) : file).arrayBuffer();
  } catch {
    throw new Refusal({ error: `${file.name} has changed or moved since you chose it: choose it again.` }, 400);
  }
  return file;
}

// Choosing the file that a field already holds counts as no change, so the field is emptied first.
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.files?.length)) return;
  target.value = "";
  target.dispatchEvent(new Event("input", { bubbles: true }));
});

// A player who comes back is told of last time, and a character arrives from a file.

import { chosenFile } from "./files.js";
import { here, keep, kept } from "./server.js";

/**
 * Each evening is shown once on a device, and never over something that has been opened.
 * @param {{ask: (path: string) => Promise<{html?: string, evening?: number}>}} server
 * @param {{show: (html: string, name: null) => void}} dialogs
 * @param {string} seat
 */
export async function showLastTime(server, dialogs, seat) {
  const name = `recap:${seat}`;
  const { html, evening } = await server.ask(`${here}/last-time?seen=${Number(kept(name))}`);
  if (!html || document.querySelector("dialog[open]")) return;
  keep(name, String(evening));
  dialogs.show(html, null);
}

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

// Pictures. The server gives one only for a seat's token, which an <img> cannot send.

import { $, $$ } from "./dom.js";
import { chosenFile } from "./files.js";
import { api, sentence } from "./server.js";

/** @typedef {{fetch(url: string): Promise<Response>, ask(url: string, options: {body: Blob}): Promise<{picture: string}>}} Server */

const LARGEST = 20_000_000;
/** @type {Map<string, string | Promise<void>>} Each picture's address, or its fetch. */
const loaded = new Map();

/** @param {Server} server */
function fill(server) {
  for (const image of /** @type {HTMLImageElement[]} */ ($$("img[data-picture]"))) {
    const key = image.dataset.picture ?? "";
    const address = loaded.get(key);
    if (typeof address === "string" && image.src !== address) image.src = address;
    if (key && !address) loaded.set(key, load(server, key));
  }
}

/** @type {(server: Server, key: string) => Promise<void>} */
async function load(server, key) {
  try {
    loaded.set(key, URL.createObjectURL(await (await server.fetch(`${api}/pictures/${key}`)).blob()));
    fill(server);
  } catch {
    // The next change to the page tries again.
    setTimeout(() => loaded.delete(key), 3000);
  }
}

/** @type {(box: Element, value: string, file?: File) => void} */
function choose(box, value, file) {
  const [held, preview] = /** @type {[HTMLInputElement, HTMLElement]} */ ([$("[name]", box), $("img", box)]);
  held.value = value;
  preview.dataset.picture = "";
  if (file) preview.setAttribute("src", URL.createObjectURL(file));
  else preview.removeAttribute("src");
  held.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @type {(server: Server, input: HTMLInputElement, complain: (text: string) => void) => Promise<void>} */
async function upload(server, input, complain) {
  input.setCustomValidity("The picture is still on its way.");
  try {
    const file = await chosenFile(input);
    // One byte past the limit is enough to be refused.
    const answer = file && (await server.ask(`${api}/pictures/upload`, { body: file.slice(0, LARGEST + 1) }));
    if (answer && input.parentElement) choose(input.parentElement, answer.picture, file);
    complain("");
  } catch (error) {
    input.value = "";
    complain(sentence(error));
  }
  input.setCustomValidity("");
}

/** @type {(server: Server, dialog: HTMLDialogElement, complain: (text: string) => void) => void} */
export function showPhotos(server, dialog, complain) {
  const watch = { subtree: true, childList: true, attributeFilter: ["src", "data-picture"] };
  new MutationObserver(() => fill(server)).observe(document.body, watch);
  dialog.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && "photo" in target.dataset) upload(server, target, complain);
  });
  dialog.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    if (target.matches("img.whole")) dialog.classList.toggle("zoomed");
    const box = target.matches("[data-no-photo]") && target.closest(".photo-field");
    if (!box) return;
    /** @type {HTMLInputElement} */ ($("[data-photo]", box)).value = "";
    choose(box, "none");
  });
  dialog.addEventListener("close", () => dialog.classList.remove("zoomed"));
}

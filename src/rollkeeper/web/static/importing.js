// Bringing in a file or pasted text. Nothing can be stored until its preview has been shown.

import { $, $$, latestOnly, parse } from "./dom.js";
import { chosenFile } from "./files.js";
import { sentence } from "./server.js";

/**
 * @typedef {{ask(url: string, options: {body: Blob}): Promise<{html?: string}>, act(url: string, body: Blob): Promise<unknown>}} Server
 * @typedef {(source: HTMLElement, work: () => Promise<void>) => unknown} Guarded
 */

const FORM = "form[data-previews]";
/** @type {(selector: string) => HTMLInputElement} */
const field = (selector) => /** @type {HTMLInputElement} */ ($(`${FORM} ${selector}`));

async function contents() {
  const file = await chosenFile(field("[type=file]"));
  const query = new URLSearchParams({ file: file?.name ?? "" });
  for (const input of /** @type {HTMLInputElement[]} */ ($$(`${FORM} [name]`))) {
    query.set(input.name, input.type === "checkbox" ? String(input.checked) : input.value);
  }
  if (!file) query.set("encoding", "utf-8");
  return { body: file ?? new Blob([field("textarea").value]), query, empty: !(file || field("textarea").value) };
}

/** @param {{html?: string, error?: unknown}} answer */
function show({ html = "", error }) {
  if (!$(FORM)) return;
  field(".import-preview").replaceChildren(parse(html));
  field(".refusal").textContent = error ? sentence(error) : "";
  field(".primary").disabled = !html;
  const typing = document.activeElement?.matches("textarea, [name=name]");
  if (html && field("[type=file]").value && !typing) field("#encoding-box").scrollIntoView();
}

/** @type {(server: Server, route: (path: string) => string, dialogs: {open(name: string): Promise<void>}, guarded: Guarded) => void} */
export function importing(server, route, dialogs, guarded) {
  async function read() {
    const form = $(FORM);
    const { body, query, empty } = await contents();
    return empty ? {} : server.ask(`${route(form?.dataset.previews ?? "")}?${query}`, { body });
  }
  const preview = latestOnly(() => read().catch((error) => ({ error })), show, 300);

  document.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLElement && target.closest(FORM)) || target.matches("[type=checkbox]")) return;
    // The file and the pasted text are alternatives, and the later one wins.
    if (target.matches("textarea")) field("[type=file]").value = "";
    if (target.matches("[type=file]")) field("textarea").value = field("#field-encoding").value = "";
    field("#encoding-box").hidden = !field("[type=file]").value;
    field(".primary").disabled = true;
    preview();
  });
  document.addEventListener("submit", (event) => {
    const form = /** @type {HTMLElement} */ (event.target);
    if (!form.matches(FORM)) return;
    event.preventDefault();
    guarded(form, async () => {
      const { body, query } = await contents();
      await server.act(`${route(form.dataset.stores ?? "")}?${query}`, body);
      await dialogs.open(form.dataset.back ?? "");
    });
  });
}

// The dialogs of roll tables: previewing a file before it is stored, and narrowing a table's rows.

import { dialog } from "./dialogs.js";
import { $, $$, latestOnly, parse } from "./dom.js";
import { chosenFile } from "./files.js";
import { api, here, sentence } from "./server.js";

async function upload() {
  const file = await chosenFile($("#table-file"));
  const query = new URLSearchParams({ name: $("#table-name").value, file: file?.name ?? "" });
  return { body: file ?? new Blob([$("#table-text").value]), query };
}

export function rollTables(server, dialogs, guarded) {
  async function read() {
    if (!$("#table-adding")) return {};
    const { body, query } = await upload();
    if (!body.size && !query.get("file")) return {};
    return server.ask(`${here}/dialogs/tables/upload?${query}`, { body });
  }

  function show({ html = "", error }) {
    const form = $("#table-adding");
    if (!form) return;
    $("#table-preview").replaceChildren(parse(html));
    $(".refusal", form).textContent = error ? sentence(error) : "";
    $(".primary", form).disabled = !html;
    if (html && document.activeElement.id === "table-file") $("#table-preview").scrollIntoView();
  }

  const preview = latestOnly(() => read().catch((error) => ({ error })), show, 300);
  const narrow = latestOnly(
    () => dialogs.refresh().catch(() => {}),
    () => {},
  );

  dialog.addEventListener("input", ({ target }) => {
    const view = target.closest("#table-view");
    if (view) {
      const inputs = $$("input", view).filter((input) => input.value && input.validity.valid);
      dialogs.name = `${view.dataset.address}?${new URLSearchParams(inputs.map((each) => [each.name, each.value]))}`;
      narrow();
    } else if (["table-file", "table-text", "table-name"].includes(target.id)) {
      // The file and the pasted text are alternatives, and the later one wins.
      if (target.id === "table-text") $("#table-file").value = "";
      if (target.id === "table-file") $("#table-text").value = "";
      $("#table-adding .primary").disabled = true;
      preview();
    }
  });

  dialog.addEventListener("submit", (event) => {
    if (event.target.id !== "table-adding") return;
    event.preventDefault();
    guarded(event.target, async () => {
      const { body, query } = await upload();
      query.set("shared", $("#table-shared").checked);
      query.set("overwrite", $("#table-overwrite")?.checked ?? false);
      await server.act(`${api}/roll-tables/upload?${query}`, body);
      await dialogs.open("tables");
    });
  });
}

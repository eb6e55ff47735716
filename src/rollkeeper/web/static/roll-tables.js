// Narrowing a roll table's rows.

import { dialog } from "./dialogs.js";
import { $$, latestOnly } from "./dom.js";

export function rollTables(dialogs) {
  const narrow = latestOnly(
    () => dialogs.refresh().catch(() => {}),
    () => {},
  );

  dialog.addEventListener("input", ({ target }) => {
    const view = target.closest("#table-view");
    if (!view) return;
    const inputs = $$("input", view).filter((input) => input.value && input.validity.valid);
    dialogs.name = `${view.dataset.address}?${new URLSearchParams(inputs.map((each) => [each.name, each.value]))}`;
    narrow();
  });
}

// A dialog, or a phone's other tab, gets a step of history, so that Back closes it and does not leave the table.

import { $ } from "./dom.js";

/** @type {(topmostFirst: HTMLDialogElement[], showPane: (name?: string) => void) => void} */
export function backCloses(topmostFirst, showPane) {
  const { body } = document;
  const home = body.dataset.pane;
  const topmost = () => topmostFirst.find((dialog) => dialog.open);
  const away = () => body.dataset.pane !== home && $(".tabs")?.offsetHeight;
  const step = () => (topmost() || away()) && !history.state && history.pushState({ step: true }, "");
  const watch = new MutationObserver(step);
  for (const each of [body, ...topmostFirst]) watch.observe(each, { attributeFilter: ["open", "data-pane"] });
  addEventListener("popstate", () => {
    const dialog = topmost();
    if (dialog) {
      if (dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) dialog.close();
    } else if (away()) showPane(home);
    // That was only the step of something that a button had closed. A pasted link comes here too, with its hash.
    else if (!(history.state || location.hash)) history.back();
    step();
  });
}

// Saving an edited sheet or item: one action, with only the fields that were changed.

import { dialog } from "./dialogs.js";

function isChanged(input) {
  if (input.type === "checkbox") return input.checked !== input.defaultChecked;
  // Of a group of radio buttons, only a newly chosen one has anything to say.
  if (input.type === "radio") return input.checked && !input.defaultChecked;
  if (input.options) return input.value !== (input.querySelector("[selected]")?.value ?? "");
  return input.value !== input.defaultValue;
}

function changeOf(input) {
  const value = input.type === "checkbox" ? (input.checked ? "on" : "off") : input.value;
  return `${input.name}=${value}`;
}

export function editor(dialogs, guarded, perform) {
  dialog.addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.dataset.edits) return;
    event.preventDefault();
    const changes = [...form.elements].filter((input) => input.name && !input.disabled && isChanged(input)).map(changeOf);
    guarded(form, async () => {
      if (changes.length) await perform({ verb: "edit", given: { ...JSON.parse(form.dataset.edits), changes } });
      await dialogs.finish(form);
    });
  });
}

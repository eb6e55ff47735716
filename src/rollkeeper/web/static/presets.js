// A form that asks first what the thing is. The answer only fills in the fields, and those are what is sent.

/** @type {(chip: HTMLElement) => Record<string, string | boolean>} */
const fillsOf = (chip) => JSON.parse(chip.dataset.fills ?? "{}");

/** @type {(form: HTMLFormElement, key: string, value: string | boolean) => void} */
function put(form, key, value) {
  const input = form.elements.namedItem(key);
  // The form may be sent before the server has said that this field is no longer idle.
  if (value && input instanceof Element) input.removeAttribute("disabled");
  if (input instanceof HTMLInputElement && input.type === "checkbox") input.checked = value === true;
  else if (input && "value" in input) input.value = String(value);
}

/** @type {(box: HTMLElement, chip: HTMLElement, form: HTMLFormElement) => void} */
function choose(box, chip, form) {
  const before = box.querySelector("[aria-pressed=true]");
  if (before instanceof HTMLElement) {
    before.setAttribute("aria-pressed", "false");
    for (const key of Object.keys(fillsOf(before))) put(form, key, "");
  }
  chip.setAttribute("aria-pressed", "true");
  for (const [key, value] of Object.entries(fillsOf(chip))) put(form, key, value);
  const name = form.querySelector("input[name=item]") ?? form.elements.namedItem("name");
  // A name that was typed stays.
  if (name instanceof HTMLInputElement && ["", before?.getAttribute("data-preset")].includes(name.value)) {
    name.value = chip.dataset.preset ?? "";
  }
  form.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest(".presets button") : null;
  const box = button?.closest(".presets");
  if (!(button instanceof HTMLButtonElement && button.form && box instanceof HTMLElement)) return;
  // Once one is chosen it alone is shown, and a tap on it brings the others back.
  const chosen = box.classList.toggle("chosen");
  if (chosen && button.getAttribute("aria-pressed") !== "true") choose(box, button, button.form);
});

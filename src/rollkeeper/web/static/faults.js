// Marking the field that a refusal is about, until it is changed.

/** @type {(form: Element, key?: string) => void} */
export function markFault(form, key) {
  for (const old of form.querySelectorAll("[aria-invalid]")) old.removeAttribute("aria-invalid");
  // The form's own objection says the same, in words that fit the fields that it shows.
  const place = form.querySelector(".objection");
  const standing = place?.getAttribute("data-standing");
  if (place && standing && key) place.textContent = standing;
  const input = key && form.querySelector(`[name="${CSS.escape(key)}"]:not([type=hidden], :disabled)`);
  if (!(input instanceof HTMLElement)) return;
  input.setAttribute("aria-invalid", "true");
  input.closest("details")?.setAttribute("open", "");
  input.focus();
  input.addEventListener("input", () => input.removeAttribute("aria-invalid"), { once: true });
}

// Asking for dice that are rolled by hand.

import { $, $$ } from "./dom.js";

const dialog = $("#dice");
const MOST_BOXES = 12;
// These dice show their highest face as 0 or 00.
const ZERO_IS_TOP = [10, 100];

function box(label, sides) {
  const field = document.createElement("label");
  const input = Object.assign(document.createElement("input"), { required: true, autocomplete: "off" });
  if (sides) Object.assign(input, { type: "number", inputMode: "numeric", min: ZERO_IS_TOP.includes(sides) ? 0 : 1, max: sides });
  field.className = sides ? "field number" : "field text";
  field.append(label, input);
  return field;
}

// Resolves to the faces as typed, with "..." last to have the rest rolled, or null if cancelled.
export function askForFaces({ count, sides, purpose }, complaint = "") {
  $("h2", dialog).textContent = `Roll ${count}d${sides} for ${purpose}`;
  $(".refusal", dialog).textContent = complaint;
  const boxes =
    count > MOST_BOXES
      ? [box("The faces, with spaces between")]
      : Array.from({ length: count }, (_, n) => box(count > 1 ? `Die ${n + 1}` : `The d${sides}`, sides));
  $("#faces").replaceChildren(...boxes);
  dialog.showModal();
  $("input", dialog).focus();
  return new Promise((resolve) => {
    let faces = null;
    const give = (typed) => {
      faces = typed;
      dialog.close();
    };
    const filled = () => $$("input", dialog).filter((input) => input.value || input.validity.badInput);
    const typed = () => filled().map((input) => (input.valueAsNumber === 0 ? sides : input.value));
    $("form", dialog).onsubmit = (event) => {
      event.preventDefault();
      give(typed().join(","));
    };
    $("#roll-rest").onclick = () => filled().every((input) => input.reportValidity()) && give([...typed(), "..."].join(","));
    dialog.onclose = () => resolve(faces);
  });
}

// Who speaks and to whom, a line that may or may not be speech, and words for the next roll.

import { $ } from "./dom.js";
import { acknowledge, newestEntry } from "./feed.js";
import { keep, kept, Refusal, tableId } from "./server.js";

/** @type {(selector: string) => HTMLInputElement} */
const field = (selector) => /** @type {HTMLInputElement} */ ($(selector));
const [line, doubt, describer] = ["#line", "#doubt", "#describe"].map(field);
// A whisper, a command or an option such as --to, which a description would only quote.
const PRIVATE_FORM = /^(?:[/\\!@]|(?:w|whisper)\s)|(?:^|\s)--[a-z]/i;
const invitation = line.placeholder;
// A phone reloads a page by itself. That must not turn the next whisper into a shout.
const [listenerName, draftName, chosenName] = ["to", "draft", "voice"].map(
  (name) => `${name}:${document.body.dataset.role}:${tableId}`,
);
let listener = kept(listenerName);
// Another tab has its own choice, and may store a later entry than this one's.
let chosenAt = kept(chosenName);
let speakerAt = "";
let description = "";

/** @param {string} entry */
function noteChoice(entry) {
  chosenAt = entry;
  keep(listenerName, listener);
  keep(chosenName, entry);
}

const beside = (/** @type {string} */ words) => [words, line.value].filter(Boolean).join(" ");

export const describing = () => description;

/** @param {string} words */
function describe(words) {
  description = words;
  describer.setAttribute("aria-pressed", String(Boolean(words)));
  line.placeholder = words ? `With your next roll: ${words}` : invitation;
}

/**
 * Words wait for one action only, or they might go out with a roll that is far more public.
 * @param {boolean} used
 */
export function spendDescription(used) {
  const words = description;
  describe("");
  if (used || !words) return;
  acknowledge(`That was no roll, so this was not used: ${words}`);
  // The box is emptied first if that action was typed in it.
  setTimeout(() => {
    line.value = beside(words);
  });
}

// If its listener leaves the list, a whisper must be refused, and not go to everyone.
export function keepListener() {
  const list = /** @type {HTMLSelectElement | null} */ ($("#to"));
  if (!list) return;
  if (![...list.options].some(({ value }) => value === listener)) list.add(new Option(listener, listener));
  list.value = listener;
  $("#talk")?.classList.toggle("whispering", Boolean(listener));
}

/** @typedef {{ as?: string, to?: string }} Voice */

/** @type {(sent: Voice, answer: { voice?: Voice, entry: number }) => void} */
function followVoice(sent, { voice: now, entry }) {
  const speaker = field("#as");
  if (!now || listener !== sent.to || (speaker?.value ?? "") !== sent.as) return;
  if (speaker && now.as) speaker.value = now.as;
  listener = now.to ?? "";
  // That line may itself have renamed them.
  speakerAt = String(entry - 1);
  noteChoice(speakerAt);
  keepListener();
}

/**
 * Gives what sends a line. It answers false if the line is held back.
 * @param {(order: object) => Promise<false | { voice?: Voice, entry: number }>} perform
 * @param {(text: string) => void} complain
 */
export function talking(perform, complain) {
  let sure = false;
  document.addEventListener("input", ({ target }) => {
    if (target === $("#to")) {
      listener = field("#to").value;
      doubt.hidden = true;
      keepListener();
    }
    // The server follows As and To through whatever has happened to their bearers since.
    if (target === $("#to")) noteChoice(newestEntry() ?? "");
    if (target === $("#as")) speakerAt = newestEntry() ?? "";
  });
  line.value ||= kept(draftName);
  for (const name of ["pagehide", "visibilitychange"])
    addEventListener(name, () => keep(draftName, beside(description)));
  line.addEventListener("input", () => {
    doubt.hidden = true;
  });
  field("#say-it").addEventListener("click", () => {
    sure = true;
    line.form?.dispatchEvent(new Event("submit", { cancelable: true }));
    sure = false;
  });
  describer.addEventListener("click", () => {
    const words = line.value.trim();
    if (!(words || description)) return complain("Type what happens first. It then goes with your next roll.");
    if (words && listener)
      return complain("A description is as public as its roll: set To to all, or send it as a whisper.");
    if (PRIVATE_FORM.test(words))
      return complain("A description is as public as its roll, and is no command: press Send for that.");
    describe(words && beside(description).trim());
    acknowledge(description ? `With your next roll: ${description}` : "Your next roll has no description.");
    line.value = "";
    doubt.hidden = true;
  });
  return async (/** @type {string} */ typed) => {
    doubt.hidden = true;
    try {
      const voice = { as: field("#as")?.value ?? "", to: listener };
      const voiced = { as: speakerAt || null, to: chosenAt || null };
      const answer = await perform({ line: typed, speech: sure, voice, voiced });
      if (answer) followVoice(voice, answer);
      return answer;
    } catch (error) {
      if (!(error instanceof Refusal && ["speech", "line"].includes(error.field))) throw error;
      // A line that failed as a command is refused in the usual place, and may have been speech.
      field("#doubt p").textContent = error.field === "speech" ? error.message : "";
      field("#say-it").textContent = listener
        ? `Whisper it to ${$("#to :checked")?.textContent}`
        : "Say it to everyone";
      doubt.hidden = false;
      if (error.field === "line") throw error;
      return false;
    }
  };
}

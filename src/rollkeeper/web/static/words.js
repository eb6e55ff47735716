// Each game word on the page opens its meaning. The server sends the glossary once.

import { wordFinder } from "./choices.js";

const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("#words"));
const terms = () => [...document.querySelectorAll("#glossary dt")];
/** @type {RegExp | undefined} */
let finder;

/**
 * Marks the first use of each word in each element that has data-words.
 * @param {ParentNode} root
 */
export function markWords(root) {
  if (!finder && terms().length) finder = wordFinder(terms().map((term) => term.textContent ?? ""));
  for (const place of finder ? root.querySelectorAll("[data-words]") : []) {
    const [walker, seen] = [document.createTreeWalker(place, NodeFilter.SHOW_TEXT), new Set()];
    /** @type {Text[]} */
    const texts = [];
    while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
    for (const text of texts) {
      const found = [...text.data.matchAll(/** @type {RegExp} */ (finder))];
      const firsts = found.filter(([, word]) => !seen.has(word.toLowerCase()) && seen.add(word.toLowerCase()));
      for (const { 0: whole, 1: word, index } of firsts.reverse()) {
        const [mark, part] = [document.createElement("span"), text.splitText(index)];
        part.splitText(whole.length);
        mark.dataset.word = word.toLowerCase();
        part.replaceWith(mark);
        mark.append(part);
      }
    }
  }
}

document.addEventListener("click", ({ target }) => {
  const word = target instanceof Element ? target.closest("[data-word]")?.getAttribute("data-word") : undefined;
  if (!dialog || typeof word !== "string") return;
  for (const term of terms()) {
    term.parentElement?.toggleAttribute("hidden", word !== "" && term.textContent?.toLowerCase() !== word);
  }
  dialog.querySelector("button[data-word]")?.toggleAttribute("hidden", word === "");
  if (!dialog.open) dialog.showModal();
});

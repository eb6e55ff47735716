// The feed, newest first, and the latest result where a phone can see it from any view.

import { $, parse } from "./dom.js";
import { playMoment } from "./moments.js";

/** @typedef {{entry: number, text: string, html: string}} Item */

const LONGEST = 300;
const PAGE = 20;
const [feed, scroller, latest, said, unseen, earlier] = /** @type {HTMLElement[]} */ (
  ["#feed", ".feed-scroll", "#latest ol", "#said", "#unseen", "#earlier"].map((selector) => $(selector))
);
/** @type {(item: Item) => HTMLElement} */
const drawn = ({ html }) => /** @type {HTMLElement} */ (parse(html).firstElementChild);

export const newestEntry = () => feed.firstElementChild?.getAttribute("data-entry") ?? undefined;
export const oldestEntry = () => feed.lastElementChild?.getAttribute("data-entry");

// Whoever has read back keeps their place while others act, but must see what they do themselves.
export const showNewest = () => scroller.scrollTo(0, 0);

let leftOff = 0;

/** The last entry that someone had read before they went away. With no number, it stays the same. */
export function markLeftOff(entry = leftOff) {
  leftOff = entry;
  const read = [...feed.children].find((li) => Number(li.getAttribute("data-entry")) <= entry);
  $(".left-off", feed)?.classList.remove("left-off");
  if (read !== feed.firstElementChild) read?.classList.add("left-off");
  return read;
}

/** @param {string} text */
export function announce(text) {
  said.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (said.children.length > 10) said.firstElementChild?.remove();
}

/**
 * A blind roll leaves no entry for its roller, who would take the one before for its result.
 * @param {string} text
 */
export function acknowledge(text) {
  unseen.textContent = text;
  latest.replaceChildren(Object.assign(document.createElement("li"), { className: "entry plain", textContent: text }));
  announce(text);
}

function showLatest() {
  const copy = /** @type {HTMLElement | undefined} */ (feed.firstElementChild?.cloneNode(true));
  for (const control of copy?.querySelectorAll("button, details") ?? []) control.remove();
  latest.replaceChildren(...(copy ? [copy] : []));
}

/**
 * Not every browser holds the scroll still when something is put above it.
 * @param {() => void} change
 */
function keepingPlace(change) {
  const { top } = scroller.getBoundingClientRect();
  const read = scroller.scrollTop ? [...feed.children].find((li) => li.getBoundingClientRect().bottom > top) : null;
  const before = read?.getBoundingClientRect().top ?? 0;
  change();
  const now = read && $(`[data-entry="${read.getAttribute("data-entry")}"]`, feed);
  if (now) scroller.scrollTop += now.getBoundingClientRect().top - before;
}

/** @param {{start?: Item[], more?: boolean, entries?: Item[], revised?: Item[]}} news */
export function updateFeed({ start, more, entries = [], revised = [] }) {
  if (!(start || entries.length || revised.length)) return;
  keepingPlace(() => {
    if (start) {
      feed.replaceChildren(...start.map(drawn).reverse());
      earlier.hidden = !more;
      // What was read out may have been a note that is now withdrawn.
      said.replaceChildren();
    }
    for (const entry of entries) {
      feed.prepend(drawn(entry));
      feed.firstElementChild?.classList.add("new");
      unseen.textContent = "";
    }
    for (const entry of revised) $(`[data-entry="${entry.entry}"]`, feed)?.replaceWith(drawn(entry));
  });
  // Someone who had missed nothing needs no mark once play goes on.
  if (markLeftOff() === feed.firstElementChild) leftOff = 0;
  if (!unseen.textContent) showLatest();
  if (!entries.length) return;
  for (const entry of entries.slice(-3)) announce(entry.text);
  playMoment(feed.firstElementChild?.getAttribute("data-moment") ?? undefined);
  while (feed.children.length > LONGEST) {
    feed.lastElementChild?.remove();
    earlier.hidden = false;
  }
}

/** @param {Item[]} entries */
export function addEarlier(entries) {
  feed.append(...entries.map(drawn).reverse());
  earlier.hidden = entries.length < PAGE;
  markLeftOff();
}

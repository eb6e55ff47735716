// Changing the page in place, so that focus, scrolling, typing and a tap under way all survive.

import { Idiomorph } from "./idiomorph.js";
import { markWords } from "./words.js";

/** @type {(selector: string, root?: ParentNode) => HTMLElement | null} */
export const $ = (selector, root = document) => root.querySelector(selector);
/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
export const $$ = (selector, root = document) => Array.from(root.querySelectorAll(selector));

/** @param {string} html */
export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const time of template.content.querySelectorAll("time")) {
    const when = new Date(time.dateTime);
    const today = when.toDateString() === new Date().toDateString();
    time.textContent = when.toLocaleString([], today ? { timeStyle: "short" } : { dateStyle: "medium" });
  }
  markWords(template.content);
  return template.content;
}

// Scripts and people set these, not the server.
const OWN = ["open", "hidden", "aria-busy"];
// Idiomorph would overwrite what was typed or ticked. As attributes, these reach only untouched fields.
const DEFAULTS = ["value", "checked", "selected"];

const callbacks = {
  /** @type {(old: Node, fresh: Node) => boolean} */
  beforeNodeMorphed(old, fresh) {
    if (!(old instanceof Element && fresh instanceof Element)) return true;
    // Of a long roster, most cards are as they were.
    if (old.id && old.isEqualNode(fresh)) return false;
    // Idiomorph may turn an element that has no id into an unrelated one that has.
    if (old.id !== fresh.id) for (const name of OWN) old.removeAttribute(name);
    else if (old.hasAttribute("data-keep")) return false;
    for (const name of DEFAULTS) {
      const value = fresh.getAttribute(name);
      if (value === null) old.removeAttribute(name);
      else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
    }
    return true;
  },
  /** @type {(name: string, element: Element, change: string) => boolean} */
  beforeAttributeUpdated: (name, _, change) => !DEFAULTS.includes(name) && !(change === "remove" && OWN.includes(name)),
};

/** @type {(parent: Element, freshParent: ParentNode) => void} */
export function morph(parent, freshParent) {
  const focused = document.activeElement;
  // @ts-expect-error: tsc cannot read the notation in which idiomorph declares its callbacks.
  Idiomorph.morph(parent, [...freshParent.childNodes], { morphStyle: "innerHTML", restoreFocus: false, callbacks });
  // Idiomorph would give the focus back only to a text field, and would scroll to it.
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

/**
 * Runs `work` once typing pauses, and hands on only the newest result.
 * @template T
 * @param {() => Promise<T>} work
 * @param {(result: T) => void} show
 */
export function latestOnly(work, show, wait = 120) {
  let turn = 0;
  let timer = 0;
  const ask = () => {
    const mine = ++turn;
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const result = await work();
      if (mine === turn) show(result);
    }, wait);
  };
  ask.cancel = () => {
    turn++;
    clearTimeout(timer);
  };
  return ask;
}

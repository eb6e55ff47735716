// What the page decides for itself, as pure functions. tests/web/choices.test.js tests them.

/**
 * With no picks, the server chooses the sheet and the target.
 * `aimer` is whose sheet the target was picked on, and `turn` whose turn it was last seen to be.
 * @typedef {{focus?: string, target?: string, picked?: string | number}} Picks
 * @typedef {{picks: Picks, aimer?: string, turn?: string}} View
 */

/**
 * The server lets a marked pick lapse, such as of an ally, so it is told the entry at which it was made.
 * @type {(view: View, aim: {target: string, aimer?: string, marked: boolean, entry?: string}) => View}
 */
export function withTarget({ picks: { focus }, turn }, { target, aimer, marked, entry }) {
  return { picks: { ...(focus && { focus }), target, ...(marked && { picked: entry ?? 0 }) }, aimer, turn };
}

/**
 * The game master's sheet goes with the turn, and a target never carries over to another sheet.
 * @type {(view: View, page: {acting?: string, showing?: string, gm: boolean}) => View}
 */
export function afterUpdate({ picks, aimer, turn }, { acting, showing, gm }) {
  if (gm && acting && acting !== turn) return { picks: {}, turn: acting };
  if (picks.target && showing !== aimer) return { picks: picks.focus ? { focus: picks.focus } : {}, turn: acting };
  return { picks, aimer, turn: acting };
}

/**
 * Which of the waiting things to show: the one that the viewer turned to, or else the most urgent.
 * @type {(ids: string[], turnedTo?: string) => string | undefined}
 */
export const toShow = (ids, turnedTo) => (turnedTo && ids.includes(turnedTo) ? turnedTo : ids[0]);

/** @type {(ids: string[], shown?: string) => string | undefined} */
export const following = (ids, shown) => ids[(ids.indexOf(shown ?? "") + 1) % ids.length];

/**
 * Finds whole words, in any case and with or without an s. Of two that overlap, the longer wins.
 * @type {(words: string[]) => RegExp}
 */
export function wordFinder(words) {
  const plain = [...words].sort((a, b) => b.length - a.length).map((w) => w.replace(/[^\w\s]/g, "\\$&"));
  return new RegExp(`\\b(${plain.join("|") || "(?!)"})s?\\b`, "gi");
}

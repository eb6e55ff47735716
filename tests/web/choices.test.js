import assert from "node:assert/strict";
import { test } from "node:test";
import { afterUpdate, following, toShow, withTarget, wordFinder } from "../../src/rollkeeper/web/static/choices.js";

const aimed = { picks: { focus: "1", target: "5" }, aimer: "1", turn: "card-1" };

test("an ally is picked at an entry, and a foe for good", () => {
  const ally = withTarget(aimed, { target: "2", aimer: "1", marked: true, entry: "9" });
  assert.deepEqual(ally.picks, { focus: "1", target: "2", picked: "9" });
  assert.deepEqual(withTarget(ally, { target: "5", aimer: "1", marked: false, entry: "9" }), aimed);
});

test("a player keeps their target as turns pass, and the game master does not", () => {
  const page = { acting: "card-2", showing: "1" };
  assert.deepEqual(afterUpdate(aimed, { ...page, gm: false }).picks, aimed.picks);
  assert.deepEqual(afterUpdate(aimed, { ...page, gm: true }).picks, {});
  assert.deepEqual(afterUpdate(aimed, { acting: "card-1", showing: "1", gm: true }), aimed);
});

test("a target does not carry over to another sheet", () => {
  assert.deepEqual(afterUpdate(aimed, { acting: "card-1", showing: "3", gm: false }).picks, { focus: "1" });
});

test("the thing turned to is shown while it waits, and then the most urgent", () => {
  assert.equal(toShow(["a", "b"], "b"), "b");
  assert.equal(toShow(["a", "c"], "b"), "a");
  assert.equal(toShow([], "b"), undefined);
  assert.deepEqual([following(["a", "b"], "a"), following(["a", "b"], "b")], ["b", "a"]);
});

test("game words are found whole, the longest first", () => {
  const found = (words, text) => [...text.matchAll(wordFinder(words))].map(([, word]) => word);
  const words = ["hit", "Luck", "Luck Roll", "Yes, but", "5% rule"];
  const text = "White hits. A luck roll, Yes, but the 5% rule.";
  assert.deepEqual(found(words, text), ["hit", "luck roll", "Yes, but", "5% rule"]);
  assert.deepEqual(found([], text), []);
});

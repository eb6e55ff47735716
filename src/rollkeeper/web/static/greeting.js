// What comes up by itself: a greeting for someone who comes back, and each card that is revealed.

import { $, $$ } from "./dom.js";
import { markLeftOff, newestEntry } from "./feed.js";
import { hold } from "./guard.js";
import { here, keep, kept } from "./server.js";

/** @typedef {{ask: (path: string) => Promise<{html?: string, evening?: number}>}} Server */
/** @typedef {{show: (html: string, name: null) => void, open: (name: string) => Promise<void>}} Dialogs */

// In milliseconds. It is the break that ends an evening.
const LONG_AWAY = 6 * 3600 * 1000;
const isBusy = () =>
  document.hidden || $("dialog[open]") || /** @type {HTMLInputElement | null} */ ($("#line:focus"))?.value;

/**
 * Nothing comes up over something that has been opened, or is being typed. Gives what to call after each update.
 * @type {(server: Server, dialogs: Dialogs, seat: string) => () => void}
 */
export function greet(server, dialogs, seat) {
  const [recapName, readName, cardName] = ["recap", "read", "card"].map((name) => `${name}:${seat}`);
  let greeting = true;

  async function welcome() {
    greeting = true;
    const { entry = 0, time = 0 } = JSON.parse(kept(readName) || "{}");
    const read = Date.now() - time > LONG_AWAY ? entry : 0;
    if (read) markLeftOff(read);
    const answer = await server.ask(`${here}/last-time?seen=${Number(kept(recapName))}&read=${read}`).catch(() => null);
    if (answer?.html && !isBusy()) {
      keep(recapName, String(answer.evening));
      dialogs.show(answer.html, null);
    }
    greeting = false;
    update();
  }

  function showCard() {
    const cards = $$("[data-shown]").reverse();
    // A device that is new to the table has missed nothing.
    if (!kept(cardName)) keep(cardName, cards.at(-1)?.dataset.shown ?? "0");
    // A backup that has been put back has a shorter log.
    if (newestEntry() && Number(kept(cardName)) > Number(newestEntry())) keep(cardName, String(newestEntry()));
    const { shown = "", dialog = "" } =
      cards.find(({ dataset }) => Number(dataset.shown) > Number(kept(cardName)))?.dataset ?? {};
    if (!shown || isBusy() || !keep(cardName, shown)) return;
    // It may come up under a finger.
    dialogs.open(dialog).then(() => hold("#dialog"), console.warn);
  }

  function update() {
    if (greeting || document.hidden || !$("#to")) return;
    keep(readName, JSON.stringify({ entry: Number(newestEntry() ?? 0), time: Date.now() }));
    showCard();
  }

  document.addEventListener("visibilitychange", () => {
    const { time = 0 } = JSON.parse(kept(readName) || "{}");
    if (!document.hidden && Date.now() - time > LONG_AWAY) welcome();
    else update();
  });
  $("#dialog")?.addEventListener("close", update);
  $("#line")?.addEventListener("blur", () => setTimeout(update, 300));
  welcome();
  return update;
}

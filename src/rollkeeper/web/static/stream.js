// Following the table. EventSource cannot send a token in a header, so this reads the events itself.

import { Refusal } from "./server.js";

/**
 * @typedef {{ fetch(url: string, options: { signal: AbortSignal }): Promise<Response> }} Server
 * @typedef {object} Listeners
 * @property {(news: { regions?: Record<string, string> }) => void} onUpdate
 * @property {(up: boolean) => void} onLink
 * @property {(why: string) => void} onShutOut
 */

// In milliseconds. The server speaks at once, and then at least every 15 seconds.
const [FIRST_WORD, SILENCE] = [3000, 18_000];
// A seat's requests are limited, and a busy table would have each poll answered at once.
const BETWEEN_POLLS = 100;
// The wait between tries of a stream, while polling. It doubles from the first to the second.
const [SOONEST_TRY, LATEST_TRY] = [2000, 60_000];

/** One timer, which each use replaces. */
function alarm() {
  let timer = 0;
  return {
    clear: () => clearTimeout(timer),
    /** @type {(work: () => void, wait: number) => void} */
    set(work, wait) {
      clearTimeout(timer);
      timer = setTimeout(work, wait);
    },
  };
}

/**
 * Says whether the server is being heard. Its deadline outlasts any one connection, so that trying
 * again does not pass for an answer.
 * @param {Listeners["onLink"]} onLink
 */
function linkWatch(onLink) {
  const doubt = alarm();
  let due = Infinity;
  /** @param {number} wait */
  function expectWithin(wait) {
    due = Math.min(due, performance.now() + wait);
    doubt.set(() => onLink(false), due - performance.now());
  }
  function rest() {
    due = Infinity;
    doubt.clear();
  }
  function heard() {
    rest();
    expectWithin(SILENCE);
    onLink(true);
  }
  return { expectWithin, rest, heard };
}

/**
 * Whether a stream's first words get through while it is still open.
 * @type {(server: Server, url: string) => Promise<boolean>}
 */
async function canStream(server, url) {
  const trial = new AbortController();
  const timer = setTimeout(() => trial.abort(), FIRST_WORD);
  try {
    const { body } = await server.fetch(url, { signal: trial.signal });
    return Boolean((await body?.getReader().read())?.value);
  } catch {
    return false;
  } finally {
    clearTimeout(timer);
    trial.abort();
  }
}

/**
 * Gives a function that connects afresh, for when the address or the token has changed.
 * @type {(server: Server, address: () => string, listeners: Listeners) => () => void}
 */
export function follow(server, address, { onUpdate, onLink, onShutOut }) {
  const [next, link] = [alarm(), linkWatch(onLink)];
  let current = new AbortController();
  let failures = 0;
  let polling = false;
  let shutOut = false;
  let tryPlanned = false;
  let betweenTries = SOONEST_TRY;
  /** @type {Record<string, string[]>} The regions as the server last left them. */
  const pieces = {};
  // The server's name for that state.
  let mark = "";

  /** @param {string} event */
  function take(event) {
    const lines = event.split("\n");
    /** @param {string} name */
    const field = (name) => lines.find((line) => line.startsWith(`${name}: `))?.slice(name.length + 2) ?? "";
    if (!field("data")) return;
    const news = JSON.parse(field("data"));
    /** @type {Record<string, (string | [number, number])[]>} */
    const changed = news.regions ?? {};
    for (const [id, edits] of Object.entries(changed)) {
      pieces[id] = edits.flatMap((edit) => (typeof edit === "string" ? edit : pieces[id].slice(...edit)));
      news.regions[id] = pieces[id].join("");
    }
    mark = field("id");
    onUpdate(news);
  }

  /** @type {(response: Response, signal: AbortSignal) => Promise<void>} */
  async function read({ body }, signal) {
    if (!body) return;
    const [reader, decoder] = [body.getReader(), new TextDecoder()];
    let unread = "";
    for (let chunk = await reader.read(); !chunk.done && !signal.aborted; chunk = await reader.read()) {
      next.set(connect, SILENCE);
      failures = 0;
      link.heard();
      const events = (unread + decoder.decode(chunk.value, { stream: true })).split("\n\n");
      unread = events.pop() ?? "";
      // An update may itself reconnect, and the new stream then sends the rest again.
      for (const event of events) if (!signal.aborted) take(event);
    }
  }

  // Some tunnels hold an answer back until it ends. A poll is a stream that ends at its first event.
  function startPolling() {
    polling = true;
    betweenTries = SOONEST_TRY;
    connect();
  }

  // It may only have been a stall. The try runs beside the polls, so that no update waits for it.
  function planToStream() {
    if (tryPlanned || !polling) return;
    tryPlanned = true;
    setTimeout(async () => {
      if (!document.hidden && !shutOut && (await canStream(server, address()))) polling = false;
      betweenTries = Math.min(LATEST_TRY, 2 * betweenTries);
      tryPlanned = false;
    }, betweenTries);
  }

  /** @param {"now" | "wait"} poll */
  async function connect(poll = "now") {
    current.abort();
    next.clear();
    // A browser has six connections for all its tabs, so one that nobody sees gives its own up.
    if (document.hidden || shutOut) return link.rest();
    current = new AbortController();
    const [{ signal }, polled] = [current, polling];
    // Time enough for a stream that is held back, and then for a poll.
    if (!polled || poll === "now") link.expectWithin(2 * FIRST_WORD);
    if (polled) next.set(connect, SILENCE);
    else next.set(startPolling, FIRST_WORD);
    try {
      await read(await server.fetch(`${address()}&mark=${mark}${polled ? `&poll=${poll}` : ""}`, { signal }), signal);
      if (polled && !signal.aborted) {
        planToStream();
        return next.set(() => connect("wait"), BETWEEN_POLLS);
      }
    } catch (error) {
      if (signal.aborted) return;
      // An update that failed half way leaves the page in no state that the server knows.
      mark = "";
      if (error instanceof Refusal && error.status === 401) {
        shutOut = true;
        next.clear();
        link.rest();
        return onShutOut(error.message);
      }
    }
    if (signal.aborted) return;
    if (failures) onLink(false);
    next.set(connect, Math.min(3000, 200 * 2 ** failures++));
  }

  // Replacing the game master's link shuts out the old token, and the page goes on with the new.
  function reconnect() {
    shutOut = false;
    connect();
  }

  // A phone that slept may hold a connection that is dead and does not know it.
  document.addEventListener("visibilitychange", () => connect());
  addEventListener("online", () => connect());
  connect();
  return reconnect;
}

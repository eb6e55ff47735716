// Talking to the server, with a token that is kept in this browser and nowhere else.

export const tableId = location.pathname.split("/")[2];
export const api = `/api/v1/tables/${tableId}`;
export const here = `/t/${tableId}`;
// In milliseconds. A phone's dead connection gives no error, so a request must give up by itself.
const [FIRST_TRY, PATIENCE, UPLOAD] = [4000, 20_000, 600_000];
const RETRIES = 8;

export class Refusal extends Error {
  constructor(body, status) {
    super(body.error);
    this.needs = body.needs;
    this.field = body.field;
    this.taken = body.taken;
    this.status = status;
  }
}

// A private window may refuse storage, and the token must then stay in the address.
export function keep(name, value) {
  try {
    localStorage.setItem(name, value);
    return true;
  } catch {
    return false;
  }
}

export function kept(name) {
  try {
    return localStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}

export const linkToken = () => location.hash.slice(1).replace(/[^\w-]/g, "");

// A link's token is moved out of the address bar, where the next person could read it. It is kept only
// once the server has taken it, so that an old link cannot push out the token that works.
export function seated(name) {
  addEventListener("hashchange", () => location.reload());
  const server = new Server(linkToken() || kept(name));
  let trying = Boolean(linkToken());
  server.onAccepted = () => {
    if (trying && keep(name, server.token)) history.replaceState(null, "", location.pathname);
    trying = false;
  };
  server.spareToken = () => kept(name);
  return server;
}

export const pause = (ms) => new Promise((done) => setTimeout(done, ms));

export class Server {
  constructor(token = "") {
    this.token = token;
  }

  async fetch(url, { body, headers, ...options } = {}) {
    const plain = body !== undefined && body !== null && !(body instanceof Blob);
    const token = this.token;
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      // Firefox would have this wait for another tab's request to the same address, to share its answer.
      cache: "no-store",
      ...options,
      body: plain ? JSON.stringify(body) : body,
      headers: {
        Authorization: `Bearer ${token}`,
        "Rollkeeper-Page": "1",
        ...(plain && { "Content-Type": "application/json" }),
        ...headers,
      },
    });
    if (response.ok) {
      this.onAccepted?.();
      return response;
    }
    const spare = response.status === 401 && this.spareToken?.();
    if (spare && spare !== token) {
      this.token = spare;
      return this.fetch(url, { body, headers, ...options });
    }
    if (response.status >= 500) throw new Error(`status ${response.status}`);
    throw new Refusal(await response.json(), response.status);
  }

  async ask(url, { wait = PATIENCE, ...options } = {}) {
    // Safari 15 has no AbortSignal.timeout.
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), options.body instanceof Blob ? UPLOAD : wait);
    try {
      return await (await this.fetch(url, { ...options, signal: patience.signal })).json();
    } finally {
      clearTimeout(timer);
    }
  }

  // Every try carries the same key, so the action applies once however many arrive.
  async act(url, body) {
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const deadline = Date.now() + PATIENCE;
    for (let tries = 1; ; tries++) {
      try {
        return await this.ask(url, { body, wait: FIRST_TRY * tries, headers: { "Idempotency-Key": key } });
      } catch (error) {
        if (error instanceof Refusal) throw error;
        if (tries === RETRIES || Date.now() > deadline) throw Object.assign(new Error(error), { unsure: true });
        await pause(250 * tries);
      }
    }
  }
}

export function sentence(error) {
  if (error instanceof Refusal) return error.message;
  console.warn(error);
  const advice = error.unsure ? " That may have got through, so look at the feed before you try again." : "";
  return `The table cannot be reached: check that Rollkeeper is running and that you are on its network.${advice}`;
}

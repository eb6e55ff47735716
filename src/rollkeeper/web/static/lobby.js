import { $, parse } from "./dom.js";
import { chosenFile } from "./files.js";
import { seated, sentence } from "./server.js";

const server = seated("host");
const lobby = $("#lobby");

function complain(error) {
  $("#trouble").textContent = sentence(error);
  $("#trouble").scrollIntoView({ block: "center" });
}

// Every answer is a link to follow, or the list afresh.
async function send(url, options) {
  if (lobby.hasAttribute("aria-busy")) return;
  lobby.setAttribute("aria-busy", "true");
  $("#trouble").textContent = "";
  try {
    const { link, html } = await server.ask(url, options);
    if (link) return location.assign(link);
    lobby.replaceChildren(parse(html));
  } catch (error) {
    complain(error);
  }
  lobby.removeAttribute("aria-busy");
}

const card = (inside) => inside.closest("[data-campaign]");
const address = (inside) => `/lobby/campaigns/${card(inside).dataset.campaign}`;

const TAPS = {
  sample: (game, button) => send("/lobby", { body: { game, sample: button.dataset.title } }),
  putBack: (file) => send("/lobby/put-back", { body: { file } }),
  newLink: () => confirm("Replace the link? Old bookmarks of this page stop working.") && send("/lobby/link", { method: "POST" }),
  retitle(_, button) {
    $("form", card(button)).hidden = false;
    $("input", card(button)).select();
  },
  async remove(title, button) {
    if (!confirm(`Remove ${title}? Anyone playing it is stopped. You can put it back.`)) return;
    await send(address(button), { method: "DELETE" });
    $("#removed")?.setAttribute("open", "");
  },
};

lobby.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const body = Object.fromEntries(new FormData(form));
  if (card(form)) send(address(form), { method: "PUT", body });
  else send("/lobby", { body });
});
lobby.addEventListener("reset", ({ target }) => (target.hidden = true));
lobby.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const kind = Object.keys(TAPS).find((each) => each in (button?.dataset ?? {}));
  if (kind) TAPS[kind](button.dataset[kind], button);
});
lobby.addEventListener("change", async ({ target }) => {
  if (target.type !== "file") return;
  const file = await chosenFile(target).catch(complain);
  if (file) await send(`/lobby/upload?name=${encodeURIComponent(file.name)}`, { body: file });
  target.value = "";
});
// Also on coming back to the page, when there may be a new campaign to list.
addEventListener("pageshow", async () => {
  const wanted = new URLSearchParams(location.search).get("open");
  lobby.removeAttribute("aria-busy");
  await send("/lobby");
  const link = wanted && document.getElementById(`campaign-${wanted}`)?.querySelector("a");
  if (link) location.replace(link.href);
});

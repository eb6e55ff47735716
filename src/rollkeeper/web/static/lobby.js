import { $, parse } from "./dom.js";
import { chosenFile } from "./files.js";
import { seated, sentence } from "./server.js";

const server = seated("host");
const lobby = $("#lobby");

function complain(error) {
  const place = $("#backups[open] .refusal") ?? $("#trouble");
  place.textContent = sentence(error);
  place.scrollIntoView({ block: "center" });
}

// Every answer is a link to follow, or else fills `into`, which is usually the whole list.
async function send(url, options, into = lobby) {
  if (lobby.hasAttribute("aria-busy")) return;
  lobby.setAttribute("aria-busy", "true");
  $("#trouble").textContent = "";
  let filled = false;
  try {
    const { link, html } = await server.ask(url, options);
    if (link) return location.assign(link);
    into.replaceChildren(parse(html));
    filled = true;
  } catch (error) {
    complain(error);
  }
  lobby.removeAttribute("aria-busy");
  return filled;
}

const card = (inside) => inside.closest("[data-campaign]");
const address = (inside) => `/lobby/campaigns/${card(inside).dataset.campaign}`;

const TAPS = {
  sample: (game, button) => send("/lobby", { body: { game, sample: button.dataset.title } }),
  putBack: (file) => send("/lobby/put-back", { body: { file } }),
  newLink: () =>
    confirm("Replace the link? Old bookmarks of this page stop working.") && send("/lobby/link", { method: "POST" }),
  async backups(file) {
    if (await send(`/lobby/backups?file=${encodeURIComponent(file)}`, {}, $("#backups"))) $("#backups").showModal();
  },
  close: () => $("#backups").close(),
  async restore(name, button) {
    const when = $("b", button.parentElement).textContent;
    const { file } = button.closest("[data-file]").dataset;
    const players =
      "another" in button.dataset
        ? "It is another campaign, so anyone who is playing has to join again."
        : "Anyone who is playing goes back too.";
    if (!confirm(`Go back to ${when}? ${players}`)) return;
    if (!(await send("/lobby/backups", { body: { file, name }, wait: 600_000 }))) return;
    Object.assign($("#done"), {
      hidden: false,
      tabIndex: -1,
      textContent: `${file} is back as it was on ${when}.`,
    }).focus();
  },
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

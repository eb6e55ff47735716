// The table's page. The server decides everything; this only sends taps and shows what comes back.

import { takeNewcomers } from "./arrivals.js";
import { backCloses } from "./back.js";
import { afterUpdate, withTarget } from "./choices.js";
import { commandBox } from "./command.js";
import { crowd } from "./crowd.js";
import { Dialogs, dialog, originOf, valuesOf } from "./dialogs.js";
import { askForFaces } from "./dice.js";
import { pressPad } from "./dice-pad.js";
import { $, $$, morph, parse } from "./dom.js";
import { editor } from "./editor.js";
import { markFault } from "./faults.js";
import {
  acknowledge,
  addEarlier,
  announce,
  markLeftOff,
  newestEntry,
  oldestEntry,
  showNewest,
  updateFeed,
} from "./feed.js";
import { greet } from "./greeting.js";
import { hold, isHeld, showHeld, watchLayout } from "./guard.js";
import { importing } from "./importing.js";
import { offerBookmark } from "./own-link.js";
import { showPhotos } from "./photos.js";
import { inTurn } from "./queue.js";
import { rollTables } from "./roll-tables.js";
import { Refusal, api, here, keep, kept, pause, seated, sentence, tableId } from "./server.js";
import { follow } from "./stream.js";
import { describing, keepListener, spendDescription, talking } from "./talk.js";
import { guardWriting, mayClose } from "./unsaved.js";
import { waitingPlace } from "./waiting.js";
import { workOutParts } from "./worked-out.js";

const DOUBLE_TAP = 450;
const tokenName = `${document.body.dataset.role}:${tableId}`;
const server = seated(tokenName);
const dialogs = new Dialogs(server);
// Whose sheet and which target were picked, for whom, and in whose turn. A reload keeps them.
const viewName = `view:${tokenName}`;
let view = { picks: {}, ...JSON.parse(kept(viewName) || "{}") };
const buzz = () => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(120);
const waiting = waitingPlace(`dismissed:${tokenName}`, (prompt) => {
  announce($("p", prompt).textContent);
  if (prompt.matches(".urgent")) buzz();
});
const AIMING = 5000;
const handName = `by-hand:${tokenName}`;
let aiming;
let toastTimer;

function complain(text) {
  const place = dialog.open ? $(".refusal", dialog) : $("#toast");
  place.textContent = text;
  if (text && dialog.open) place.scrollIntoView({ block: "nearest" });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("#toast").textContent = ""), 9000);
}

// Runs one thing at a time for a button or form, and shows why if it fails.
async function guarded(source, work, rest = 0) {
  if (source.hasAttribute("aria-busy")) return false;
  source.setAttribute("aria-busy", "true");
  complain("");
  const rested = rest && pause(rest);
  try {
    return await work();
  } catch (error) {
    complain(sentence(error));
    markFault(source, error.field);
    return false;
  } finally {
    if (rested) rested.then(() => source.removeAttribute("aria-busy"));
    else source.removeAttribute("aria-busy");
  }
}

// An order that was refused because play had moved on goes through when it is given again.
let warnedAt = -1;
// Once a backup is put back, the numbers in an open form may come to mean other things.
let [file, restoredAt] = [null, 0];
const RESTORED = "The campaign has been put back to another point";

// The answer, or false if it was cancelled while dice were being asked for.
async function perform(order) {
  // A form's names are as old as the form, and a button's as the page.
  const { seen, opened } =
    dialog.open && $("form", dialog) ? dialogs : { seen: newestEntry(), opened: performance.now() };
  let faces = $("#by-hand")?.checked ? "ask" : null;
  let accepted, needs;
  for (;;) {
    if (opened < restoredAt) throw new Refusal({ error: `${RESTORED} since you began that: begin it again.` }, 409);
    let complaint = "";
    try {
      const when = { seen, anyway: seen === warnedAt };
      const answer = await server.act(`${here}/do`, { ...when, ...order, faces, describe: describing() });
      if (answer.entry) spendDescription(answer.described);
      if (answer.html) dialogs.show(answer.html);
      if (answer.unseen) acknowledge(answer.text);
      if (answer.entry) showNewest();
      return answer;
    } catch (error) {
      if (error.field === "anyway") {
        warnedAt = seen;
        throw error;
      }
      if (!(error instanceof Refusal && (error.needs || (needs && error.status === 400)))) throw error;
      if (error.needs) [accepted, needs] = [faces ?? "ask", error.needs];
      else complaint = error.message;
    }
    const typed = await askForFaces(needs, complaint);
    if (typed === null) return false;
    faces = `${accepted},${needs.count}d${needs.sides},${typed}`;
  }
}

function showPane(name) {
  document.body.dataset.pane = name;
  for (const tab of $$(".tabs [data-pane]")) tab.setAttribute("aria-pressed", tab.dataset.pane === name);
}

// The server draws the sheet for the picks, so it is told of each change to them.
function setView(next) {
  const changed = JSON.stringify(next.picks) !== JSON.stringify(view.picks);
  view = next;
  keep(viewName, JSON.stringify(view));
  if (changed) reconnect();
  return changed;
}

async function download(url) {
  const response = await server.fetch(url);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  link.click();
}

// A weapon's button names the old target until the sheet for the new one has come.
async function aimedOrder(button, kind) {
  for (const until = Date.now() + AIMING; aiming && button.closest("#sheet-attacks"); await pause(30)) {
    if (Date.now() > until) throw new Error("the new target has not arrived");
  }
  return JSON.parse(button.dataset[kind]);
}

async function shownUpTo(entry) {
  for (const until = Date.now() + AIMING; newestEntry() < entry && Date.now() < until; ) await pause(20);
}

// Undo names the entry that it takes back, and a count's + the number that it makes, so each tap
// waits until the page shows the one before.
async function repeat(id) {
  const button = document.getElementById(id);
  if (!button || button.disabled) {
    if (id.startsWith("tool-")) complain(`There is nothing more to ${id.replace("tool-", "")}.`);
    return false;
  }
  const { entry } = await perform(JSON.parse(button.dataset.do));
  await shownUpTo(entry);
  await dialogs.refresh();
  return true;
}

// Unless a fight is under way, the first of those who have just entered is ready to attack.
async function showNewcomer(before, entry) {
  await shownUpTo(entry);
  const fresh = $$(".card").filter((card) => !before.includes(card.id));
  const first = fresh.find((card) => !card.matches(".veiled")) ?? fresh[0];
  if (first && !$(".card.acting")) TAPS.focus($("[data-focus]", first).dataset.focus);
}

const showEarlier = async () => addEarlier((await server.ask(`${here}/earlier?before=${oldestEntry()}`)).entries);
const route = (path) => (path.startsWith("/") ? api + path : `${here}/${path}`);

const TAPS = {
  async do(_, button) {
    const [passing, before] = [button.closest("[data-passing]"), $$(".card").map((card) => card.id)];
    const answer = await perform(await aimedOrder(button, "do"));
    if (!answer?.entry) return;
    if (passing) dialog.close();
    if ("brings" in button.dataset) await showNewcomer(before, answer.entry);
  },
  form: async (_, button) => dialogs.openForm(await aimedOrder(button, "form")),
  pad: pressPad,
  dialog: (name) => dialogs.open(name),
  download: (path) => download(route(path)),
  close: (_, button) => mayClose(button.closest("dialog")) && button.closest("dialog").close(),
  cancel: () => dialogs.leave(),
  pane: showPane,
  async since(entry) {
    for (let pages = 0; pages < 10 && !markLeftOff(Number(entry)) && !$("#earlier").hidden; pages++)
      await showEarlier();
    dialog.close();
    showPane("talk");
    (markLeftOff() ?? $("#earlier")).scrollIntoView({ block: "end" });
  },
  async api(call, source) {
    const { method, path, body } = JSON.parse(call);
    const answer = await server.ask(route(path), { method, body: source.elements ? valuesOf(source) : body });
    if (answer.gm_token) {
      keep(tokenName, (server.token = answer.gm_token));
      reconnect();
    }
    await dialogs.refresh();
  },
  focus(id) {
    showPane("sheet");
    setView({ picks: { focus: id }, turn: view.turn });
  },
  target(target, chip) {
    const aim = { target, aimer: $("#sheet-head").dataset.who, marked: "marked" in chip.dataset, entry: newestEntry() };
    aiming = setView(withTarget(view, aim)) || aiming;
  },
  dismiss: waiting.dismiss,
  async copy(id, button) {
    getSelection().selectAllChildren(document.getElementById(id));
    // A page that came over plain HTTP has only the older way. If that fails too, the selection remains.
    if (navigator.clipboard) await navigator.clipboard.writeText(document.getElementById(id).textContent);
    else if (!document.execCommand("copy")) return;
    button.textContent = "Copied";
  },
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!event.target.closest("#more-tools :is(summary, label, [data-repeats])"))
    $("#more-tools")?.removeAttribute("open");
  // A hidden button sends what was typed, which is no stray tap.
  if (!button || (!button.hidden && isHeld(button))) return;
  if ("repeats" in button.dataset) return inTurn(() => guarded($("#tools"), () => repeat(button.id)));
  const kind = Object.keys(TAPS).find((each) => each in button.dataset);
  // The second half of a double click may land on a button that the first half put there.
  if (!kind || (kind === "do" && event.detail > 1)) return;
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
  guarded(button, () => TAPS[kind](button.dataset[kind], button), kind === "do" ? DOUBLE_TAP : 0);
});

dialog.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.verb && !form.dataset.api) return;
  event.preventDefault();
  if (form.dataset.api) return guarded(form, () => TAPS.api(form.dataset.api, form));
  guarded(form, async () => {
    const answer = await perform({ verb: form.dataset.verb, given: valuesOf(form), offer: originOf(form).offer });
    if (answer?.entry) await dialogs.finish(form);
  });
});

// A form's own button lies over the waiting place, where a second tap would land.
dialog.addEventListener("close", () => hold("#prompts"));
$("#latest").addEventListener("click", ({ target }) => target.closest("[data-word]") || showPane("talk"));
$(".bar #scene")?.addEventListener("wheel", ({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0), {
  passive: true,
});
$("#toast").addEventListener("click", () => complain(""));
$("#earlier").addEventListener("click", ({ target }) => guarded(target, showEarlier));
const send = talking(perform, complain);
commandBox(server, (line, form) => guarded(form, () => send(line)));
showPhotos(server, dialog, complain);
rollTables(dialogs);
crowd(dialogs);
importing(server, route, dialogs, guarded);
workOutParts(server);
offerBookmark(dialog);
guardWriting(dialog, dialogs);
backCloses([$("#words"), $("#dice"), dialog], showPane);
takeNewcomers(dialog, guarded, perform);
const noteRead = greet(server, dialogs, tokenName);
editor(dialogs, guarded, perform);
document.addEventListener(
  "change",
  ({ target }) => target.id === "by-hand" && keep(handName, target.checked ? "on" : ""),
);

const targetRow = () => $$("[data-target]").reduce((row, chip) => `${row}${chip.id} ${chip.ariaPressed},`, "");

// Start a fight and Next turn send the same order, so the words count too.
const mainTool = () => $("#tool-turn:enabled")?.textContent;

const sceneRow = () => $$("#scene > *").reduce((row, { id }) => `${row}${id},`, "");

function update(news) {
  const [shown, row] = [$("#sheet-head")?.dataset.who, aiming ? "" : targetRow()];
  const [hand, wasFighting, round] = [$("#by-hand"), $("[data-fighting]"), $(".yours")?.parentElement.textContent];
  const [main, scene] = [mainTool(), sceneRow()];
  const holdWhatMoved = aiming ? () => {} : watchLayout("#sheet");
  // The glossary comes first, since the other regions' words are marked from it.
  const { glossary, ...regions } = news.regions ?? {};
  if (glossary) morph($("#glossary"), parse(glossary));
  for (const [id, html] of Object.entries(regions)) morph(document.getElementById(id), parse(html));
  if (!hand && $("#by-hand")) $("#by-hand").checked = Boolean(kept(handName));
  aiming = false;
  const yours = $(".yours")?.parentElement.textContent;
  document.title = `${yours ? "Your turn · " : ""}${$("h1").textContent} · Rollkeeper`;
  if (yours && yours !== round) {
    announce("Your turn.");
    buzz();
  }
  if (file && news.file && file !== news.file) {
    restoredAt = performance.now();
    setView({ picks: {}, turn: view.turn });
    // Its speaker may be nobody now, and a name that is nobody's is shown to all.
    if ($("input#as")) $("#as").value = "";
    acknowledge(`${RESTORED}.`);
  }
  file = news.file ?? file;
  updateFeed(news);
  waiting.show();
  keepListener();
  noteRead();
  dialogs.refresh().catch(() => {});
  const [acting, showing] = [$(".card.acting")?.id, $("#sheet-head")?.dataset.who];
  if (showing !== shown || (!wasFighting && $("[data-fighting]"))) $("#sheet").scrollTop = 0;
  // The weapons now point at someone else, or a target has moved.
  else if (!targetRow().startsWith(row)) hold("#sheet-attacks");
  // After Play the foes, a second tap would pass over a player's turn.
  if (main && main !== mainTool()) hold("#tool-turn");
  if (showing === shown) holdWhatMoved();
  // A card or clock has come or gone, and moved what is beside it.
  if (!sceneRow().startsWith(scene)) hold("#scene .clock");
  const made = scene.includes("clock") && $$(".bar .clock").find(({ id }) => !scene.includes(`${id},`));
  if (made) made.scrollIntoView({ block: "nearest", inline: "nearest" });
  showHeld();
  if (acting !== view.turn) $(".card.acting")?.scrollIntoView({ block: "nearest" });
  setView(afterUpdate(view, { acting, showing, gm: document.body.dataset.role === "gm" }));
}

function address() {
  const query = new URLSearchParams(view.picks);
  if (newestEntry()) query.set("after", newestEntry());
  return `${here}/live?${query}`;
}

const reconnect = follow(server, address, {
  onUpdate: update,
  onLink: (up) => ($("#link").textContent = up ? "" : "Reconnecting…"),
  onShutOut(why) {
    dialog.close();
    document.body.classList.add("shut-out");
    const notice = Object.assign(document.createElement("p"), { className: "refusal", textContent: why });
    notice.setAttribute("role", "alert");
    $("main").replaceChildren(notice, $("#toast"));
  },
});
showPane(document.body.dataset.pane);
// Until now a tap on these would have been lost.
for (const button of $$("button:disabled")) button.disabled = false;

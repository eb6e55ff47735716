import { $, $$, parse } from "./dom.js";
import { Server, api, here, keep, kept, linkToken, sentence, tableId } from "./server.js";

const server = new Server(linkToken());
const complain = (error) => ($(".refusal").textContent = sentence(error));
const play = (token) => location.replace(`${here}/play${keep(`player:${tableId}`, token) ? "" : `#${token}`}`);

async function join(button, name, returning) {
  button.disabled = true;
  keep("name", name);
  try {
    play((await server.ask(`${api}/seats`, { body: { name, returning } })).token);
  } catch (error) {
    complain(error);
    button.disabled = false;
    $("#thats-me").hidden = !error.taken;
    $("#thats-me").dataset.returning = error.taken;
  }
}

async function invite() {
  // Someone who scans the code again already has a seat.
  const token = kept(`player:${tableId}`);
  if (token && (await new Server(token).ask(`${api}/seats`).catch(() => null))) return play(token);
  $("#invitation").replaceChildren(parse((await server.ask(`${here}/invitation`)).html));
  $("#name").value = kept("name");
  $("#name").focus();
  $("#joining").addEventListener("submit", (event) => {
    event.preventDefault();
    join($("#joining .primary"), $("#name").value, false);
  });
  $("#name").addEventListener("input", () => ($("#thats-me").hidden = true));
  for (const button of $$("[data-returning], #thats-me")) {
    button.addEventListener("click", () => join(button, button.dataset.returning, true));
  }
}

addEventListener("hashchange", () => location.reload());
invite().catch(complain);

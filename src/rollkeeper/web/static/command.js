// The command box: completion as you type, and the arrow keys for history.

import { $, latestOnly } from "./dom.js";
import { api } from "./server.js";

const input = $("#line");
const list = $("#completions");

export function commandBox(server, run) {
  const history = [];
  let recalled = 0;
  let lines = [];
  let chosen = -1;

  function offer(found, index = -1) {
    [lines, chosen] = [found, index];
    list.replaceChildren(
      ...lines.map((line, n) => {
        const option = Object.assign(document.createElement("li"), { id: `completion-${n}`, textContent: line });
        option.setAttribute("role", "option");
        option.setAttribute("aria-selected", n === chosen);
        return option;
      }),
    );
    list.hidden = !lines.length;
    input.setAttribute("aria-expanded", !list.hidden);
    input.setAttribute("aria-activedescendant", list.children[chosen]?.id ?? "");
  }

  const complete = latestOnly(
    () => server.ask(`${api}/complete?line=${encodeURIComponent(input.value)}`).catch(() => ({ lines: [] })),
    (found) => offer(input.value ? found.lines.filter((line) => line !== input.value).slice(0, 8) : []),
    60,
  );

  function close() {
    complete.cancel();
    offer([]);
  }

  function accept(line) {
    input.value = `${line} `;
    close();
    complete();
  }

  input.addEventListener("input", complete);
  input.addEventListener("blur", close);
  list.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (event.target !== list) accept(event.target.textContent);
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && lines.length) offer(lines, chosen < 0 && step < 0 ? lines.length - 1 : (chosen + step + lines.length) % lines.length);
    else if (step && (input.value === "" || input.value === history[recalled])) {
      recalled = Math.max(0, Math.min(history.length, recalled + step));
      input.value = history[recalled] ?? "";
    } else if (event.key === "Tab" && !event.shiftKey && lines.length) accept(lines[Math.max(chosen, 0)]);
    else if (event.key === "Enter" && chosen >= 0) accept(lines[chosen]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });
  input.form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const line = input.value;
    close();
    if (!line.trim() || !(await run(line, input.form))) return;
    recalled = history.push(line);
    // Whatever was typed while the answer was on its way stays.
    if (input.value.startsWith(line)) input.value = input.value.slice(line.length);
  });
}

import { $, latestOnly, morph, parse } from "./dom.js";
import { Server, sentence } from "./server.js";

const form = $("#question");
const topic = $("#of [selected]").value;
const result = $("#result");
const share = $("#share");

function query() {
  // A field that was emptied has to say so, or it would get its first value back.
  const matters = ([name, value]) => value || form.elements[name].defaultValue;
  return new URLSearchParams([...new FormData(form)].filter(matters));
}

const refresh = latestOnly(
  () => {
    history.replaceState(null, "", `?${query()}`);
    if (share) {
      share.search = location.search;
      share.textContent = share.href;
    }
    result.setAttribute("aria-busy", "true");
    return new Server().ask(`/odds/result?${query()}`).catch((error) => ({ error }));
  },
  ({ html, error }) => {
    result.removeAttribute("aria-busy");
    if (error) result.textContent = sentence(error);
    else morph(result, parse(html));
    $("#said").textContent = ($("p", result) ?? result).textContent;
  },
);

form.addEventListener("input", ({ target }) => {
  if (target.name !== "of") return refresh();
  const wanted = target.value;
  // Back may bring this very page again, and it must then name the question that it answers.
  target.value = topic;
  location.assign(`?of=${wanted}`);
});
// An answer that was on its way when the page was left never came.
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
form.addEventListener("submit", (event) => event.preventDefault());

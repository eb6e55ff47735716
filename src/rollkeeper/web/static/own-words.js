// A question's own box for a reply that is none of its buttons. The reply goes as a tap on one would.

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.matches(".own-words"))) return;
  event.preventDefault();
  const sender = form.querySelector("button[hidden]");
  if (!(sender instanceof HTMLElement)) return;
  const given = { reply: [new FormData(form).get("reply")], question: form.dataset.question, thing: true };
  sender.dataset.do = JSON.stringify({ verb: "answer", given, offer: null });
  sender.click();
});

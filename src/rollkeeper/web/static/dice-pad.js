// Building a dice expression by tapping, for thumbs that would rather not type.

import { $ } from "./dom.js";

function withDie(expression, sides) {
  const term = new RegExp(`(^|\\+)(\\s*)(\\d*)d${sides}(?=\\s*($|[+-]))`);
  if (term.test(expression)) return expression.replace(term, (_, plus, gap, count) => `${plus}${gap}${Number(count || 1) + 1}d${sides}`);
  return expression ? `${expression} + 1d${sides}` : `1d${sides}`;
}

function withStep(expression, step) {
  const [, dice, sign, amount] = expression.match(/^(.*?)(?:\s*([+-])\s*(\d+))?$/);
  const total = (sign ? Number(sign + amount) : 0) + step;
  return dice && total ? `${dice} ${total < 0 ? "-" : "+"} ${Math.abs(total)}` : dice;
}

export function pressPad(key) {
  const input = $("#field-expression");
  const typed = input.value.trim();
  input.value = key === "clear" ? "" : key.startsWith("d") ? withDie(typed, key.slice(1)) : withStep(typed, Number(key));
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

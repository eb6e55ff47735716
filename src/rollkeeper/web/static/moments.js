// Sound and vibration for a critical, a fumble, a fall and a Luck Roll, if the viewer turns them on.

import { $ } from "./dom.js";
import { keep, kept } from "./server.js";

/** @type {Record<string, {notes: number[], buzz: number[]}>} Pitches in hertz, and pulses in milliseconds. */
const MOMENTS = {
  critical: { notes: [523, 659, 784, 1047], buzz: [40, 40, 120] },
  fumble: { notes: [330, 277, 220], buzz: [200] },
  fall: { notes: [196, 131], buzz: [90, 60, 90] },
  luck: { notes: [880, 1175], buzz: [40] },
};
const NOTE = 0.09;
const toggle = /** @type {HTMLElement} */ ($("#sound"));
/** @type {AudioContext | undefined} */
let audio;

/** @param {string | undefined} name */
export function playMoment(name) {
  const moment = MOMENTS[name ?? ""];
  if (!moment || toggle.ariaPressed !== "true" || !audio) return;
  navigator.vibrate?.(moment.buzz);
  for (const [place, frequency] of moment.notes.entries()) {
    const start = audio.currentTime + place * NOTE;
    const [tone, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 3 * NOTE);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE);
  }
}

toggle.ariaPressed = String(Boolean(kept("sound")));
document.addEventListener("click", ({ target }) => {
  const toggled = target instanceof Node && toggle.contains(target);
  if (toggled) toggle.ariaPressed = String(toggle.ariaPressed !== "true");
  // A browser lets a page make sound only from a tap onwards.
  if (toggle.ariaPressed === "true") audio ??= new AudioContext();
  if (!toggled) return;
  keep("sound", toggle.ariaPressed === "true" ? "on" : "");
  playMoment("luck");
});

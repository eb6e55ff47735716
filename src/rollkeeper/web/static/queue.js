// Every tap on Undo counts, however quickly they come.

let line = Promise.resolve(true);
let waiting = 0;

/**
 * Runs quick taps one after another. Once one fails, those behind it are dropped.
 * @param {() => Promise<boolean>} work
 */
export function inTurn(work) {
  line = (waiting++ ? line : Promise.resolve(true)).then((going) => going && work()).finally(() => waiting--);
}

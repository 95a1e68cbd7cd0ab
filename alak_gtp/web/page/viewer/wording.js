// How figures are written.

/** @param {number} number */
export function rounded(number) {
  return Math.round(number * 10) / 10 + 0;
}

/** @param {number} number */
export function signed(number) {
  const shown = rounded(number);
  return shown > 0 ? `+${shown}` : `${shown}`.replace("-", "\u2212");
}

/**
 * As in a result: `B+1`, `W+2.5` or `0`.
 * @param {number} blackMargin
 */
export function lead(blackMargin) {
  const shown = Math.round(blackMargin * 100) / 100;
  return shown ? `${shown > 0 ? "B" : "W"}+${Math.abs(shown)}` : "0";
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds >= 1) return `${rounded(seconds)} s`;
  return `${seconds < 0.01 ? rounded(seconds * 1000) : Math.round(seconds * 1000)} ms`;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string} word */
export function titled(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

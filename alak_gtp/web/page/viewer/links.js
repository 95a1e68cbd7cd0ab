// Writes addresses that stay readable.

/**
 * @param {string} prefix
 * @param {Fields} fields An empty one is left out, and a list repeats its name.
 */
export function hashOf(prefix, fields) {
  const query = new URLSearchParams();
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values].flat()) {
      if (value !== undefined && value !== "") query.append(name, `${value}`);
    }
  }
  return `#${prefix}${query.toString().replace(/%2C|%3A/g, decodeURIComponent)}`;
}

/**
 * @param {{start: string, rules: string, komi: number, moves: string[]}} game
 * @returns {Fields}
 */
export function gameFields({ start, rules, komi, moves }) {
  const empty = start.match(/^(\.+)( black)?$/);
  const first = empty ? { size: empty[1].length } : { start };
  return { ...first, rules, komi: komi || undefined, moves: moves.join(",") };
}

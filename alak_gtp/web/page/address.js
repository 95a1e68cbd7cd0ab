// The address holds the game, so that it can be reloaded, shared and gone back to.

import { remember } from "./storage.js";
import { gameFields, hashOf } from "./viewer/links.js";

const THROTTLE_MILLISECONDS = 250;
const PAINT_MILLISECONDS = 30; // Writing a long address is slow, so the move is painted first.
let lastWritten = 0;
let timer = 0;

export function readAddress() {
  const [, page, query] = location.hash.match(/^#?([^?]*)\??(.*)/s) ?? [];
  return { page, fields: new URLSearchParams(query) };
}

/**
 * @param {URLSearchParams} fields
 * @param {Hello} hello
 * @returns {Moves}
 */
export function gameIn(fields, hello) {
  const size = Number(fields.get("size") ?? hello.size);
  if (!Number.isInteger(size) || size < 1 || size > hello.columns.length) {
    throw new Error(`A board has 1 to ${hello.columns.length} points.`);
  }
  const komi = Number(fields.get("komi") ?? 0);
  if (!Number.isFinite(komi)) throw new Error("Komi must be a number.");
  return {
    start: fields.get("start") ?? ".".repeat(size),
    rules: fields.get("rules") ?? hello.ruleSets[0],
    komi,
    moves: fields.get("moves")?.split(",").filter(Boolean) ?? [],
  };
}

/**
 * @param {string} page
 * @param {Moves} game
 * @param {Fields} fields
 */
export function addressOf(page, game, fields) {
  return hashOf(`${page}?`, { ...gameFields(game), ...fields });
}

/**
 * Browsers limit how often the address may change, so in a burst only the last one is written.
 * @param {string} hash
 * @param {AbortSignal} signal
 * @param {boolean} isUrgent Whether to write it at once, since a reload would otherwise lose work.
 */
export function writeAddress(hash, signal, isUrgent = false) {
  const shown = location.hash;
  const write = () => {
    if (signal.aborted || location.hash !== shown) return;
    lastWritten = Date.now();
    history.replaceState({ isWritten: true }, "", hash);
  };
  clearTimeout(timer);
  const wait = lastWritten + THROTTLE_MILLISECONDS - Date.now();
  if (isUrgent) write();
  else timer = setTimeout(write, Math.max(wait, PAINT_MILLISECONDS));
  remember(hash.slice(1).split("?")[0], hash);
}

/** Returns true if the page wrote the address itself, and false if a person may have edited it. */
export function isOwnAddress() {
  return Boolean(history.state?.isWritten);
}

/**
 * Opens an address afresh, in a new step of the history, so that Back finds the last game.
 * @param {string} hash
 */
export function go(hash) {
  history.pushState(null, "", hash);
  reopen();
  scrollTo({ top: 0 });
}

/** Opens the current address afresh. */
export function reopen() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

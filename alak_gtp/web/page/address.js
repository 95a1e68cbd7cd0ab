// The address holds the game, so that it can be reloaded, shared and gone back to.

import { gameFields, hashOf } from "./viewer/links.js";

const PATIENCE_MILLISECONDS = 250;
const PAINT_MILLISECONDS = 30; // A long address is slow to write, so the move is shown first.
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
 */
export function writeAddress(hash, signal) {
  const { page } = readAddress();
  const write = () => {
    if (signal.aborted || readAddress().page !== page) return;
    lastWritten = Date.now();
    history.replaceState(null, "", hash);
  };
  clearTimeout(timer);
  const wait = lastWritten + PATIENCE_MILLISECONDS - Date.now();
  timer = setTimeout(write, Math.max(wait, PAINT_MILLISECONDS));
  remember(hash.slice(1).split("?")[0], hash);
}

/**
 * Opens an address afresh, in a new step of the history, so that Back finds the last game.
 * @param {string} hash
 */
export function go(hash) {
  history.pushState(null, "", hash);
  dispatchEvent(new HashChangeEvent("hashchange"));
  scrollTo({ top: 0 });
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  for (const storage of storages()) storage.setItem(`alak-${key}`, value);
}

/**
 * What this tab last kept, or else any tab.
 * @param {string} key
 */
export function recall(key) {
  return storages()
    .map((storage) => storage.getItem(`alak-${key}`))
    .find(Boolean);
}

function storages() {
  try {
    return [sessionStorage, localStorage];
  } catch {
    return []; // The user has blocked them, and loses only the way back to the last game.
  }
}

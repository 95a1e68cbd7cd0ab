// All that the reader has chosen is in the address: the filters, the order, the page and the game.

import { hashOf } from "viewer/links.js";

/** @returns {Record<string, string | undefined>} */
export function chosen() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** @param {Fields} changes */
export function addressWith(changes) {
  return hashOf("", { ...chosen(), ...changes });
}

/**
 * Unlike setting the hash, this never scrolls the page.
 * @param {Fields} changes
 */
export function choose(changes) {
  history.pushState(null, "", addressWith(changes));
  dispatchEvent(new HashChangeEvent("hashchange"));
}

// The list of a game's lines, and the buttons that reorder and delete them.

import { endOf, isEndMark, labelOf } from "../study/tree.js";
import { confirmLoss } from "../tasks.js";
import { byId, element, enable, onPress, relist } from "../viewer/dom.js";
import { counted } from "../viewer/wording.js";

const LISTED_MOVES = 12;
const LISTED_LINES = 200; // With more, only the branches off the line in view are listed.
const DEEPEST_INDENT = 4;

/** @typedef {import("../study/cursor.js").Cursor} Cursor */

export class Variations {
  /** What the list was last drawn from. @type {unknown[]} */
  #drawn = [];
  #act;

  /** @param {(change: (cursor: Cursor, signal: AbortSignal) => Promise<Cursor>) => void} act */
  constructor(act) {
    this.#act = act;
    onPress("promote", () => act(promote));
    onPress("delete-line", () => act(remove));
  }

  /** @param {Cursor} cursor */
  draw({ tree: { variations }, variation: chosen, nodes }) {
    if (this.#drawn[0] === variations && this.#drawn[1] === chosen) return;
    this.#drawn = [variations, chosen];
    const inView = new Set(nodes);
    const isListed = (/** @type {Variation} */ { nodes: [first] }) =>
      variations.length <= LISTED_LINES || !first.parent || inView.has(first.parent);
    const buttons = variations.filter(isListed).map((variation) => {
      const button = buttonFor(variation);
      button.ariaCurrent = `${variation === chosen}`;
      button.onclick = () => this.#act((cursor, signal) => choose(variation, cursor, signal));
      return button;
    });
    relist(byId("lines"), buttons);
    byId("variations").hidden = variations.length < 2;
    for (const id of ["promote", "delete-line"]) enable(id, chosen.level > 0);
  }
}

/** @param {Variation} variation */
function buttonFor({ nodes, level }) {
  const own = level ? nodes : nodes.slice(1);
  const moves = own.slice(0, LISTED_MOVES).map((node) => (isEndMark(node) ? "" : labelOf(node)));
  const indent = "   ".repeat(Math.min(Math.max(level - 1, 0), DEEPEST_INDENT));
  const button = element(
    "button",
    {},
    element("span", { class: "indent" }, indent),
    element("b", {}, level ? `Move ${movesBefore(nodes[0]) + 1}` : "Main line"),
    element("span", { class: "rest faint" }, moves.join(" ") || (level ? "the end" : "")),
  );
  if (own.some((node) => node.fault))
    button.append(element("span", { class: "badge bad" }, "illegal"));
  if (own.some((node) => node.comment)) {
    button.append(element("span", { class: "bubble", role: "img", "aria-label": "has comments" }));
  }
  return button;
}

/** @param {GameNode} first */
function movesBefore(first) {
  let count = 0;
  for (let node = first.parent; node; node = node.parent) {
    if (!["setup", "note"].includes(labelOf(node))) count++;
  }
  return count;
}

/**
 * Goes to where a variation starts, or to where the main line leaves the line in view.
 * @param {Variation} variation
 * @param {Cursor} cursor
 * @param {AbortSignal} signal
 */
function choose({ nodes, row, level }, cursor, signal) {
  return cursor.on(endOf(nodes[0]), level ? row : cursor.trunk + 1, signal);
}

/** @param {Cursor} cursor */
async function promote(cursor) {
  cursor.tree.promote(cursor.end);
  return cursor;
}

/**
 * @param {Cursor} cursor
 * @param {AbortSignal} signal
 */
async function remove(cursor, signal) {
  const { nodes, row } = cursor.variation;
  const [first] = nodes;
  if (!first.parent) return cursor;
  const lost = [first];
  for (const node of lost) lost.push(...node.children);
  const comments = lost.filter((node) => node.comment).length;
  const parts = [counted(lost.length, "move"), comments && counted(comments, "comment")];
  const question = `Delete this variation, with its ${parts.filter(Boolean).join(" and ")}?`;
  if (!(await confirmLoss(question, "Delete it"))) return cursor;
  signal.throwIfAborted();
  cursor.tree.remove(first);
  return cursor.on(endOf(first.parent), Math.min(cursor.row, row - 1), signal);
}

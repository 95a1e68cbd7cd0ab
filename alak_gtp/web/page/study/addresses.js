// Turns an address into a place in a study, and back. An address holds a game's moves and
// variations. The rest of a study stays in the browser, and the address names it.

import { gameIn, isOwnAddress } from "../address.js";
import { Game } from "../game.js";
import { gameFields } from "../viewer/links.js";
import { counted } from "../viewer/wording.js";
import { Cursor, stepsTo } from "./cursor.js";
import { Study } from "./study.js";
import { endOf, GameTree, isEndMark } from "./tree.js";

const MOST_STEPS = 20_000; // Past this, an address holds only the main line.

/**
 * @typedef {object} Place
 * @property {Study} study
 * @property {number} index Which of its games.
 * @property {Cursor} cursor
 */

/**
 * @param {URLSearchParams} address
 * @param {Hello} hello
 * @param {AbortSignal} signal
 * @returns {Promise<Place>}
 */
export async function placeIn(address, hello, signal) {
  const [id, index] = [address.get("study"), Number(address.get("game") ?? 1) - 1];
  const [line, row] = [Number(address.get("line")), Number(address.get("at") ?? -1)];
  const [message, isOwn] = [gameIn(address, hello), isOwnAddress() || !address.has("rules")];
  const kept = id ? await Study.load(id) : undefined;
  if (kept && index in kept.file.games) {
    const tree = await kept.tree(index, signal);
    if (isOwn || holds(tree, message)) {
      const end = tree.variations[line]?.nodes.at(-1) ?? endOf(tree.root);
      return { study: kept, index, cursor: await Cursor.of(tree, end, row, signal) };
    }
  }
  const game = await Game.of(message, signal);
  const { tree, ends } = GameTree.fromLines(infoIn(address, game), linesIn(address, game.moves));
  const study = Study.fromTree(tree, titleOf(tree.info, game));
  if (id && !kept) {
    study.file.warning =
      "This study is stored in another browser, or was closed. Only its moves are shown.";
  }
  const main = new Cursor(tree, ends[0], game, -1);
  return { study, index: 0, cursor: await main.on(ends[line] ?? ends[0], row, signal) };
}

/**
 * @param {Place} place
 * @returns {Fields}
 */
export function fieldsOf({ study, index, cursor }) {
  const { info, variations, root } = cursor.tree;
  const steps = variations.reduce((sum, { nodes }) => sum + nodes.length, 0);
  // Each variation is the number of moves that it shares with the one before, and then its own.
  const also = (steps > MOST_STEPS ? [] : variations.slice(1)).map(({ nodes, row }) =>
    [row - 1, ...nodes.filter((node) => !isEndMark(node)).map((node) => node.step)].join(","),
  );
  return {
    ...gameFields({ ...info, moves: stepsTo(endOf(root)) }),
    also,
    line: variations.indexOf(cursor.variation) || undefined,
    black: info.black,
    white: info.white,
    result: info.result,
    opening: info.opening || undefined,
    at: cursor.row < cursor.game.moves.length ? cursor.row : undefined,
    study: study.isKept ? study.summary.id : undefined,
    game: index ? index + 1 : undefined,
  };
}

/**
 * Returns false if an address was edited by hand into another game than its study's.
 * @param {GameTree} tree
 * @param {Moves} message
 */
function holds(tree, message) {
  const [own, given] = [{ ...message, ...tree.info }, message].map(gameFields);
  return JSON.stringify(own) === JSON.stringify(given) && tree.has(message.moves);
}

/**
 * @param {URLSearchParams} address
 * @param {Game} game
 * @returns {GameInfo}
 */
function infoIn(address, { message: { start, rules, komi } }) {
  const [black, white, result] = ["black", "white", "result"].map((key) => address.get(key) ?? "");
  const opening = Math.max(Math.trunc(Number(address.get("opening"))) || 0, 0);
  return { start, rules, komi, black, white, result, opening, details: {}, warning: "" };
}

/**
 * @param {URLSearchParams} address
 * @param {string[]} main
 */
function linesIn(address, main) {
  const lines = [main];
  for (const text of address.getAll("also")) {
    const [shared, ...moves] = text.split(",");
    lines.push([...lines[lines.length - 1].slice(0, Number(shared)), ...moves]);
  }
  return lines;
}

/**
 * @param {GameInfo} info
 * @param {Game} game
 */
function titleOf({ black, white, rules }, game) {
  if (black || white) return `${black || "Black"} v ${white || "White"}`;
  return `${counted(game.end.board.length, "point")}, ${rules}`;
}

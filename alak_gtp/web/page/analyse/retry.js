// Lets the user try each mistake's position again, with the answer hidden.

import { ask } from "../server.js";
import { byId } from "../viewer/dom.js";
import { titled } from "../viewer/wording.js";

/**
 * @typedef {object} Terms
 * @property {import("../game.js").Game} game
 * @property {MistakenFinding[]} mistakes
 * @property {string} engine
 * @property {Partial<Record<Colour, string>>} names
 * @property {() => void} onfinish
 */

/**
 * @param {import("../exercise.js").Exercise} exercise
 * @param {Terms} terms
 * @param {AbortSignal} signal
 * @param {number} first The mistake to start from.
 */
export function retryMistakes(exercise, terms, signal, first = 0) {
  const { game, mistakes, engine, names, onfinish } = terms;
  if (!mistakes[first]) return onfinish();
  const { index, mistake, refutation, why } = mistakes[first];
  const { move, colour } = game.rows[index];
  byId("retry-title").textContent = `Mistake ${first + 1} of ${mistakes.length}`;
  byId("retry-text").textContent =
    `At move ${game.moveNumber(index)} ${titled(colour)} played ${move}, which ${mistake.cost}.`;

  // A second search could disagree with the review about the two moves that it named.
  /** @type {Record<string, Verdict>} */
  const known = {
    [move]: { isRight: false, words: `${titled(move)} ${mistake.cost}. ${why}`, line: refutation },
    [mistake.best]: { isRight: true, words: `Yes: ${mistake.best} is best.`, line: [] },
  };
  /** @type {import("../exercise.js").Question} */
  const question = {
    mode: "retry",
    game: game.upTo(index - 1),
    task: `${titled(colour)} played ${move} here. Find a better move.`,
    answer: mistake.best,
    names,
    marks: new Map([[move, { text: "?", tone: "bad", spoken: "the mistake" }]]),
    judge: async (tried, judging) =>
      known[tried.end.move] ?? ask("judge", { game: tried.message, engine }, judging),
    onnext: () => retryMistakes(exercise, terms, signal, first + 1),
    next: first + 1 < mistakes.length ? "Next" : "Finish",
  };
  exercise.start(question, signal);
}

// How far the player has come, which the browser keeps.

import { recallShared, remember } from "../storage.js";

// A step down is twice a step up, so the level settles where two problems in three are solved.
const STEP_UP = 0.4;
const STEP_DOWN = 0.8;
const HARDEST = 10;
const REMEMBERED = 500; // Positions, so that none is served again soon.
const RETURNS_AFTER = 5; // A problem that was missed comes back after so many others.

/**
 * @typedef {object} Served
 * @property {string} sgf
 * @property {boolean} isAnswered
 * @property {boolean} isRepeat
 */

const START = {
  /** The numbers of those that are done. @type {number[]} */
  lessons: [],
  skill: 1,
  tried: 0,
  solved: 0,
  /** @type {string[]} */
  seen: [],
  /** @type {{sgf: string, due: number}[]} */
  missed: [],
  /** @type {Served | undefined} */
  current: undefined,
};
let latest = START; // The only copy, if the browser blocks storage.

/** @returns {typeof START} It is read afresh, since another tab may have changed it. */
export function progress() {
  return { ...latest, ...JSON.parse(recallShared("progress") ?? "{}") };
}

/** Returns the difficulty that fits the player, from 1 to 10. */
export function level() {
  return Math.round(progress().skill);
}

/** @param {number} number */
export function finishLesson(number) {
  update({ lessons: [...new Set(progress().lessons).add(number)] });
}

/** Returns a problem that was missed, if it is time for it to come back. */
export function dueProblem() {
  const { missed, tried } = progress();
  return missed.find(({ due }) => due <= tried)?.sgf;
}

/**
 * @param {string} sgf
 * @param {string} position
 */
export function serve(sgf, position) {
  const { missed, seen } = progress();
  update({
    current: { sgf, isAnswered: false, isRepeat: missed.some((each) => each.sgf === sgf) },
    missed: missed.filter((each) => each.sgf !== sgf),
    seen: [...seen, position].slice(-REMEMBERED),
  });
}

/**
 * Counts the first answer to a problem that was served. A repeated one leaves the skill as it is.
 * @param {string} sgf
 * @param {number} difficulty
 * @param {boolean} isSolved
 */
export function countAnswer(sgf, difficulty, isSolved) {
  const { current, skill, tried, solved, missed } = progress();
  if (current?.sgf !== sgf || current.isAnswered) return;
  // The hardest problems are rare, and solving easier ones is no sign of being ready for them.
  const raised = Math.max(skill, Math.min(skill + STEP_UP, difficulty + 2, HARDEST));
  update({
    current: { ...current, isAnswered: true },
    skill: current.isRepeat ? skill : isSolved ? raised : Math.max(skill - STEP_DOWN, 1),
    tried: tried + 1,
    solved: solved + Number(isSolved),
    missed: isSolved ? missed : [...missed, { sgf, due: tried + 1 + RETURNS_AFTER }],
  });
}

/** Leaves the problem that was served, uncounted if it has no answer yet. */
export function skip() {
  const { current } = progress();
  update({ current: current && { ...current, isAnswered: true } });
}

/** @param {Partial<typeof START>} changes */
function update(changes) {
  latest = { ...progress(), ...changes };
  remember("progress", JSON.stringify(latest));
}

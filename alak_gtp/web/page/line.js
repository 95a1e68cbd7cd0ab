// One line of play with its positions. The server works those out: the page knows no rules.

import { ask } from "./server.js";

export class Line {
  /** What a page holds until it is first entered. */
  static NONE = new Line({ start: "", rules: "", komi: 0, moves: [] }, [], {
    name: "",
    komi: 0,
    canPass: false,
    paragraphs: [],
  });

  /**
   * @param {Moves} game
   * @param {Position[]} rows The start, then one for each move.
   * @param {Rules} rules
   */
  constructor(game, rows, rules) {
    this.game = game;
    this.rows = rows;
    this.rules = rules;
  }

  /**
   * @param {Moves} game
   * @param {AbortSignal} signal
   */
  static async of(game, signal) {
    const { rows, rules } = await ask("rows", { game, since: 0 }, signal);
    const start = rows[0].text.replace(/ (rules|komi)=\S+/g, "");
    return new Line({ ...game, start, rules: rules.name, komi: rules.komi }, rows, rules);
  }

  get moves() {
    return this.game.moves;
  }

  get end() {
    return this.rows[this.moves.length];
  }

  /** @param {number} count */
  upTo(count) {
    const game = { ...this.game, moves: this.moves.slice(0, count) };
    return new Line(game, this.rows.slice(0, count + 1), this.rules);
  }

  /**
   * Throws a `Refusal` that says why, if a move is illegal.
   * @param {string[]} moves
   * @param {AbortSignal} signal
   */
  async followedBy(moves, signal) {
    const game = { ...this.game, moves: [...this.moves, ...moves] };
    const { rows } = await ask("rows", { game, since: this.rows.length }, signal);
    return new Line(game, [...this.rows, ...rows], this.rules);
  }
}

/**
 * How many moves two lines begin with in common.
 * @param {string[]} one
 * @param {string[]} other
 */
export function sharedLength(one, other) {
  const differs = one.findIndex((move, index) => move !== other[index]);
  return differs < 0 ? one.length : differs;
}

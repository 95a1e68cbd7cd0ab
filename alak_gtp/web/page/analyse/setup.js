// Sets up a whole position: its stones, ko, prisoners, passes, turn, rules and komi.

import { control, fill, offerBoards } from "../forms.js";
import { Game } from "../game.js";
import { byId, onPress } from "../viewer/dom.js";

const MARKS = ".xo.";

/**
 * @typedef {object} Terms
 * @property {Game} game Its last position is the one to change.
 * @property {() => void} oncancel
 * @property {(game: Game) => void} onopen Given the position as a game of its own.
 * @property {(step: string) => unknown} [onadd] Given the position as a step of `game`.
 */

export class Setup {
  #form = byId("setup", HTMLFormElement);
  /** @type {Terms} */
  #terms = { game: Game.NONE, oncancel() {}, onopen() {} };
  /** It may be longer than the size, so that typing a size loses no stones. */
  #board = "";
  #signal = AbortSignal.abort();
  #view;
  #columns;

  /**
   * @param {import("../view.js").GameView} view
   * @param {Hello} hello
   */
  constructor(view, hello) {
    this.#view = view;
    this.#columns = hello.columns;
    offerBoards(this.#form, hello);
    this.#form.addEventListener("input", () => this.draw());
    onPress("clear", () => {
      this.#board = "";
      fill(this.#form, { ko: "", black: 0, white: 0, passes: 0 });
      this.draw();
    });
    onPress("cancel-setup", () => this.#terms.oncancel());
    onPress("finish-setup", () => this.#finish((game) => this.#terms.onopen(game)));
    onPress("add-setup", () => this.#finish((game) => this.#add(game)));
  }

  /**
   * @param {Terms} terms
   * @param {AbortSignal} signal
   */
  start(terms, signal) {
    [this.#terms, this.#signal] = [terms, signal];
    const { board, toMove, taken, prisoners, passes, result } = terms.game.end;
    const { rules, komi } = terms.game.message;
    const ko = taken.map((point) => `${this.#columns[point]}1`).join(" ");
    const state = { turn: toMove, ko, ...prisoners, passes: result ? 0 : passes };
    fill(this.#form, { size: board.length, rules, komi, ...state });
    this.#board = board;
    this.draw();
  }

  /** Draws the stones with no score, since a half-made position need not be legal. */
  draw() {
    if (!control(this.#form, "size").validity.valid) return;
    const { game, onadd } = this.#terms;
    const [board, ko] = [this.#stones, this.#ko.map((move) => this.#pointOf(move))];
    const position = {
      ...game.rows[0],
      board,
      toMove: /** @type {Colour} */ (this.#field("turn")),
      result: "",
      taken: ko.filter((point) => board[point] === "."),
    };
    const isSameBoard =
      board.length === game.end.board.length &&
      this.#field("rules") === game.rules.name &&
      Number(this.#field("komi")) === game.rules.komi;
    byId("add-setup").hidden = !(onadd && isSameBoard);
    this.#view.show({
      mode: "setup",
      game: new Game(game.upTo(0).message, [position], game.rules),
      status: "Click a point for a black stone, again for a white one, and again to empty it.",
      isPlayable: false,
      hidesPass: true,
      hidesScore: true,
      onmove: (move) => this.#cycle(this.#pointOf(move)),
    });
  }

  get #stones() {
    const size = Number(this.#field("size"));
    return this.#board.padEnd(size, ".").slice(0, size);
  }

  get #ko() {
    return this.#field("ko")
      .split(/[\s,;]+/)
      .filter(Boolean);
  }

  /** @param {string} name */
  #field(name) {
    return control(this.#form, name).value;
  }

  /** @param {string} move */
  #pointOf(move) {
    return this.#columns.indexOf(move.toUpperCase().replace(/1$/, ""));
  }

  /** @param {number} point */
  #cycle(point) {
    const marks = [...this.#board.padEnd(point + 1, ".")];
    marks[point] = MARKS[MARKS.indexOf(marks[point]) + 1];
    this.#board = marks.join("");
    // Ko forbids only an empty point.
    fill(this.#form, { ko: this.#ko.filter((move) => this.#pointOf(move) !== point).join(" ") });
    this.draw();
  }

  /** @param {(game: Game) => unknown} use */
  #finish(use) {
    this.#view.attempt(async () => {
      if (!this.#form.reportValidity()) return;
      const [black, white, passes, komi] = ["black", "white", "passes", "komi"].map((name) =>
        Number(this.#field(name)),
      );
      const state = `ko=${this.#ko} prisoners=${black},${white} passes=${passes}`;
      const start = `${this.#stones} ${this.#field("turn")} ${state}`;
      await use(
        await Game.of({ start, rules: this.#field("rules"), komi, moves: [] }, this.#signal),
      );
    });
  }

  /** @param {Game} made */
  #add(made) {
    const { game, onadd, oncancel } = this.#terms;
    if (made.end.text === game.end.text) return oncancel();
    return onadd?.(`set:${made.message.start.replaceAll(",", ";")}`);
  }
}

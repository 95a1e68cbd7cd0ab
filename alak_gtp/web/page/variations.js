// A game's lines of play. Each runs from the start, and the main line is first.

import { sharedLength } from "./line.js";
import { byId, element, enable, relist } from "./viewer/dom.js";

const LISTED_MOVES = 12;

export class Variations {
  /**
   * @param {string[][]} lines
   * @param {number} chosen
   */
  constructor(lines, chosen = 0) {
    this.lines = lines;
    this.chosen = chosen in lines ? chosen : 0;
  }

  /**
   * @param {string[]} main
   * @param {URLSearchParams} address
   */
  static in(main, address) {
    const lines = [main];
    for (const text of address.getAll("also")) {
      const [shared, ...moves] = text.split(",");
      lines.push([...lines[lines.length - 1].slice(0, Number(shared)), ...moves]);
    }
    return new Variations(lines, Number(address.get("line")));
  }

  /** For the address: each variation is the moves that it shares with the last, then its own. */
  get fields() {
    const also = this.lines.slice(1).map((moves, index) => {
      const shared = sharedLength(moves, this.lines[index]);
      return [shared, ...moves.slice(shared)].join(",");
    });
    return { moves: this.lines[0].join(","), also, line: this.chosen || undefined };
  }

  get moves() {
    return this.lines[this.chosen];
  }

  /** How many of the chosen line's moves are the main line's. */
  get trunk() {
    return sharedLength(this.moves, this.lines[0]);
  }

  /**
   * The line that starts with these moves: the chosen one if it does, or -1.
   * @param {string[]} moves
   */
  find(moves) {
    const fits = (/** @type {string[]} */ line) => sharedLength(moves, line) === moves.length;
    return fits(this.moves) ? this.chosen : this.lines.findIndex(fits);
  }

  /**
   * Lengthens the line that these moves continue, or starts a variation.
   * @param {string[]} moves
   */
  add(moves) {
    const continued = this.lines.findIndex((line) => sharedLength(line, moves) === line.length);
    this.chosen = continued < 0 ? this.lines.length : continued;
    this.lines[this.chosen] = moves;
  }

  promote() {
    this.lines.unshift(...this.lines.splice(this.chosen, 1));
    this.chosen = 0;
  }

  remove() {
    this.lines.splice(this.chosen, 1);
    this.chosen = 0;
  }

  /** @param {(line: number, index: number) => void} onchoose Given the row where it turns off. */
  draw(onchoose) {
    const buttons = this.lines.map((moves, line) => {
      const earlier = this.lines.slice(0, line).map((other) => sharedLength(moves, other));
      const fork = Math.max(0, ...earlier);
      const button = element(
        "button",
        { "aria-current": line === this.chosen },
        element("b", {}, line ? `Move ${fork + 1}` : "Main line"),
        element("span", { class: "rest faint" }, moves.slice(fork, fork + LISTED_MOVES).join(" ")),
      );
      const forkFromChosen = sharedLength(moves, this.moves);
      button.onclick = () =>
        onchoose(line, Math.min((line ? fork : forkFromChosen) + 1, moves.length));
      return button;
    });
    relist(byId("lines"), buttons);
    byId("variations").hidden = this.lines.length < 2;
    for (const id of ["promote", "delete-line"]) enable(id, this.chosen > 0);
  }
}

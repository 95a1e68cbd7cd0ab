// The line to play on: a button for each point.

import { element, refill, withAttributes } from "./viewer/dom.js";

const ALIGNED_PITCH = 25; // From this width up, the points stand over the picture's columns.
const NARROWEST_PITCH = 18; // Below this the line wraps.
const WRAPPED_PITCH = 27;
/** @type {Record<string, string>} */
const COLOURS = { x: "black", o: "white" };

/**
 * Something to show on an empty point.
 * @typedef {object} Mark
 * @property {string} text
 * @property {string} tone A class: `good`, `even` or `bad`, with `best` for the best.
 * @property {string} spoken
 */

/**
 * A ring around a move that is suggested.
 * @param {string} spoken
 * @returns {Mark}
 */
export function ring(spoken) {
  return { text: "", tone: "good best hint", spoken };
}

export class Board {
  /** @type {(point: number) => void} */
  onpoint = () => {};

  /** @type {HTMLButtonElement[]} */
  #points = [];
  #columns;
  #frame;
  #typed = "";

  /**
   * @param {HTMLElement} frame
   * @param {string[]} columns
   */
  constructor(frame, columns) {
    this.#frame = frame;
    this.#columns = columns;
    frame.addEventListener("keydown", (event) => this.#press(event));
    // A click leaves the focus alone, so that the arrow keys go on stepping through the game.
    frame.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /**
   * @param {Position} position
   * @param {boolean} isPlayable
   * @param {Map<string, Mark>} marks By move.
   */
  show(position, isPlayable, marks) {
    const { board, territory, taken } = position;
    if (board.length !== this.#points.length) this.#build(board.length);
    this.#frame.className = isPlayable ? `${position.toMove} playable` : "";
    this.#points.forEach((button, point) => {
      const move = `${this.#columns[point]}1`;
      const [stone, owner] = [COLOURS[board[point]], COLOURS[territory[point]]];
      const [isKo, isLast, mark] = [
        taken.includes(point),
        point === position.point,
        marks.get(move),
      ];
      const classes = {
        [`stone ${stone}`]: stone,
        [`owned ${owner}`]: owner,
        ko: isKo,
        last: isLast,
      };
      const words = {
        [stone ? `${stone} stone` : "empty"]: true,
        "last move": isLast,
        [`${owner}'s territory`]: owner,
        "just captured, ko": isKo,
        [`${mark?.spoken}`]: mark,
      };
      withAttributes(button, {
        class: ["point", ...chosen(classes)].join(" "),
        "aria-label": [move, ...chosen(words)].join(", "),
      });
      const value = withAttributes(button.children[1], { class: mark && `mark ${mark.tone}` });
      refill(value, [mark?.text], () => [mark?.text ?? ""]);
    });
  }

  /**
   * @param {number} left Where the picture's first point starts.
   * @param {number} pitch The width of the picture's points.
   */
  align(left, pitch) {
    const [size, room] = [this.#points.length, this.#frame.clientWidth - 12];
    const lines = room / size >= NARROWEST_PITCH ? 1 : Math.ceil((size * WRAPPED_PITCH) / room);
    const across = Math.ceil(size / lines);
    const own = pitch >= ALIGNED_PITCH ? pitch : Math.min(room / across, 44);
    const style = this.#frame.style;
    style.setProperty("--across", `${across}`);
    style.setProperty("--pitch", `${own}px`);
    style.setProperty("--left", `${own === pitch ? left : 6 + (room - across * own) / 2}px`);
    this.#frame.toggleAttribute("data-wraps", lines > 1);
    this.#frame.toggleAttribute("data-aligned", own === pitch);
  }

  focus() {
    this.#points.find((button) => button.tabIndex === 0)?.focus({ preventScroll: true });
  }

  /** @param {number} size */
  #build(size) {
    this.#points = this.#columns.slice(0, size).map((letter, point) => {
      const parts = [element("span", { class: "spot" }), element("span")];
      const button = element("button", { tabindex: point ? -1 : 0 }, ...parts);
      button.append(element("span", { class: "letter" }, letter));
      button.addEventListener("click", () => this.onpoint(point));
      return button;
    });
    this.#frame.replaceChildren(...this.#points);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const here = this.#points.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const letters = this.#columns.slice(0, this.#points.length);
    const key = event.key.toUpperCase();
    const named = [this.#typed + key, key].find((name) => letters.includes(name));
    this.#typed = named === key ? key : "";
    const step = { ARROWLEFT: -1, ARROWRIGHT: 1 }[key];
    if (!named && !step) return;
    event.preventDefault();
    const target = this.#points[step ? here + step : letters.indexOf(named ?? "")];
    if (!target) return;
    for (const button of this.#points) button.tabIndex = button === target ? 0 : -1;
    target.focus();
  }
}

/** @param {Record<string, unknown>} options */
function chosen(options) {
  return Object.keys(options).filter((key) => options[key]);
}

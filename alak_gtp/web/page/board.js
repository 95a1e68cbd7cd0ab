// The line to play on: a button for each point.

import { element, refill, shape, withAttributes } from "./viewer/dom.js";

const ALIGNED_PITCH = 25; // From this width up, the points line up with the picture's columns.
const NARROWEST_PITCH = 18; // Below this the line wraps.
const FINGER_PITCH = 28; // On a phone, it wraps below this.
const WRAPPED_PITCH = 28;
const PHONE = matchMedia("(pointer: coarse), (max-width: 560px)");
const OUTLINES = {
  circle: "M4 10a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
  cross: "M5 5l10 10m0-10L5 15",
  selected: "M8 8h4v4H8z",
  square: "M5 5h10v10H5z",
  triangle: "M10 3.5l6 10.5H4z",
};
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
  /** @type {(point: number, isRepeat: boolean) => void} */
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
    frame.addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.focus(false);
    });
  }

  /**
   * @param {Position} position
   * @param {boolean} isPlayable
   * @param {Map<string, Mark>} marks By move.
   * @param {Markup[]} markup What the record draws.
   */
  show(position, isPlayable, marks, markup) {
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
      const drawn = markup.find((each) => each.point === point);
      const classes = {
        [`stone ${stone}`]: stone,
        [`owned ${owner}`]: owner,
        ko: isKo,
        last: isLast && !drawn,
      };
      const words = {
        [stone ? `${stone} stone` : "empty"]: true,
        "last move": isLast,
        [`${owner}'s territory`]: owner,
        "just captured, ko": isKo,
        [`marked ${drawn?.text || drawn?.shape}`]: drawn,
        [`${mark?.spoken}`]: mark,
      };
      withAttributes(button, {
        class: ["point", ...chosen(classes)].join(" "),
        "aria-label": [move, ...chosen(words)].join(", "),
      });
      const value = withAttributes(button.children[1], {
        class: mark && `mark ${mark.tone}`,
        "data-long": mark && mark.text.length > 3,
      });
      refill(value, [mark?.text], () => [mark?.text ?? ""]);
      refill(button.children[2], [drawn], () => (drawn ? [drawingOf(drawn)] : []));
    });
  }

  /**
   * @param {number} left Where the picture's first point starts.
   * @param {number} pitch The width of the picture's points.
   */
  align(left, pitch) {
    const [size, room] = [this.#points.length, this.#frame.clientWidth - 12];
    const narrowest = PHONE.matches ? FINGER_PITCH : NARROWEST_PITCH;
    const lines = room / size >= narrowest ? 1 : Math.ceil((size * WRAPPED_PITCH) / room);
    const across = Math.ceil(size / lines);
    const isAligned = !PHONE.matches && pitch >= ALIGNED_PITCH;
    const own = isAligned ? pitch : Math.min(room / across, 64);
    const style = this.#frame.style;
    style.setProperty("--across", `${across}`);
    style.setProperty("--pitch", `${own}px`);
    style.setProperty("--left", `${isAligned ? left : 6 + (room - across * own) / 2}px`);
    this.#frame.toggleAttribute("data-wraps", lines > 1);
    this.#frame.toggleAttribute("data-aligned", isAligned);
  }

  /**
   * Focuses a point for someone who plays by keyboard. For anyone else it focuses the frame, where
   * Space plays nothing and the arrows go on stepping through the game.
   * @param {boolean} isByKeyboard
   */
  focus(isByKeyboard) {
    const point = isByKeyboard && this.#points.find((button) => button.tabIndex === 0);
    (point || this.#frame).focus({ preventScroll: true });
  }

  /** @param {number} size */
  #build(size) {
    const hadFocus = this.#points.some((button) => button === document.activeElement);
    this.#points = this.#columns.slice(0, size).map((letter, point) => {
      const parts = [element("span", { class: "spot" }), element("span")];
      parts.push(element("span", { class: "markup" }));
      const button = element("button", { tabindex: point ? -1 : 0 }, ...parts);
      button.append(element("span", { class: "letter" }, letter));
      button.addEventListener("click", ({ detail }) => this.onpoint(point, detail > 1));
      return button;
    });
    this.#frame.replaceChildren(...this.#points);
    if (hadFocus) this.focus(true);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const here = this.#points.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const letters = this.#columns.slice(0, this.#points.length);
    const key = event.key.toUpperCase();
    const named = [this.#typed + key, key].find((name) => letters.includes(name));
    this.#typed = named === key ? key : "";
    const step = here >= 0 && { ARROWLEFT: -1, ARROWRIGHT: 1 }[key];
    if (!named && !step) return;
    event.preventDefault();
    const target = this.#points[step ? here + step : letters.indexOf(named ?? "")];
    if (!target) return;
    for (const button of this.#points) button.tabIndex = button === target ? 0 : -1;
    target.focus();
  }
}

/** @param {Markup} markup */
function drawingOf({ shape: kind, text }) {
  if (kind === "label") return element("b", { title: text }, text);
  return shape("svg", { viewBox: "0 0 20 20" }, shape("path", { d: OUTLINES[kind] }));
}

/** @param {Record<string, unknown>} options */
function chosen(options) {
  return Object.keys(options).filter((key) => options[key]);
}

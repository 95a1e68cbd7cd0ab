// The whole game as one picture, a row for each move. Only the rows in view exist.

import { element, refill, withAttributes } from "./dom.js";
import { stones } from "./stones.js";
import { duration, lead, rounded, titled } from "./wording.js";

const SPARE_ROWS = 8;
const WIDEST_PITCH = 68;
const NARROW_WIDTH = 560;
const WIDTHS = {
  wide: { move: 88, score: 58, time: 62, margin: 156 },
  narrow: { move: 56, score: 42, time: 48, margin: 54 },
};

/**
 * @typedef {object} Scene
 * @property {Row[]} rows
 * @property {number} current The row that is marked.
 * @property {Figure[]} figures The columns beside the stones.
 * @property {(index: number) => Note} [note]
 */

export class Picture {
  /** Called with the row that the user picks. @type {(index: number) => void} */
  onpick = () => {};
  /** Called with where the first point starts, and a point's width. */
  onlayout = (/** @type {number} */ _left, /** @type {number} */ _pitch) => {};

  /** @type {Scene} */
  #scene = { rows: [], current: 0, figures: [] };
  /** @type {Figure[]} */
  #figures = [];
  /** @type {Map<number, HTMLElement>} */
  #drawn = new Map();
  #pitch = 0;
  #height = 24;
  #fullMargin = 1;
  #header = element("div", { class: "row heading", "aria-hidden": true });
  #sheet = element("div", { class: "sheet" });
  #scroller = element("div", { class: "rows", role: "listbox", tabindex: 0 }, this.#sheet);
  #frame;
  #columns;

  /**
   * @param {HTMLElement} frame
   * @param {string[]} columns The points' letters.
   */
  constructor(frame, columns) {
    this.#frame = frame;
    this.#columns = columns;
    frame.classList.add("picture");
    frame.replaceChildren(this.#header, this.#scroller);
    this.#scroller.ariaLabel = "The game, a row for each move";
    this.#scroller.addEventListener("scroll", () => this.#draw());
    this.#scroller.addEventListener("keydown", (event) => this.step(event));
    this.#sheet.addEventListener("click", ({ target }) => {
      const row = /** @type {Element} */ (target).closest(".row");
      if (row) this.onpick(Number(row.ariaPosInSet) - 1);
    });
    new ResizeObserver(() => this.#redraw(true)).observe(this.#scroller);
  }

  /** @param {Scene} scene */
  show(scene) {
    const hasMoved = scene.current !== this.#scene.current;
    this.#scene = scene;
    this.#redraw(hasMoved);
  }

  focus() {
    this.#scroller.focus();
  }

  /**
   * Moves through the game, if the key is one that does so.
   * @param {KeyboardEvent} event
   */
  step(event) {
    const { current, rows } = this.#scene;
    /** @type {Record<string, number | undefined>} */
    const targets = {
      ArrowLeft: current - 1,
      ArrowUp: current - 1,
      ArrowRight: current + 1,
      ArrowDown: current + 1,
      PageUp: current - 20,
      PageDown: current + 20,
      Home: 0,
      End: rows.length - 1,
    };
    const target = targets[event.key];
    const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (target === undefined || isTaken) return;
    event.preventDefault();
    this.onpick(Math.max(0, Math.min(target, rows.length - 1)));
  }

  /** @param {boolean} revealsCurrent */
  #redraw(revealsCurrent) {
    const { rows, current } = this.#scene;
    if (!rows.length || !this.#scroller.clientWidth) return;
    this.#layOut(rows[0].board.length);
    if (revealsCurrent) {
      const { scrollTop, clientHeight } = this.#scroller;
      const [lowest, highest] = [(current + 3) * this.#height, (current - 2) * this.#height];
      this.#scroller.scrollTop = Math.min(Math.max(scrollTop, lowest - clientHeight), highest);
    }
    this.#draw(true);
    withAttributes(this.#scroller, { "aria-activedescendant": this.#idOf(current) });
  }

  /** @param {number} size */
  #layOut(size) {
    const { rows, figures, note } = this.#scene;
    const whole = this.#scroller.clientWidth;
    const isNarrow = whole < NARROW_WIDTH;
    const widths = isNarrow ? WIDTHS.narrow : WIDTHS.wide;
    const room = () =>
      this.#figures.reduce((left, name) => left - widths[name], whole - widths.move);
    this.#figures = [...figures];
    // Drop columns of figures until the stones fit. The last column, the margin, always stays.
    while (this.#figures.length > 1 && room() / size < 5) this.#figures.shift();
    this.#pitch = Math.min((room() - 6) / size, WIDEST_PITCH);
    this.#height = Math.round(Math.max(18, Math.min(this.#pitch, isNarrow ? 22 : 26)));
    const indent = (room() - 6 - size * this.#pitch) / 2;
    const tracks = [widths.move, size * this.#pitch, ...this.#figures.map((name) => widths[name])];
    const style = this.#frame.style;
    style.setProperty("--tracks", tracks.map((track) => `${track}px`).join(" "));
    style.setProperty("--indent", `${indent}px`);
    style.setProperty("--left", `${indent + widths.move + this.#pitch / 2}px`);
    style.setProperty("--length", `${(size - 1) * this.#pitch}px`);
    style.setProperty("--row", `${this.#height}px`);
    this.#frame.classList.toggle("narrow", isNarrow);
    this.#sheet.style.height = `${rows.length * this.#height}px`;
    const margins = rows.map((_, index) => Math.abs(note?.(index).margin ?? 0));
    this.#fullMargin = Math.max(4, Math.min(Math.max(...margins), 2 * size));
    refill(this.#header, [size, this.#pitch, this.#figures], () => [
      element("span", { class: "move" }, "Move"),
      this.#letters(size),
      ...this.#figures.map((name) => element("span", { class: name }, titled(name))),
    ]);
    this.onlayout(indent + widths.move, this.#pitch);
  }

  /** @param {number} size */
  #letters(size) {
    const every = Math.ceil((size > 25 ? 17 : 9) / this.#pitch);
    const letters = this.#columns
      .slice(0, size)
      .map((letter, point) => element("span", {}, point % every ? "" : letter));
    return element("span", { class: "letters" }, ...letters);
  }

  #draw(isStale = false) {
    const { rows, current } = this.#scene;
    const { scrollTop, clientHeight } = this.#scroller;
    const first = Math.max(0, Math.floor(scrollTop / this.#height) - SPARE_ROWS);
    const end = Math.ceil((scrollTop + clientHeight) / this.#height) + SPARE_ROWS;
    const wanted = new Set(rows.slice(first, end).map((_, offset) => first + offset)).add(current);
    for (const [index, row] of this.#drawn) {
      if (wanted.has(index)) continue;
      row.remove();
      this.#drawn.delete(index);
    }
    for (const index of wanted) {
      // A row keeps its element, so that a click is not lost while an engine's figures stream in.
      const old = this.#drawn.get(index);
      const row = old ?? this.#sheet.appendChild(element("div", { role: "option" }));
      if (!old || isStale) this.#fill(row, index);
      this.#drawn.set(index, row);
    }
  }

  /**
   * @param {HTMLElement} target
   * @param {number} index
   */
  #fill(target, index) {
    const { rows, current } = this.#scene;
    const [row, note] = [rows[index], this.#scene.note?.(index) ?? {}];
    const { mistake } = note;
    withAttributes(target, {
      id: this.#idOf(index),
      class: `row${note.isShaded ? " shaded" : ""}${mistake || note.isIllegal ? " mistaken" : ""}`,
      "aria-selected": index === current,
      "aria-posinset": index + 1,
      "aria-setsize": rows.length,
      "aria-label": described(row, index, note),
    });
    target.style.top = `${index * this.#height}px`;
    const better = mistake ? this.#columns.indexOf(mistake.best.slice(0, -1)) : -1;
    const scale = note.margin && this.#fullMargin;
    const facts = [row, note, scale, this.#pitch, this.#height, this.#figures];
    refill(target, facts, () => [
      element(
        "span",
        { class: "move" },
        element("small", {}, index && row.move ? `${note.number ?? index}` : ""),
        element("b", { class: note.isIllegal && "illegal" }, nameOf(row, index, note)),
        element("i", {}, mistake ? mistakeMark(mistake.isDecisive) : (note.glyph ?? "")),
        ...(note.hasComment ? [element("span", { class: "bubble" })] : []),
      ),
      stones([row], this.#pitch, this.#height, better),
      ...this.#figures.map((name) =>
        element("span", { class: name }, ...this.#figure(name, row, note)),
      ),
    ]);
  }

  /**
   * @param {Figure} name
   * @param {Row} row
   * @param {Note} note
   * @returns {(Node | string)[]}
   */
  #figure(name, row, { seconds, margin }) {
    if (name === "score") return [lead(row.score)];
    if (name === "time") return seconds === undefined ? [] : [duration(seconds)];
    if (margin === undefined) return [];
    const bar = element("span", { class: `bar ${margin > 0 ? "black" : "white"}` });
    // The square root keeps a close game readable when it ends in a rout.
    const share = Math.sqrt(Math.min(Math.abs(margin) / this.#fullMargin, 1));
    bar.style.setProperty("--share", `${share}`);
    return [element("span", { class: "figure" }, lead(rounded(margin))), bar];
  }

  /** @param {number} index */
  #idOf(index) {
    return `${this.#frame.id}-row-${index}`;
  }
}

/** @param {boolean} isDecisive */
export function mistakeMark(isDecisive) {
  return isDecisive ? "??" : "?";
}

/**
 * @param {Row} row
 * @param {number} index
 * @param {Note} note
 */
function nameOf(row, index, note) {
  return index ? row.move || note.label || "" : "start";
}

/**
 * A row in words.
 * @param {Row} row
 * @param {number} index
 * @param {Note} note
 */
export function described(row, index, note) {
  const { seconds, margin, mistake, number = index } = note;
  const name = nameOf(row, index, note);
  const parts = [index && row.move ? `${number}. ${titled(row.colour)} ${name}` : titled(name)];
  if (note.isIllegal) parts.push("cannot be played");
  if (note.hasComment) parts.push("has a comment");
  if (row.taken.length) parts.push(`captures ${row.taken.length}`);
  parts.push(`score ${lead(row.score)}`);
  if (margin !== undefined) parts.push(`margin ${lead(rounded(margin))}`);
  if (seconds !== undefined) parts.push(duration(seconds));
  return `${parts.join(", ")}.${mistake ? ` ${describeMistake(mistake)}` : ""}`;
}

/** @param {Mistake} mistake */
export function describeMistake({ cost, best }) {
  return `It ${cost}. Best was ${best}.`;
}

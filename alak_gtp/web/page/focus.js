// Keeps the focus where the next action is, and lets one press of a button act only once.
//
// A button inside `data-acts` changes the game. It gives the focus back to the board, or else a
// stray Space would press it again.

import { byId } from "./viewer/dom.js";

const DOUBLE_TAP_MILLISECONDS = 400;

export class Focus {
  /** What was last used: `keyboard`, or a kind of pointer such as `mouse` or `touch`. */
  #device = "";
  #lastPress = -Infinity;
  /** @type {Element | undefined} */
  #last;
  /** @type {string | undefined} */
  #nextAction;
  #board;

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#board = board;
    const early = { capture: true };
    addEventListener("pointerdown", (event) => this.#onPointer(event), early);
    addEventListener("keydown", (event) => this.#onKey(event), early);
    addEventListener("click", (event) => this.#onClick(event), early);
    addEventListener("focusin", () => {
      this.#last = document.activeElement ?? undefined;
    });
  }

  toBoard() {
    this.#board.focus(this.#device === "keyboard");
    byId("status").scrollIntoView({ block: "nearest" }); // On a phone, the cards are far below it.
  }

  /**
   * Moves the focus after a redraw: to a new next action, or off an element that has gone.
   * @param {string | undefined} nextAction A button's id.
   */
  settle(nextAction) {
    const isNew = nextAction !== this.#nextAction;
    this.#nextAction = nextAction;
    if (nextAction && isNew && document.activeElement?.closest("#board")) {
      byId(nextAction).focus({ preventScroll: true });
    } else if (this.#last?.closest("[hidden]")) this.toBoard();
  }

  /** @param {PointerEvent} event */
  #onPointer(event) {
    this.#device = event.pointerType;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    this.#device = "keyboard";
    const presses = event.key === "Enter" || event.key === " ";
    const target = /** @type {Element} */ (event.target);
    if (event.repeat && presses && target.closest("#board, dialog, [data-acts]")) {
      event.preventDefault();
    }
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const button = /** @type {Element} */ (event.target).closest("button, a");
    if (!button?.closest("dialog, [data-acts]")) return;
    // A browser counts a mouse's clicks, but not always a finger's.
    const isSoon = event.timeStamp - this.#lastPress < DOUBLE_TAP_MILLISECONDS;
    this.#lastPress = event.timeStamp;
    // The second click of a pair would land on whichever button the first one put there.
    if (event.detail > 1 || (isSoon && this.#device === "touch")) {
      event.preventDefault();
      event.stopPropagation();
    }
    if (!button.closest("dialog")) this.toBoard();
  }
}

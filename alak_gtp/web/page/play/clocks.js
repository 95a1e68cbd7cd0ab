// The two players' clocks: main time, and an increment after each move.

import { isConnected } from "../server.js";
import { COLOURS } from "../view.js";
import { byId } from "../viewer/dom.js";

const TICK_MILLISECONDS = 100;
const LOW_SECONDS = 10;

export class Clocks {
  /** @type {Colour | null} */
  #running = null;
  #since = 0;
  #onsecond;

  /**
   * @param {string} control Such as `180+2`, in seconds.
   * @param {string | null} left Black's seconds and White's, as `toString` gave them.
   * @param {() => void} onsecond Called as each second passes, and when the time is up.
   * @param {AbortSignal} signal
   */
  constructor(control, left, onsecond, signal) {
    const [main, increment = 0] = control.split(/[+ ]/).map(Number);
    const [black, white] = left?.split(",").map(Number) ?? [main, main];
    if (![main, increment, black, white].every((time) => time >= 0 && time < 1e6) || !main) {
      throw new Error("A clock is seconds and an increment, such as 180+2.");
    }
    this.main = main;
    this.increment = increment;
    this.left = { black, white };
    this.#onsecond = onsecond;
    const timer = setInterval(() => this.#tick(), TICK_MILLISECONDS);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      for (const face of document.querySelectorAll(".clock")) face.textContent = "";
    });
  }

  /** Whose time is up. */
  get outOfTime() {
    return COLOURS.find((colour) => this.left[colour] <= 0);
  }

  /** @param {Colour | null} colour */
  run(colour) {
    this.#charge();
    this.#running = colour;
  }

  /** The running clock's player has moved. */
  press() {
    this.#charge();
    if (this.#running && !this.outOfTime) this.left[this.#running] += this.increment;
    this.#running = null;
  }

  /**
   * Returns each side's time without the increments for these moves. Nobody gets back the time
   * spent on them, so that undoing never gains any.
   * @param {Colour[]} movers
   */
  without(movers) {
    const left = { ...this.left };
    for (const colour of movers) left[colour] -= this.increment;
    return left;
  }

  toString() {
    return COLOURS.map((colour) => this.left[colour].toFixed(1)).join(",");
  }

  draw() {
    for (const colour of COLOURS) {
      const [face, left] = [byId(colour).querySelector(".clock"), this.left[colour]];
      if (!face) continue;
      const seconds = `${Math.floor(left % 60)}`.padStart(2, "0");
      const tenths = left < LOW_SECONDS ? `.${Math.floor((left % 1) * 10)}` : "";
      face.textContent = `${Math.floor(left / 60)}:${seconds}${tenths}`;
      face.classList.toggle("low", left < LOW_SECONDS);
    }
  }

  #charge() {
    const now = performance.now();
    if (this.#running && isConnected()) {
      const left = this.left[this.#running] - (now - this.#since) / 1000;
      this.left[this.#running] = Math.max(left, 0);
    }
    this.#since = now;
  }

  #tick() {
    const colour = this.#running;
    if (!colour) return;
    const before = Math.ceil(this.left[colour]);
    this.#charge();
    this.draw();
    if (Math.ceil(this.left[colour]) !== before) this.#onsecond();
  }
}

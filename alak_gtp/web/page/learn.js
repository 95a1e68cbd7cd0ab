// The six lessons.

import { go, remember } from "./address.js";
import { ring } from "./board.js";
import { Line } from "./line.js";
import { Refusal } from "./server.js";
import { byId, element, onPress, withAttributes } from "./viewer/dom.js";

/** @implements {Page} */
export class Learn {
  #stage;
  #lessons;
  #done = new Set();

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {Hello} hello
   */
  constructor(stage, hello) {
    this.#stage = stage;
    this.#lessons = hello.lessons;
    onPress("repeat-lesson", () => go(location.hash));
  }

  /**
   * @param {URLSearchParams} address
   * @param {AbortSignal} signal
   */
  async enter(address, signal) {
    const number = Number(address.get("lesson") ?? 1);
    const lesson = this.#lessons[number - 1];
    if (!lesson) throw new Error(`The lessons are 1 to ${this.#lessons.length}.`);
    remember("welcomed", "yes");
    const line = await Line.of(lesson.game, signal);
    const scene = { view: "learn", line, names: { black: "You" }, isPlayable: true };

    /** @param {string} move */
    const onmove = async (move) => {
      if (move !== lesson.answer) {
        const status = `Not that one. ${lesson.task}`;
        const marks = new Map([[lesson.answer, ring("the answer")]]);
        return this.#stage.show({ ...scene, status, marks, onmove });
      }
      const outcome = await line.followedBy([move], signal).then(
        (next) => ({ line: next, status: next.end.news }),
        (error) => (error instanceof Refusal ? { status: error.message } : Promise.reject(error)),
      );
      this.#done.add(number);
      this.#list(number, true);
      this.#stage.show({ ...scene, ...outcome, tone: "good", isPlayable: false, onmove() {} });
    };
    this.#list(number, false);
    this.#stage.show({ ...scene, status: lesson.task, onmove });
  }

  /**
   * @param {number} current
   * @param {boolean} isSolved
   */
  #list(current, isSolved) {
    const links = this.#lessons.map(({ title }, index) => {
      const number = index + 1;
      return element(
        "a",
        { href: `#learn?lesson=${number}`, "aria-current": number === current },
        element("span", { class: "faint" }, `${number}`),
        element("span", { class: "rest" }, title),
        element("span", { class: "badge good" }, this.#done.has(number) ? "done" : ""),
      );
    });
    byId("lessons").replaceChildren(...links);
    const isLast = current === this.#lessons.length;
    withAttributes(byId("next-lesson"), {
      href: isLast ? "#play" : `#learn?lesson=${current + 1}`,
      class: isSolved ? "button primary" : "button",
    }).textContent = isLast ? "Play a game" : "Next lesson";
  }
}

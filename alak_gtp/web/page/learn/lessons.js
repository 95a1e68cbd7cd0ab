// The six lessons.

import { reopen } from "../address.js";
import { ring } from "../board.js";
import { Game } from "../game.js";
import { Refusal } from "../server.js";
import { recall } from "../storage.js";
import { byId, element, onPress, withAttributes } from "../viewer/dom.js";
import { hashOf } from "../viewer/links.js";
import { finishLesson, progress } from "./progress.js";

export class Lessons {
  #number = 1;
  #game = Game.NONE;
  #wasWrong = false;
  /** What the right move led to, once it has been played. */
  #outcome = "";
  #signal = AbortSignal.abort();
  #view;
  #hello;

  /**
   * @param {import("../view.js").GameView} view
   * @param {Hello} hello
   */
  constructor(view, hello) {
    this.#view = view;
    this.#hello = hello;
    onPress("repeat-lesson", reopen);
  }

  /** The number of the first lesson that is not done, or 0. */
  get next() {
    const { lessons } = progress();
    return this.#hello.lessons.findIndex((_, index) => !lessons.includes(index + 1)) + 1;
  }

  /**
   * @param {number} number
   * @param {AbortSignal} signal
   */
  async start(number, signal) {
    const lesson = this.#hello.lessons[number - 1];
    if (!lesson) throw new Error(`The lessons are 1 to ${this.#hello.lessons.length}.`);
    this.#game = await Game.of(lesson.game, signal);
    [this.#number, this.#signal, this.#wasWrong, this.#outcome] = [number, signal, false, ""];
    this.draw();
  }

  draw() {
    const { lessons, size } = this.#hello;
    const [{ task, answer, showsScore }, outcome] = [lessons[this.#number - 1], this.#outcome];
    const isLast = this.#number === lessons.length;
    const play = recall("under-way") ? "#play" : hashOf("play?", { size });
    withAttributes(byId("next-lesson"), {
      href: isLast ? play : `#learn?lesson=${this.#number + 1}`,
      class: outcome ? "button primary" : "button",
    }).textContent = isLast ? "Play a game" : "Next lesson";
    this.drawList(this.#number);
    this.#view.show({
      mode: "lesson",
      game: this.#game,
      status: outcome || (this.#wasWrong ? `Not that one. ${task}` : task),
      tone: outcome ? "good" : "",
      names: { black: "You" },
      isPlayable: !outcome,
      hidesScore: !showsScore,
      marks: new Map(this.#wasWrong && !outcome ? [[answer, ring("the answer")]] : []),
      nextAction: outcome ? "next-lesson" : undefined,
      onmove: (move) => outcome || this.#try(move, answer),
    });
  }

  /** @param {number} current */
  drawList(current) {
    const done = progress().lessons;
    const links = this.#hello.lessons.map(({ title }, index) => {
      const number = index + 1;
      return element(
        "a",
        { href: `#learn?lesson=${number}`, "aria-current": number === current },
        element("span", { class: "faint" }, `${number}`),
        element("span", { class: "rest" }, title),
        element("span", { class: "badge good" }, done.includes(number) ? "done" : ""),
      );
    });
    byId("lessons").replaceChildren(...links);
  }

  /**
   * @param {string} move
   * @param {string} answer
   */
  async #try(move, answer) {
    this.#wasWrong = move !== answer;
    if (this.#wasWrong) return this.draw();
    try {
      this.#game = await this.#game.followedBy([move], this.#signal);
      this.#outcome = this.#game.end.news;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#outcome = error.message; // Two lessons ask for an illegal move, to show the refusal.
    }
    finishLesson(this.#number);
    this.draw();
  }
}

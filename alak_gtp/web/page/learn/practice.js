// Problems: new ones that fit the player, or those of a set from a file.

import { go } from "../address.js";
import { readSgf } from "../files.js";
import { Game } from "../game.js";
import { ask, Refusal, working } from "../server.js";
import { showAlert, showError } from "../tasks.js";
import { byId, onPress, withAttributes } from "../viewer/dom.js";
import { counted } from "../viewer/wording.js";
import { countAnswer, dueProblem, level, progress, serve, skip } from "./progress.js";
import { ProblemSet } from "./sets.js";

export class Practice {
  /** @type {ProblemSet | undefined} */
  #set;
  /** The problem's number in the set, or 0 if it is not from there. */
  #number = 0;
  /** What to show while there is no problem. @type {{game: Game, words: () => string} | undefined} */
  #blank;
  #list = byId("set", HTMLSelectElement);
  #view;
  #exercise;
  #hello;

  /**
   * @param {import("../view.js").GameView} view
   * @param {import("../exercise.js").Exercise} exercise
   * @param {Hello} hello
   */
  constructor(view, exercise, hello) {
    this.#view = view;
    this.#exercise = exercise;
    this.#hello = hello;
    this.#list.addEventListener("change", () => goToProblem(this.#list.selectedIndex + 1));
    onPress("practise", () => goToProblem(0));
  }

  /** @param {File} given */
  async open(given) {
    const set = await ProblemSet.open(await readSgf(given, this.#hello.maxFileBytes));
    const { name, games, warning } = set.file;
    const number = set.unsolvedAfter(0) || 1;
    try {
      await ask("readProblem", { sgf: games[0].sgf }, new AbortController().signal);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return showAlert(`${name} is not a set of problems. In its first game: ${error.message}`);
    }
    this.#set = set;
    const kept = set.keep();
    this.#view.focus.toBoard();
    goToProblem(number);
    showAlert(warning);
    await kept;
  }

  /** Readies the card that leads to the problems. */
  async prepare() {
    this.#set ??= await ProblemSet.load();
    this.#number = 0;
    this.#drawCard();
  }

  /**
   * @param {string} which `new`, or a number in the set.
   * @param {AbortSignal} signal
   */
  async start(which, signal) {
    const [set, number] = [this.#set, Number(which)];
    const sgf = set?.file.games[number - 1]?.sgf;
    if (which !== "new" && !sgf) throw new Error(`No set with a problem ${which} is open.`);
    const { size, ruleSets } = this.#hello;
    const empty = { start: ".".repeat(size), rules: ruleSets[0], komi: 0, moves: [] };
    const game = await Game.of(empty, signal);
    const showBlank = (/** @type {() => string} */ words) => {
      this.#blank = { game, words };
      this.draw();
    };
    if (!sgf) showBlank(() => working("Choosing a problem"));
    // Making a problem takes a while, so this does not wait for it.
    (set && sgf ? this.#poseFrom(set, number, signal) : this.#poseNew(signal)).catch((error) => {
      if (!signal.aborted) showBlank(() => `This problem cannot be shown. ${error.message}`);
    });
  }

  draw() {
    if (!this.#blank) return this.#exercise.draw();
    const { game, words } = this.#blank;
    const scene = { game, isPlayable: false, hidesPass: true, hidesScore: true, onmove() {} };
    this.#view.show({ ...scene, mode: "blank", status: words() });
  }

  /**
   * Shows the problem that was left unanswered, or a missed one that is due, or else a new one.
   * @param {AbortSignal} signal
   */
  async #poseNew(signal) {
    const { current, seen } = progress();
    const left = current && !current.isAnswered ? current.sgf : undefined;
    const make = () => ask("makeProblem", { difficulty: level(), seen }, signal);
    const sgf = left ?? dueProblem() ?? (await make());
    const problem = await ask("readProblem", { sgf }, signal);
    if (!left) serve(sgf, problem.game.start);
    const title = progress().current?.isRepeat ? "One that you missed" : "A new problem";
    const onresult = (/** @type {boolean} */ isSolved) =>
      countAnswer(sgf, problem.difficulty ?? 1, isSolved);
    const onnext = () => {
      skip();
      goToProblem(0);
    };
    await this.#pose(sgf, { ...problem, title }, { onresult, onnext }, signal);
  }

  /**
   * @param {ProblemSet} set
   * @param {number} number
   * @param {AbortSignal} signal
   */
  async #poseFrom(set, number, signal) {
    const { sgf } = set.file.games[number - 1];
    this.#number = number;
    this.#drawCard();
    const problem = await ask("readProblem", { sgf }, signal);
    const title = problem.title || `Problem ${number}`;
    const onresult = (/** @type {boolean} */ isSolved) =>
      set.record(sgf, isSolved).catch(showError);
    const onnext = () => goToProblem(set.unsolvedAfter(number));
    await this.#pose(sgf, { ...problem, title }, { onresult, onnext }, signal);
  }

  /**
   * @param {string} sgf
   * @param {Problem} problem
   * @param {{onresult: (isSolved: boolean) => void, onnext: () => void}} handlers
   * @param {AbortSignal} signal
   */
  async #pose(sgf, problem, { onresult, onnext }, signal) {
    const { task, title, difficulty, isExact, judge, rightMoves } = problem;
    const game = await Game.of(problem.game, signal);
    byId("problem-title").textContent = title;
    byId("problem-task").textContent = task;
    byId("problem-difficulty").textContent = difficulty ? `Difficulty ${difficulty} of 10` : "";
    withAttributes(byId("problem-certainty"), {
      class: isExact ? "badge good" : "badge",
      title: judge || undefined,
    }).textContent = isExact ? "exact" : judge && "estimate";
    let isFirst = true; // Only a first answer counts.
    /** @type {import("../exercise.js").Question} */
    const question = {
      mode: "problem",
      game,
      task,
      answer: rightMoves[0],
      names: { [game.end.toMove]: "You" },
      judge: (tried, judging) => ask("answer", { game: tried.message, sgf }, judging),
      onresult: (isSolved) => {
        if (isFirst) onresult(isSolved);
        isFirst = false;
        this.#drawCard();
      },
      onnext,
      next: "Next problem",
    };
    this.#blank = undefined;
    this.#exercise.start(question, signal);
  }

  #drawCard() {
    const [{ tried, solved }, set] = [progress(), this.#set];
    byId("skill").textContent = `Your level: ${level()} of 10`;
    byId("tally").textContent = tried
      ? `You have solved ${solved} of ${counted(tried, "problem")} at the first try.`
      : "Find the move that wins, or that saves a draw. The problems get harder as you solve them.";
    byId("set-field").hidden = !set;
    if (!set) return;
    const { name, games } = set.file;
    byId("set-name").textContent = `${name}: ${set.solved} of ${games.length} solved`;
    const options = document.createDocumentFragment();
    for (const [index, { sgf }] of games.entries()) {
      const result = set.results.has(sgf) ? (set.results.get(sgf) ? ", solved" : ", missed") : "";
      options.append(new Option(`Problem ${index + 1}${result}`));
    }
    this.#list.replaceChildren(options);
    this.#list.selectedIndex = this.#number - 1;
  }
}

/** @param {number} number In the set, or 0 for a new problem. */
function goToProblem(number) {
  go(`#learn?problem=${number || "new"}`);
}

// The analysis board. Its one state is a place in a study, and each of its cards shows a part.

import { addressOf, go, reopen, writeAddress } from "../address.js";
import { engineOptions, offerEnginesFor } from "../forms.js";
import { Game, sharedLength } from "../game.js";
import { Refusal } from "../server.js";
import { fieldsOf, placeIn } from "../study/addresses.js";
import { Study } from "../study/study.js";
import { labelOf } from "../study/tree.js";
import { enqueue, LatestTask, showError, showNotice } from "../tasks.js";
import { situation } from "../view.js";
import { byId, copyOnPress, onPress } from "../viewer/dom.js";
import { hashOf } from "../viewer/links.js";
import { describeMistake } from "../viewer/picture.js";
import { Evaluation } from "./evaluation.js";
import { retryMistakes } from "./retry.js";
import { Review } from "./review.js";
import { Setup } from "./setup.js";
import { Studies } from "./studies.js";
import { Variations } from "./variations.js";

/** @typedef {import("../study/cursor.js").Cursor} Cursor */

/** @implements {Page} */
export class Analyse {
  /** @type {import("../study/addresses.js").Place | undefined} */
  #place;
  /** The set-up or retry mode, while one has taken over the board. @type {{draw(): void} | undefined} */
  #mode;
  #signal = AbortSignal.abort();
  #modeTask = new LatestTask();
  /** Black's margin where the engine has looked. @type {WeakMap<GameNode, number>} */
  #margins = new WeakMap();
  #evaluation = new Evaluation(() => this.#onValues());
  #review = new Review(() => this.#onFindings());
  #variations = new Variations((change) => this.#act(change));
  #live = byId("live", HTMLInputElement);
  #analyst = byId("analyst", HTMLSelectElement);
  #position = byId("position", HTMLInputElement);
  #comment = byId("comment", HTMLTextAreaElement);
  #studies;
  #view;
  #hello;

  /**
   * @param {import("../view.js").GameView} view
   * @param {import("../exercise.js").Exercise} exercise
   * @param {Hello} hello
   */
  constructor(view, exercise, hello) {
    this.#view = view;
    this.#hello = hello;
    this.#studies = new Studies(hello.maxFileBytes, (fields) => {
      go(hashOf("analyse?", { ...fields, ...this.#settings }));
    });
    this.#analyst.append(...engineOptions(hello.engines.filter(({ rating }) => rating === null)));
    this.#live.addEventListener("change", () => this.#show(this.#cursor));
    this.#analyst.addEventListener("change", () => {
      this.#margins = new WeakMap();
      this.#review.clear();
      this.#show(this.#cursor);
    });
    this.#comment.addEventListener("input", () => {
      this.#cursor.tree.setComment(this.#cursor.node, this.#comment.value.toWellFormed());
      this.#writeAddress();
      this.draw();
    });
    byId("position-form").addEventListener("submit", (event) => {
      event.preventDefault();
      // The text leaves out only the default rules and a komi of 0, so nothing is inherited.
      const message = { start: this.#position.value, rules: hello.ruleSets[0], komi: 0, moves: [] };
      enqueue(async () => this.#openGame(await Game.of(message, this.#signal)));
    });
    Study.onchange = (id) => {
      if (this.#signal.aborted) return;
      if (id === this.#place?.study.summary.id) reopen();
      else this.#studies.relist();
    };
    this.#wireModes(exercise, new Setup(view, hello));
    onPress("start-review", () => this.#toggleReview());
    copyOnPress("copy-link", () => new URL(this.#address(), location.href).href);
  }

  /**
   * @param {URLSearchParams} address
   * @param {AbortSignal} signal
   */
  async enter(address, signal) {
    const [left, place] = [this.#place?.study.summary, await placeIn(address, this.#hello, signal)];
    const { game } = place.cursor;
    const unable = await offerEnginesFor(this.#analyst, game.rules.name, this.#hello, signal);
    signal.throwIfAborted();
    [this.#place, this.#signal, this.#mode] = [place, signal, undefined];
    this.#live.checked = address.get("values") !== "off";
    const engine = address.get("engine") ?? "";
    this.#analyst.value = unable.includes(engine) ? "" : engine;
    this.#analyst.value ||= this.#hello.analyst;
    if (unable.includes(engine)) {
      showNotice(`${engine} does not play ${game.rules.name}, so ${this.#analyst.value} analyses.`);
    }
    this.#studies.enter(place, left, signal);
    this.#review.clear();
    if (address.has("review") && game.moves.length) this.#toggleReview();
    else this.#show(place.cursor);
  }

  /** @param {File} file */
  open(file) {
    return this.#studies.open(file);
  }

  draw() {
    if (this.#mode) return this.#mode.draw();
    const cursor = this.#cursor;
    const { game, row, node, position, tree } = cursor;
    const reviewed = this.#review.notesFor(game.moves);
    const { mistake } = reviewed(row);
    this.#drawCards();
    const news = mistake ? `${position.news} ${describeMistake(mistake)}` : situation(position);
    this.#view.show({
      mode: "analyse",
      game,
      current: row,
      status: node.fault ?? [node.name && `${node.name}:`, news].filter(Boolean).join(" "),
      tone: mistake || node.fault ? "bad" : "",
      names: tree.info,
      isPlayable: !position.result && !node.fault,
      marks: this.#evaluation.marks(),
      markup: node.markup,
      figures: ["score", "margin"],
      note: this.#notes(reviewed),
      onmove: (move) => this.#play([move]),
      onpick: (index) => this.#show(this.#cursor.at(index)),
    });
  }

  get #cursor() {
    if (!this.#place) throw new Error("the analysis board has not been entered");
    return this.#place.cursor;
  }

  /** The choices that carry over from one game to the next. */
  get #settings() {
    const engine = this.#analyst.value;
    const isOff = this.#place && !this.#live.checked;
    const isUsual = !this.#place || engine === this.#hello.analyst;
    return { engine: isUsual ? "" : engine, values: isOff ? "off" : "" };
  }

  /**
   * @param {import("../exercise.js").Exercise} exercise
   * @param {Setup} setup
   */
  #wireModes(exercise, setup) {
    const takeOver = (/** @type {{draw(): void}} */ mode) => {
      this.#evaluation.stop();
      this.#mode = mode;
      return this.#modeTask.start(this.#signal);
    };
    const back = () => this.#show(this.#cursor);
    onPress("set-up", () => {
      if (this.#review.isRunning) this.#review.clear();
      const { game, row, node } = this.#cursor;
      const onadd = node.fault ? undefined : (/** @type {string} */ step) => this.#play([step]);
      const onopen = (/** @type {Game} */ made) => this.#openGame(made);
      setup.start({ game: game.upTo(row), oncancel: back, onopen, onadd }, takeOver(setup));
    });
    onPress("retry", () => {
      const { game = this.#cursor.game, mistakes } = this.#review;
      const terms = { game, mistakes, engine: this.#analyst.value, names: this.#cursor.tree.info };
      retryMistakes(exercise, { ...terms, onfinish: back }, takeOver(exercise));
    });
    onPress("stop-retrying", back);
  }

  /**
   * Runs an action that leads to another place in the game.
   * @param {(cursor: Cursor, signal: AbortSignal) => Promise<Cursor>} change
   */
  #act(change) {
    this.#view.attempt(async () => this.#show(await change(this.#cursor, this.#signal)));
  }

  /** @param {string[]} steps */
  async #play(steps) {
    const { node } = this.#cursor;
    if (node.fault) throw new Refusal("Nothing can follow a move that cannot be played. Go back.");
    this.#show(await this.#cursor.play(steps, this.#signal));
  }

  /** @param {Cursor} cursor */
  #show(cursor) {
    if (!this.#place || this.#signal.aborted || cursor.tree !== this.#cursor.tree) return;
    this.#place.cursor = cursor;
    this.#modeTask.stop();
    this.#mode = undefined;
    const { game, row, node, position } = cursor;
    this.#position.value = position.text;
    if (this.#comment.value !== node.comment) this.#comment.value = node.comment;
    this.#evaluation.stop();
    if (this.#live.checked && !position.result && !node.fault && !this.#review.isRunning) {
      this.#evaluation.start(game.upTo(row).message, this.#analyst.value, this.#signal);
    }
    this.draw();
    this.#writeAddress();
  }

  #writeAddress() {
    const address = this.#address();
    const isNewlyKept = address.includes("&study=") && !location.hash.includes("study=");
    writeAddress(address, this.#signal, isNewlyKept);
  }

  #address() {
    const review = this.#review.game ? "yes" : "";
    const place = this.#place && fieldsOf(this.#place);
    return hashOf("analyse?", { ...place, ...this.#settings, review });
  }

  /** @param {Game} game */
  #openGame(game) {
    go(addressOf("analyse", game.message, this.#settings));
  }

  #onValues() {
    const [{ node, position }, { margin }] = [this.#cursor, this.#evaluation];
    if (margin !== undefined)
      this.#margins.set(node, position.toMove === "black" ? margin : -margin);
    this.draw();
  }

  #onFindings() {
    if (this.#mode) return;
    if (this.#review.isRunning) this.draw();
    else this.#show(this.#cursor);
  }

  #toggleReview() {
    const { game, tree, trunk, variation } = this.#cursor;
    // A variation has neither the game's result nor more of its opening than they share.
    const opening = Math.min(tree.info.opening, game.moveNumber(trunk));
    const result = variation.level ? "" : tree.info.result;
    const terms = { engine: this.#analyst.value, opening, result };
    if (this.#review.isRunning) this.#review.clear();
    else this.#review.run(game, terms, this.#signal).catch(showError);
    this.#show(this.#cursor);
  }

  #drawCards() {
    const cursor = this.#cursor;
    const { game, row, node, position } = cursor;
    let idle = this.#review.isRunning
      ? "After the review."
      : "Tick the box to see each move's value.";
    if (position.result) idle = "The game is over.";
    if (node.fault) idle = "There is no position to analyse.";
    this.#evaluation.draw(idle, (moves) => this.#view.attempt(() => this.#play(moves)));
    this.#review.draw(game, row, (moves, target) =>
      this.#act(async (from, signal) => {
        const shared = sharedLength(moves, from.game.moves);
        return (await from.at(shared).play(moves.slice(shared), signal)).at(target);
      }),
    );
    this.#variations.draw(cursor);
    this.#comment.placeholder = `Comment on ${row ? "this move" : "the game"}`;
  }

  /**
   * @param {(index: number) => Note} reviewed
   * @returns {(index: number) => Note}
   */
  #notes(reviewed) {
    const { game, nodes, trunk, tree } = this.#cursor;
    return (index) => {
      const [row, node, number] = [game.rows[index], nodes[index], game.moveNumber(index)];
      return {
        margin: row.result ? row.score : this.#margins.get(node),
        ...reviewed(index),
        number,
        label: row.move ? undefined : labelOf(node),
        glyph: node.glyph,
        hasComment: Boolean(node.comment),
        isIllegal: Boolean(node.fault),
        isShaded: index > trunk || (number > 0 && number <= tree.info.opening),
      };
    };
  }
}

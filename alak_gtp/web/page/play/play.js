// A game between people, engines, or one of each.

import { addressOf, gameIn, go, writeAddress } from "../address.js";
import { ring } from "../board.js";
import { control, engineOptions, fill, offerBoards, offerEnginesFor } from "../forms.js";
import { Game } from "../game.js";
import { ask, Refusal, working } from "../server.js";
import { recall, remember } from "../storage.js";
import { confirmLoss, enqueue, LatestTask, showError, showNotice, withRetry } from "../tasks.js";
import { COLOURS, situation } from "../view.js";
import { byId, enable, onPress, withAttributes } from "../viewer/dom.js";
import { hashOf } from "../viewer/links.js";
import { titled } from "../viewer/wording.js";
import { Clocks } from "./clocks.js";

const PERSON = "person";
const REPLY_MILLISECONDS = 350; // An instant reply would hide what the move before it captured.

/** @implements {Page} */
export class Play {
  #form = byId("new-game", HTMLFormElement);
  #thinking = new LatestTask();
  #signal = AbortSignal.abort();
  #settings = { black: PERSON, white: PERSON, clock: "", pace: "1" };
  #game = Game.NONE;
  #current = 0;
  #isPaused = false;
  /** @type {Colour | undefined} */
  #resigned;
  /** @type {Clocks | undefined} */
  #clocks;
  /** @type {{move: string, advice: string} | undefined} */
  #hint;
  /** What an engine is doing, if anything. @type {"moving" | "hinting" | "failed" | undefined} */
  #work;
  #offering = new LatestTask();
  #view;
  #hello;

  /**
   * @param {import("../view.js").GameView} view
   * @param {Hello} hello
   */
  constructor(view, hello) {
    this.#view = view;
    this.#hello = hello;
    const form = this.#form;
    offerBoards(form, hello);
    for (const colour of COLOURS) {
      control(form, colour).append(new Option("Person", PERSON), ...engineOptions(hello.engines));
    }
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#start().catch(showError);
    });
    control(form, "rules").addEventListener("change", () => this.#offerEngines().catch(showError));
    onPress("swap", () => {
      fill(form, { black: control(form, "white").value, white: control(form, "black").value });
    });
    onPress("know-it", () => {
      remember("welcomed", "yes");
      this.draw();
    });
    onPress("undo", () => view.attempt(() => this.#undo()));
    onPress("hint", () => this.#askForHint().catch(showError));
    onPress("resign", () => enqueue(() => this.#resign()));
    onPress("rematch", () => this.#rematch());
    onPress("pause", () => {
      this.#isPaused = !this.#isPaused;
      this.#carryOn(this.#game);
    });
  }

  /**
   * @param {URLSearchParams} address
   * @param {AbortSignal} signal
   */
  async enter(address, signal) {
    const game = await Game.of(gameIn(address, this.#hello), signal);
    const settings = {
      black: address.get("black") ?? PERSON,
      white: address.get("white") ?? this.#hello.firstOpponent,
      clock: address.get("clock") ?? "",
      pace: address.get("pace") ?? "1",
    };
    const unable = await offerEnginesFor(this.#lists[0], game.rules.name, this.#hello, signal);
    for (const colour of COLOURS.filter((each) => unable.includes(settings[each]))) {
      const other = this.#hello.firstOpponent;
      showNotice(`${settings[colour]} does not play ${game.rules.name}, so ${other} plays.`);
      settings[colour] = other;
    }
    this.#clocks = settings.clock
      ? new Clocks(settings.clock, address.get("left"), () => this.#onSecond(), signal)
      : undefined;
    this.#signal = signal;
    this.#game = game;
    this.#current = game.moves.length;
    this.#settings = settings;
    this.#resigned = COLOURS.find((colour) => colour === address.get("resigned"));
    this.#isPaused = address.has("paused") && !this.#people.length;
    const { rules, komi } = game.message;
    fill(this.#form, { ...settings, size: game.end.board.length, rules, komi });
    this.#carryOn(game);
    await this.#offerEngines();
  }

  get #lists() {
    return COLOURS.map((colour) => /** @type {HTMLSelectElement} */ (control(this.#form, colour)));
  }

  /** Offers only the engines that play the form's rules. */
  async #offerEngines() {
    const [rules, signal] = [
      control(this.#form, "rules").value,
      this.#offering.start(this.#signal),
    ];
    for (const list of this.#lists) {
      const unable = await offerEnginesFor(list, rules, this.#hello, signal);
      if (!unable.includes(list.value)) continue;
      showNotice(
        `${list.value} does not play ${rules}, so ${this.#hello.firstOpponent} is chosen.`,
      );
      list.value = this.#hello.firstOpponent;
    }
  }

  async #start() {
    const question = "The game on the board is not over. Leave it for a new one?";
    if (this.#isUnderWay && !(await confirmLoss(question, "New game"))) return;
    this.#view.focus.toBoard();
    go(hashOf("play?", /** @type {Fields} */ (Object.fromEntries(new FormData(this.#form)))));
  }

  /** Whether a person has moved in a game that is not over. */
  get #isUnderWay() {
    return !this.#ending && this.#beforeUndo >= 0;
  }

  get #people() {
    return COLOURS.filter((colour) => this.#settings[colour] === PERSON);
  }

  /** How the game ended, if it has. */
  get #ending() {
    const { result, news } = this.#game.end;
    const loser = this.#resigned ?? this.#clocks?.outOfTime;
    if (!loser) return result ? { result, words: news } : undefined;
    const winner = loser === "black" ? "White" : "Black";
    const [letter, how] = this.#resigned ? ["R", "resigns"] : ["T", "is out of time"];
    const short = `${winner[0]}+${letter}`;
    return { result: short, words: `${titled(loser)} ${how}. ${winner} wins (${short}).` };
  }

  get #isPersonsTurn() {
    return !this.#ending && this.#people.includes(this.#game.end.toMove);
  }

  /**
   * Shows the game as it now stands, and lets an engine answer.
   * @param {Game} game
   */
  #carryOn(game) {
    const signal = this.#thinking.start(this.#signal);
    // Someone who only watches may look back while the game goes on.
    const isLookingBack = !this.#people.length && this.#current < this.#game.moves.length;
    if (!isLookingBack) this.#current = game.moves.length;
    this.#game = game;
    this.#hint = undefined;
    const isOn = !this.#ending && !this.#isPaused;
    this.#clocks?.run(isOn && game.moves.length ? game.end.toMove : null);
    this.#work = isOn && !this.#isPersonsTurn ? "moving" : undefined;
    this.draw();
    this.#writeAddress();
    if (!this.#work) return;
    this.#letEngineMove(signal).catch((error) => {
      if (signal.aborted) return;
      this.#clocks?.run(null);
      this.#setWork("failed");
      showError(error);
    });
  }

  /** @param {"moving" | "hinting" | "failed" | undefined} work */
  #setWork(work) {
    this.#work = work;
    this.draw();
  }

  /** @param {AbortSignal} signal */
  async #letEngineMove(signal) {
    const [game, clocks] = [this.#game, this.#clocks];
    const colour = game.end.toMove;
    const pause = new Promise((resolve) => setTimeout(resolve, REPLY_MILLISECONDS));
    const choose = () => {
      clocks?.run(game.moves.length ? colour : null);
      const clock = clocks && [clocks.main, clocks.increment, clocks.left[colour]];
      const [engine, seconds] = [this.#settings[colour], Number(this.#settings.pace)];
      return ask("move", { game: game.message, engine, colour, seconds, clock }, signal);
    };
    const move = await withRetry(choose, signal, (isStalled) => {
      clocks?.run(null);
      this.#setWork(isStalled ? "failed" : "moving");
    });
    clocks?.press();
    const next = move === "resign" || this.#ending ? game : await game.followedBy([move], signal);
    await pause;
    signal.throwIfAborted();
    if (move === "resign") this.#resigned = colour;
    this.#carryOn(next);
  }

  /** @param {string} move */
  async #play(move) {
    if (this.#current < this.#game.moves.length) return this.#lookAt(this.#game.moves.length);
    if (this.#ending) throw new Refusal(`The game is over. ${this.#ending.words}`);
    if (!this.#isPersonsTurn) {
      throw new Refusal(`It is ${this.#settings[this.#game.end.toMove]}'s turn.`);
    }
    const game = await this.#game.followedBy([move], this.#signal);
    this.#clocks?.press();
    this.#carryOn(this.#ending ? this.#game : game);
  }

  /** How many moves are left once the last by a person is taken back, or -1. */
  get #beforeUndo() {
    const people = this.#people;
    if (this.#resigned && people.includes(this.#resigned)) return this.#game.moves.length;
    return this.#game.rows.slice(1).findLastIndex((row) => people.includes(row.colour));
  }

  #undo() {
    const [count, clocks] = [this.#beforeUndo, this.#clocks];
    if (count < 0) return;
    if (clocks) {
      // The clocks start after the first move, which therefore earned no increment.
      const undone = this.#game.rows.slice(Math.max(count, 1) + 1);
      const left = clocks.without(undone.map((row) => row.colour));
      if (Math.min(left.black, left.white) <= 0) {
        throw new Refusal("Too little time is left to give back the increments.");
      }
      clocks.left = left;
    }
    this.#resigned = undefined;
    this.#carryOn(this.#game.upTo(count));
  }

  #resign() {
    if (this.#ending) return;
    const people = this.#people;
    this.#resigned = people.length === 1 ? people[0] : this.#game.end.toMove;
    this.#carryOn(this.#game);
  }

  #rematch() {
    const { black, white } = this.#settings;
    const settings = { ...this.#settings, black: white, white: black };
    go(addressOf("play", this.#game.upTo(0).message, settings));
  }

  async #askForHint() {
    const game = this.#game.message;
    this.#lookAt(game.moves.length);
    if (this.#hint || this.#work) return;
    const signal = this.#thinking.start(this.#signal);
    const onstall = (/** @type {boolean} */ is) => this.#setWork(is ? undefined : "hinting");
    onstall(false);
    try {
      this.#hint = await withRetry(() => ask("hint", { game }, signal), signal, onstall);
    } finally {
      if (!signal.aborted) this.#setWork(undefined);
    }
  }

  #onSecond() {
    if (this.#clocks?.outOfTime) this.#carryOn(this.#game);
    else this.#writeAddress();
  }

  /** @param {number} index */
  #lookAt(index) {
    this.#current = index;
    this.draw();
  }

  #writeAddress() {
    const state = {
      left: this.#clocks?.toString(),
      resigned: this.#resigned,
      paused: this.#isPaused ? "yes" : "",
    };
    remember("under-way", this.#isUnderWay ? "yes" : "");
    writeAddress(
      addressOf("play", this.#game.message, { ...this.#settings, ...state }),
      this.#signal,
    );
  }

  #status() {
    const { end, moves } = this.#game;
    if (this.#current < moves.length) {
      return `Looking back at move ${this.#current} of ${moves.length}. Click the board to return.`;
    }
    if (this.#ending) return this.#ending.words;
    if (this.#hint) return this.#hint.advice;
    if (this.#isPaused) return `${end.news} Paused.`;
    const name = this.#settings[end.toMove];
    if (this.#work === "failed") return `${name} has not moved.`;
    if (this.#work === "hinting") return working("Looking for a good move");
    if (this.#work) return `${end.news} ${working(`${name} is thinking`)}`;
    return this.#people.length === 1 ? `${end.news} Your move.` : situation(end);
  }

  draw() {
    const [game, ending, people] = [this.#game, this.#ending, this.#people];
    const isLatest = this.#current === game.moves.length;
    const [black, white] = COLOURS.map((colour) => {
      const name = this.#settings[colour];
      return name !== PERSON ? name : people.length === 1 ? "You" : "";
    });
    const shown = {
      welcome: !recall("welcomed"),
      pause: !ending && !people.length,
      undo: people.length && !this.#clocks?.outOfTime,
      hint: !ending && people.length,
      resign: !ending && people.length,
      rematch: ending,
      study: ending,
    };
    for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
    byId("pause").textContent = this.#isPaused ? "Resume" : "Pause";
    enable("undo", this.#beforeUndo >= 0);
    enable("hint", this.#isPersonsTurn);
    const study = { black, white, result: ending?.result };
    const href = addressOf("analyse", game.message, { ...study, review: "yes" });
    withAttributes(byId("study"), { href, class: "button primary" });
    const analysis = addressOf("analyse", game.message, study);
    withAttributes(byId("analyse-game"), { href: analysis, hidden: !game.moves.length });
    // The Analyse tab returns to an open study if there is one, and otherwise opens this game.
    const isFree = game.moves.length && !recall("analyse")?.includes("&study=");
    byId("to-analyse").setAttribute("href", isFree ? analysis : "#analyse");
    this.#view.show({
      mode: "play",
      game,
      current: this.#current,
      status: this.#status().trim(),
      tone: !isLatest ? "" : ending ? "final" : this.#work === "failed" ? "bad" : "",
      names: { black, white },
      isPlayable: isLatest && this.#isPersonsTurn,
      hidesPass: Boolean(ending) || !people.length,
      marks: new Map(this.#hint && isLatest ? [[this.#hint.move, ring("the hint")]] : []),
      onmove: (move) => this.#play(move),
      onpick: (index) => this.#lookAt(index),
    });
    this.#clocks?.draw();
  }
}

// An engine's live values for the position on the analysis board.

import { ring } from "../board.js";
import { ask, working } from "../server.js";
import { LatestTask, showError, throttle, withRetry } from "../tasks.js";
import { byId, element, relist, withAttributes } from "../viewer/dom.js";
import { signed } from "../viewer/wording.js";

const LISTED = 3;
const SETTLE_MILLISECONDS = 60; // A held arrow key should not start a search at every step.
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

export class Evaluation {
  /** @type {Analysis | undefined} */
  #analysis;
  /** @type {"idle" | "thinking" | "failed"} */
  #state = "idle";
  #search = new LatestTask();
  #onchange;

  /** @param {() => void} onchange */
  constructor(onchange) {
    this.#onchange = onchange;
  }

  /** The mover's margin with the best move. */
  get margin() {
    return this.#analysis?.candidates[0]?.margin ?? undefined;
  }

  stop() {
    this.#search.stop();
    this.#analysis = undefined;
    this.#state = "idle";
  }

  /**
   * @param {Moves} game
   * @param {string} engine
   * @param {AbortSignal} within
   */
  start(game, engine, within) {
    this.stop();
    this.#state = "thinking";
    const signal = this.#search.start(within);
    const redraw = throttle(this.#onchange, signal);
    const show = (/** @type {Analysis} */ analysis) => {
      const isFirst = !this.#analysis;
      this.#analysis = analysis;
      if (isFirst) this.#onchange();
      else redraw();
    };
    const onstall = (/** @type {boolean} */ isStalled) => {
      this.#state = isStalled ? "failed" : "thinking";
      this.#onchange();
    };
    const search = async () => {
      try {
        const analyse = () => ask("analyse", { game, engine }, signal, show);
        const last = await withRetry(analyse, signal, onstall);
        this.#state = "idle";
        show(last);
      } catch (error) {
        if (signal.aborted) return;
        onstall(true);
        showError(/** @type {Error} */ (error));
      }
    };
    setTimeout(search, SETTLE_MILLISECONDS);
  }

  /** @returns {Map<string, import("../board.js").Mark>} */
  marks() {
    if (!this.#analysis) return new Map();
    const { move, candidates } = this.#analysis;
    if (!candidates.length) return new Map([[move, ring("the engine's choice")]]);
    return new Map(candidates.map((each) => [each.move, markOf(each, candidates[0])]));
  }

  /**
   * @param {string} idle What to say when there is no search.
   * @param {(moves: string[]) => void} onfollow
   */
  draw(idle, onfollow) {
    const candidates = this.#analysis?.candidates ?? [];
    const buttons = candidates.slice(0, LISTED).map((candidate) => {
      const { text, tone } = markOf(candidate, candidates[0]);
      const moves = candidate.line;
      const button = element(
        "button",
        {},
        element("span", { class: `mark ${tone}` }, text),
        element("b", {}, candidate.move),
        element("span", { class: "rest faint" }, moves.slice(1).join(" ")),
      );
      button.onclick = () => onfollow(moves);
      return button;
    });
    const choice = this.#analysis && `It gives no values, and would play ${this.#analysis.move}.`;
    const states = { idle, thinking: working("Thinking"), failed: "The engine gave no values." };
    const note = buttons.length ? null : (choice ?? states[this.#state]);
    relist(byId("candidates"), buttons);
    byId("no-candidates").textContent = note;
    const isExact = candidates.every((candidate) => candidate.isExact);
    const nodes = COMPACT.format(this.#analysis?.nodes ?? 0);
    withAttributes(byId("certainty"), {
      class: isExact ? "badge good" : "badge",
      title: isExact ? "From the solver's table" : `${nodes} positions searched`,
    }).textContent = !candidates.length ? "" : isExact ? "exact" : "estimate";
  }
}

/**
 * @param {Candidate} candidate
 * @param {Candidate} best
 */
function markOf(candidate, best) {
  const { move, margin, isExact } = candidate;
  const isBest = move === best.move || (isExact && best.isExact && margin === best.margin);
  const [kind, text, advantage] = worth(candidate);
  return {
    text,
    tone: `${advantage > 0 ? "good" : advantage < 0 ? "bad" : "even"}${isBest ? " best" : ""}`,
    spoken: `${kind} ${text}${isBest ? ", best" : ""}`,
  };
}

/**
 * @param {Candidate} candidate
 * @returns {[string, string, number]} A word for its certainty, its text, and the mover's advantage.
 */
function worth({ margin, winRate, isExact, isProven }) {
  const lead = (winRate ?? 0.5) - 0.5;
  if (isExact && margin !== null) return ["exactly", signed(margin), margin];
  // A search stops at the first sure win, so its margin would make that move look poor.
  if (isProven) return ["a proven", ["loss", "draw", "win"][Math.sign(lead) + 1], lead];
  if (margin === null) return ["win rate", `${Math.round(50 + 100 * lead)}%`, Math.round(5 * lead)];
  return ["about", signed(Math.round(margin)), Math.round(margin)]; // Tenths would not fit.
}

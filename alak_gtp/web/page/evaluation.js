// An engine's live values for the position on the analysis board.

import { ask } from "./server.js";
import { complain, Latest, persistently } from "./tasks.js";
import { byId, element, relist, withAttributes } from "./viewer/dom.js";
import { signed } from "./viewer/wording.js";

const LISTED = 3;
const SETTLE_MILLISECONDS = 60; // A held arrow key should not start a search at every step.
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

export class Evaluation {
  /** @type {Analysis | undefined} */
  #analysis;
  #isThinking = false;
  #search = new Latest();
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
    this.#isThinking = false;
  }

  /**
   * @param {Moves} game
   * @param {string} engine
   * @param {AbortSignal} within
   */
  start(game, engine, within) {
    this.stop();
    this.#isThinking = true;
    const signal = this.#search.start(within);
    const show = (/** @type {Analysis} */ analysis) => {
      this.#analysis = analysis;
      this.#onchange();
    };
    const search = async () => {
      const last = await persistently(() => ask("analyse", { game, engine }, signal, show), signal);
      this.#isThinking = false;
      show(last);
    };
    setTimeout(() => search().catch(complain), SETTLE_MILLISECONDS);
  }

  /** @returns {Map<string, import("./board.js").Mark>} */
  marks() {
    if (!this.#analysis) return new Map();
    const { move, candidates } = this.#analysis;
    const choice = { text: "", tone: "good best hint", spoken: "the engine's choice" };
    if (!candidates.length) return new Map([[move, choice]]);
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
    const note = buttons.length ? null : (choice ?? (this.#isThinking ? "Thinking\u2026" : idle));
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
function markOf({ margin, winRate, isExact, move }, best) {
  const rate = `${Math.round((winRate ?? 0) * 100)}%`;
  // An estimate's tenths are noise, and would not fit on a point.
  const shown = margin === null ? null : isExact ? margin : Math.round(margin);
  const advantage = shown ?? Math.round(((winRate ?? 0) - 0.5) * 5);
  const isBest = move === best.move || (isExact && margin === best.margin);
  const text = shown === null ? rate : signed(shown);
  const kind = shown === null ? "win rate" : isExact ? "exactly" : "about";
  return {
    text,
    tone: `${advantage > 0 ? "good" : advantage < 0 ? "bad" : "even"}${isBest ? " best" : ""}`,
    spoken: `${kind} ${text}${isBest ? ", best" : ""}`,
  };
}

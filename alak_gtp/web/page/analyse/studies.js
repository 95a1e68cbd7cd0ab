// The cards for a study as a whole: its file and games, its details, and the other studies.

import { download, pickOnPress, readSgf } from "../files.js";
import { Refusal } from "../server.js";
import { Study } from "../study/study.js";
import { confirmLoss, enqueue, showAlert, showError, showNotice } from "../tasks.js";
import { byId, element, onPress, relist } from "../viewer/dom.js";

const TRIED_GAMES = 20; // A file is refused if none of its first games is one of Alak.
const WHEN = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

export class Studies {
  /** @type {import("../study/addresses.js").Place | undefined} */
  #place;
  #signal = AbortSignal.abort();
  /** A file whose warning has not been announced yet. @type {SgfFile | undefined} */
  #justOpened;
  #games = byId("collection", HTMLSelectElement);
  #limit;
  #go;

  /**
   * @param {number} limit The most bytes that a file may have.
   * @param {(fields: Fields) => void} go Opens an address of the analysis board.
   */
  constructor(limit, go) {
    this.#limit = limit;
    this.#go = go;
    pickOnPress("open", (file) => this.open(file));
    onPress("save", () => enqueue(() => this.#save()));
    onPress("close-study", () => this.#close().catch(showError));
    this.#games.addEventListener("change", () => {
      const index = this.#games.selectedIndex;
      enqueue(() => this.#choose(index));
    });
  }

  /** @param {File} given */
  async open(given) {
    const file = await readSgf(given, this.#limit);
    const [study, { signal }] = [Study.fromFile(file), new AbortController()];
    /** @type {string[]} */
    const faults = [];
    for (const index of file.games.slice(0, TRIED_GAMES).keys()) {
      const fault = await faultIn(study, index, signal);
      if (fault) {
        faults.push(fault);
        continue;
      }
      file.warning = [file.warning, ...faults.slice(0, 1)].join(" ").trim();
      this.#justOpened = file;
      await study.keep();
      return this.#go({ study: study.summary.id, game: index + 1, at: 0 });
    }
    showAlert(`${file.name}: ${faults[0]}`);
  }

  /**
   * @param {import("../study/addresses.js").Place} place
   * @param {import("../study/study.js").Summary | undefined} left The study that was open before.
   * @param {AbortSignal} signal
   */
  enter(place, left, signal) {
    const [{ file, summary }, { info }] = [place.study, place.cursor.tree];
    if (file !== this.#place?.study.file) this.#listGames(file);
    [this.#place, this.#signal] = [place, signal];
    this.#games.selectedIndex = place.index;
    const about = [info.rules, info.komi && `komi ${info.komi}`, info.result];
    byId("about").textContent = about.filter(Boolean).join(" \u00b7 ");
    const details = Object.entries(info.details).flatMap(([name, text]) => [
      element("dt", {}, name),
      element("dd", {}, text),
    ]);
    byId("details").replaceChildren(...details);
    const warning = [file.warning, info.warning && `In this game, ${info.warning}.`]
      .join(" ")
      .trim();
    byId("study-warning").textContent = warning;
    if (file === this.#justOpened && warning) showAlert(warning);
    else if (left?.isUnsaved && left.id !== summary.id) {
      showNotice(`${left.title} has changes that are not saved. It is kept, under Studies.`);
    }
    this.#justOpened = undefined;
    this.relist();
  }

  async relist() {
    const [summaries, open] = [await Study.list(), this.#place?.study];
    const buttons = summaries.map(({ id, title, isUnsaved, time }) => {
      const button = element(
        "button",
        { "aria-current": id === open?.summary.id },
        element("span", { class: "rest", title }, title),
        element("span", { class: "badge bad" }, isUnsaved ? "unsaved" : ""),
        element("small", { class: "faint" }, WHEN.format(time)),
      );
      button.onclick = () => this.#go({ study: id, at: 0 });
      return button;
    });
    relist(byId("study-list"), buttons);
    byId("studies").hidden = !buttons.length;
    byId("close-study").hidden = !open?.isKept;
  }

  /** @param {SgfFile} file */
  #listGames({ games }) {
    const options = document.createDocumentFragment();
    for (const [index, { title }] of games.entries()) {
      options.append(new Option(`${index + 1}. ${title}`));
    }
    this.#games.replaceChildren(options);
    byId("collection-field").hidden = games.length < 2;
  }

  /** @param {number} index */
  async #choose(index) {
    if (!this.#place) return;
    const { study } = this.#place;
    const fault = await faultIn(study, index, this.#signal);
    // The list stays on a game that cannot be opened, so that the arrow keys can pass it.
    if (fault)
      showAlert(`${fault} It is kept in the file, and game ${this.#place.index + 1} is shown.`);
    else this.#go({ study: study.summary.id, game: index + 1, at: 0 });
  }

  async #save() {
    const study = this.#place?.study;
    await study?.save((sgf) => download(study.file.name || "alak.sgf", sgf), this.#signal);
  }

  async #close() {
    const study = this.#place?.study;
    if (!study) return;
    const question = `${study.summary.title} has changes that are not saved. Discard them?`;
    if (study.summary.isUnsaved && !(await confirmLoss(question, "Discard them"))) return;
    await study.close();
    this.#go({ size: this.#place?.cursor.position.board.length });
  }
}

/**
 * Returns why a game cannot be opened, or nothing if it can.
 * @param {Study} study
 * @param {number} index
 * @param {AbortSignal} signal
 */
async function faultIn(study, index, signal) {
  try {
    await study.tree(index, signal);
    return "";
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return `Game ${index + 1} cannot be opened. ${error.message}`;
  }
}

// A study: the games of a file, or one game from an address, with the edits made to them.
//
// The browser keeps each edit as it is made. Opening one study never replaces another, and only
// `close` discards one.

import { ask } from "../server.js";
import { eraseAll, readAll, writeAll } from "../storage.js";
import { showAlert } from "../tasks.js";
import { GameTree } from "./tree.js";

const SAVED_STUDIES_KEPT = 10; // Those with unsaved changes are all kept.

/**
 * What the list of studies shows of one.
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} title
 * @property {boolean} isUnsaved
 * @property {number} time When it last changed.
 */

/** The studies that this tab has opened. @type {Map<string, Study>} */
const opened = new Map();
/** Those with an edit that storage does not have yet. @type {Set<Study>} */
const unwritten = new Set();
const otherTabs = new BroadcastChannel("alak-studies");

export class Study {
  /** Called when storage changes, with the study's id if another tab changed it. */
  static onchange = (/** @type {string | undefined} */ _id) => {};

  /** Whether it has been sent to storage. A game from an address is stored at its first edit. */
  isKept = false;
  /** The games that have been read. @type {Map<number, GameTree>} */
  #trees = new Map();
  /** @type {Set<number>} */
  #edited = new Set();
  #isStored = false; // Whether storage has all but the latest edit.
  #revision = 0;

  /**
   * @param {Summary} summary
   * @param {SgfFile} file Its name is empty if the study did not come from one.
   */
  constructor(summary, file) {
    this.summary = summary;
    this.file = file;
  }

  /** @param {SgfFile} file */
  static fromFile(file) {
    return new Study(newSummary(file.name), file);
  }

  /**
   * @param {GameTree} tree
   * @param {string} title
   */
  static fromTree(tree, title) {
    const games = [{ title, sgf: "" }];
    const study = new Study(newSummary(title), { name: "", games, warning: "" });
    study.#adopt(0, tree);
    study.#edited.add(0);
    return study;
  }

  /**
   * @param {string} id
   * @returns {Promise<Study | undefined>}
   */
  static async load(id) {
    if (opened.has(id)) return opened.get(id);
    const [[summary], [file], edits] = await Promise.all(keysOf(id).map(readAll));
    if (!summary || !file) return undefined;
    const study = new Study(summary, file);
    for (const { index, record } of edits) {
      study.#adopt(index, GameTree.fromRecord(record));
      study.#edited.add(index);
    }
    study.isKept = true;
    study.#isStored = true;
    opened.set(id, study);
    return study;
  }

  /** @returns {Promise<Summary[]>} Every study that is kept, the latest first. */
  static async list() {
    const all = [...(await readAll(["summary"])), ...[...unwritten].map((each) => each.summary)];
    const latest = new Map(all.map((summary) => [summary.id, summary]));
    return [...latest.values()].sort((one, other) => other.time - one.time);
  }

  /**
   * Returns a game, or throws a `Refusal` that says why it is not one of Alak.
   * @param {number} index
   * @param {AbortSignal} signal
   */
  async tree(index, signal) {
    const known = this.#trees.get(index);
    if (known) return known;
    const record = await ask("read", { sgf: this.file.games[index].sgf }, signal);
    return this.#trees.get(index) ?? this.#adopt(index, GameTree.fromRecord(record));
  }

  /**
   * Hands every game's SGF to `write`, and then counts the study as saved.
   * @param {(sgf: string) => void} write
   * @param {AbortSignal} signal
   */
  async save(write, signal) {
    const [texts, revision] = [this.file.games.map((game) => game.sgf), this.#revision];
    for (const { index, record } of this.#records(this.#edited)) {
      texts[index] = await ask("save", { record, addsResult: !this.file.name }, signal);
    }
    write(texts.join(""));
    if (revision !== this.#revision || !this.isKept) return;
    this.summary.isUnsaved = false;
    await this.keep();
  }

  /**
   * Writes the study to storage.
   * @param {number[]} changed The games that have changed since it was last written.
   */
  async keep(changed = []) {
    const { id } = this.summary;
    const [revision, isNew] = [++this.#revision, !this.isKept];
    const [summaryKey, fileKey, editsKey] = keysOf(id);
    this.isKept = true;
    this.summary.time = Date.now();
    opened.set(id, this);
    unwritten.add(this);
    /** @type {[import("../storage.js").Key, unknown][]} */
    const entries = [[summaryKey, this.summary]];
    if (!this.#isStored) entries.push([fileKey, this.file]);
    for (const edit of this.#records(this.#isStored ? changed : this.#edited)) {
      entries.push([[...editsKey, edit.index], edit]);
    }
    try {
      await writeAll(entries);
      this.#isStored = true;
      if (revision === this.#revision) unwritten.delete(this);
      otherTabs.postMessage(id);
      if (isNew) await forgetOldStudies();
    } catch (error) {
      this.#isStored = false;
      const cause = /** @type {Error | null} */ (error)?.name;
      showAlert(`This browser cannot keep the study (${cause}). Save SGF before you leave.`);
    }
    Study.onchange(undefined);
  }

  async close() {
    unwritten.delete(this);
    await forget(this.summary.id);
  }

  /**
   * @param {number} index
   * @param {GameTree} tree
   */
  #adopt(index, tree) {
    this.#trees.set(index, tree);
    tree.onchange = () => {
      this.#edited.add(index);
      this.summary.isUnsaved = true;
      this.keep([index]);
    };
    return tree;
  }

  /** @param {Iterable<number>} indices */
  #records(indices) {
    return [...indices].flatMap((index) => {
      const record = this.#trees.get(index)?.toRecord();
      return record ? [{ index, record }] : [];
    });
  }
}

/**
 * @param {string} title
 * @returns {Summary}
 */
function newSummary(title) {
  return { id: crypto.randomUUID().slice(0, 8), title, isUnsaved: false, time: Date.now() };
}

/** @param {string} id */
function keysOf(id) {
  return ["summary", "file", "edits"].map((kind) => [kind, id]);
}

/** @param {string} id */
async function forget(id) {
  opened.delete(id);
  await eraseAll(keysOf(id)).catch(() => {}); // Storage that is blocked has nothing to erase.
  otherTabs.postMessage(id);
}

async function forgetOldStudies() {
  const saved = (await Study.list()).filter((summary) => !summary.isUnsaved);
  for (const { id } of saved.slice(SAVED_STUDIES_KEPT)) await forget(id);
}

// A tab that went on from an old copy would overwrite the other tab's edits.
otherTabs.onmessage = (/** @type {MessageEvent<string>} */ { data: id }) => {
  opened.delete(id);
  Study.onchange(id);
};

addEventListener("beforeunload", (event) => {
  if ([...unwritten].some((study) => study.summary.isUnsaved)) event.preventDefault();
});

// The set of problems that the player opened from a file, and how each went.

import { readAll, writeAll } from "../storage.js";

export class ProblemSet {
  /**
   * @param {SgfFile} file
   * @param {Map<string, boolean>} results Whether each problem was solved, by its SGF. That
   *   key still matches after other problems have been added to the file.
   */
  constructor(file, results) {
    this.file = file;
    this.results = results;
  }

  /** Returns the set that was opened last, if any. */
  static async load() {
    const [file] = await readAll(["set"]);
    return file && ProblemSet.open(file);
  }

  /** @param {SgfFile} file */
  static async open(file) {
    return new ProblemSet(file, new Map(await readAll(["result"])));
  }

  keep() {
    return writeAll([[["set"], this.file]]);
  }

  get solved() {
    return this.file.games.filter(({ sgf }) => this.results.get(sgf)).length;
  }

  /**
   * Returns the number of the first problem after this one that is not solved, or 0 if all are.
   * @param {number} number
   */
  unsolvedAfter(number) {
    const unsolved = this.file.games.flatMap(({ sgf }, index) =>
      this.results.get(sgf) ? [] : [index + 1],
    );
    return unsolved.find((other) => other > number) ?? unsolved[0] ?? 0;
  }

  /**
   * @param {string} sgf
   * @param {boolean} isSolved
   */
  record(sgf, isSolved) {
    this.results.set(sgf, isSolved);
    return writeAll([
      [
        ["result", sgf],
        [sgf, isSolved],
      ],
    ]);
  }
}

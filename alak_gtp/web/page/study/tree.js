// A game with its variations, comments and marks. Every edit of a game is a method here.

/** The step of a node that changes nothing on the board. */
const NO_STEP = "-";

export class GameTree {
  /** Called after each edit. */
  onchange = () => {};
  /** @type {Variation[] | undefined} */
  #variations;

  /**
   * @param {GameInfo} info
   * @param {GameNode} root
   */
  constructor(info, root) {
    this.info = info;
    this.root = root;
  }

  /** @param {GameRecord} record */
  static fromRecord({ nodes, ...info }) {
    /** @type {GameNode[]} */
    const made = [];
    for (const entry of nodes) {
      const node = { ...entry, parent: made[entry.parent], children: [] };
      node.parent?.children.push(node);
      made.push(node);
    }
    return new GameTree(info, made[0]);
  }

  /**
   * Returns the tree of these lines, the main one first, and the node at which each ends.
   * @param {GameInfo} info
   * @param {string[][]} lines
   */
  static fromLines(info, lines) {
    const tree = new GameTree(info, { step: NO_STEP, comment: "", children: [] });
    // Each line gets an end mark, in case a longer line continues from there.
    /** @type {Map<GameNode, GameNode>} */
    const marks = new Map();
    const lasts = lines.map((steps) => {
      let node = tree.root;
      for (const step of steps) {
        const mark = marks.get(node);
        const known = node.children.find((child) => child.step === step && child !== mark);
        node = known ?? addChild(node, step);
      }
      if (!marks.has(node)) marks.set(node, addChild(node, NO_STEP));
      return node;
    });
    for (const node of marks.keys()) dropNeedlessMark(node);
    return { tree, ends: lasts.map((node) => node.children.find(isEndMark) ?? node) };
  }

  /** @returns {GameRecord} */
  toRecord() {
    /** @type {Map<GameNode | undefined, number>} */
    const places = new Map();
    const nodes = this.variations.flatMap((variation) =>
      variation.nodes.map((node) => {
        const { parent, children: _, ...entry } = node;
        places.set(node, places.size);
        return { ...entry, parent: places.get(parent) ?? -1 };
      }),
    );
    return { ...this.info, nodes };
  }

  /** Every line, in the order of a file. An edit of the tree's shape makes a new list. */
  get variations() {
    this.#variations ??= variationsOf(this.root);
    return this.#variations;
  }

  /**
   * Returns true if some line starts with these steps.
   * @param {string[]} steps
   */
  has(steps) {
    let nodes = [this.root];
    for (const step of steps) {
      nodes = nodes.flatMap(({ children }) => children.filter((child) => child.step === step));
    }
    return nodes.length > 0;
  }

  /**
   * Returns the node that these steps reach, adding those that are new. The caller has checked
   * that they are legal.
   * @param {GameNode} from
   * @param {string[]} steps
   */
  play(from, steps) {
    let [node, isChanged] = [from, false];
    for (const step of steps) {
      const known = node.children.find((child) => child.step === step);
      if (!known && !isChanged && this.#endsRecord(node)) addChild(node, NO_STEP);
      isChanged ||= !known;
      node = known ?? addChild(node, step);
    }
    if (isChanged) this.#reshape();
    return node;
  }

  /**
   * Makes the line through a node the main line.
   * @param {GameNode} last
   */
  promote(last) {
    for (let node = last; node.parent; node = node.parent) {
      // An end mark shows where the result was reached. With no result, it has nothing to show.
      const others = node.parent.children.filter(
        (other) => other !== node && (this.info.result || !isEndMark(other)),
      );
      node.parent.children = [node, ...others];
    }
    this.#reshape();
  }

  /**
   * Removes a node and all that follow it.
   * @param {GameNode} node
   */
  remove(node) {
    if (!node.parent) return;
    node.parent.children = node.parent.children.filter((other) => other !== node);
    dropNeedlessMark(node.parent);
    this.#reshape();
  }

  /**
   * @param {GameNode} node
   * @param {string} text
   */
  setComment(node, text) {
    const isFirstOrLast = !node.comment || !text;
    node.comment = text;
    if (isFirstOrLast) this.#variations = undefined; // Their list shows which have comments.
    this.onchange();
  }

  /**
   * Returns true at the end of a game that was played or read from a file. What is tried from
   * there is a variation, so that the record stays as it was.
   * @param {GameNode} node
   */
  #endsRecord(node) {
    return node === endOf(this.root) && Boolean(this.info.result || (node.raw && node.parent));
  }

  #reshape() {
    this.#variations = undefined;
    this.onchange();
  }
}

/**
 * Returns the last node of the line that goes on from a node.
 * @param {GameNode} from
 */
export function endOf(from) {
  let node = from;
  while (node.children.length) node = node.children[0];
  return node;
}

/**
 * Returns the nodes from the root to `last`, which are one for each row of the picture.
 * @param {GameNode} last
 */
export function pathTo(last) {
  const nodes = isEndMark(last) ? [] : [last];
  for (let node = last.parent; node; node = node.parent) nodes.push(node);
  return nodes.reverse().filter((node) => !node.isPastLimit);
}

/**
 * Returns true for an empty node that ends a line where another goes on. SGF has no other way to
 * say that.
 * @param {GameNode} node
 */
export function isEndMark({ step, comment, raw = {}, parent, children }) {
  const isEmpty = step === NO_STEP && !comment && !Object.keys(raw).length;
  return isEmpty && !children.length && parent !== undefined && parent.children.length > 1;
}

/**
 * Returns what a list calls a node: its move, or else what it holds.
 * @param {GameNode} node
 */
export function labelOf({ step, unplayed, fault }) {
  if (fault) return unplayed ?? "setup";
  const parts = step.split("/").filter((part) => !/^(set:|turn:|-$)/.test(part));
  return parts[0]?.replace(/^[bw]:/, "") ?? (step.startsWith("set:") ? "setup" : "note");
}

/**
 * @param {GameNode} parent
 * @param {string} step
 * @returns {GameNode}
 */
function addChild(parent, step) {
  const child = { step, comment: "", parent, children: [] };
  parent.children.push(child);
  return child;
}

/** @param {GameNode} node */
function dropNeedlessMark(node) {
  const [only, other] = node.children;
  const isEmpty = only?.step === NO_STEP && !only.comment && !only.raw && !only.children.length;
  if (isEmpty && !other) node.children = [];
}

/**
 * A tree may be too deep for recursion.
 * @param {GameNode} root
 */
function variationsOf(root) {
  /** @type {Variation[]} */
  const found = [];
  const waiting = [{ nodes: [root], row: 0, level: 0 }];
  for (let variation = waiting.pop(); variation; variation = waiting.pop()) {
    const { nodes, row, level } = variation;
    for (let [node] = nodes; node.children.length; [node] = node.children) {
      for (const child of node.children.slice(1).reverse()) {
        waiting.push({ nodes: [child], row: row + nodes.length, level: level + 1 });
      }
      nodes.push(node.children[0]);
    }
    found.push(variation);
  }
  return found;
}

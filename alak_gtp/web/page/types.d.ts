// The page's own types. Those that cross the socket are in messages.d.ts.

type MistakenFinding = Finding & { mistake: Mistake };

/** A page of the app. It draws on the game's view from `enter` until `signal` is aborted. */
interface Page {
  enter(address: URLSearchParams, signal: AbortSignal): Promise<void>;
  /** Redraws everything from the page's state. */
  draw(): void;
}

/** What a game's record says of the whole game. */
type GameInfo = Omit<GameRecord, "nodes">;

interface GameNode extends Omit<RecordNode, "parent"> {
  parent?: GameNode;
  /** The first goes on with the line, and the others start variations. */
  children: GameNode[];
}

/** One line of a game's tree, from where it leaves an earlier one to its end. */
interface Variation {
  /** Its own nodes. The main line's start with the root. */
  nodes: GameNode[];
  /** The row of its first node. */
  row: number;
  /** How many variations it lies within, itself included. */
  level: number;
}

/** An SGF file, split into its games. */
interface SgfFile {
  name: string;
  games: ListedGame[];
  warning: string;
}

// What the page and the server say to each other. The server's side is asks.py and games.py.

interface Hello {
  engines: { name: string; group: string; rating: number | null }[];
  firstOpponent: string;
  analyst: string;
  ruleSets: string[];
  size: number;
  columns: string[];
  lessons: { title: string; task: string; answer: string; game: Moves }[];
  maxFileBytes: number;
  canWatch: boolean;
}

/** A game: its first position as text, and the moves since. `w:C1` is a move out of turn. */
interface Moves {
  start: string;
  rules: string;
  komi: number;
  moves: string[];
}

/** All that the stage shows of one position. */
interface Position extends Row {
  toMove: Colour;
  /** A mark for each point, as in `board`. */
  territory: string;
  scores: Record<Colour, { total: string; sum: string }>;
  /** Empty until the game is over. */
  result: string;
  /** What just happened. */
  news: string;
  text: string;
}

interface Rules {
  name: string;
  komi: number;
  canPass: boolean;
  paragraphs: string[];
}

/** From the mover's side. An engine may give only one of the two values. */
interface Candidate {
  move: string;
  margin: number | null;
  winRate: number | null;
  isExact: boolean;
  /** Whether the win rate is the certain result, though the margin may not be. */
  isProven: boolean;
  line: string[];
}

interface Analysis {
  move: string;
  candidates: Candidate[];
  nodes: number;
}

/** A review of the move that made row `index`. Margins are Black's. */
interface Finding {
  index: number;
  before: number;
  after: number;
  lost: number;
  isExact: boolean;
  mistake: Mistake | null;
}

type MistakenFinding = Finding & { mistake: Mistake };

/** A game of an SGF file. Its main line comes first. */
interface Saved {
  lines: Moves[];
  properties: Record<string, string>;
  /** By the number of moves played on the main line. */
  comments: Record<number, string>;
  /** Why it cannot be opened. */
  fault?: string;
}

/** For each kind of question: what is sent, what streams back, and the answer. */
interface Asks {
  rows: [{ game: Moves; since: number }, never, { rows: Position[]; rules: Rules }];
  move: [
    { game: Moves; engine: string; colour: Colour; seconds: number; clock?: number[] },
    never,
    string,
  ];
  hint: [{ game: Moves }, never, { move: string; advice: string }];
  analyse: [{ game: Moves; engine: string }, Analysis, Analysis];
  review: [{ game: Moves; engine: string; opening: number; result: string }, Finding, Finding[]];
  judge: [{ game: Moves; engine: string }, never, Finding];
  open: [{ data: string }, { first: number; games: Saved[] }, string];
  save: [Saved, never, string];
}

/** A page of the app. It draws on the stage from `enter` until `signal` is aborted. */
interface Page {
  enter(address: URLSearchParams, signal: AbortSignal): Promise<void>;
}

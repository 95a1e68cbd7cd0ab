// What html.py and archive.py give the page.

interface Constants {
  columns: string[];
  rules: Record<
    string,
    { edge_captures: boolean; scores_territory: boolean; scores_prisoners: boolean }
  >;
  firstPoint: number;
  ticksPerSecond: number;
  batchGames: number;
  isLive: boolean;
}

interface PlayedGame {
  id: number;
  pair: number;
  black: string;
  white: string;
  size: number;
  rules: string;
  komi: number;
  opening: number;
  result: string;
  reason: string;
  /** A character for each. */
  moves: string;
  /** Where it is in the records, which are in the order that the games ended. */
  place: number;
}

/** What only a game's close-up shows. */
interface Details {
  detail?: string;
  stderr?: string;
  logs?: string[];
  /** Both are for the moves after the opening. A margin is the mover's own. */
  ticks?: number[];
  margins?: (number | null)[];
  isAbridged?: boolean;
  /** By row. These margins are Black's. */
  review?: { isExact: boolean; margins: number[]; mistakes: Record<number, Mistake> };
}

// An Alak engine that speaks GTP. Make it yours by replacing chooseMove.
//
//   node engine.mjs [SECONDS] [--option NAME=VALUE]...
//
// SECONDS is the time for a move, until the controller sets a clock.
//
// The referee ends a game on repetition or at the move limit, so neither is counted here.
import { createInterface } from "node:readline";

// ---- The rules ----

const BLACK = 1, WHITE = -1, EMPTY = 0, EDGE = 2, PASS = 0, MAX_SIZE = 52;
let size = 19;
let komi = 0;

function emptyBoard() {
  return {
    board: [EDGE, ...Array(size).fill(EMPTY), EDGE], // Points 1 to size.
    mover: BLACK,
    passes: 0,
    prisonerLead: 0, // Black's prisoners less White's.
    koFrom: PASS, // The span that the last move emptied.
    koTo: PASS,
  };
}

// The first point beyond `point`, going by `step`, that does not hold `colour`.
function pastRun(board, point, step, colour) {
  do point += step;
  while (board[point] === colour);
  return point;
}

// The position after `move`, or null if it is illegal.
function play(p, move) {
  const me = p.mover;
  let { board, prisonerLead } = p;
  let koFrom = move, koTo = move;
  if (move !== PASS) {
    if (board[move] !== EMPTY || (p.koFrom <= move && move <= p.koTo)) return null;
    const left = pastRun(board, move, -1, -me), right = pastRun(board, move, 1, -me);
    if (board[left] !== EMPTY) koFrom = left + 1;
    if (board[right] !== EMPTY) koTo = right - 1;
    board = board.slice().fill(EMPTY, koFrom, koTo + 1);
    board[move] = me;
    prisonerLead += me * (koTo - koFrom);
    const breathes = (step) => board[pastRun(board, move, step, me)] === EMPTY;
    if (!breathes(-1) && !breathes(1)) return null; // Suicide.
  }
  return { board, mover: -me, passes: move === PASS ? p.passes + 1 : 0, prisonerLead, koFrom, koTo };
}

// The mover's lead in stones, territory, prisoners and komi.
function margin(p) {
  let black = p.prisonerLead;
  for (let from = 0, to; from <= size; from = to) {
    to = pastRun(p.board, from, 1, EMPTY);
    const left = p.board[from], right = p.board[to];
    const owner = left === EDGE ? right : right === EDGE || right === left ? left : EMPTY;
    if (owner !== EDGE) black += owner * (to - from - 1);
    if (right !== EDGE) black += right;
  }
  return p.mover * (black - komi);
}

// ---- The player ----

const FINAL = 1e6; // A finished game outweighs any guess.

// `alak tune` can set these.
const options = {
  depth: 40,
  ends: 0, // What the guess adds for a stone beside an empty end point.
};

// What the last chooseMove found, for alak-last_search.
let found = { nodes: 0 };

// The mover's likely final margin, in a game that is not over.
function guess(p) {
  const holder = (end, beside) => (p.board[end] === EMPTY ? p.board[beside] % EDGE : 0);
  return margin(p) + options.ends * p.mover * (holder(1, 2) + holder(size, size - 1));
}

const now = () => performance.now() / 1000;

// The value of `p` to its mover, by plain minimax. A first improvement: alpha-beta pruning.
function search(p, depth, deadline) {
  found.nodes++;
  if (p.passes >= 2) return FINAL * margin(p);
  if (depth === 0 || (depth > 1 && now() > deadline)) return guess(p);
  let best = -Infinity;
  for (let move = PASS; move <= size; move++) {
    const next = play(p, move);
    if (next) best = Math.max(best, -search(next, depth - 1, deadline));
  }
  return best;
}

// REPLACE THIS: return a legal point or PASS within `seconds`.
function chooseMove(p, seconds) {
  const deadline = now() + seconds;
  let choice = PASS;
  for (let depth = 0; depth < options.depth; depth++) {
    let best = -Infinity, bestMove = PASS;
    for (let move = PASS; move <= size; move++) {
      const next = play(p, move);
      const value = next ? -search(next, depth, deadline) : -Infinity;
      if (value > best) [best, bestMove] = [value, move];
    }
    if (depth > 0 && now() > deadline) break; // This depth was cut short.
    choice = bestMove;
    found.margin = Math.abs(best) >= FINAL / 100 ? best / FINAL : best;
    found.depth = depth + 1;
  }
  return choice;
}

// ---- The protocol ----

const LETTERS = [..."ABCDEFGHJKLMNOPQRSTUVWXYZ"];
const POINTS = ["", "A", "B"].flatMap((first) => LETTERS.map((last) => `${first}${last}1`));
const MOVE_NAMES = ["pass", ...POINTS.slice(0, MAX_SIZE)];
let game = emptyBoard();
let moveSeconds = 0.1;

class Refusal extends Error {}

function refuse(text) {
  throw new Refusal(text);
}

function number(word) {
  return Number.isFinite(Number(word)) ? Number(word) : refuse("syntax error");
}

// The game with the turn given to the colour that `word` names. GUIs may move one colour twice.
function withTurn(word = "") {
  if (!/^(b|black|w|white)$/i.test(word)) refuse("syntax error");
  const mover = /^b/i.test(word) ? BLACK : WHITE;
  return mover === game.mover ? game : { ...game, mover, koFrom: PASS, koTo: PASS };
}

// Share `seconds` among `moves`, or among the rest of the game, and leave some to spare.
function allot(seconds, moves) {
  moveSeconds = (0.7 * number(seconds)) / (number(moves) || 20);
}

// Each returns its reply's text, if it has any.
const COMMANDS = {
  protocol_version: () => "2",
  name: () => "JavaScript starter",
  version: () => "1",
  known_command: (name) => String(Object.hasOwn(COMMANDS, name)),
  list_commands: () => Object.keys(COMMANDS).join("\n"),
  quit() {},
  boardsize(word) {
    const points = number(word);
    if (!Number.isInteger(points) || points < 1 || points > MAX_SIZE) refuse("unacceptable size");
    size = points;
    game = emptyBoard();
  },
  clear_board() {
    game = emptyBoard();
  },
  komi(word) {
    komi = number(word);
  },
  play(colour, word = "") {
    const move = MOVE_NAMES.findIndex((name) => name.toLowerCase() === word.toLowerCase());
    if (move < 0) refuse("syntax error");
    game = play(withTurn(colour), move) ?? refuse("illegal move");
  },
  genmove(colour) {
    const p = withTurn(colour);
    found = { nodes: 0 };
    const move = p.passes >= 2 ? PASS : chooseMove(p, moveSeconds);
    game = play(p, move) ?? game;
    return MOVE_NAMES[move];
  },
  "alak-last_search": () => Object.entries(found).flat().join(" "),
  "kata-list_time_settings": () => "absolute byoyomi canadian fischer",
  "kata-time_settings": (system, main, period = 0, moves = 0) =>
    number(main) > 0 ? allot(main, 0) : allot(period, moves),
  time_left: (colour, seconds, moves) => allot(seconds, moves),
};

for (const word of process.argv.slice(2).filter((each) => each !== "--option")) {
  const [name, value] = word.split("=");
  if (value === undefined) moveSeconds = number(word);
  else if (Object.hasOwn(options, name)) options[name] = number(value);
  else throw new Error(`unknown option ${name}`);
}

for await (const line of createInterface({ input: process.stdin })) {
  const words = line.split("#")[0].match(/\S+/g);
  if (!words) continue;
  const id = /^\d+$/.test(words[0]) ? words.shift() : "";
  const [command, ...args] = words;
  try {
    if (!Object.hasOwn(COMMANDS, command)) refuse("unknown command");
    console.log(`=${id} ${COMMANDS[command](...args) ?? ""}\n`); // A blank line ends a reply.
  } catch (error) {
    if (!(error instanceof Refusal)) throw error; // A bug: Node prints its stack to stderr.
    console.log(`?${id} ${error.message}\n`);
  }
  if (command === "quit") break;
}
process.stdin.destroy(); // An open stdin would keep Node running.

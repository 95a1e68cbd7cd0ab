//! An Alak engine that speaks GTP. Make it yours by replacing `choose_move`.
//!
//!     rustc -O --edition 2021 engine.rs
//!     ./engine [SECONDS] [--option NAME=VALUE]...
//!
//! SECONDS is the time for a move, until the controller sets a clock.
//!
//! The referee ends a game on repetition or at the move limit, so neither is counted here.
use std::io::{self, BufRead, Write};
use std::time::{Duration, Instant};

// ---- The rules ----

const BLACK: i8 = 1;
const WHITE: i8 = -1;
const EMPTY: i8 = 0;
const EDGE: i8 = 2;
const PASS: usize = 0;
const MAX_SIZE: usize = 52;

#[derive(Clone, Copy)]
struct Position {
    board: [i8; MAX_SIZE + 2], // Points 1 to size, with EDGE beyond.
    size: usize,
    komi: f64,
    mover: i8,
    passes: u32,
    prisoner_lead: i32, // Black's prisoners less White's.
    ko: (usize, usize), // The span that the last move emptied.
}

impl Position {
    fn new(size: usize, komi: f64) -> Self {
        let mut board = [EDGE; MAX_SIZE + 2];
        board[1..=size].fill(EMPTY);
        Self { board, size, komi, mover: BLACK, passes: 0, prisoner_lead: 0, ko: (PASS, PASS) }
    }

    /// The first point left of `point` that does not hold `colour`.
    fn left_of(&self, point: usize, colour: i8) -> usize {
        (0..point).rfind(|&at| self.board[at] != colour).unwrap()
    }

    fn right_of(&self, point: usize, colour: i8) -> usize {
        (point + 1..).find(|&at| self.board[at] != colour).unwrap()
    }

    /// The position after a stone at `point`, or a PASS; `None` if that is illegal.
    fn play(&self, point: usize) -> Option<Self> {
        let me = self.mover;
        let mut next = Self { mover: -me, passes: 0, ko: (point, point), ..*self };
        if point == PASS {
            return Some(Self { passes: self.passes + 1, ..next });
        }
        if self.board[point] != EMPTY || (self.ko.0..=self.ko.1).contains(&point) {
            return None;
        }
        let (left, right) = (self.left_of(point, -me), self.right_of(point, -me));
        let from = if self.board[left] == EMPTY { point } else { left + 1 };
        let to = if self.board[right] == EMPTY { point } else { right - 1 };
        next.board[from..=to].fill(EMPTY);
        next.board[point] = me;
        next.ko = (from, to);
        next.prisoner_lead += me as i32 * (to - from) as i32;
        let ends = [next.board[next.left_of(point, me)], next.board[next.right_of(point, me)]];
        ends.contains(&EMPTY).then_some(next) // Otherwise it is suicide.
    }

    /// The mover's lead in stones, territory, prisoners and komi.
    fn margin(&self) -> f64 {
        let (mut black, mut from) = (self.prisoner_lead, 0);
        while from <= self.size {
            let to = self.right_of(from, EMPTY);
            let owner = match (self.board[from], self.board[to]) {
                (EDGE, EDGE) | (BLACK, WHITE) | (WHITE, BLACK) => EMPTY,
                (EDGE, colour) | (colour, _) => colour,
            };
            let stone = if to <= self.size { self.board[to] } else { EMPTY };
            black += owner as i32 * (to - from - 1) as i32 + stone as i32;
            from = to;
        }
        self.mover as f64 * (black as f64 - self.komi)
    }
}

// ---- The player ----

const FINAL: f64 = 1e6; // A finished game outweighs any guess.

#[derive(Default)]
struct Player {
    seconds: f64,
    // Options, which `alak tune` can set.
    max_depth: u32, // --option depth=N
    end_bonus: f64, // --option ends=X. What the guess adds for a stone beside an empty end point.
    // What the last `choose_move` found, for alak-last_search.
    found: String,
    nodes: u64,
}

impl Player {
    /// The mover's likely final margin, in a game that is not over.
    fn guess(&self, p: &Position) -> f64 {
        let holder = |end: usize, beside: usize| (p.board[end] == EMPTY) as i8 * p.board[beside];
        let ends = holder(1, 2) % EDGE + holder(p.size, p.size - 1) % EDGE;
        p.margin() + self.end_bonus * (p.mover * ends) as f64
    }

    /// The value of `p` to its mover, by plain minimax. A first improvement: alpha-beta pruning.
    fn search(&mut self, p: &Position, depth: u32, deadline: Instant) -> f64 {
        self.nodes += 1;
        if p.passes >= 2 {
            return FINAL * p.margin();
        }
        if depth == 0 || (depth > 1 && Instant::now() > deadline) {
            return self.guess(p);
        }
        let mut best = f64::NEG_INFINITY;
        for next in (PASS..=p.size).filter_map(|point| p.play(point)) {
            best = best.max(-self.search(&next, depth - 1, deadline));
        }
        best
    }

    /// REPLACE THIS: return a legal point or PASS within `self.seconds`.
    fn choose_move(&mut self, p: &Position) -> usize {
        let deadline = Instant::now() + Duration::from_secs_f64(self.seconds.clamp(0.0, 1e6));
        let mut choice = PASS;
        for depth in 0..self.max_depth {
            let (mut best, mut best_move) = (f64::NEG_INFINITY, PASS);
            for point in PASS..=p.size {
                match p.play(point).map(|next| -self.search(&next, depth, deadline)) {
                    Some(value) if value > best => (best, best_move) = (value, point),
                    _ => {}
                }
            }
            if depth > 0 && Instant::now() > deadline {
                break; // This depth was cut short.
            }
            choice = best_move;
            let margin = if best.abs() >= FINAL / 100.0 { best / FINAL } else { best };
            self.found = format!("margin {margin} depth {}", depth + 1);
        }
        choice
    }
}

// ---- The protocol ----

const COMMANDS: &str = "protocol_version name version known_command list_commands quit boardsize \
    clear_board komi play genmove kata-list_time_settings kata-time_settings time_left alak-last_search";
const SYNTAX: &str = "syntax error";
type Outcome<T> = Result<T, &'static str>;

fn move_name(point: usize) -> String {
    let letter = |index: usize| &"ABCDEFGHJKLMNOPQRSTUVWXYZ"[index..=index];
    match point {
        PASS => "pass".into(),
        1..=25 => format!("{}1", letter(point - 1)),
        _ => format!("{}{}1", letter((point - 1) / 25 - 1), letter((point - 1) % 25)),
    }
}

fn number(word: &str) -> Outcome<f64> {
    word.parse().ok().filter(|value: &f64| value.is_finite()).ok_or(SYNTAX)
}

/// The game with the turn given to the colour that `word` names. GUIs may move one colour twice.
fn with_turn(game: &Position, word: &str) -> Outcome<Position> {
    let mover = match word.to_lowercase().as_str() {
        "b" | "black" => BLACK,
        "w" | "white" => WHITE,
        _ => return Err(SYNTAX),
    };
    Ok(if mover == game.mover { *game } else { Position { mover, ko: (PASS, PASS), ..*game } })
}

/// Share `seconds` among `moves`, or among the rest of the game, and leave some to spare.
fn allot(seconds: &str, moves: &str) -> Outcome<f64> {
    Ok(0.7 * number(seconds)? / number(moves).ok().filter(|&moves| moves > 0.0).unwrap_or(20.0))
}

/// Carry out a command, and return the reply's text.
fn obey(words: &[&str], game: &mut Position, player: &mut Player) -> Outcome<String> {
    let word = |index: usize| words.get(index).copied().unwrap_or("");
    match word(0) {
        "protocol_version" => return Ok("2".into()),
        "name" => return Ok("Rust starter".into()),
        "version" => return Ok("1".into()),
        "known_command" => return Ok(COMMANDS.split(' ').any(|name| name == word(1)).to_string()),
        "list_commands" => return Ok(COMMANDS.replace(' ', "\n")),
        "quit" => {}
        "boardsize" => match word(1).parse::<i64>().or(Err(SYNTAX))? as usize {
            size @ 1..=MAX_SIZE => *game = Position::new(size, game.komi),
            _ => return Err("unacceptable size"),
        },
        "clear_board" => *game = Position::new(game.size, game.komi),
        "komi" => game.komi = number(word(1))?,
        "play" => {
            let point = (PASS..=MAX_SIZE).find(|&at| move_name(at).eq_ignore_ascii_case(word(2)));
            *game = with_turn(game, word(1))?.play(point.ok_or(SYNTAX)?).ok_or("illegal move")?;
        }
        "genmove" => {
            let p = with_turn(game, word(1))?;
            (player.found, player.nodes) = (String::new(), 0);
            let point = if p.passes >= 2 { PASS } else { player.choose_move(&p) };
            *game = p.play(point).unwrap_or(*game);
            return Ok(move_name(point));
        }
        "alak-last_search" => return Ok(format!("{} nodes {}", player.found, player.nodes)),
        "kata-list_time_settings" => return Ok("absolute byoyomi canadian fischer".into()),
        // SYSTEM MAIN [PERIOD MOVES]
        "kata-time_settings" if number(word(2))? > 0.0 => player.seconds = allot(word(2), "0")?,
        "kata-time_settings" => player.seconds = allot(word(3), word(4))?,
        "time_left" => player.seconds = allot(word(2), word(3))?, // COLOUR SECONDS MOVES
        _ => return Err("unknown command"),
    }
    Ok(String::new())
}

fn main() -> io::Result<()> {
    std::env::set_var("RUST_BACKTRACE", "1"); // A panic prints its stack to stderr.
    let mut player = Player { seconds: 0.1, max_depth: 40, ..Player::default() };
    let value = |text: &str| number(text).expect("usage: engine [SECONDS] [--option NAME=VALUE]");
    for word in std::env::args().skip(1).filter(|word| word != "--option") {
        match word.split_once('=') {
            Some(("depth", text)) => player.max_depth = value(text) as u32,
            Some(("ends", text)) => player.end_bonus = value(text),
            _ => player.seconds = value(&word),
        }
    }
    let mut game = Position::new(19, 0.0);
    for line in io::stdin().lock().lines() {
        let line = line?;
        let mut words: Vec<&str> = line.split('#').next().unwrap().split_whitespace().collect();
        if words.is_empty() {
            continue;
        }
        let id = if words[0].parse::<u64>().is_ok() { words.remove(0) } else { "" };
        match obey(&words, &mut game, &mut player) {
            Ok(text) => print!("={id} {text}\n\n"),
            Err(text) => print!("?{id} {text}\n\n"),
        }
        io::stdout().flush()?; // A reply must not wait in a buffer.
        if words.first() == Some(&"quit") {
            break;
        }
    }
    Ok(())
}

// An Alak engine that speaks GTP. Make it yours by replacing chooseMove. It needs Java 17.
//
//   javac -d classes Engine.java && jar cfe engine.jar Engine -C classes .
//   java -jar engine.jar [SECONDS] [--option NAME=VALUE]...
//
// SECONDS is the time for a move, until the controller sets a clock.
//
// The referee ends a game on repetition or at the move limit, so neither is counted here.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

public class Engine {
  // ---- The rules ----

  static final byte BLACK = 1, WHITE = -1, EMPTY = 0, EDGE = 2;
  static final int PASS = 0, MAX_SIZE = 52;
  static int size = 19;
  static double komi = 0;

  /**
   * The board has points 1 to size, with EDGE at each end. `lead` is Black's prisoners less
   * White's, and the last move emptied the span from `koFrom` to `koTo`.
   */
  record Position(byte[] board, int mover, int passes, int lead, int koFrom, int koTo) {}

  static Position emptyBoard() {
    byte[] board = new byte[size + 2];
    board[0] = board[size + 1] = EDGE;
    return new Position(board, BLACK, 0, 0, PASS, PASS);
  }

  /** The first point beyond `point`, going by `step`, that does not hold `colour`. */
  static int pastRun(byte[] board, int point, int step, int colour) {
    do point += step;
    while (board[point] == colour);
    return point;
  }

  /** The position after `move`, or null if it is illegal. */
  static Position play(Position p, int move) {
    int me = p.mover;
    if (move == PASS) return new Position(p.board, -me, p.passes + 1, p.lead, PASS, PASS);
    if (move > size || p.board[move] != EMPTY || (p.koFrom <= move && move <= p.koTo)) return null;
    byte[] board = p.board.clone();
    int left = pastRun(board, move, -1, -me), right = pastRun(board, move, 1, -me);
    int from = board[left] == EMPTY ? move : left + 1;
    int to = board[right] == EMPTY ? move : right - 1;
    Arrays.fill(board, from, to + 1, EMPTY);
    board[move] = (byte) me;
    boolean suicide = board[pastRun(board, move, -1, me)] != EMPTY
        && board[pastRun(board, move, 1, me)] != EMPTY;
    return suicide ? null : new Position(board, -me, 0, p.lead + me * (to - from), from, to);
  }

  /** The mover's lead in stones, territory, prisoners and komi. */
  static double margin(Position p) {
    int black = p.lead;
    for (int from = 0, to; from <= size; from = to) {
      to = pastRun(p.board, from, 1, EMPTY);
      int left = p.board[from], right = p.board[to];
      int owner = left == EDGE ? right : right == EDGE || right == left ? left : EMPTY;
      if (owner != EDGE) black += owner * (to - from - 1);
      if (right != EDGE) black += right;
    }
    return p.mover * (black - komi);
  }

  // ---- The player ----

  static final double FINAL = 1e6; // A finished game outweighs any guess.

  // Options, which `alak tune` can set.
  static double maxDepth = 40; // --option depth=N
  static double endBonus = 0; // --option ends=X. What the guess adds for a stone beside an empty end point.

  // What the last chooseMove found, for alak-last_search.
  static String found = "";
  static long nodes;

  /** The mover's likely final margin, in a game that is not over. */
  static double guess(Position p) {
    int ends = (p.board[1] == EMPTY ? p.board[2] % EDGE : 0)
        + (p.board[size] == EMPTY ? p.board[size - 1] % EDGE : 0);
    return margin(p) + endBonus * p.mover * ends;
  }

  static double now() {
    return System.nanoTime() / 1e9;
  }

  /** The value of `p` to its mover, by plain minimax. A first improvement: alpha-beta pruning. */
  static double search(Position p, int depth, double deadline) {
    nodes++;
    if (p.passes >= 2) return FINAL * margin(p);
    if (depth == 0 || (depth > 1 && now() > deadline)) return guess(p);
    double best = Double.NEGATIVE_INFINITY;
    for (int move = PASS; move <= size; move++) {
      Position next = play(p, move);
      if (next != null) best = Math.max(best, -search(next, depth - 1, deadline));
    }
    return best;
  }

  /** REPLACE THIS: return a legal point or PASS within `seconds`. */
  static int chooseMove(Position p, double seconds) {
    double deadline = now() + seconds;
    int choice = PASS;
    for (int depth = 0; depth < maxDepth; depth++) {
      double best = Double.NEGATIVE_INFINITY;
      int bestMove = PASS;
      for (int move = PASS; move <= size; move++) {
        Position next = play(p, move);
        if (next == null) continue;
        double value = -search(next, depth, deadline);
        if (value > best) {
          best = value;
          bestMove = move;
        }
      }
      if (depth > 0 && now() > deadline) break; // This depth was cut short.
      choice = bestMove;
      double margin = Math.abs(best) >= FINAL / 100 ? best / FINAL : best;
      found = "margin " + margin + " depth " + (depth + 1);
    }
    return choice;
  }

  // ---- The protocol ----

  static final List<String> COMMANDS = List.of("protocol_version", "name", "version",
      "known_command", "list_commands", "quit", "boardsize", "clear_board", "komi", "play",
      "genmove", "kata-list_time_settings", "kata-time_settings", "time_left", "alak-last_search");
  static Position game = emptyBoard();
  static double moveSeconds = 0.1;

  /** Any other exception is a bug, and Java prints its stack to stderr. */
  static class Refusal extends RuntimeException {
    Refusal(String text) {
      super(text);
    }
  }

  static void require(boolean condition, String refusal) {
    if (!condition) throw new Refusal(refusal);
  }

  static String moveName(int move) {
    String letters = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
    if (move == PASS) return "pass";
    String first = move > 25 ? "" + letters.charAt((move - 1) / 25 - 1) : "";
    return first + letters.charAt((move - 1) % 25) + "1";
  }

  static double number(String word) {
    require(word.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d\\d?)?"), "syntax error");
    return Double.parseDouble(word);
  }

  /** The game with the turn given to the colour that `word` names. GUIs may move one twice. */
  static Position withTurn(String word) {
    require(word.matches("(?i)b|black|w|white"), "syntax error");
    int mover = word.matches("(?i)b|black") ? BLACK : WHITE;
    if (mover == game.mover) return game;
    return new Position(game.board, mover, game.passes, game.lead, PASS, PASS);
  }

  /** Share `seconds` among `moves`, or among the rest of the game, and leave some to spare. */
  static void allot(String seconds, String moves) {
    moveSeconds = 0.7 * number(seconds) / (moves.matches("0*") ? 20 : number(moves));
  }

  /** Carry out a command, and return the reply's text. A missing word is "". */
  static String obey(String[] words) {
    switch (words[0]) {
      case "protocol_version" -> { return "2"; }
      case "name" -> { return "Java starter"; }
      case "version" -> { return "1"; }
      case "known_command" -> { return String.valueOf(COMMANDS.contains(words[1])); }
      case "list_commands" -> { return String.join("\n", COMMANDS); }
      case "boardsize" -> {
        double points = number(words[1]);
        require(points >= 1 && points <= MAX_SIZE && points % 1 == 0, "unacceptable size");
        size = (int) points;
        game = emptyBoard();
      }
      case "clear_board" -> game = emptyBoard();
      case "komi" -> komi = number(words[1]);
      case "play" -> {
        int move = PASS;
        while (move <= MAX_SIZE && !moveName(move).equalsIgnoreCase(words[2])) move++;
        require(move <= MAX_SIZE, "syntax error");
        Position next = play(withTurn(words[1]), move);
        require(next != null, "illegal move");
        game = next;
      }
      case "genmove" -> {
        Position p = withTurn(words[1]);
        found = "";
        nodes = 0;
        int move = p.passes >= 2 ? PASS : chooseMove(p, moveSeconds);
        if (play(p, move) != null) game = play(p, move);
        return moveName(move);
      }
      case "alak-last_search" -> { return found + " nodes " + nodes; }
      case "kata-list_time_settings" -> { return "absolute byoyomi canadian fischer"; }
      case "kata-time_settings" -> { // SYSTEM MAIN [PERIOD MOVES]
        if (number(words[2]) > 0) allot(words[2], "0");
        else allot(words[3], words[4]);
      }
      case "time_left" -> allot(words[2], words[3]); // COLOUR SECONDS MOVES
      default -> require(words[0].equals("quit"), "unknown command");
    }
    return "";
  }

  public static void main(String[] args) throws IOException {
    for (String word : args) {
      if (word.startsWith("depth=")) maxDepth = number(word.substring(6));
      else if (word.startsWith("ends=")) endBonus = number(word.substring(5));
      else if (!word.equals("--option")) moveSeconds = number(word);
    }
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null; ) {
      List<String> words = new ArrayList<>(List.of(line.split("#", 2)[0].trim().split("\\s+")));
      if (words.get(0).isEmpty()) continue;
      String id = words.get(0).matches("\\d+") ? words.remove(0) : "";
      words.addAll(Collections.nCopies(5, ""));
      try {
        System.out.print("=" + id + " " + obey(words.toArray(new String[0])) + "\n\n");
      } catch (Refusal refusal) {
        System.out.print("?" + id + " " + refusal.getMessage() + "\n\n");
      }
      System.out.flush(); // A reply must not wait in a buffer.
      if (words.get(0).equals("quit")) break;
    }
  }
}

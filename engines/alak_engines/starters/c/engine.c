/* An Alak engine that speaks GTP. Make it yours by replacing choose_move.
 *
 *   cc -O2 -g -o engine engine.c
 *   ./engine [SECONDS] [--option NAME=VALUE]...
 *
 * SECONDS is the time for a move, until the controller sets a clock.
 *
 * The referee ends a game on repetition or at the move limit, so neither is counted here.
 */
#define _POSIX_C_SOURCE 200809L
#include <ctype.h>
#include <math.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#if __has_include(<execinfo.h>)
#include <execinfo.h>
#endif

/* ---- The rules ---- */

enum { BLACK = 1, WHITE = -1, EMPTY = 0, EDGE = 2, PASS = 0, MAX_SIZE = 52 };

typedef struct {
  signed char board[MAX_SIZE + 2]; /* Points 1 to size, with EDGE at each end. */
  int mover, passes;
  int prisoner_lead; /* Black's prisoners less White's. */
  int ko_from, ko_to; /* The span that the last move emptied. */
} Position;

static int size = 19;
static double komi;

static Position empty_board(void) {
  Position p = {.mover = BLACK};
  p.board[0] = p.board[size + 1] = EDGE;
  return p;
}

/* The first point beyond `point`, going by `step`, that does not hold `colour`. */
static int past_run(const Position *p, int point, int step, int colour) {
  do point += step;
  while (p->board[point] == colour);
  return point;
}

/* Whether `move` is legal. If it is, `next` becomes the position after it. */
static bool play(const Position *p, int move, Position *next) {
  int me = p->mover;
  *next = *p;
  next->mover = -me;
  next->passes = move == PASS ? p->passes + 1 : 0;
  next->ko_from = next->ko_to = move;
  if (move == PASS) return true;
  if (move > size || p->board[move] != EMPTY) return false;
  if (p->ko_from <= move && move <= p->ko_to) return false;

  int left = past_run(p, move, -1, -me), right = past_run(p, move, 1, -me);
  if (p->board[left] != EMPTY) next->ko_from = left + 1;
  if (p->board[right] != EMPTY) next->ko_to = right - 1;
  for (int point = next->ko_from; point <= next->ko_to; point++) next->board[point] = EMPTY;
  next->prisoner_lead += me * (next->ko_to - next->ko_from);
  next->board[move] = me;
  return next->board[past_run(next, move, -1, me)] == EMPTY || /* Otherwise it is suicide. */
         next->board[past_run(next, move, 1, me)] == EMPTY;
}

/* The mover's lead in stones, territory, prisoners and komi. */
static double margin(const Position *p) {
  int black = p->prisoner_lead;
  for (int from = 0, to; from <= size; from = to) {
    to = past_run(p, from, 1, EMPTY);
    int left = p->board[from], right = p->board[to];
    int owner = left == EDGE ? right : right == EDGE || right == left ? left : EMPTY;
    if (owner != EDGE) black += owner * (to - from - 1);
    if (right != EDGE) black += right;
  }
  return p->mover * (black - komi);
}

/* ---- The player ---- */

enum { FINAL = 1000000 }; /* A finished game outweighs any guess. */

/* Options, which `alak tune` can set. */
static double max_depth = 40; /* --option depth=N */
static double end_bonus = 0;  /* --option ends=X. What the guess adds for a stone beside an empty end point. */

/* What the last choose_move found, for alak-last_search. */
static struct { double margin; int depth; long nodes; } found;

/* The mover's likely final margin, in a game that is not over. */
static double guess(const Position *p) {
  int ends = (p->board[1] == EMPTY ? p->board[2] % EDGE : 0) +
             (p->board[size] == EMPTY ? p->board[size - 1] % EDGE : 0);
  return margin(p) + end_bonus * p->mover * ends;
}

static double now(void) {
#ifdef _WIN32
  return (double)clock() / CLOCKS_PER_SEC; /* There it is the time on the wall. */
#else
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
#endif
}

/* The value of `p` to its mover, by plain minimax. A first improvement: alpha-beta pruning. */
static double search(const Position *p, int depth, double deadline) {
  double best = -INFINITY;
  found.nodes++;
  if (p->passes >= 2) return FINAL * margin(p);
  if (depth == 0 || (depth > 1 && now() > deadline)) return guess(p);
  Position next;
  for (int move = PASS; move <= size; move++) {
    if (!play(p, move, &next)) continue;
    double value = -search(&next, depth - 1, deadline);
    if (value > best) best = value;
  }
  return best;
}

/* REPLACE THIS: return a legal point or PASS within `seconds`. */
static int choose_move(const Position *p, double seconds) {
  double deadline = now() + seconds;
  int choice = PASS;
  for (int depth = 0; depth < max_depth; depth++) {
    double best = -INFINITY;
    int best_move = PASS;
    Position next;
    for (int move = PASS; move <= size; move++) {
      if (!play(p, move, &next)) continue;
      double value = -search(&next, depth, deadline);
      if (value > best) best = value, best_move = move;
    }
    if (depth > 0 && now() > deadline) break; /* This depth was cut short. */
    choice = best_move;
    found.margin = best * best >= FINAL * 100.0 ? best / FINAL : best;
    found.depth = depth + 1;
  }
  return choice;
}

/* ---- The protocol ---- */

static const char COMMANDS[] =
    "protocol_version\nname\nversion\nknown_command\nlist_commands\nquit\nboardsize\nclear_board\n"
    "komi\nplay\ngenmove\nkata-list_time_settings\nkata-time_settings\ntime_left\nalak-last_search";
static Position game;
static double move_seconds = 0.1;

static const char *move_name(int move) {
  static const char LETTERS[] = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
  static char name[4];
  if (move == PASS) return "pass";
  int column = move - 1;
  if (column < 25) sprintf(name, "%c1", LETTERS[column]);
  else sprintf(name, "%c%c1", LETTERS[column / 25 - 1], LETTERS[column % 25]);
  return name;
}

static bool read_number(const char *word, double *number) {
  char *end;
  *number = strtod(word, &end);
  return *word && !*end && isfinite(*number);
}

/* Give the turn to the colour that `word` names. GUIs may move one colour twice. */
static bool give_turn(const char *word, Position *p) {
  bool black = !strcasecmp(word, "b") || !strcasecmp(word, "black");
  if (p->mover != (black ? BLACK : WHITE)) p->mover = -p->mover, p->ko_from = p->ko_to = PASS;
  return black || !strcasecmp(word, "w") || !strcasecmp(word, "white");
}

/* Share `seconds` among `moves`, or among the rest of the game, and leave some to spare. */
static void allot(double seconds, int moves) {
  move_seconds = 0.7 * seconds / (moves ? moves : 20);
}

/* Carry out a command, and return the reply's text. A refusal starts with '?'. */
static const char *obey(const char *command, const char *args[]) {
  Position p = game, next;
  double number;
  if (!strcmp(command, "protocol_version")) return "2";
  if (!strcmp(command, "name")) return "C starter";
  if (!strcmp(command, "version")) return "1";
  if (!strcmp(command, "list_commands")) return COMMANDS;
  if (!strcmp(command, "kata-list_time_settings")) return "absolute byoyomi canadian fischer";
  if (!strcmp(command, "known_command")) {
    char names[sizeof COMMANDS];
    for (char *name = strtok(strcpy(names, COMMANDS), "\n"); name; name = strtok(NULL, "\n"))
      if (!strcmp(name, args[0])) return "true";
    return "false";
  } else if (!strcmp(command, "boardsize")) {
    if (!read_number(args[0], &number)) return "?syntax error";
    if (number < 1 || number > MAX_SIZE || number != (int)number) return "?unacceptable size";
    size = number;
    game = empty_board();
  } else if (!strcmp(command, "clear_board")) {
    game = empty_board();
  } else if (!strcmp(command, "komi")) {
    if (!read_number(args[0], &number)) return "?syntax error";
    komi = number;
  } else if (!strcmp(command, "play")) {
    int move = PASS;
    while (move <= MAX_SIZE && strcasecmp(args[1], move_name(move))) move++;
    if (!give_turn(args[0], &p) || move > MAX_SIZE) return "?syntax error";
    if (!play(&p, move, &next)) return "?illegal move";
    game = next;
  } else if (!strcmp(command, "genmove")) {
    if (!give_turn(args[0], &p)) return "?syntax error";
    found.nodes = 0;
    int move = p.passes >= 2 ? PASS : choose_move(&p, move_seconds);
    if (play(&p, move, &next)) game = next;
    return move_name(move);
  } else if (!strcmp(command, "alak-last_search")) {
    static char text[80];
    snprintf(text, sizeof text, "margin %g depth %d nodes %ld", found.margin, found.depth,
             found.nodes);
    return found.nodes ? text : "";
  } else if (!strcmp(command, "kata-time_settings")) { /* SYSTEM MAIN [PERIOD MOVES] */
    if (!read_number(args[1], &number)) return "?syntax error";
    if (number > 0) allot(number, 0);
    else allot(atof(args[2]), atoi(args[3]));
  } else if (!strcmp(command, "time_left")) { /* COLOUR SECONDS MOVES */
    if (!read_number(args[1], &number)) return "?syntax error";
    allot(number, atoi(args[2]));
  } else if (strcmp(command, "quit")) {
    return "?unknown command";
  }
  return "";
}

static bool read_argument(const char *word) {
  if (!strncmp(word, "depth=", 6)) return read_number(word + 6, &max_depth);
  if (!strncmp(word, "ends=", 5)) return read_number(word + 5, &end_bonus);
  return !strcmp(word, "--option") || read_number(word, &move_seconds);
}

/* A tournament keeps stderr. `addr2line -e engine +0x1234` turns an offset into a line. */
static void report_crash(int number) {
  fprintf(stderr, "fatal signal %d\n", number);
#if __has_include(<execinfo.h>)
  void *stack[32];
  backtrace_symbols_fd(stack, backtrace(stack, 32), 2);
#endif
  signal(number, SIG_DFL);
  raise(number);
}

/* False at the end of input. What does not fit is dropped. */
static bool read_line(char *line, int size) {
  if (!fgets(line, size, stdin)) return false;
  if (!strchr(line, '\n') && (int)strlen(line) == size - 1)
    for (int next = 0; next != '\n' && next != EOF;) next = getchar();
  return true;
}

int main(int argc, char **argv) {
  signal(SIGSEGV, report_crash);
  signal(SIGFPE, report_crash);
  signal(SIGABRT, report_crash);
  for (int at = 1; at < argc; at++) {
    if (read_argument(argv[at])) continue;
    fputs("usage: engine [SECONDS] [--option depth=N] [--option ends=X]\n", stderr);
    return 2;
  }
  game = empty_board();
  char line[4096];
  while (read_line(line, sizeof line)) {
    const char *words[6] = {"", "", "", "", "", ""};
    int count = 0;
    line[strcspn(line, "#")] = '\0';
    for (char *word = strtok(line, " \t\r\n"); word && count < 6; word = strtok(NULL, " \t\r\n"))
      words[count++] = word;
    if (count == 0) continue;
    int has_id = isdigit((unsigned char)words[0][0]) ? 1 : 0;
    const char *reply = obey(words[has_id], words + has_id + 1);
    bool refused = *reply == '?';
    printf("%c%s %s\n\n", refused ? '?' : '=', has_id ? words[0] : "", reply + refused);
    fflush(stdout); /* Without this the reply waits in a buffer, and the controller with it. */
    if (!strcmp(words[has_id], "quit")) break;
  }
  return 0;
}

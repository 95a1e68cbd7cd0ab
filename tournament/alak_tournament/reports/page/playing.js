// How far the run has come, and the games being played, which a projector shows large.

import { byId, onPress, withAttributes } from "viewer/dom.js";
import { counted, titled } from "viewer/wording.js";
import { choose, chosen } from "./address.js";
import { games } from "./archive.js";
import { LiveBoard } from "./live-board.js";

const MOST_BOARDS = 4;
const RESULT_MILLISECONDS = 3000; // A game that has ended stays this long, so that a room sees how.

/** @type {Progress} */
let progress = { state: "unknown", games: [] };
/** The games on show, each in the place where it began. @type {Slot[]} */
let slots = [];
/** @type {LiveBoard[]} */
const boards = [];
let gamesInTables = 0;

/** @param {number} count How many games the tables count. */
export function takeCounted(count) {
  gamesInTables = count;
  showPlaying();
}

/** @param {Progress} latest */
export function takeProgress(latest) {
  progress = latest;
  const now = performance.now();
  const waiting = new Map(latest.games.map((game) => [game.id, game]));
  for (const slot of slots) {
    const game = waiting.get(slot.game.id);
    Object.assign(slot, game ? { game, ended: undefined } : { ended: slot.ended ?? now });
    waiting.delete(slot.game.id);
  }
  const isFree = (/** @type {Slot} */ { ended }) => now - (ended ?? now) > RESULT_MILLISECONDS;
  for (const game of waiting.values()) {
    const free = slots.findIndex(isFree);
    if (free >= 0) slots[free] = { game };
    else if (slots.length < Math.min(latest.games.length, MOST_BOARDS)) slots.push({ game });
  }
  if (latest.state !== "running") slots = slots.filter((slot) => !isFree(slot));
  showPlaying();
}

export function showPlaying() {
  const isProjector = chosen().view === "projector";
  document.body.classList.toggle("projector", isProjector);
  byId("projector").textContent = isProjector ? "Leave" : "Projector";
  showProgress();
  /** @type {(LiveGame | PlayedGame)[]} */
  const shown = slots.map(({ game, ended }) => (ended && recordOf(game)) || game);
  if (isProjector && !shown.length) shown.push(...games.slice(-1));
  const frame = withAttributes(byId("playing"), {
    hidden: !shown.length,
    "data-boards": shown.length,
  });
  for (const board of boards.splice(shown.length)) board.frame.remove();
  while (boards.length < shown.length) boards.push(new LiveBoard(frame));
  for (const [index, game] of shown.entries()) boards[index].show(game, !slots[index]?.ended);
}

/** @param {LiveGame} game */
function recordOf({ id }) {
  return games.findLast((each) => each.id === id);
}

function showProgress() {
  const { state, total, isTest, played = games.length } = progress;
  const tone = { running: "good", stopped: "bad", finished: "", unknown: "" }[state];
  const badge = withAttributes(byId("state"), { class: `badge ${tone}` });
  const word = state === "unknown" ? "" : titled(state);
  if (badge.textContent !== word) badge.textContent = word;
  const hasEnd = total !== undefined && state !== "finished";
  const plan = hasEnd && `of ${isTest ? "up to " : ""}${counted(total, "game")}`;
  const unseen = progress.games.length - slots.filter((slot) => !slot.ended).length;
  const leader = document.querySelector(".ranking tr:not(.reference) td.name");
  const sentences = [
    plan ? `${played.toLocaleString("en")} ${plan} played.` : `${counted(played, "game")} played.`,
    state === "finished" && !isTest && leader && `${leader.textContent} is first.`,
    state === "stopped" && "These results are not final. Run the same command to resume.",
    gamesInTables < games.length && `The tables count the first ${counted(gamesInTables, "game")}.`,
    progress.games.length > MOST_BOARDS && `${unseen} more in play.`,
  ];
  const text = sentences.filter(Boolean).join(" ");
  if (byId("how-far").textContent !== text) byId("how-far").textContent = text;
  withAttributes(byId("share"), { hidden: !hasEnd || isTest, max: total, value: played });
}

onPress("projector", () => {
  const isLeaving = chosen().view === "projector";
  choose({ view: isLeaving ? "" : "projector" });
  // The view also works in a window, where a browser refuses the full screen.
  if (!isLeaving) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
});
addEventListener("resize", showPlaying);

// Work that waits for the server, and what the user is told when it goes wrong.

import { EngineFailure } from "./server.js";
import { byId, onPress } from "./viewer/dom.js";
import { showStderr } from "./viewer/stderr.js";

const REDRAW_MILLISECONDS = 120;

/** One task at a time: starting the next withdraws the last. */
export class LatestTask {
  #controller = new AbortController();

  /** @param {AbortSignal} within */
  start(within) {
    this.stop();
    this.#controller = new AbortController();
    return AbortSignal.any([within, this.#controller.signal]);
  }

  stop() {
    this.#controller.abort();
  }
}

/**
 * Returns a function that schedules `draw`, so that frequent updates share one redraw.
 * @param {() => void} draw
 * @param {AbortSignal} signal
 */
export function throttle(draw, signal) {
  let timer = 0;
  return () => {
    if (timer) return;
    timer = setTimeout(() => {
      timer = 0;
      if (!signal.aborted) draw();
    }, REDRAW_MILLISECONDS);
  };
}

let queue = Promise.resolve();

/**
 * Runs the user's actions in order, so that a quick second click acts on the first one's result.
 * @param {() => unknown} action
 */
export function enqueue(action) {
  queue = queue.then(action).then(() => {}, showError);
}

/**
 * Runs the work, and retries it once if the engine fails. After that the user decides.
 * @template T
 * @param {() => Promise<T>} work
 * @param {AbortSignal} signal
 * @param {(isStalled: boolean) => void} onstall Told when it starts and stops waiting for the user.
 * @returns {Promise<T>}
 */
export async function withRetry(work, signal, onstall) {
  for (let failures = 1; ; failures++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof EngineFailure)) throw error;
      if (failures === 1) {
        showAlert(`The game is kept, and the engine restarted. ${error.message}`);
        continue;
      }
      onstall(true);
      await waitForRetry(`The game is kept. ${error.message}`, signal);
      onstall(false);
    }
  }
}

/**
 * @param {string} text
 * @param {AbortSignal} signal
 */
function waitForRetry(text, signal) {
  return new Promise((resolve, reject) => {
    const withdraw = () => {
      showAlert("");
      reject(signal.reason);
    };
    signal.addEventListener("abort", withdraw);
    showAlert(text, () => {
      signal.removeEventListener("abort", withdraw);
      resolve(undefined);
    });
  });
}

/** @type {(() => void) | undefined} */
let retry;

/**
 * @param {string} text Empty to clear it.
 * @param {() => void} [tryAgain]
 */
export function showAlert(text, tryAgain) {
  retry = tryAgain ?? (text ? retry : undefined); // A later alert keeps the button that work waits on.
  byId("trouble").hidden = !text;
  const [headline, ...rest] = text.split("\n");
  byId("trouble-text").textContent = headline;
  byId("trouble").classList.remove("calm");
  showStderr(byId("trouble-detail"), rest.join("\n"));
  byId("try-again").hidden = !retry;
  byId("dismiss").hidden = Boolean(retry);
}

/**
 * Shows a message that is not an error.
 * @param {string} text
 */
export function showNotice(text) {
  showAlert(text);
  byId("trouble").classList.add("calm");
}

/**
 * Asks before work is discarded. Enter and Escape both keep the work.
 * @param {string} question
 * @param {string} action The words on the button that goes ahead.
 * @returns {Promise<boolean>}
 */
export function confirmLoss(question, action) {
  const dialog = byId("question", HTMLDialogElement);
  byId("question-text").textContent = question;
  byId("go-ahead").textContent = action;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

/** @param {Error} error */
export function showError(error) {
  if (error.name !== "AbortError") showAlert(error.message);
}

onPress("hold-back", () => byId("question", HTMLDialogElement).close());
onPress("go-ahead", () => byId("question", HTMLDialogElement).close("yes"));
onPress("dismiss", () => showAlert(""));
onPress("try-again", () => {
  retry?.();
  showAlert("");
});

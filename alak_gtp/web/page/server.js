// The one socket to the server. The page holds the game and every request carries it whole, so
// after a lost connection the open requests are simply asked again.

import { byId } from "./viewer/dom.js";

const RETRY_MILLISECONDS = 1000;
const TOO_MANY_TABS = 1013;
const UNREADABLE = [1008, 1009]; // Asking the same again would close the socket again.

/** The server's answer that something cannot be done. */
export class Refusal extends Error {}

/** An engine crashed, hung or misbehaved. It is started afresh for the next request. */
export class EngineFailure extends Error {}

/**
 * @typedef {object} PendingRequest
 * @property {string} text
 * @property {(answer: any) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {(update: any) => void} [onupdate]
 */

/** @type {Map<number, PendingRequest>} */
const requests = new Map();
/** @type {WebSocket | null} */
let socket = null;
let lastId = 0;

export function isConnected() {
  return socket !== null;
}

/**
 * Returns a progress message, or says that the page is waiting if the connection is lost.
 * @param {string} words
 */
export function working(words) {
  return `${isConnected() ? words : "Waiting for the connection"}\u2026`;
}

/**
 * @param {() => void} onchange Called when the connection is lost, and when it is back.
 * @returns {Promise<Hello>} What the server offers, once it has first answered.
 */
export function connect(onchange) {
  return new Promise(function attempt(greet) {
    const opening = new WebSocket(`ws://${location.host}/socket`);
    opening.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (!message.hello) return receive(message);
      socket = opening;
      byId("connection").hidden = true;
      for (const { text } of requests.values()) opening.send(text);
      greet(message.hello);
      onchange();
    };
    opening.onclose = ({ code, reason }) => {
      socket = null;
      onchange();
      if (UNREADABLE.includes(code)) {
        for (const { reject } of requests.values())
          reject(new Refusal("The server cannot read that."));
      }
      const lost = "The connection to alak serve is lost. Your game is kept. Trying again\u2026";
      const [notice, text] = [byId("connection"), code === TOO_MANY_TABS ? reason : lost];
      notice.hidden = false;
      if (notice.textContent !== text) notice.textContent = text;
      setTimeout(() => attempt(greet), RETRY_MILLISECONDS);
    };
  });
}

/**
 * @template {keyof Requests} Kind
 * @param {Kind} kind
 * @param {Requests[Kind][0]} body
 * @param {AbortSignal} signal Withdraws the request, and stops its search.
 * @param {(update: Requests[Kind][1]) => void} [onupdate]
 * @returns {Promise<Requests[Kind][2]>}
 */
export async function ask(kind, body, signal, onupdate) {
  signal.throwIfAborted();
  const id = ++lastId;
  const text = JSON.stringify({ id, kind, body });
  const { promise, resolve, reject } = Promise.withResolvers();
  const withdraw = () => {
    socket?.send(JSON.stringify({ id, kind: "withdraw" }));
    reject(signal.reason);
  };
  signal.addEventListener("abort", withdraw);
  requests.set(id, { text, resolve, reject, onupdate });
  socket?.send(text);
  try {
    return await promise;
  } finally {
    requests.delete(id);
    signal.removeEventListener("abort", withdraw);
  }
}

/** @param {{id: number, update?: unknown, answer?: unknown, refusal?: string, failure?: string}} message */
function receive({ id, update, answer, refusal, failure }) {
  const request = requests.get(id);
  if (update) request?.onupdate?.(update);
  else if (refusal) request?.reject(new Refusal(refusal));
  else if (failure) request?.reject(new EngineFailure(failure));
  else request?.resolve(answer);
}

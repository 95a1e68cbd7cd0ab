// Loads the games, from the file or from `alak serve`, and follows the address.

import { byId, element } from "viewer/dom.js";
import { constants, games, takeBatches } from "./archive.js";
import { showCloseUp, takeNews } from "./close-up.js";
import { showGallery } from "./gallery.js";

const NEWS_MILLISECONDS = 1000;
let version = "";

/** @param {string} text Empty to clear it. */
function warn(text) {
  const notice = byId("trouble");
  notice.hidden = !text;
  if (notice.textContent !== text) notice.textContent = text;
}

async function fetchNews() {
  const full = Math.floor(games.length / constants.batchGames);
  const news = await fetch(`watch/news/${full}?version=${version}`)
    .then((response) => response.json())
    .catch(() => ({ fault: "The connection to alak serve is lost. Trying again\u2026" }));
  warn(news.fault ?? "");
  if (!news.version) return;
  await takeBatches(news.first, news.batches);
  version = news.version;
  for (const [id, html] of Object.entries(news.parts)) refresh(byId(id), html);
  showGallery();
  takeNews();
}

/**
 * Takes the server's new figures, and leaves the reader's focus and scrolling where they were.
 * @param {HTMLElement} part
 * @param {string} html
 */
function refresh(part, html) {
  const stops = () => [...part.querySelectorAll("a, .scroll")];
  const focused = stops().indexOf(/** @type {Element} */ (document.activeElement));
  const scrolled = stops().map(({ scrollLeft, scrollTop }) => ({ scrollLeft, scrollTop }));
  part.replaceChildren(...Object.assign(element("div"), { innerHTML: html }).childNodes);
  for (const [index, stop] of stops().entries()) Object.assign(stop, scrolled[index]);
  /** @type {HTMLElement | undefined} */ (stops()[focused])?.focus({ preventScroll: true });
}

async function followNews() {
  if (!document.hidden) await fetchNews();
  setTimeout(followNews, NEWS_MILLISECONDS);
}

function followAddress() {
  showGallery();
  showCloseUp();
}

if (constants.isLive) {
  await fetchNews();
  setTimeout(followNews, NEWS_MILLISECONDS);
} else {
  const lines = (byId("batches").textContent ?? "").split("\n").filter(Boolean);
  const batches = lines.map((line) => line.split(" "));
  await takeBatches(0, batches).catch((error) => {
    warn(`This browser cannot unpack the games: ${error.message}`);
  });
}
addEventListener("hashchange", followAddress);
byId("tables").addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement) byId("games").scrollIntoView();
});
followAddress();

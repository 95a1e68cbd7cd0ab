// Unpacks the games, and shows one page of those that pass the filters.

const PAGE_GAMES = 16;
const filters = document.getElementById("filters");
const closeUp = document.getElementById("close-up");
let games = [];
let matching = [];
let first = 0;

async function unpackedLines(id) {
  const binary = atob(document.getElementById(id).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return (await new Response(stream).text()).split("\n").slice(0, -1);
}

async function loadGames() {
  const [facts, moves] = await Promise.all(["facts", "moves"].map(unpackedLines));
  games = facts.map((line, index) => {
    const [id, black, white, board, opening, result, reason, detail] = JSON.parse(line);
    return { id, black, white, board, opening, result, reason, detail, moves: moves[index] };
  });
  games.sort((one, other) => one.id - other.id);
}

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function figure(game, cell, labelled) {
  const caption = element("figcaption", "");
  const player = (engine, colour, letter) =>
    element("span", constants.names[engine], game.result[0] === letter ? `${colour} winner` : colour);
  const result = game.result === "0" ? "draw" : game.result;
  caption.append(
    player(game.black, "black", "B"),
    player(game.white, "white", "W"),
    element("small", `#${game.id} \u00b7 ${result} \u00b7 ${game.reason}`),
  );
  const whole = element("figure", "");
  whole.append(caption, picture(game, cell, labelled));
  if (labelled && game.detail) whole.append(element("pre", game.detail));
  return whole;
}

function showPage(start) {
  first = start;
  const page = matching.slice(first, first + PAGE_GAMES);
  const links = page.map((game) => {
    const link = Object.assign(element("a", ""), { href: `#game=${game.id}` });
    link.append(figure(game, constants.boards[game.board].size > 25 ? 7 : 11, false));
    return link;
  });
  document.getElementById("gallery").replaceChildren(...links);
  const count = (number) => number.toLocaleString("en");
  showStatus(
    page.length
      ? `${count(first + 1)}\u2013${count(first + page.length)} of ${count(matching.length)}`
      : "No such games",
  );
  document.getElementById("previous").disabled = first === 0;
  document.getElementById("next").disabled = first + PAGE_GAMES >= matching.length;
}

function showStatus(text) {
  document.getElementById("status").value = text;
}

function applyFilters() {
  const { engine, opponent, result, reason } = Object.fromEntries(new FormData(filters));
  const fits = (game, own, other, letter) =>
    (!engine || own === Number(engine)) &&
    (!opponent || other === Number(opponent)) &&
    (result !== "won" || game.result[0] === letter) &&
    (result !== "lost" || ![letter, "0"].includes(game.result[0]));
  matching = games.filter(
    (game) =>
      (!reason || game.reason === reason) &&
      (result.length !== 1 || game.result[0] === result) &&
      (fits(game, game.black, game.white, "B") || fits(game, game.white, game.black, "W")),
  );
  showPage(0);
}

function showGame(id) {
  const game = games.find((each) => each.id === Number(id));
  if (!game) return showStatus(`No game ${id}`);
  const cell = constants.boards[game.board].size > 25 ? 16 : 24;
  closeUp.querySelector("div").replaceChildren(figure(game, cell, true));
  if (!closeUp.open) closeUp.showModal();
}

// The address names a game (#game=12) or a pairing (#engine=0&opponent=2), so both can be linked to.
function followAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  if (wanted.has("game")) return showGame(wanted.get("game"));
  closeUp.close();
  if (!wanted.has("engine")) return;
  filters.reset();
  for (const name of ["engine", "opponent"]) filters.elements[name].value = wanted.get(name) ?? "";
  applyFilters();
  document.getElementById("games").scrollIntoView();
}

function goToTypedGame() {
  const id = filters.elements.game.value;
  if (id) location.hash = `game=${id}`;
}

loadGames().then(
  () => {
    filters.onchange = (event) => event.target.name === "game" || applyFilters();
    filters.onsubmit = (event) => {
      event.preventDefault();
      goToTypedGame();
    };
    document.getElementById("previous").onclick = () => showPage(first - PAGE_GAMES);
    document.getElementById("next").onclick = () => showPage(first + PAGE_GAMES);
    closeUp.onclose = () => {
      const isStale = !closeUp.open && location.hash.startsWith("#game=");
      if (isStale) history.replaceState(null, "", "#");
    };
    window.onhashchange = followAddress;
    applyFilters();
    followAddress();
  },
  (error) => showStatus(`This browser cannot unpack the games: ${error.message}`),
);

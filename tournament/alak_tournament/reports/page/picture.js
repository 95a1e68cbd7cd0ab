"use strict";
// Draws a game as one row of stones per move.

const constants = JSON.parse(document.getElementById("constants").textContent);
const EMPTY = ".";
const ROWS_PER_CANVAS = 200; // Browsers limit a canvas's height, and a game may have 5,200 moves.

// The referee has checked every move, so only the captures need working out.
function replay(game) {
  const { size, edgeCaptures } = constants.boards[game.board];
  const board = Array(size).fill(EMPTY);
  return Array.from(game.moves, (character, turn) => {
    const point = character.charCodeAt(0) - constants.firstPoint;
    const [own, foe] = turn % 2 ? "ox" : "xo";
    const taken = [];
    if (point >= 0) {
      board[point] = own;
      for (const step of [-1, 1]) {
        const run = [];
        let end = point + step;
        for (; board[end] === foe; end += step) run.push(end);
        if (board[end] === own || (edgeCaptures && board[end] === undefined)) taken.push(...run);
      }
      for (const each of taken) board[each] = EMPTY;
    }
    return { turn, point, taken, board: board.join(""), isGiven: turn < game.opening };
  });
}

function picture(game, cell, labelled) {
  const rows = replay(game);
  const frame = document.createElement("div");
  frame.className = "picture";
  for (let first = 0; first < rows.length; first += ROWS_PER_CANVAS) {
    frame.append(strip(rows.slice(first, first + ROWS_PER_CANVAS), cell, labelled));
  }
  return frame;
}

function strip(rows, cell, labelled) {
  const canvas = document.createElement("canvas");
  const width = rows[0].board.length * cell + (labelled ? 84 : 0);
  const scale = window.devicePixelRatio;
  canvas.width = width * scale;
  canvas.height = rows.length * cell * scale;
  canvas.style.width = `${width}px`;
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", `Board after move ${rows.at(-1).turn + 1}: ${rows.at(-1).board}`);
  const pen = canvas.getContext("2d");
  pen.scale(scale, scale);
  for (const row of rows) {
    pen.fillStyle = row.isGiven ? "#c79e58" : "#e3c083";
    pen.fillRect(0, 0, width, cell + 1);
    drawStones(pen, row, cell);
    if (labelled) drawLabel(pen, row, cell);
    pen.translate(0, cell);
  }
  return canvas;
}

function drawStones(pen, row, cell) {
  const disc = (point, radius, colour) => {
    pen.beginPath();
    pen.arc((point + 0.5) * cell, cell / 2, radius * cell, 0, 2 * Math.PI);
    pen.fillStyle = colour;
    pen.fill();
  };
  [...row.board].forEach((stone, point) => {
    if (stone === EMPTY) disc(point, 0.07, "#a07f45");
    else disc(point, 0.44, stone === "x" ? "#1c1c1e" : "#fff");
  });
  if (row.point >= 0) disc(row.point, 0.15, row.turn % 2 ? "#1c1c1e" : "#fff");
  pen.beginPath();
  for (const point of row.taken) {
    for (const [from, to] of [[0.28, 0.72], [0.72, 0.28]]) {
      pen.moveTo((point + from) * cell, 0.28 * cell);
      pen.lineTo((point + to) * cell, 0.72 * cell);
    }
  }
  pen.strokeStyle = "#b5321e";
  pen.lineWidth = cell / 9;
  pen.stroke();
}

function drawLabel(pen, row, cell) {
  const move = row.point < 0 ? "pass" : `${constants.columns[row.point]}1`;
  pen.fillStyle = "#3d2f14";
  pen.font = "12px system-ui, sans-serif";
  pen.textBaseline = "middle";
  pen.fillText(`${row.turn + 1}. ${"BW"[row.turn % 2]} ${move}`, row.board.length * cell + 6, cell / 2);
}

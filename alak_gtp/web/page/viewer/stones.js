// Draws boards as small rows of stones, in a handful of paths however many stones there are.

import { shape } from "./dom.js";

/**
 * @param {Row[]} rows Drawn one below another.
 * @param {number} pitch The width of a point.
 * @param {number} height The height of a row.
 * @param {number} better A point to ring, or -1.
 */
export function stones(rows, pitch, height, better = -1) {
  const size = rows[0].board.length;
  const width = Math.min(pitch, height) * 0.9;
  // Where points are narrower than a row is high, a stone is stretched so that it stays visible.
  const stretch = pitch < height * 0.6 ? height * 0.8 - width : 0;
  const paths = { empty: "", x: "", o: "", black: "", white: "", taken: "" };
  const centre = (/** @type {number} */ point) => (point + 0.5) * pitch;
  rows.forEach((row, index) => {
    const y = (index + 0.5) * height;
    [...row.board].forEach((mark, point) => {
      if (mark === "x" || mark === "o") {
        paths[mark] += `M${centre(point)} ${y - stretch / 2}v${stretch}`;
      } else paths.empty += `M${centre(point)} ${y}v0`;
    });
    if (row.point >= 0) paths[row.colour] += `M${centre(row.point)} ${y}v0`;
    const arm = width * 0.26;
    for (const point of row.taken) {
      const [x, across] = [centre(point) - arm, 2 * arm];
      paths.taken += `M${x} ${y - arm}l${across} ${across}m0 ${-across}l${-across} ${across}`;
    }
  });
  /** @type {[string, string, number][]} */
  const layers = [
    ["empty", paths.empty, Math.min(3.5, width * 0.3)],
    ["rim", paths.o, width],
    ["white", paths.o, width - Math.min(1.5, width / 8)],
    ["black", paths.x, width],
    ["white new", paths.black, width * 0.34],
    ["black new", paths.white, width * 0.34],
    ["taken", paths.taken, Math.max(1, width / 9)],
  ];
  const drawn = layers
    .filter(([, d]) => d)
    .map(([name, d, thickness]) => shape("path", { class: name, d, "stroke-width": thickness }));
  if (better >= 0) {
    const ring = { cx: centre(better), cy: height / 2, r: Math.max(width * 0.42, 2.5) };
    drawn.push(shape("circle", { class: "better", ...ring }));
  }
  const box = { width: size * pitch, height: rows.length * height };
  const viewBox = `0 0 ${box.width} ${box.height}`;
  return shape("svg", { class: "stones", ...box, viewBox, "aria-hidden": true }, ...drawn);
}

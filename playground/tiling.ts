/** Where the cells of a grid lie in its picture. Neighbouring centres are CELL apart. */
import type { Point } from "../bindings/js/src/index.js";

/** GRIDRAY_SVG_CELL. */
export const CELL = 100;

export const LAYOUTS = ["square", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"] as const;
export type Layout = (typeof LAYOUTS)[number];

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const HALF = CELL / 2;
/** From a hex's centre to a corner, and from one line of hexes to the next. */
const REACH = CELL / Math.sqrt(3);
const PITCH = 1.5 * REACH;

const SQUARE_CORNERS: Point[] = [
  [-HALF, -HALF],
  [HALF, -HALF],
  [HALF, HALF],
  [-HALF, HALF],
];
const HEX_CORNERS = [0, 1, 2, 3, 4, 5].map(
  (i): Point => [REACH * Math.sin((i * Math.PI) / 3), REACH * Math.cos((i * Math.PI) / 3)],
);

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

export class Tiling {
  constructor(
    readonly width: number,
    readonly height: number,
    readonly layout: Layout = "square",
  ) {}

  get isHex(): boolean {
    return this.layout !== "square";
  }

  get size(): Point {
    if (!this.isHex) return [this.width * CELL, this.height * CELL];
    const [along, lines] = this.#inRows([this.width, this.height]);
    return this.#inRows([along * CELL + HALF, lines * PITCH + REACH / 2]);
  }

  /** On squares, `at` may be a fraction. */
  centre(at: Point): Point {
    if (!this.isHex) return [at[0] * CELL + HALF, at[1] * CELL + HALF];
    const [along, line] = this.#inRows(at);
    return this.#inRows([along * CELL + HALF + this.#shift(line), line * PITCH + REACH]);
  }

  outline(at: Point): Point[] {
    const [x, y] = this.centre(at);
    const corners = this.isHex ? HEX_CORNERS.map((corner) => this.#inRows(corner)) : SQUARE_CORNERS;
    return corners.map(([dx, dy]) => [x + dx, y + dy]);
  }

  /** The cell at a place in the picture, or else the closest. */
  cellAt(place: Point): Point {
    if (!this.isHex) return this.clamp([Math.floor(place[0] / CELL), Math.floor(place[1] / CELL)]);
    const [x, y] = this.#inRows(place);
    const inLine = (line: number): Point =>
      this.clamp(this.#inRows([Math.floor((x - this.#shift(line)) / CELL), line]));
    const above = Math.floor((y - REACH) / PITCH);
    const [a, b] = [inLine(above), inLine(above + 1)];
    return distance(this.centre(a), place) <= distance(this.centre(b), place) ? a : b;
  }

  clamp([x, y]: Point): Point {
    return [clamp(x, 0, this.width - 1), clamp(y, 0, this.height - 1)];
  }

  /** The cells after `from` on the way to `to`. Each shares a side with the one before. */
  line(from: Point, to: Point): Point[] {
    const [start, end] = [this.centre(from), this.centre(to)];
    const stray = (at: Point): number =>
      distance(start, this.centre(at)) + distance(this.centre(at), end);
    const cells: Point[] = [];
    for (let at = from; distance(at, to) > 0; cells.push(at)) {
      const left = distance(this.centre(at), end);
      at = this.#sides(at)
        .filter((next) => distance(this.centre(next), end) < left - 1e-6)
        .reduce((best, next) => (stray(next) < stray(best) ? next : best));
    }
    return cells;
  }

  #sides(at: Point): Point[] {
    return [-1, 0, 1]
      .flatMap((dy) => [-1, 0, 1].map((dx) => this.clamp([at[0] + dx, at[1] + dy])))
      .filter((next) => Math.abs(distance(this.centre(next), this.centre(at)) - CELL) < 1);
  }

  /** Hexes are worked out as if they lay in rows, and this turns a point to and from that. */
  #inRows([x, y]: Point): Point {
    return this.layout.endsWith("-q") ? [y, x] : [x, y];
  }

  #shift(line: number): number {
    return (line % 2 !== 0) === this.layout.includes("odd") ? HALF : 0;
  }
}

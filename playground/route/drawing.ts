/** A map on a canvas. Only the cells in view are drawn, so a large map is as quick as a small one. */
import type { Point } from "../../bindings/js/src/index.js";
import type { Picture } from "../board-view.js";
import { make } from "../dom.js";
import { CELL, Tiling, type Box } from "../tiling.js";
import type { Chart } from "./chart.js";
import { GRID, LINK, PAPER, WALL, WALL_IN_FIELD, WATER } from "./colours.js";
import { css, groundColour, heatColour } from "./colours.js";
import { drawEnds, drawFleet, drawLackOfRoom, drawMoves, drawRoute } from "./figures.js";
import { Pen } from "./pen.js";
import { pointIn } from "./settings.js";
import { idleSettings, type Answer } from "./survey.js";

/** From this many pixels a side, a cell has an outline, and from that many, room for a number. */
const [OUTLINED, LABELLED] = [9, 16];

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

export class Drawing implements Picture {
  readonly element = make("canvas", { ariaHidden: "true" });
  /** In a fleet's plan. */
  time = 0;
  /** One pixel a cell. */
  readonly #bitmap = make("canvas", {});
  #chart: Chart | null = null;
  #answer: Answer = {};
  #isBitmapStale = true;

  get tiling(): Tiling {
    return this.#chart?.tiling ?? new Tiling(1, 1);
  }

  show(chart: Chart | null, answer: Answer): void {
    this.#isBitmapStale ||= chart !== this.#chart || answer.costs !== this.#answer.costs;
    [this.#chart, this.#answer] = [chart, answer];
  }

  /** These cells of the chart have changed. */
  touch(cells: readonly Point[]): void {
    const [chart, context] = [this.#chart, contextOf(this.#bitmap)];
    if (!chart) return;
    for (const at of cells) {
      context.fillStyle = css(this.#colourOf(chart, chart.indexOf(at)));
      context.fillRect(...at, 1, 1);
    }
  }

  look(box: Box, scale: number, density = devicePixelRatio): void {
    const { element } = this;
    const dots = scale * density;
    // Setting the size clears the canvas.
    element.width = Math.max(1, Math.round(box.width * dots));
    element.height = Math.max(1, Math.round(box.height * dots));
    const chart = this.#chart;
    if (!chart) return;
    const pen = new Pen(contextOf(element), scale);
    const { tiling, settings } = chart;
    const side = scale * CELL;
    pen.context.setTransform(dots, 0, 0, dots, -box.x * dots, -box.y * dots);
    pen.context.imageSmoothingEnabled = side * density < 1.5;
    const cells = side < OUTLINED ? [] : this.#cellsIn(box);
    if (tiling.isHex && cells.length > 0) this.#drawHexes(pen, chart, cells);
    else pen.context.drawImage(this.#freshBitmap(chart), 0, 0, ...tiling.size);
    if (!tiling.isHex) this.#drawGrid(pen, cells);
    drawMoves(pen, chart);
    const footprint = idleSettings(settings).includes("footprint") ? "1x1" : settings.footprint;
    const covered = pointIn(footprint.replace("x", ","));
    drawRoute(pen, tiling, this.#answer, covered);
    if (!tiling.isHex) drawLackOfRoom(pen, chart, this.#answer, covered);
    if (side >= LABELLED) for (const at of cells) this.#drawLabel(pen, chart, at);
    const { plan } = this.#answer;
    // A fleet has ends of its own, but these can still be dragged.
    pen.context.globalAlpha = plan ? 0.25 : 1;
    drawEnds(pen, chart);
    pen.context.globalAlpha = 1;
    if (plan) drawFleet(pen, tiling, plan, this.time);
  }

  #cellsIn({ x, y, width, height }: Box): Point[] {
    const { tiling } = this;
    const [left, top] = tiling.cellAt([x - CELL, y - CELL]);
    const [right, bottom] = tiling.cellAt([x + width + CELL, y + height + CELL]);
    const cells: Point[] = [];
    for (let row = top; row <= bottom; row++)
      for (let column = left; column <= right; column++) cells.push([column, row]);
    return cells;
  }

  #colourOf({ costs, water }: Chart, index: number): number {
    const { costs: field, farthest } = this.#answer;
    const cost = costs[index] ?? Infinity;
    if (cost === Infinity) return field ? WALL_IN_FIELD : WALL;
    const far = field?.[index] ?? Infinity;
    if (far < Infinity) return heatColour(farthest ? far / farthest : 0);
    return water.size > 0 && water.has(index) ? WATER : groundColour(cost);
  }

  #freshBitmap(chart: Chart): HTMLCanvasElement {
    if (!this.#isBitmapStale) return this.#bitmap;
    const { width, height } = chart.ground;
    const image = new ImageData(width, height);
    const pixels = new DataView(image.data.buffer);
    for (let index = 0; index < width * height; index++)
      pixels.setInt32(4 * index, (this.#colourOf(chart, index) << 8) | 255);
    contextOf(Object.assign(this.#bitmap, { width, height })).putImageData(image, 0, 0);
    this.#isBitmapStale = false;
    return this.#bitmap;
  }

  #drawHexes(pen: Pen, chart: Chart, cells: Point[]): void {
    for (const at of cells) {
      pen.polygon(chart.tiling.outline(at), css(this.#colourOf(chart, chart.indexOf(at))));
      pen.context.closePath();
      [pen.context.strokeStyle, pen.context.lineWidth] = [`${css(GRID)}b0`, pen.atLeast(2, 0.7)];
      pen.context.stroke();
    }
  }

  #drawGrid(pen: Pen, cells: Point[]): void {
    const [[left, top] = [0, 0], [right, bottom] = [0, 0]] = [cells[0], cells.at(-1)];
    const line = (...ends: Point[]): Point[] => ends.map(([x, y]) => [x * CELL, y * CELL]);
    const lines = [];
    for (let x = left + 1; x <= right; x++) lines.push(line([x, top], [x, bottom + 1]));
    for (let y = top + 1; y <= bottom; y++) lines.push(line([left, y], [right + 1, y]));
    pen.lines(lines, `${css(WALL)}38`, pen.atLeast(2, 0.7));
  }

  /** A piece's symbol, the cell's cost in a field, or else that of its terrain. */
  #drawLabel(pen: Pen, chart: Chart, at: Point): void {
    const [index, centre] = [chart.indexOf(at), chart.tiling.centre(at)];
    const [piece, cost] = [chart.pieceAt(index), chart.costAt(at)];
    const { costs: field, farthest = 0 } = this.#answer;
    const far = field?.[index] ?? Infinity;
    const size = pen.atLeast(30, 9);
    const digits = pen.scale * CELL < 2 * LABELLED ? 2 : 3;
    const brief = (value: number): string =>
      String(value < 10 ** digits ? +value.toPrecision(digits) : Math.round(value));
    if (piece) {
      pen.write(piece, centre, 60, css(cost < Infinity ? LINK : PAPER));
    } else if (far < Infinity) {
      const ink = far > 0.65 * farthest ? PAPER : WALL_IN_FIELD;
      // The halo keeps the number readable where the path crosses it.
      const halo = css(this.#colourOf(chart, index));
      pen.write(brief(far * chart.scale), centre, size, css(ink), halo);
    } else if (!field && cost !== 1 && cost < Infinity) {
      pen.write(brief(cost), [centre[0], centre[1] - 28], size * 0.85, `${css(WALL)}c0`);
    }
  }
}

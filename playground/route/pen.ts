/** Draws on a canvas in a picture's units, and keeps what matters from shrinking out of sight. */
import type { Point } from "../../bindings/js/src/index.js";
import { CELL } from "../tiling.js";

export class Pen {
  /** `scale` is the pixels for each unit. */
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly scale: number,
  ) {
    context.lineCap = context.lineJoin = "round";
    context.textAlign = "center";
    context.textBaseline = "middle";
  }

  atLeast(size: number, pixels: number): number {
    return Math.max(size, pixels / this.scale);
  }

  lines(lines: readonly (readonly Point[])[], colour: string, width: number, dash = 0): void {
    const { context } = this;
    context.beginPath();
    for (const line of lines) this.#trace(line);
    [context.strokeStyle, context.lineWidth] = [colour, width];
    context.setLineDash(dash ? [dash, dash] : []);
    context.stroke();
  }

  polygon(corners: readonly Point[], colour: string): void {
    this.context.beginPath();
    this.#trace(corners);
    this.context.fillStyle = colour;
    this.context.fill();
  }

  disc([x, y]: Point, radius: number, colour: string): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.context.fillStyle = colour;
    this.context.fill();
  }

  square([x, y]: Point, half: number, colour: string): void {
    this.context.fillStyle = colour;
    this.context.fillRect(x - half, y - half, 2 * half, 2 * half);
  }

  /** An arrowhead with its base at `base`, which points as `from` does to `to`. */
  arrow([x, y]: Point, [from, to]: readonly [Point, Point], size: number, colour: string): void {
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const [dx, dy] = [Math.cos(angle) * size, Math.sin(angle) * size];
    const corners: Point[] = [
      [x + dx, y + dy],
      [x - dy * 0.6, y + dx * 0.6],
      [x + dy * 0.6, y - dx * 0.6],
    ];
    this.polygon(corners, colour);
  }

  write(text: string, [x, y]: Point, size: number, colour: string, halo?: string): void {
    const { context } = this;
    const place = [x, y + size / 16, 0.9 * this.atLeast(CELL, 16)] as const;
    context.font = `600 ${Math.round(size)}px sans-serif`;
    if (halo) {
      [context.strokeStyle, context.lineWidth] = [halo, size / 3];
      context.strokeText(text, ...place);
    }
    context.fillStyle = colour;
    context.fillText(text, ...place);
  }

  #trace(line: readonly Point[]): void {
    line.forEach(([x, y], i) => (i === 0 ? this.context.moveTo(x, y) : this.context.lineTo(x, y)));
  }
}

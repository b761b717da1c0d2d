/** Which part of a picture is in view. Places are in the picture's units, spots in pixels. */
import type { Point } from "../bindings/js/src/index.js";
import { CELL, clamp, type Box } from "./tiling.js";

/** In pixels. */
const LARGEST_CELL = 80;

export class Camera {
  #picture: Point = [CELL, CELL];
  #screen: Point = [1, 1];
  /** At 1, the whole picture is in view. */
  #zoom = 1;
  #middle: Point = [0, 0];

  get isZoomed(): boolean {
    return this.#zoom > 1;
  }

  /** Pixels for each unit of the picture. */
  get scale(): number {
    return this.#zoom * this.#fittingScale;
  }

  get box(): Box {
    const [width, height] = [this.#screen[0] / this.scale, this.#screen[1] / this.scale];
    return { x: this.#middle[0] - width / 2, y: this.#middle[1] - height / 2, width, height };
  }

  frame(picture: Point, screen: Point): void {
    [this.#picture, this.#screen] = [picture, screen];
    this.zoom(1);
  }

  placeAt([x, y]: Point): Point {
    const { box, scale } = this;
    return [box.x + x / scale, box.y + y / scale];
  }

  /** What is at `spot` stays there. */
  zoom(factor: number, spot: Point = [this.#screen[0] / 2, this.#screen[1] / 2]): void {
    const before = this.placeAt(spot);
    this.#zoom = clamp(this.#zoom * factor, 1, LARGEST_CELL / CELL / this.#fittingScale);
    const after = this.placeAt(spot);
    this.#move(before[0] - after[0], before[1] - after[1]);
  }

  /** The picture follows the hand by so many pixels. */
  pan(dx: number, dy: number): void {
    this.#move(-dx / this.scale, -dy / this.scale);
  }

  /** Moves just enough to show the cell with this centre, and its neighbours. */
  reveal([x, y]: Point): void {
    const { box } = this;
    const margin = Math.min(1.5 * CELL, box.width / 2, box.height / 2);
    this.#move(
      x - clamp(x, box.x + margin, box.x + box.width - margin),
      y - clamp(y, box.y + margin, box.y + box.height - margin),
    );
  }

  get #fittingScale(): number {
    return Math.min(this.#screen[0] / this.#picture[0], this.#screen[1] / this.#picture[1]);
  }

  #move(dx: number, dy: number): void {
    const { width, height } = this.box;
    const within = (middle: number, seen: number, whole: number): number =>
      seen >= whole ? whole / 2 : clamp(middle, seen / 2, whole - seen / 2);
    this.#middle = [
      within(this.#middle[0] + dx, width, this.#picture[0]),
      within(this.#middle[1] + dy, height, this.#picture[1]),
    ];
  }
}

/** The board on the page: the engine's picture, marks on top, and the pointer and the keyboard. */
import type { Point } from "../bindings/js/src/index.js";
import { samePoint, type Board } from "./board.js";
import { makeShape, part, picture } from "./dom.js";

/** GRIDRAY_SVG_CELL. */
const CELL = 100;
/** In pixels. */
const FINGER_SLIP = 8;

export interface Gestures {
  /** A click, Enter or Space, or the start of a stroke. */
  press: (at: Point) => void;
  /** Each further cell of a stroke. Without it, a finger on the board scrolls the page. */
  drag?: (at: Point) => void;
  /** A right click, Delete or Backspace. */
  erase: (at: Point) => void;
  describe: (at: Point) => string;
  /** Can the cell be dragged? A finger that lands close to such a cell takes hold of it. */
  isHandle?: (at: Point) => boolean;
}

const STEPS: Record<string, Point | undefined> = {
  ArrowUp: [0, -1],
  ArrowRight: [1, 0],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
};

export function markAt([x, y]: Point, kind: string): SVGElement {
  const [inset, side] = [4, CELL - 8];
  const box = { x: x * CELL + inset, y: y * CELL + inset, width: side, height: side, rx: 14 };
  return makeShape("rect", { class: `mark ${kind}`, ...box });
}

export class BoardView {
  readonly #element: HTMLElement;
  readonly #gestures: Gestures;
  readonly #overlay = makeShape("svg", { class: "overlay", "aria-hidden": "true" });
  readonly #marks = makeShape("g", {});
  readonly #ball = makeShape("circle", { class: "ball", cx: CELL / 2, cy: CELL / 2, r: 17 });
  #cursorMark = markAt([0, 0], "cursor");
  #cursor: Point = [0, 0];
  #size: Point = [1, 1];
  #strokingPointer: number | null = null;

  constructor(id: string, gestures: Gestures) {
    this.#element = part(id);
    this.#gestures = gestures;
    this.#overlay.append(this.#marks, this.#ball, this.#cursorMark);
    this.#element.replaceChildren(makeShape("svg", {}), this.#overlay);
    this.#element.classList.toggle("paintable", gestures.drag !== undefined);
    this.#element.addEventListener("keydown", (event) => this.#onKey(event));
    this.#listenToPointer();
  }

  show(board: Board, svg = board.draw()): void {
    const { width, height } = board;
    this.#size = [width, height];
    this.#element.style.setProperty("--columns", String(width));
    this.#element.style.setProperty("--rows", String(height));
    this.#overlay.setAttribute("viewBox", `0 0 ${width * CELL} ${height * CELL}`);
    this.#element.firstChild?.replaceWith(picture(svg));
    this.#moveCursor(this.#cursor);
    this.mark([], "");
  }

  mark(cells: readonly Point[], kind: string): void {
    this.#marks.replaceChildren(...cells.map((at) => markAt(at, kind)));
  }

  roll(cells: readonly Point[]): void {
    for (const animation of this.#ball.getAnimations()) animation.cancel();
    if (cells.length < 2 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const frames = cells.map(([x, y]) => ({
      transform: `translate(${x * CELL}px, ${y * CELL}px)`,
      visibility: "visible",
    }));
    this.#ball.animate(frames, { duration: Math.min(cells.length * 80, 6000) });
  }

  #listenToPointer(): void {
    const element = this.#element;
    const { press, drag, erase } = this.#gestures;
    element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      // A finger that rests in mid-stroke asks for a menu too.
      if (this.#strokingPointer === null) erase(this.#follow(event));
    });
    element.addEventListener("pointermove", (event) => {
      if (event.pointerId === this.#strokingPointer) this.#strokeTo(this.#cellUnder(event));
      else if (this.#strokingPointer === null) this.#follow(event);
    });
    if (!drag) {
      element.addEventListener("click", (event) => press(this.#follow(event)));
      return;
    }
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || this.#strokingPointer !== null) return;
      this.#strokingPointer = event.pointerId;
      element.setPointerCapture(event.pointerId);
      this.#moveCursor(this.#handleNear(event) ?? this.#cellUnder(event));
      press(this.#cursor);
    });
    for (const ending of ["pointerup", "pointercancel", "lostpointercapture"] as const)
      element.addEventListener(ending, (event) => {
        if (event.pointerId === this.#strokingPointer) this.#strokingPointer = null;
      });
  }

  #handleNear({ pointerType, clientX, clientY }: PointerEvent): Point | undefined {
    const slips = pointerType === "touch" ? [0, -FINGER_SLIP, FINGER_SLIP] : [];
    return slips
      .flatMap((x) =>
        slips.map((y) => this.#cellUnder({ clientX: clientX + x, clientY: clientY + y })),
      )
      .find((at) => this.#gestures.isHandle?.(at));
  }

  #cellUnder({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const box = this.#overlay.getBoundingClientRect();
    return this.#clamp([
      Math.floor(((clientX - box.left) / box.width) * this.#size[0]),
      Math.floor(((clientY - box.top) / box.height) * this.#size[1]),
    ]);
  }

  #clamp([x, y]: Point): Point {
    const [width, height] = this.#size;
    return [Math.max(0, Math.min(x, width - 1)), Math.max(0, Math.min(y, height - 1))];
  }

  #follow(event: MouseEvent): Point {
    this.#moveCursor(this.#cellUnder(event));
    return this.#cursor;
  }

  /** A quick hand skips cells, and a wall must have no gaps. */
  #strokeTo(end: Point): void {
    const [x, y] = this.#cursor;
    const steps = Math.max(Math.abs(end[0] - x), Math.abs(end[1] - y));
    for (let i = 1; i <= steps; i++) {
      const share = i / steps;
      this.#moveCursor([
        Math.round(x + (end[0] - x) * share),
        Math.round(y + (end[1] - y) * share),
      ]);
      this.#gestures.drag?.(this.#cursor);
    }
  }

  #moveCursor(to: Point): void {
    const at = this.#clamp(to);
    if (samePoint(at, this.#cursor)) return;
    const mark = markAt(at, "cursor");
    this.#cursorMark.replaceWith(mark);
    [this.#cursor, this.#cursorMark] = [at, mark];
  }

  #onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = STEPS[event.key];
    if (step) {
      this.#moveCursor([this.#cursor[0] + step[0], this.#cursor[1] + step[1]]);
      if (event.shiftKey) this.#gestures.drag?.(this.#cursor);
    } else if (event.key === "Enter" || event.key === " ") this.#gestures.press(this.#cursor);
    else if (event.key === "Delete" || event.key === "Backspace")
      this.#gestures.erase(this.#cursor);
    else return;
    event.preventDefault();
    const [x, y] = this.#cursor;
    part("announcer").textContent = `${x},${y}: ${this.#gestures.describe(this.#cursor)}`;
  }
}

/** The board on the page: a picture to zoom and pan, marks on top, and a cursor that edits it. */
import type { Point } from "../bindings/js/src/index.js";
import { samePoint, type Board } from "./board.js";
import { Camera } from "./camera.js";
import { makeShape, part, picture } from "./dom.js";
import { Pointers, SLIP } from "./pointers.js";
import { CELL, Tiling, clamp, type Box } from "./tiling.js";

export interface Gestures {
  /** A click, Enter or Space, or the start of a stroke. Shift and an arrow are never a click. */
  press: (at: Point, mayBeClick: boolean) => void;
  /** The further cells of a stroke, once a frame. Without it, a drag pans. */
  drag?: (cells: Point[]) => void;
  /** The end of what `press` began, if there is a `drag`. */
  release?: () => void;
  /** A right click, a long touch, Delete or Backspace. */
  erase: (at: Point) => void;
  describe: (at: Point) => string;
  /** Can the cell be carried? A finger that lands close to such a cell takes hold of it. */
  isHandle?: (at: Point) => boolean;
  /** The cursor has come to this cell. */
  point?: (at: Point) => void;
}

export interface Picture {
  readonly element: Element;
  readonly tiling: Tiling;
  /** Fills the element with this part of the picture, at so many pixels a unit. */
  look: (box: Box, scale: number) => void;
}

/** What the board says while the keyboard holds a stroke open. */
const KEY_DRAGS = {
  carry: "Picked up. Arrows move it, Enter drops it.",
  shift: "Dragging, until you let go of Shift.",
};

interface Stroke {
  from: Point;
  /** Those that `drag` has not had yet. */
  cells: Point[];
  by: "pointer" | keyof typeof KEY_DRAGS;
}

const STEPS: Record<string, Point | undefined> = {
  ArrowUp: [0, -1],
  ArrowRight: [1, 0],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
};
const ZOOMS: Record<string, number | undefined> = { "+": 2, "=": 2, "-": 0.5, "0": 0 };
/** Of the element's width to its height. A longer board gets a margin. */
const [NARROWEST, WIDEST] = [1 / 3, 6];

export function markAt([x, y]: Point, kind: string): SVGElement {
  const [inset, side] = [4, CELL - 8];
  const box = { x: x * CELL + inset, y: y * CELL + inset, width: side, height: side, rx: 14 };
  return makeShape("rect", { class: `mark ${kind}`, ...box });
}

function setViewBox(svg: Element, { x, y, width, height }: Box): void {
  const box = `${x} ${y} ${width} ${height}`;
  // Setting even the same box makes the browser lay out the whole picture.
  if (svg.getAttribute("viewBox") !== box) svg.setAttribute("viewBox", box);
}

export class BoardView {
  /** Makes a drag pan, where it would paint. */
  pans = false;
  readonly #element: HTMLElement;
  readonly #gestures: Gestures;
  readonly #camera = new Camera();
  readonly #overlay = makeShape("svg", { class: "overlay", "aria-hidden": "true" });
  readonly #marks = makeShape("g", {});
  readonly #ball = makeShape("circle", { class: "ball", cx: CELL / 2, cy: CELL / 2, r: 17 });
  readonly #cursorMark = makeShape("polygon", { class: "cursor" });
  #picture: Picture | null = null;
  #tiling = new Tiling(1, 1);
  #cursor: Point = [0, 0];
  #stroke: Stroke | null = null;
  #isFrameDue = false;

  constructor(id: string, gestures: Gestures) {
    const element = (this.#element = part(id));
    this.#gestures = gestures;
    this.#overlay.append(this.#marks, this.#ball, this.#cursorMark);
    element.replaceChildren(makeShape("svg", {}), this.#overlay);
    element.classList.toggle("paintable", gestures.drag !== undefined);
    element.addEventListener("keydown", (event) => this.#onKey(event));
    element.addEventListener("keyup", ({ key }) => {
      if (key === "Shift" && this.#stroke?.by === "shift") this.endStroke();
    });
    element.addEventListener("blur", () => this.endStroke());
    new ResizeObserver(() => this.#fit()).observe(element);
    this.#listenToPointers();
  }

  /** The engine's picture of a board, with no marks. */
  show(board: Board, svg = board.draw()): void {
    const element = picture(svg);
    const tiling = new Tiling(board.width, board.height);
    this.showPicture({ element, tiling, look: (box) => setViewBox(element, box) });
    this.#marks.replaceChildren();
  }

  /** The view stays where it is, unless the grid has another size. */
  showPicture(shown: Picture): void {
    const { element, tiling } = shown;
    const old = this.#tiling;
    const isResized = tiling.width !== old.width || tiling.height !== old.height;
    const isReshaped = !this.#picture || isResized || tiling.layout !== old.layout;
    if (element !== this.#picture?.element) this.#element.firstChild?.replaceWith(element);
    [this.#picture, this.#tiling] = [shown, tiling];
    if (isResized) this.#camera.zoom(0);
    // Fitting makes the browser lay out the page, which is too slow for each frame of a stroke.
    if (isReshaped) {
      const shape = clamp(tiling.size[0] / tiling.size[1], NARROWEST, WIDEST);
      this.#element.style.setProperty("--shape", String(shape));
      this.#moveCursor(this.#cursor);
      this.#fit();
    } else {
      this.#look();
    }
  }

  /** Replaces the marks of this kind. */
  mark(cells: readonly Point[], kind: string): void {
    for (const old of [...this.#marks.children]) if (old.classList.contains(kind)) old.remove();
    this.#marks.append(...cells.map((at) => markAt(at, kind)));
  }

  /** Lays copies of an icon over cells, until the next board is shown. */
  stamp(cells: readonly Point[], icon: Element): void {
    for (const [x, y] of cells) {
      const box = { x: x * CELL, y: y * CELL, width: CELL, height: CELL };
      const copy = document.importNode(icon, true);
      for (const [name, value] of Object.entries(box)) copy.setAttribute(name, String(value));
      this.#marks.append(copy);
    }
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

  /** A factor of 0 shows the whole board. False if that changed nothing. */
  zoom(factor: number, spot?: Point): boolean {
    const before = this.#camera.scale;
    this.#camera.zoom(factor, spot);
    this.redraw();
    return this.#camera.scale !== before;
  }

  /** Hands on the stroke's new cells and has the picture drawn, once in the next frame. */
  redraw(): void {
    if (this.#isFrameDue) return;
    this.#isFrameDue = true;
    requestAnimationFrame(() => {
      this.#isFrameDue = false;
      this.#handOn();
      this.#look();
    });
  }

  endStroke(): void {
    if (!this.#stroke) return;
    this.#handOn();
    this.#stroke = null;
    delete this.#element.dataset.drag;
    this.#gestures.release?.();
  }

  #fit(): void {
    const { width, height } = this.#element.getBoundingClientRect();
    if (width === 0 || height === 0) return;
    this.#camera.frame(this.#tiling.size, [width, height]);
    this.#look();
  }

  #look(): void {
    const { box, scale, isZoomed } = this.#camera;
    this.#element.classList.toggle("zoomed", isZoomed);
    setViewBox(this.#overlay, box);
    this.#picture?.look(box, scale);
  }

  #listenToPointers(): void {
    const { press, drag, erase } = this.#gestures;
    const follow = (spot: Point): Point => this.#moveCursor(this.#cellUnder(spot));
    new Pointers(this.#element, {
      paints: () => drag !== undefined && !this.pans,
      hover: (spot) => this.#stroke ?? follow(spot),
      click: (spot) => (drag ? follow(spot) : press(follow(spot), true)),
      erase: (spot) => {
        this.endStroke();
        erase(follow(spot));
      },
      begin: (spot, isFinger) => {
        this.endStroke();
        this.#moveCursor(this.#handleNear(spot, isFinger) ?? this.#cellUnder(spot));
        this.#beginStroke("pointer");
      },
      stroke: (spot) => this.#strokeTo(this.#cellUnder(spot)),
      end: () => this.endStroke(),
      pan: (dx, dy) => {
        this.#camera.pan(dx, dy);
        this.redraw();
      },
      zoom: (factor, spot) => this.zoom(factor, spot),
    });
  }

  #cellUnder(spot: Point): Point {
    return this.#tiling.cellAt(this.#camera.placeAt(spot));
  }

  /** Where cells are smaller than the pointer's slip, a mouse needs this help too. */
  #handleNear([x, y]: Point, isFinger: boolean): Point | undefined {
    const { isHandle } = this.#gestures;
    const side = this.#camera.scale * CELL;
    if (!isHandle || (!isFinger && side > SLIP)) return undefined;
    const slips = [0];
    for (let slip = SLIP; slip > 0; slip -= side) slips.splice(1, 0, -slip, slip);
    return slips
      .flatMap((dx) => slips.map((dy) => this.#cellUnder([x + dx, y + dy])))
      .find(isHandle);
  }

  #beginStroke(by: Stroke["by"]): void {
    this.#stroke = { from: this.#cursor, cells: [], by };
    if (by !== "pointer") this.#element.dataset.drag = KEY_DRAGS[by];
    this.#gestures.press(this.#cursor, by !== "shift");
  }

  /** A quick hand skips cells, and a wall must have no gaps. */
  #strokeTo(end: Point): void {
    this.#stroke?.cells.push(...this.#tiling.line(this.#cursor, end));
    this.#moveCursor(end);
    this.redraw();
  }

  #handOn(): void {
    const cells = this.#stroke?.cells.splice(0) ?? [];
    if (cells.length > 0) this.#gestures.drag?.(cells);
  }

  #moveCursor(to: Point): Point {
    const at = this.#tiling.clamp(to);
    const hasMoved = !samePoint(at, this.#cursor);
    this.#cursor = at;
    this.#cursorMark.setAttribute("points", this.#tiling.outline(at).join(" "));
    if (hasMoved) this.#gestures.point?.(at);
    return at;
  }

  #onKey(event: KeyboardEvent): void {
    const { key, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || this.#stroke?.by === "pointer") return;
    const [step, zoom] = [STEPS[key], ZOOMS[key]];
    if (step) this.#step(step, shiftKey);
    else if (zoom !== undefined) this.#camera.zoom(zoom);
    else if (key === "Enter" || key === " ") this.#enter();
    else if (key === "Escape" && this.#stroke) this.#escape(this.#stroke);
    else if (key === "Delete" || key === "Backspace") {
      this.endStroke();
      this.#gestures.erase(this.#cursor);
    } else return;
    event.preventDefault();
    this.#handOn();
    this.#camera.reveal(this.#tiling.centre(this.#cursor));
    this.#look();
    const cell = `${this.#cursor.join(",")}: ${this.#gestures.describe(this.#cursor)}`;
    part("announcer").textContent = [cell, this.#element.dataset.drag].filter(Boolean).join(". ");
  }

  #step([dx, dy]: Point, withShift: boolean): void {
    if (withShift && !this.#stroke && this.#gestures.drag) this.#beginStroke("shift");
    this.#strokeTo(this.#tiling.clamp([this.#cursor[0] + dx, this.#cursor[1] + dy]));
  }

  #enter(): void {
    const { press, drag, isHandle } = this.#gestures;
    if (!drag) {
      press(this.#cursor, true);
    } else if (this.#stroke) {
      this.endStroke();
    } else {
      const carries = isHandle?.(this.#cursor);
      this.#beginStroke("carry");
      if (!carries) this.endStroke();
    }
  }

  /** What was picked up goes back. */
  #escape({ by, from }: Stroke): void {
    if (by === "carry") this.#strokeTo(from);
    this.endStroke();
  }
}

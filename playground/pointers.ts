/** Tells clicks and strokes from panning and zooming, for a mouse, a pen and fingers. */
import type { Point } from "../bindings/js/src/index.js";
import { distance } from "./tiling.js";

/** How far a click may wander, in pixels. */
export const SLIP = 8;
/** The pixels of scrolling that double the zoom. */
const WHEEL_DOUBLING = 240;
/** A touchpad sends a pinch as small turns of the wheel with Ctrl. */
const PINCH_GAIN = 4;
const LARGEST_TURN = 120;

/** Spots are in pixels from the element's top left corner. */
export interface Hand {
  /** Would a drag be a stroke? If not, it pans. */
  paints: () => boolean;
  hover: (spot: Point) => void;
  click: (spot: Point) => void;
  erase: (spot: Point) => void;
  begin: (spot: Point, isFinger: boolean) => void;
  stroke: (spot: Point) => void;
  end: () => void;
  pan: (dx: number, dy: number) => void;
  /** False if the view cannot go further that way. */
  zoom: (factor: number, spot: Point) => boolean;
}

function middleOf(a: Point, b: Point): Point {
  return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
}

export class Pointers {
  readonly #element: HTMLElement;
  readonly #hand: Hand;
  readonly #down = new Map<number, Point>();
  /** A finger paints only once it moves or lifts, since a second may join it for a pinch. */
  #state: "idle" | "landed" | "stroking" | "panning" = "idle";
  #landing: Point = [0, 0];

  constructor(element: HTMLElement, hand: Hand) {
    [this.#element, this.#hand] = [element, hand];
    element.addEventListener("pointerdown", (event) => this.#onDown(event));
    element.addEventListener("pointermove", (event) => this.#onMove(event));
    for (const ending of ["pointerup", "pointercancel", "lostpointercapture"] as const)
      element.addEventListener(ending, (event) => this.#onUp(event));
    element.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      // A finger that rests asks for a menu too: it erases, unless it is in mid-stroke.
      if (this.#state === "landed") this.#state = "panning";
      else if (this.#state !== "idle") return;
      hand.erase(this.#spotOf(event));
    });
  }

  #spotOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.#element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  #onDown(event: PointerEvent): void {
    if (event.button > 1) return;
    const spot = this.#spotOf(event);
    this.#down.set(event.pointerId, spot);
    this.#element.setPointerCapture(event.pointerId);
    if (this.#state === "stroking") this.#hand.end();
    this.#landing = spot;
    if (this.#down.size > 1 || event.button === 1 || event.shiftKey) {
      this.#state = "panning";
    } else {
      this.#state = "landed";
      if (event.pointerType !== "touch" && this.#hand.paints()) this.#begin(event);
    }
  }

  #begin({ pointerType }: PointerEvent): void {
    this.#state = "stroking";
    this.#hand.begin(this.#landing, pointerType === "touch");
  }

  #onMove(event: PointerEvent): void {
    const spot = this.#spotOf(event);
    const last = this.#down.get(event.pointerId);
    if (!last) {
      if (this.#state === "idle") this.#hand.hover(spot);
      return;
    }
    if (this.#state === "landed") {
      if (distance(spot, this.#landing) <= SLIP) return;
      if (this.#hand.paints()) this.#begin(event);
      else this.#state = "panning";
    }
    this.#down.set(event.pointerId, spot);
    const other = [...this.#down].find(([id]) => id !== event.pointerId)?.[1];
    if (this.#state === "stroking") this.#hand.stroke(spot);
    else if (other) this.#pinch(other, last, spot);
    else this.#hand.pan(spot[0] - last[0], spot[1] - last[1]);
  }

  #pinch(still: Point, from: Point, to: Point): void {
    const [before, after] = [middleOf(still, from), middleOf(still, to)];
    this.#hand.zoom(Math.max(1, distance(still, to)) / Math.max(1, distance(still, from)), before);
    this.#hand.pan(after[0] - before[0], after[1] - before[1]);
  }

  #onUp(event: PointerEvent): void {
    if (!this.#down.delete(event.pointerId)) return;
    if (this.#state === "landed" && event.type === "pointerup") {
      if (this.#hand.paints()) this.#begin(event);
      else this.#hand.click(this.#landing);
    }
    if (this.#state === "stroking") this.#hand.end();
    if (this.#down.size === 0) this.#state = "idle";
  }

  /** A wheel that can zoom no further scrolls the page. */
  #onWheel(event: WheelEvent): void {
    // Firefox gives pixels unless deltaMode is read first.
    const { deltaX, deltaY, shiftKey, ctrlKey } = event;
    if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) {
      this.#hand.pan(-deltaX, -deltaY);
    } else {
      const turn = ctrlKey && Math.abs(deltaY) < LARGEST_TURN ? deltaY * PINCH_GAIN : deltaY;
      if (!this.#hand.zoom(2 ** (-turn / WHEEL_DOUBLING), this.#spotOf(event))) return;
    }
    event.preventDefault();
  }
}

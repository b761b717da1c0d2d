/** What a stroke does to a map, from its first cell to its release. */
import type { Point } from "../../bindings/js/src/index.js";
import type { Brush, Paint } from "./brushes.js";
import type { Chart } from "./chart.js";
import type { End } from "./ground.js";

export interface Stroke {
  to: (at: Point) => void;
  /** What it does on top if it never leaves its first cell. */
  click?: () => void;
}

/** Takes away the topmost thing: an end, then one-way steps, and then the ground. */
export function erase(chart: Chart, at: Point, floor: Paint): void {
  const end = chart.endAt(at);
  if (end) chart.remove(end);
  else if (!chart.freeSteps(at)) chart.paint(at, floor);
}

/** Makes all open ground the same, as paths at any angle need it. */
export function level(chart: Chart, floor: Paint): void {
  chart.forbidden.clear();
  chart.costs.forEach((cost, index) => {
    if (cost < Infinity && !chart.water.has(index) && (cost !== 1 || chart.pieceAt(index)))
      chart.paint(chart.pointOf(index), floor);
  });
}

/** The end of that kind, or else the kind, which `place` adds. */
export function endOrKind(chart: Chart, kind: End["kind"]): End | End["kind"] {
  return chart.ends.find((end) => end.kind === kind) ?? kind;
}

function carrying(chart: Chart, end: End | End["kind"]): Stroke["to"] {
  return (at) => (end = chart.place(end, at) ?? end);
}

export function beginStroke(chart: Chart, first: Point, brush: Brush, floor: Paint): Stroke {
  const end = chart.endAt(first);
  if (brush.kind === "one-way") {
    let last = first;
    return {
      to(at) {
        if (at !== first) chart.makeOneWay(last, at);
        last = at;
      },
      click: () => chart.freeSteps(first),
    };
  }
  if (end) {
    // A finger has no right button, so the floor takes a spare end away too.
    const isSpare = brush === floor && chart.places(end.kind).length > 1;
    return { to: carrying(chart, end), click: () => isSpare && chart.remove(end) };
  }
  if (brush.kind !== "ground") return { to: carrying(chart, endOrKind(chart, brush.kind)) };
  const isRepeat = chart.has(first, brush);
  return {
    to(at) {
      chart.paint(at, brush);
      if (brush === floor) chart.freeSteps(at);
    },
    click: () => isRepeat && chart.paint(first, floor),
  };
}

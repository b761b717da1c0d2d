/** What is drawn on top of a map's cells. */
import type { Plan, Point } from "../../bindings/js/src/index.js";
import { CELL, distance, type Tiling } from "../tiling.js";
import type { Chart } from "./chart.js";
import {
  GOAL,
  LINK,
  PAPER,
  PATH,
  START,
  WALL,
  WALL_IN_FIELD,
  css,
  memberColour,
} from "./colours.js";
import type { Pen } from "./pen.js";
import { pointIn } from "./settings.js";
import type { Answer } from "./survey.js";

const CUT_OFF = "#d97706";
const NO_ROOM = "#ff0000";

function between(a: Point, b: Point, share: number): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

/** A forbidden step is a fence, with an arrow if it can be crossed the other way. */
export function drawMoves(pen: Pen, { tiling, forbidden, ground }: Chart): void {
  for (const step of forbidden) {
    const [from, to] = [pointIn(step), pointIn(step, 1)];
    const [a, b] = [tiling.centre(from), tiling.centre(to)];
    const length = distance(a, b);
    if (length > 1.5 * CELL) continue;
    const [x, y] = between(a, b, 0.5);
    const half = (tiling.isHex || length > CELL ? 0.28 : 0.46) * (CELL / length);
    const [dx, dy] = [(b[1] - a[1]) * half, (a[0] - b[0]) * half];
    const fence: Point[] = [
      [x - dx, y - dy],
      [x + dx, y + dy],
    ];
    pen.lines([fence], css(WALL), pen.atLeast(9, 1));
    if (!forbidden.has([...to, ...from].join(","))) pen.arrow([x, y], [b, a], 32, css(WALL));
  }
  for (const { from, to } of ground.links) {
    const ends = [tiling.centre(from), tiling.centre(to)] as const;
    pen.lines([ends], css(LINK), pen.atLeast(3, 1));
    pen.arrow(between(ends[1], ends[0], 55 / distance(...ends)), ends, 26, css(LINK));
  }
}

/** The cells that a traveller covers at a position. */
function drawFootprint(pen: Pen, [x, y]: Point, [width, height]: Point, colour: string): void {
  pen.context.fillStyle = `${colour}40`;
  pen.context.fillRect(x * CELL, y * CELL, width * CELL, height * CELL);
}

/** Shows what the traveller would cover at an end where it has no room. */
export function drawLackOfRoom(pen: Pen, chart: Chart, { route }: Answer, footprint: Point): void {
  for (const { kind, at } of chart.ends)
    if (route?.status === `${kind}-blocked`) drawFootprint(pen, at, footprint, NO_ROOM);
}

/** A path that falls short of the goal has another colour, and ends in a dot. */
export function drawRoute(pen: Pen, tiling: Tiling, { route }: Answer, footprint: Point): void {
  const last = route?.turns.at(-1);
  if (!route || !last) return;
  const colour = route.status === "partial" ? CUT_OFF : css(PATH);
  const [runs, hops]: [Point[][], Point[][]] = [[[]], []];
  route.turns.forEach((turn, i) => {
    if (route.hops?.includes(i)) {
      hops.push([route.turns[i - 1] ?? turn, turn].map((at) => tiling.centre(at)));
      runs.push([]);
    }
    runs.at(-1)?.push(tiling.centre(turn));
  });
  if (footprint[0] * footprint[1] > 1)
    for (const turn of route.turns) drawFootprint(pen, turn, footprint, colour);
  pen.lines(hops, colour, pen.atLeast(5, 1), pen.atLeast(14, 4));
  pen.lines(runs, css(PAPER), pen.atLeast(22, 4));
  pen.lines(runs, colour, pen.atLeast(14, 2.5));
  if (route.status === "partial") pen.disc(tiling.centre(last), pen.atLeast(20, 5), colour);
}

export function drawEnds(pen: Pen, { tiling, ends }: Chart): void {
  const [radius, ink] = [pen.atLeast(38, 8), css(WALL_IN_FIELD)];
  for (const { kind, at } of ends) {
    const centre = tiling.centre(at);
    if (kind === "start") {
      pen.disc(centre, radius, ink);
      pen.disc(centre, radius * 0.88, css(START));
      pen.write("S", centre, radius * 1.2, css(PAPER));
    } else {
      pen.square(centre, radius * 0.9, ink);
      pen.square(centre, radius * 0.78, css(GOAL));
      pen.write("G", centre, radius * 1.2, ink);
    }
  }
}

/** Each member is a disc on its way to a ring. `time` may lie between two steps. */
export function drawFleet(pen: Pen, tiling: Tiling, { paths }: Plan, time: number): void {
  const radius = pen.atLeast(36, 3);
  const placeOf = (path: Point[], step: number): Point =>
    tiling.centre(path[Math.min(step, path.length - 1)] ?? [0, 0]);
  paths.forEach((path, member) => {
    pen.disc(placeOf(path, Infinity), radius * 0.7, memberColour(member));
    pen.disc(placeOf(path, Infinity), radius * 0.45, css(PAPER));
  });
  paths.forEach((path, member) => {
    const [from, to] = [placeOf(path, Math.floor(time)), placeOf(path, Math.ceil(time))];
    const isHop = distance(from, to) > 1.5 * CELL;
    pen.disc(between(from, to, isHop ? 0 : time % 1), radius, memberColour(member));
  });
}

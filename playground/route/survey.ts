/** Puts a map and its rules to the engine. For a large map, the worker does this. */
import { GRIDRAY_GROUND_DEEP_WATER } from "../../bindings/js/src/exports.js";
import { GridMap, GridrayError } from "../../bindings/js/src/index.js";
import type { Fleet, Link, Path, Plan, Point, Wrap } from "../../bindings/js/src/index.js";
import { attempt } from "../board.js";
import type { Chart } from "./chart.js";
import { withMap } from "./ground.js";
import { pointIn, type RouteSettings } from "./settings.js";

export const LIMITS = { timeLimit: 10 };
/** Counted in work, so that the same map always gets the same plan. */
const IMPROVING = { maxWork: 2_000_000 };

/** Plain data, which can go to a worker. Its lengths are in cells. */
export interface Question {
  width: number;
  height: number;
  costs: Float64Array;
  water: Set<number>;
  links: Link[];
  forbidden: Set<string>;
  wrap: Wrap;
  settings: RouteSettings;
  starts: Point[];
  goals: Point[];
}

export interface Answer {
  route?: Pick<Path, "status" | "cost" | "turns" | "hops"> & { steps: number };
  /** Of a field or a range: Infinity where there is no way. */
  costs?: Float64Array;
  farthest?: number;
  reached?: number;
  plan?: Plan;
  isLate?: boolean;
  /** Why the engine refuses these rules on this map. */
  refusal?: string;
  needsEvenGround?: boolean;
}

/** The settings that play no part beside the others. */
export function idleSettings({ layout, moves, view, anyAngle }: RouteSettings): string[] {
  const forPaths = ["smooth", "nearest"];
  if (view === "fleet") return ["moves", "corners", "metric", "footprint", "anyAngle", ...forPaths];
  return [
    ...(layout === "square"
      ? []
      : ["moves", "corners", "metric", "footprint", "anyAngle", "smooth"]),
    ...(anyAngle ? ["moves", "metric", "smooth"] : moves === 4 ? ["corners", "metric"] : []),
    ...(view === "range" ? forPaths : []),
  ];
}

function inForce(settings: RouteSettings, scale: number): RouteSettings {
  const idle = idleSettings(settings);
  return {
    ...settings,
    ...(idle.includes("footprint") && { footprint: "1x1" }),
    ...(idle.includes("anyAngle") && { anyAngle: false }),
    ...(idle.includes("smooth") && { smooth: false }),
    radius: settings.radius / scale,
    range: settings.range / scale,
  };
}

export function questionOf(chart: Chart): Question {
  const { ground, costs, water, forbidden } = chart;
  const { width, height, links, wrap } = ground;
  const [starts, goals] = [chart.places("start"), chart.places("goal")];
  const settings = inForce(chart.settings, chart.scale);
  return { width, height, costs, water, links, forbidden, wrap, settings, starts, goals };
}

export function withWorld<Result>(question: Question, work: (map: GridMap) => Result): Result {
  const { width, height, settings, starts, goals } = question;
  return withMap(GridMap.fromCosts(width, height, question.costs), (map) => {
    // In a board's text an end is a cell of floor, and the saved file must give the same answer.
    if (!settings.table) for (const at of [...starts, ...goals]) map.setCost(at, 1);
    if (question.water.size > 0) {
      const grounds = new Uint8Array(width * height);
      for (const index of question.water) grounds[index] = GRIDRAY_GROUND_DEEP_WATER;
      map.setGrounds({ x: 0, y: 0, width, height }, grounds);
    }
    map.setLayout(settings.layout, question.wrap);
    for (const { from, to, cost } of question.links) map.addLink(from, to, cost);
    // Under another layout, some of these cells are no neighbours.
    for (const step of question.forbidden)
      attempt(() => map.forbidStep(pointIn(step), pointIn(step, 1)));
    const { moves, corners, metric, radius } = settings;
    const footprint = pointIn(settings.footprint.replace("x", ","));
    return work(map.setRules({ moves, corners, metric, radius, footprint }));
  });
}

/** Different cells with a finite cost. An edit of the map leaves most of them where they were. */
function scattered(costs: Float64Array, count: number, seed: number): number[] {
  const chosen = new Set<number>();
  while (chosen.size < count) {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    const index = Math.floor((seed / 2 ** 32) * costs.length);
    if (Number.isFinite(costs[index])) chosen.add(index);
  }
  return [...chosen];
}

function summed(costs: Float64Array): Required<Pick<Answer, "costs" | "farthest" | "reached">> {
  let [farthest, reached] = [0, 0];
  for (const cost of costs) {
    if (cost === Infinity) continue;
    farthest = Math.max(farthest, cost);
    reached++;
  }
  return { costs, farthest, reached };
}

/** Its members go between random cells from which the goal can be reached, and fill at most half. */
export function planFleet(map: GridMap, { settings, goals, width }: Question): [Fleet, Plan] {
  const { costs, reached } = summed(map.setRules({ moves: 4 }).field(goals).costs);
  const count = Math.min(Math.round(settings.fleet), Math.floor(reached / 2));
  const cellOf = (index = 0): Point => [index % width, Math.floor(index / width)];
  const ends = scattered(costs, count, 2);
  const fleet = map.fleet(
    scattered(costs, count, 1).map((index, i) => ({ from: cellOf(index), to: cellOf(ends[i]) })),
  );
  const plan = fleet.plan(LIMITS);
  return [fleet, plan.status === "found" && count > 0 ? fleet.improve(IMPROVING) : plan];
}

function findRange(map: GridMap, { settings, width, height }: Question, start: Point): Answer {
  const { status, reached } = map.range(start, settings.range, {
    anyAngle: settings.anyAngle,
    ...LIMITS,
  });
  const costs = new Float64Array(width * height).fill(Infinity);
  for (const [x, y, cost] of reached) costs[y * width + x] = cost;
  return status === "limit" ? { isLate: true } : summed(costs);
}

export function answerOn(map: GridMap, question: Question): Answer {
  const { starts, goals } = question;
  const { view, smooth, anyAngle, nearest } = question.settings;
  const start = starts.length === 1 ? starts[0] : undefined;
  if (view === "range") return start ? findRange(map, question, start) : {};
  if (goals.length === 0) return {};
  if (view === "fleet") return { plan: planFleet(map, question)[1] };
  const field = view === "field" ? map.field(goals, { anyAngle, ...LIMITS }) : undefined;
  const found = start && map.route(start, goals, { smooth, anyAngle, nearest, ...LIMITS });
  if (field?.status === "limit" || found?.status === "limit") return { isLate: true };
  const answer: Answer = field ? summed(field.costs) : {};
  if (found) {
    const { path, ...route } = found;
    answer.route = { ...route, steps: path.length - 1 };
  }
  return answer;
}

export function survey(question: Question): Answer {
  const answer = attempt(() => withWorld(question, (map) => answerOn(map, question)));
  if (!(answer instanceof GridrayError)) return answer;
  const isUneven = question.costs.some((cost) => cost !== 1 && cost !== Infinity);
  const canLevel = question.settings.anyAngle && (isUneven || question.forbidden.size > 0);
  return { refusal: answer.message, needsEvenGround: canLevel };
}

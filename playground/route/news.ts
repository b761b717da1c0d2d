/** The answer in words, with a key for its colours. */
import type { Plan, Point } from "../../bindings/js/src/index.js";
import { counted, make, sentence, type Tone } from "../dom.js";
import type { Chart } from "./chart.js";
import { HEAT, css } from "./colours.js";
import { LIMITS, type Answer } from "./survey.js";

type News = [tone: Tone, headline: string, ...detail: (Node | string)[]];

/** Two decimals, or more for a small number. */
function brief(value: number): string {
  return String(Number(value < 1 ? value.toPrecision(3) : value.toFixed(2)));
}

function keyOf(chart: Chart, { farthest }: Answer): Node | string {
  if (farthest === undefined) return "";
  const bar = make("i", {});
  bar.style.background = `linear-gradient(to right, ${HEAT.map(css).join(", ")})`;
  const what = chart.settings.view === "range" ? "From the start" : "To the goal";
  return make("span", { className: "key" }, `${what}: 0`, bar, brief(farthest * chart.scale));
}

function blocked({ settings }: Chart, end: string): string {
  const isLarge = settings.footprint !== "1x1" || settings.radius > 0;
  return isLarge ? `The traveller has no room at the ${end}.` : `The ${end} is blocked.`;
}

function ofRoute(chart: Chart, route: NonNullable<Answer["route"]>): News {
  const { status, cost, turns, steps } = route;
  if (status === "start-blocked") return ["bad", "No path", blocked(chart, "start")];
  if (status === "goal-blocked") return ["bad", "No path", blocked(chart, "goal")];
  if (cost === null) return ["bad", "No path", "The goal cannot be reached."];
  const price = brief(cost * chart.scale);
  if (status === "partial")
    return ["warn", "No path", `The dot is as near as it gets, at a cost of ${price}.`];
  const bends = counted(Math.max(0, turns.length - 2), "turn");
  const isInSteps = chart.tiling.isHex || !(chart.settings.anyAngle || chart.settings.smooth);
  const detail = isInSteps ? counted(steps, "step") : "Straight lines";
  return ["good", `Cost ${price}`, `${detail}, with ${bends}.`];
}

function ofPlan({ status, paths, makespan, sum_of_costs: sum, lower_bound: least }: Plan): News {
  if (status === "impossible") return ["bad", "No plan", "These travellers cannot all arrive."];
  if (status === "limit")
    return ["warn", "No plan yet", `None was found in ${LIMITS.timeLimit} s.`];
  return [
    "good",
    `${counted(paths.length, "traveller")}, ${counted(makespan ?? 0, "step")}`,
    `None collide. Their times add up to ${sum ?? 0}, and alone they would take ${least ?? 0}.`,
  ];
}

function verdictOn(chart: Chart, answer: Answer): News {
  const { route, plan, reached, refusal, isLate } = answer;
  const { view, range } = chart.settings;
  const starts = chart.places("start").length;
  if (answer.needsEvenGround)
    return ["warn", "Uneven ground", "Paths at any angle allow no terrain or one-way steps."];
  if (refusal) return ["bad", "No answer", sentence(refusal)];
  if (isLate) return ["warn", "No answer", `The search was stopped after ${LIMITS.timeLimit} s.`];
  if (plan) return ofPlan(plan);
  if (route) return ofRoute(chart, route);
  if (starts > 1 && view !== "fleet")
    return ["warn", `${starts} starts`, "A route has one. Choose Floor, and click a spare one."];
  if (view === "range" && reached !== undefined)
    return reached === 0
      ? ["bad", "Nothing in range", blocked(chart, "start")]
      : ["good", `${counted(reached, "cell")} in range`, `Each costs ${range} or less to reach.`];
  const missing = [
    ...(starts === 0 && view !== "fleet" ? ["a start"] : []),
    ...(chart.places("goal").length === 0 && view !== "range" ? ["a goal"] : []),
  ];
  return ["plain", "No route yet", `Paint ${missing.join(" and ")}.`];
}

export function newsOf(chart: Chart, answer: Answer): News {
  const hasCosts = typeof answer.route?.cost === "number" || answer.farthest !== undefined;
  const unit = hasCosts && chart.settings.frame ? " Costs use the map's unit." : "";
  return [...verdictOn(chart, answer), unit, keyOf(chart, answer)];
}

export function describeCell(chart: Chart, { costs }: Answer, at: Point): string {
  const [index, cost] = [chart.indexOf(at), chart.costAt(at)];
  const ground = cost === Infinity ? "wall" : cost === 1 ? "floor" : `terrain ${brief(cost)}`;
  const thing = chart.endAt(at)?.kind ?? chart.pieceAt(index);
  const what = thing ?? (chart.water.has(index) ? "deep water" : ground);
  const far = costs?.[index];
  if (far === undefined || cost === Infinity) return what;
  if (chart.settings.view === "range")
    return `${what}, ${far < Infinity ? `${brief(far * chart.scale)} away` : "out of range"}`;
  return `${what}, ${far < Infinity ? `${brief(far * chart.scale)} to go` : "cut off"}`;
}

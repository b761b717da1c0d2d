/** How a traveller moves. */
import type { Call } from "./call.js";
import { GROUND, groundOf } from "./cells.js";
import { choice, code, int32, nameOf, pair, real, refuse } from "./check.js";
import { c, context, doublesAt, must, pointAt } from "./engine.js";
import { CORNERS, GRIDRAY_GROUND_DEEP_WATER, METRIC, PRICING, type Pointer } from "./exports.js";

export interface Rules {
  /** The neighbours of a square cell; 8 at first. */
  moves?: 4 | 8;
  /** How many walls a diagonal may pass. At first "any" on a text board, else "none". */
  corners?: "none" | "one" | "any";
  /** A diagonal costs √2 or 1. At first "steps" on a text board, else "octile". */
  metric?: "octile" | "steps";
  /** Blocks every cell whose centre is this near to that of a blocked one; 0 at first. */
  radius?: number;
  /** The cells that it covers. Its position is the top left one. */
  footprint?: readonly [width: number, height: number];
  /** A step costs what the cell that it enters does, as at first, or the mean of its two cells. */
  pricing?: "entered" | "mean";
  /** What each quarter turn adds. */
  turnCost?: number;
  /** At a distance d from a wall, a step costs up to 1 + penalty * (1 - d / distance) as much. */
  clearance?: readonly [distance: number, penalty: number];
  /** A factor for each kind of ground. 0 and Infinity block, and a kind that is left out has 1. */
  groundCosts?: Readonly<Record<number, number>>;
}

type AllRules = Required<Rules>;
type Setter = (traveller: Pointer, rules: AllRules) => void;

const GROUNDS = Array.from({ length: 256 }, (_, ground) => ground);

function usualCost(ground: number): number {
  return ground === GRIDRAY_GROUND_DEEP_WATER ? Infinity : 1;
}

const setMovement: Setter = (traveller, { moves, corners, metric }) => {
  choice("moves", moves, [4, 8]);
  const codes = [code("corners", corners, CORNERS), code("metric", metric, METRIC)] as const;
  must(c.gridray_traveller_set_rules(context, traveller, moves, ...codes));
};

const setGroundCosts: Setter = (traveller, { groundCosts }) => {
  const given: unknown = groundCosts;
  if (typeof given !== "object" || !given || given instanceof Map)
    refuse("groundCosts", "a plain object", given);
  for (const key of Object.keys(groundCosts))
    if (groundOf(Number(key)) === undefined) refuse("a kind of ground", GROUND, key);
  for (const ground of GROUNDS) {
    const factor = real("a ground's cost", groundCosts[ground] ?? usualCost(ground));
    if (ground in groundCosts || factor !== c.gridray_traveller_ground_cost(traveller, ground))
      must(c.gridray_traveller_set_ground_cost(context, traveller, ground, factor));
  }
};

const SETTERS: Record<keyof Rules, Setter> = {
  moves: setMovement,
  corners: setMovement,
  metric: setMovement,
  radius(traveller, { radius }) {
    must(c.gridray_traveller_set_radius(context, traveller, real("radius", radius)));
  },
  footprint(traveller, { footprint }) {
    const size = pair("footprint", "[width, height]", footprint, int32);
    must(c.gridray_traveller_set_footprint(context, traveller, ...size));
  },
  pricing(traveller, { pricing }) {
    must(c.gridray_traveller_set_pricing(context, traveller, code("pricing", pricing, PRICING)));
  },
  turnCost(traveller, { turnCost }) {
    must(c.gridray_traveller_set_turn_cost(context, traveller, real("turnCost", turnCost)));
  },
  clearance(traveller, { clearance }) {
    const numbers = pair("clearance", "[distance, penalty]", clearance, real);
    must(c.gridray_traveller_set_clearance(context, traveller, ...numbers));
  },
  groundCosts: setGroundCosts,
};

/** @internal */
export const RULE_KEYS = Object.keys(SETTERS) as (keyof Rules)[];

/** @internal */
export function rulesOf(call: Call, traveller: Pointer): AllRules {
  const [covered, penalty] = [call.room(4, 4), call.room(1, 8)];
  c.gridray_traveller_footprint(covered, traveller);
  const distance = c.gridray_traveller_clearance(traveller, penalty);
  const groundCosts: Record<number, number> = {};
  for (const ground of GROUNDS) {
    const factor = c.gridray_traveller_ground_cost(traveller, ground);
    if (factor !== usualCost(ground)) groundCosts[ground] = factor;
  }
  return {
    moves: c.gridray_traveller_moves(traveller) === 4 ? 4 : 8,
    corners: nameOf(CORNERS, c.gridray_traveller_corners(traveller)),
    metric: nameOf(METRIC, c.gridray_traveller_metric(traveller)),
    radius: c.gridray_traveller_radius(traveller),
    footprint: pointAt(covered + 8),
    pricing: nameOf(PRICING, c.gridray_traveller_pricing(traveller)),
    turnCost: c.gridray_traveller_turn_cost(traveller),
    clearance: [distance, doublesAt(penalty, 1)[0] ?? 0],
    groundCosts,
  };
}

/** @internal If it throws, the traveller keeps its old rules. */
export function changeRules(call: Call, traveller: Pointer, changes: Rules): void {
  const old = rulesOf(call, traveller);
  // Each setter goes over the whole map, and so a rule that stays is not set again.
  const changed = RULE_KEYS.filter(
    (key) => changes[key] !== undefined && !isSame(changes[key], old[key]),
  );
  const rules = { ...old, ...Object.fromEntries(changed.map((key) => [key, changes[key]])) };
  const setters = new Set(changed.map((key) => SETTERS[key]));
  try {
    for (const set of setters) set(traveller, rules);
  } catch (error) {
    for (const set of setters) set(traveller, old);
    throw error;
  }
}

function isSame(given: unknown, old: unknown): boolean {
  if (typeof old !== "object" || given?.constructor !== old?.constructor) return given === old;
  return String(Object.entries(given as object)) === String(Object.entries(old as object));
}

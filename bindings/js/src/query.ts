/** What `route` and `GridMap` share: the rules of movement, and one query. */
import type { Call } from "./call.js";
import { choice, flag, real } from "./check.js";
import { LIMIT, NO, c, context, must, outcomeOf, pointsAt } from "./engine.js";
import type { Pointer } from "./exports.js";
import type { Limits, Point } from "./types.js";

export interface Rules {
  /** The neighbours of a cell; 8 at first. */
  moves?: 4 | 8;
  /** How many walls a diagonal may pass. At first "any" on a text board, else "none". */
  corners?: "none" | "one" | "any";
  /** A diagonal costs √2 or 1. At first "steps" on a text board, else "octile". */
  metric?: "octile" | "steps";
  /** Blocks every cell whose centre is this near to that of a blocked one; 0 at first. */
  radius?: number;
}

export interface QueryOptions extends Limits {
  /** If no goal can be reached, goes to the cell that is closest to one. */
  nearest?: boolean;
  /** Takes shortcuts at any angle. */
  smooth?: boolean;
  /** Gives only the turning points as `path`, which is quicker for a long one. */
  turns?: boolean;
}

export interface Path {
  status: "found" | "partial" | "unreachable" | "start-blocked" | "goal-blocked" | "limit";
  /** Null if there is no path. */
  cost: number | null;
  /** Every cell, with both ends. */
  path: Point[];
  /** The ends, and the cells where the path turns. */
  turns: Point[];
}

/** @internal */
export const RULE_KEYS = ["moves", "corners", "metric", "radius"];
/** @internal */
export const QUERY_KEYS = ["nearest", "smooth", "turns"];

const CORNERS = ["none", "one", "any"] as const;
const METRICS = ["octile", "steps"] as const;
const MISSES = ["found", "unreachable", "start-blocked", "goal-blocked"] as const;

/** @internal The rules of a map that has just been made. */
export function firstRules(map: Pointer): Required<Rules> {
  return {
    moves: 8,
    corners: CORNERS[c.web_map_corners(map)] ?? "none",
    metric: METRICS[c.web_map_metric(map)] ?? "octile",
    radius: 0,
  };
}

/** @internal Returns the new rules. If it throws, the map keeps the old ones. */
export function changeRules(map: Pointer, old: Required<Rules>, changes: Rules): Required<Rules> {
  const { moves = old.moves, corners = old.corners, metric = old.metric } = changes;
  const { radius = old.radius } = changes;
  choice("moves", moves, [4, 8]);
  const cornersCode = choice("corners", corners, CORNERS);
  const metricCode = choice("metric", metric, METRICS);
  if (radius !== old.radius) must(c.gridray_map_set_radius(context, map, real("radius", radius)));
  if (moves !== old.moves || corners !== old.corners || metric !== old.metric)
    must(c.gridray_map_set_rules(context, map, moves, cornersCode, metricCode));
  return { moves, corners, metric, radius };
}

/** @internal */
export function cellsOfPath(call: Call, router: Pointer): [cells: Pointer, count: number] {
  const count = c.gridray_router_cells(router, 0, 0);
  const cells = call.room(count, 8);
  return [cells, c.gridray_router_cells(router, cells, count)];
}

/** @internal */
export function findPath(
  call: Call,
  router: Pointer,
  from: Point,
  goals: Point[],
  options: QueryOptions,
): Path {
  const nearest = Number(flag("nearest", options.nearest));
  const smooth = flag("smooth", options.smooth);
  const onlyTurns = flag("turns", options.turns);
  const ends = call.points([from, ...goals]);
  const outcome = outcomeOf(
    c.gridray_route_to_any(context, router, ends, ends + 8, goals.length, nearest),
  );
  if (
    outcome === LIMIT ||
    (smooth && outcomeOf(c.gridray_router_smooth(context, router)) === LIMIT)
  )
    return { status: "limit", cost: null, path: [], turns: [] };
  const turns = pointsAt(...call.withNumber((count) => c.gridray_router_turns(router, count)));
  const miss = MISSES[c.gridray_router_miss(router)] ?? "unreachable";
  if (turns.length === 0) return { status: miss, cost: null, path: [], turns };
  return {
    status: outcome === NO ? "partial" : "found",
    cost: c.gridray_router_cost(router),
    path: onlyTurns ? [...turns] : pointsAt(...cellsOfPath(call, router)),
    turns,
  };
}

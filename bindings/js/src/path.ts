/** One search for a path, in steps or at any angle, and its result. */
import type { Call } from "./call.js";
import { flag, nameOf } from "./check.js";
import { LIMIT, NO, c, context, outcomeOf, pointsAt, positionAt, type Outcome } from "./engine.js";
import { MISS, type Pointer } from "./exports.js";
import type { QueryOptions } from "./query.js";
import type { Point } from "./types.js";

export interface Path {
  status:
    | "found"
    | "partial"
    | "unreachable"
    | "too-far"
    | "start-blocked"
    | "goal-blocked"
    | "limit";
  /** Null if there is no path. */
  cost: number | null;
  /** Every cell, with both ends. At any angle, the same as `turns`. */
  path: Point[];
  /** The ends, and where the path turns. At any angle those are corners, such as 2.5, 0.5. */
  turns: Point[];
  /** If there are any, the indices of the turns that a link, a wrapping edge or `escape` leads to. */
  hops?: number[];
}

function noPath(outcome: Outcome, miss: number): Path {
  const why = outcome === LIMIT ? "limit" : nameOf(MISS, miss);
  return { status: why === "none" ? "unreachable" : why, cost: null, path: [], turns: [] };
}

/** @internal */
export function findSteps(
  call: Call,
  router: Pointer,
  query: Pointer,
  options: QueryOptions,
): Path {
  const smooth = flag("smooth", options.smooth);
  const onlyTurns = flag("turns", options.turns);
  const outcome = outcomeOf(c.gridray_route_query(context, router, query));
  if (outcome !== LIMIT && smooth && outcomeOf(c.gridray_router_smooth(context, router)) === LIMIT)
    return noPath(LIMIT, MISS.none);
  const turns = pointsAt(...call.withNumber((count) => c.gridray_router_turns(router, count)));
  if (turns.length === 0) return noPath(outcome, c.gridray_router_miss(router));
  const found: Path = {
    status: outcome === NO ? "partial" : "found",
    cost: c.gridray_router_cost(router),
    path: onlyTurns ? [...turns] : call.list((...room) => c.gridray_router_cells(router, ...room)),
    turns,
  };
  for (let turn = 1; turn < turns.length; turn++)
    if (c.gridray_router_hops_to(router, turn)) (found.hops ??= []).push(turn);
  return found;
}

/** @internal */
export function findLines(call: Call, finder: Pointer, query: Pointer): Path {
  const outcome = outcomeOf(c.gridray_any_angle_query(context, finder, query));
  const [first, count] = call.withNumber((out) => c.gridray_any_angle_turns(finder, out));
  if (outcome === LIMIT || count === 0) return noPath(outcome, c.gridray_any_angle_miss(finder));
  const turns = Array.from({ length: count }, (_, i) => positionAt(first + 16 * i));
  return {
    status: outcome === NO ? "partial" : "found",
    cost: c.gridray_any_angle_cost(finder),
    path: [...turns],
    turns,
  };
}

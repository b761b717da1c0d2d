/** What a route, a field or a range is asked. */
import type { Call } from "./call.js";
import { code, flag, points, real, refuse } from "./check.js";
import { c, context, doublesAt, must } from "./engine.js";
import { FACING, GRIDRAY_ROUTE_ESCAPE, GRIDRAY_ROUTE_NEAREST, type Pointer } from "./exports.js";
import type { Direction, Limits, Point, PointLike } from "./types.js";

interface CommonOptions extends Limits {
  /** Cells that are walls this once, but for those that the traveller covers at its start. */
  avoid?: readonly PointLike[];
  /** Measures straight lines in the plane, where walls are solid squares. It needs even ground. */
  anyAngle?: boolean;
}

export interface RangeOptions extends CommonOptions {
  /** What each start adds to a path's cost. */
  startCosts?: readonly number[];
  /** The heading at the start, under a turn cost. Without it, the first step turns for free. */
  facing?: Direction;
}

export interface FieldOptions extends CommonOptions {
  /** What each goal adds to a path's cost. They may be negative. */
  goalCosts?: readonly number[];
  /** No path may cost more. */
  maxCost?: number;
  /** A path may end this near to a goal in a straight line. The goal itself may be blocked. */
  reach?: number;
}

export interface QueryOptions extends RangeOptions, FieldOptions {
  /** If no goal can be reached, goes to the cell that is closest to one. */
  nearest?: boolean;
  /** From a blocked start, first hops to the closest open position. */
  escape?: boolean;
  /** Takes shortcuts at any angle between the cells of the path. */
  smooth?: boolean;
  /** Gives only the turning points as `path`, which is quicker for a long one. */
  turns?: boolean;
}

const COMMON_KEYS = ["avoid", "anyAngle", "maxWork", "timeLimit"];
const START_KEYS = ["startCosts", "facing"];

/** @internal */
export const RANGE_KEYS = [...START_KEYS, ...COMMON_KEYS];
/** @internal */
export const FIELD_KEYS = ["goalCosts", "maxCost", "reach", ...COMMON_KEYS];
/** @internal */
export const QUERY_KEYS = ["nearest", "smooth", "turns", "escape", ...START_KEYS, ...FIELD_KEYS];

function costsOf(call: Call, name: string, costs: unknown, count: number): Pointer {
  if (costs === undefined) return 0;
  if (!Array.isArray(costs) || costs.length !== count)
    refuse(name, `an array of ${count} numbers`, costs);
  const numbers = Array.from(costs, (cost) => real(`each of ${name}`, cost));
  const copy = call.room(count, 8);
  doublesAt(copy, count).set(numbers);
  return copy;
}

/** @internal Sets all of a query, which would keep what an earlier one said. */
export function fillQuery(
  call: Call,
  query: Pointer,
  starts: readonly Point[],
  goals: readonly Point[],
  options: QueryOptions,
): Pointer {
  const { avoid = [], maxCost = Infinity, reach = 0, facing } = options;
  const avoided = points("a cell to avoid", avoid);
  const first = call.points([...starts, ...goals, ...avoided]);
  const [firstGoal, firstAvoided] = [starts.length, starts.length + goals.length];
  const startCosts = costsOf(call, "startCosts", options.startCosts, starts.length);
  const goalCosts = costsOf(call, "goalCosts", options.goalCosts, goals.length);
  const heading = facing === undefined ? FACING.any : code("facing", facing, FACING, "any");
  const flags =
    (flag("nearest", options.nearest) ? GRIDRAY_ROUTE_NEAREST : 0) |
    (flag("escape", options.escape) ? GRIDRAY_ROUTE_ESCAPE : 0);
  must(c.gridray_query_set_starts(context, query, first, startCosts, starts.length));
  must(c.gridray_query_set_goals(context, query, first + 8 * firstGoal, goalCosts, goals.length));
  must(c.gridray_query_set_avoided(context, query, first + 8 * firstAvoided, avoided.length));
  must(c.gridray_query_set_max_cost(context, query, real("maxCost", maxCost)));
  must(c.gridray_query_set_reach(context, query, real("reach", reach)));
  must(c.gridray_query_set_facing(context, query, heading));
  must(c.gridray_query_set_flags(context, query, flags));
  return query;
}

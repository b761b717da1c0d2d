/** The cost of every cell from one search: as a copy, or as a field that follows the map's edits. */
import { run, type Call } from "./call.js";
import { LIMIT_KEYS, onlyKeys, point, points } from "./check.js";
import { LIMIT, YES, c, context, doublesAt, must, outcomeOf, pointAt, pointsAt } from "./engine.js";
import { GridrayError } from "./error.js";
import type { Pointer } from "./exports.js";
import { fillQuery, type FieldOptions, type RangeOptions } from "./query.js";
import { Handle, Resource } from "./resource.js";
import type { Limits, Point, PointLike, Points, Size } from "./types.js";

/** The way from every cell to its nearest goal. A cell's index is `y * width + x`. */
export interface Field {
  status: "found" | "goal-blocked" | "limit";
  /** Infinity where there is no way. Empty after a limit. */
  costs: Float64Array;
  /**
   * The index of the cell to step or hop to; a cell's own on a goal, and where there is no way.
   * Empty at any angle.
   */
  next: Int32Array;
}

export interface Range {
  status: "found" | "start-blocked" | "limit";
  /** In reading order, with the start. */
  reached: [x: number, y: number, cost: number][];
}

function stoppedField(): Field {
  return { status: "limit", costs: new Float64Array(), next: new Int32Array() };
}

/** @internal */
export function findField(call: Call, field: Pointer, query: Pointer, size: Size): Field {
  const outcome = outcomeOf(c.gridray_field_to_goals(context, field, query));
  if (outcome === LIMIT) return stoppedField();
  const area = size.width * size.height;
  const [costs, next] = [call.room(area, 8), call.room(area, 4)];
  must(c.gridray_field_copy_costs(context, field, costs));
  c.web_field_copy_next(field, size.width, size.height, next);
  return {
    status: outcome === YES ? "found" : "goal-blocked",
    costs: doublesAt(costs, area).slice(),
    next: new Int32Array(c.memory.buffer, next, area).slice(),
  };
}

/** @internal */
export function findAnyAngleField(call: Call, finder: Pointer, query: Pointer, size: Size): Field {
  const area = size.width * size.height;
  const costs = call.room(area, 8);
  const outcome = outcomeOf(c.gridray_any_angle_field(context, finder, query, costs));
  if (outcome === LIMIT) return stoppedField();
  return {
    status: outcome === YES ? "found" : "goal-blocked",
    costs: doublesAt(costs, area).slice(),
    next: new Int32Array(),
  };
}

/** @internal */
export function findRange(call: Call, field: Pointer, query: Pointer): Range {
  const outcome = outcomeOf(c.gridray_field_from_starts(context, field, query));
  if (outcome === LIMIT) return { status: "limit", reached: [] };
  const [first, count] = call.withNumber((out) =>
    must(c.gridray_field_reached(context, field, out)),
  );
  return {
    status: outcome === YES ? "found" : "start-blocked",
    reached: pointsAt(first, count).map(([x, y], i) => [
      x,
      y,
      c.gridray_field_cost(field, first + 8 * i),
    ]),
  };
}

/** @internal A straight line costs the same both ways, so a field at any angle is a range too. */
export function rangeOfField({ status, costs }: Field, { width }: Size): Range {
  const reached: Range["reached"] = [];
  costs.forEach((cost, i) => {
    if (cost < Infinity) reached.push([i % width, Math.floor(i / width), cost]);
  });
  return { status: status === "goal-blocked" ? "start-blocked" : status, reached };
}

type WhileLive<Options> = Omit<Options, "anyAngle" | keyof Limits>;

/** The ways to some goals, or those from some starts. */
export type LiveFieldOptions =
  | ({ to: Points; from?: undefined } & WhileLive<FieldOptions>)
  | ({ from: Points; to?: undefined; maxCost?: number } & WhileLive<RangeOptions>);

/** A field that stays in the engine. After an edit, it mends just the cells whose way has changed. */
export class LiveField extends Resource {
  readonly #query: Handle;
  readonly #isFromStarts: boolean;
  #isComplete = false;

  /** @internal */
  constructor(call: Call, traveller: Handle, owner: Resource, options: LiveFieldOptions) {
    const { from, to } = options;
    if ((from === undefined) === (to === undefined))
      throw new GridrayError("argument", "a live field takes either to or from");
    const own =
      from === undefined ? ["to", "goalCosts", "reach"] : ["from", "startCosts", "facing"];
    onlyKeys(options, [...own, "maxCost", "avoid"]);
    const field = c.gridray_field_for(context, traveller.pointer);
    super(new Handle(field, c.gridray_field_free, traveller), owner);
    this.#isFromStarts = from !== undefined;
    this.#query = new Handle(c.gridray_query_new(context), c.gridray_query_free, this.handle);
    fillQuery(
      call,
      this.#query.pointer,
      points("from", from ?? []),
      points("to", to ?? []),
      options,
    );
  }

  /** Does within limits what the next read would do at once. False while there is work left. */
  update(limits: Limits = {}): boolean {
    onlyKeys(limits, LIMIT_KEYS);
    return run(limits, () => {
      const compute = this.#isFromStarts ? c.gridray_field_from_starts : c.gridray_field_to_goals;
      this.#isComplete = false;
      const outcome = outcomeOf(compute(context, this.handle.pointer, this.#query.pointer));
      return (this.#isComplete = outcome !== LIMIT);
    });
  }

  /** @internal */
  get completed(): Pointer {
    if (!this.#isComplete) this.update();
    return this.handle.pointer;
  }

  /** Infinity where there is no way, and off the map. */
  cost(at: PointLike): number {
    const field = this.completed;
    return run({}, (call) => c.gridray_field_cost(field, call.point(point("at", at))));
  }

  /** The cell one move nearer to the goal, or to the start; `at` itself there, and with no way. */
  next(at: PointLike): Point {
    const field = this.completed;
    return run({}, (call) => {
      const cell = call.points([point("at", at), [0, 0]]);
      c.gridray_field_next(cell + 8, field, cell);
      return pointAt(cell + 8);
    });
  }

  /** The cells from `at` to its goal, or from its start to `at`; none if there is no way. */
  path(at: PointLike): Point[] {
    const field = this.completed;
    return run({}, (call) => {
      const cell = call.point(point("at", at));
      return call.list((...room) => c.gridray_field_path(field, cell, ...room));
    });
  }
}

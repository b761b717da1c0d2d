/// <reference lib="esnext.disposable" preserve="true" />
import { run, type Call } from "./call.js";
import { LIMIT_KEYS, MAP_KEYS, int32, onlyKeys, point, points, real, refuse } from "./check.js";
import { LIMIT, YES, c, context, must, outcomeOf } from "./engine.js";
import { GridrayError } from "./error.js";
import type { Pointer } from "./exports.js";
import { QUERY_KEYS, RULE_KEYS, changeRules, findPath, firstRules } from "./query.js";
import type { Path, QueryOptions, Rules } from "./query.js";
import type { Input, Limits, MapOptions, Point } from "./types.js";

/** The way from every cell to its nearest goal. A cell's index is `y * width + x`. */
export interface Field {
  status: "found" | "goal-blocked" | "limit";
  /** Infinity where there is no way. Empty after a limit. */
  costs: Float64Array;
  /** The index of the cell to step or hop to; a cell's own on a goal, and where there is no way. */
  next: Int32Array;
}

interface Handles {
  map: Pointer;
  /** NULL until the first query. */
  router: Pointer;
}

function free({ map, router }: Handles): void {
  c.gridray_router_free(router);
  c.gridray_map_free(map);
}

const forgotten = new FinalizationRegistry(free);

const ROUTE_KEYS = [...QUERY_KEYS, ...LIMIT_KEYS];

/** Checks an array of one number a cell, and takes room for its copy. */
function roomFor(call: Call, name: string, cells: unknown, area: number, size: number): Pointer {
  if (!Array.isArray(cells) && !ArrayBuffer.isView(cells)) refuse(name, "an array", cells);
  const { length, 0: first } = cells as ArrayLike<unknown>;
  if (length !== area) refuse(`the length of ${name}`, `width * height, which is ${area}`, length);
  if (area > 0 && typeof first !== "number" && typeof first !== "boolean")
    refuse(`each of ${name}`, "a number", first);
  return call.room(area, size);
}

/** A map for many queries, which may be edited between them. It holds a copy of its cells. */
export class GridMap {
  readonly width: number;
  readonly height: number;
  #handles: Handles | null;
  #rules: Required<Rules>;

  private constructor(map: Pointer) {
    this.#handles = { map: must(map), router: 0 };
    this.#rules = firstRules(map);
    this.width = c.gridray_map_width(map);
    this.height = c.gridray_map_height(map);
    forgotten.register(this, this.#handles, this);
  }

  /** Takes the cells row by row, where non-zero blocks. Without them the map is open. */
  static fromWalls(width: number, height: number, walls?: ArrayLike<number>): GridMap {
    const area = int32("width", width) * int32("height", height);
    return run({}, (call) => {
      const copy = walls === undefined ? 0 : roomFor(call, "walls", walls, area, 1);
      if (walls !== undefined) {
        const bytes = new Uint8Array(c.memory.buffer, copy, area);
        // A plain copy would turn 256 and 0.5 into 0.
        for (let i = 0; i < area; i++) bytes[i] = walls[i] ? 1 : 0;
      }
      return new GridMap(c.gridray_map_new(context, width, height, copy));
    });
  }

  /** Takes the cost of stepping onto each cell, row by row. 0 and Infinity block. */
  static fromCosts(width: number, height: number, costs: ArrayLike<number>): GridMap {
    const area = int32("width", width) * int32("height", height);
    return run({}, (call) => {
      const copy = roomFor(call, "costs", costs, area, 8);
      new Float64Array(c.memory.buffer, copy, area).set(costs);
      return new GridMap(c.gridray_map_from_costs(context, width, height, copy));
    });
  }

  /** Reads a text board, a Moving AI map, a PBM or PGM image, or a CSV table. */
  static read(input: Input, options: MapOptions = {}): GridMap {
    onlyKeys(options, MAP_KEYS);
    return run(options, (call) => {
      const { data, size } = call.bytes(input);
      return new GridMap(c.gridray_map_read(context, data, size, call.readOptions(options)));
    });
  }

  get #live(): Handles {
    if (this.#handles) return this.#handles;
    throw new GridrayError("disposed", "this map has been disposed of");
  }

  get rules(): Required<Rules> {
    return { ...this.#rules };
  }

  /** Changes the rules that are given, and keeps the others. */
  setRules(rules: Rules): this {
    onlyKeys(rules, RULE_KEYS);
    this.#rules = run({}, () => changeRules(this.#live.map, this.#rules, rules));
    return this;
  }

  /** The cost of stepping onto a cell; Infinity if it is blocked or off the map. */
  cost(at: Point): number {
    return run({}, (call) => c.gridray_map_cost(this.#live.map, call.point(point("at", at))));
  }

  /** 0 and Infinity block the cell, and any other cost opens it. */
  setCost(at: Point, cost: number): this {
    run({}, (call) => {
      const cell = call.point(point("at", at));
      must(c.gridray_map_set_cost(context, this.#live.map, cell, real("cost", cost)));
    });
    return this;
  }

  /** Lets paths hop between two cells at no cost. */
  addPortal(a: Point, b: Point): this {
    run({}, (call) => {
      const ends = call.points([point("a", a), point("b", b)]);
      must(c.gridray_map_add_portal(context, this.#live.map, ends, ends + 8));
    });
    return this;
  }

  /** Builds tables that make queries faster at the same costs. False if a limit came first. */
  prepare(limits: Limits = {}): boolean {
    onlyKeys(limits, LIMIT_KEYS);
    return run(limits, () => outcomeOf(c.gridray_map_prepare(context, this.#live.map)) !== LIMIT);
  }

  /** A shortest path to a goal, or to the cheapest of several. */
  route(from: Point, to: Point | readonly Point[], options: QueryOptions = {}): Path {
    onlyKeys(options, ROUTE_KEYS);
    return run(options, (call) => {
      const start = point("from", from);
      const goals = points("to", to);
      const handles = this.#live;
      handles.router ||= must(c.gridray_router_new(context, handles.map));
      return findPath(call, handles.router, start, goals, options);
    });
  }

  /** One search that any number of travellers can follow. Later edits do not change it. */
  field(to: Point | readonly Point[], limits: Limits = {}): Field {
    onlyKeys(limits, LIMIT_KEYS);
    return run(limits, (call) => {
      const goals = points("to", to);
      const { map } = this.#live;
      const field = call.own(c.gridray_field_new(context, map), c.gridray_field_free);
      const outcome = outcomeOf(
        c.gridray_field_compute(context, field, call.points(goals), goals.length),
      );
      const area = outcome === LIMIT ? 0 : this.width * this.height;
      const costs = call.room(area, 8);
      const next = call.room(area, 4);
      if (area) c.web_field_copy(field, map, costs, next);
      return {
        status: outcome === LIMIT ? "limit" : outcome === YES ? "found" : "goal-blocked",
        costs: new Float64Array(c.memory.buffer, costs, area).slice(),
        next: new Int32Array(c.memory.buffer, next, area).slice(),
      };
    });
  }

  /** Frees the map now, which else waits for the garbage collector. Any later use throws. */
  dispose(): void {
    if (this.#handles) free(this.#handles);
    this.#handles = null;
    forgotten.unregister(this);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

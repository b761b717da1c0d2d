import { run } from "./call.js";
import { LIMIT_KEYS, flag, onlyKeys, point, points, refuse } from "./check.js";
import { LIMIT, bytesAt, c, context, doublesAt, int32At, must, outcomeOf } from "./engine.js";
import { GRIDRAY_TABLES_ANY_ANGLE, type Pointer } from "./exports.js";
import { LiveField, type LiveFieldOptions } from "./field.js";
import { Fleet, type Trip } from "./fleet.js";
import { Router } from "./router.js";
import { RULE_KEYS, changeRules, rulesOf, type Rules } from "./rules.js";
import type { Limits, PointLike, Points, Unlimited } from "./types.js";

export interface TableOptions extends Limits {
  /** For paths at any angle. */
  anyAngle?: boolean;
}

export interface Distances {
  status: "found" | "limit";
  /** A row for each start, with a cost for each goal: Infinity for no path, NaN if unanswered. */
  costs: Float64Array[];
}

const TABLE_KEYS = ["anyAngle", ...LIMIT_KEYS];
const THREADS = 1;

/** One kind of unit on a map: its rules, and the searches under them. It sees each edit of the map. */
export class Traveller extends Router {
  get #traveller(): Pointer {
    return this.ground.traveller.pointer;
  }

  get rules(): Required<Rules> {
    return run({}, (call) => rulesOf(call, this.#traveller));
  }

  /** Changes the rules that are given, and keeps the others. */
  setRules(rules: Rules): this {
    onlyKeys(rules, RULE_KEYS);
    run({}, (call) => changeRules(call, this.#traveller, rules));
    return this;
  }

  /** What a straight step onto a cell costs it; Infinity if it cannot stand there. */
  cost(at: PointLike): number {
    return run({}, (call) =>
      c.gridray_traveller_cost(this.#traveller, call.point(point("at", at))),
    );
  }

  /** Could it go from centre to centre in a straight line? The ends may be blocked. */
  inSight(from: PointLike, to: PointLike): boolean {
    return run({}, (call) => c.gridray_in_sight(this.#traveller, ...call.ends(from, to)) !== 0);
  }

  /** The cost from every start to every goal. */
  distances(from: Points, to: Points, limits: Limits = {}): Distances {
    onlyKeys(limits, LIMIT_KEYS);
    const [starts, goals] = [points("from", from), points("to", to)];
    return run(limits, (call) => {
      const batch = call.own(c.gridray_batch_new(context, this.#traveller), c.gridray_batch_free);
      const pairs = [
        call.points(starts.flatMap((start) => goals.map(() => start))),
        call.points(starts.flatMap(() => goals)),
        starts.length * goals.length,
      ] as const;
      const outcome = outcomeOf(c.gridray_batch_route(context, batch, ...pairs, THREADS, 0));
      const costs = doublesAt(c.gridray_batch_costs(batch), pairs[2]);
      return {
        status: outcome === LIMIT ? "limit" : "found",
        costs: starts.map((_, i) => costs.slice(i * goals.length, (i + 1) * goals.length)),
      };
    });
  }

  /** Separate working memory, so that several searches can each be spread over many frames. */
  router(): Router {
    return run({}, () => new Router(this.ground, this));
  }

  liveField(options: LiveFieldOptions): LiveField {
    return run({}, (call) => new LiveField(call, this.ground.traveller, this, options));
  }

  /** Units of this kind that never collide. */
  fleet(trips: readonly Trip[] = []): Fleet {
    if (!Array.isArray(trips as unknown)) refuse("the trips", "an array of {from, to}", trips);
    const fleet = run({}, () => new Fleet(this.ground.traveller, this));
    for (const trip of trips as readonly (Trip | undefined)[])
      fleet.add(point("a trip's from", trip?.from), point("a trip's to", trip?.to));
    return fleet;
  }

  /** Builds tables that make queries faster at the same costs. False if a limit came first. */
  prepare(options: TableOptions = {}): boolean {
    onlyKeys(options, TABLE_KEYS);
    return run(options, () => {
      const outcome = flag("anyAngle", options.anyAngle)
        ? c.gridray_any_angle_prepare(context, this.#traveller, THREADS)
        : c.gridray_traveller_prepare(context, this.#traveller);
      return outcomeOf(outcome) !== LIMIT;
    });
  }

  /** The fastest tables, as the bytes that `gridray prepare` saves. Null if a limit came first. */
  buildTables(options?: TableOptions & Unlimited): Uint8Array;
  buildTables(options: TableOptions): Uint8Array | null;
  buildTables(options: TableOptions = {}): Uint8Array | null {
    onlyKeys(options, TABLE_KEYS);
    const flags = flag("anyAngle", options.anyAngle) ? GRIDRAY_TABLES_ANY_ANGLE : 0;
    return run(options, (call) => {
      const [bytes, size] = [call.room(1, 4), call.room(1, 4)];
      const outcome = c.gridray_tables_build(context, this.#traveller, flags, THREADS, bytes, size);
      if (outcomeOf(outcome) === LIMIT) return null;
      return bytesAt(call.own(int32At(bytes)), int32At(size)).slice();
    });
  }

  /** Throws for tables that are damaged, or were built for another map or other rules. */
  loadTables(tables: Uint8Array | ArrayBuffer): this {
    run({}, (call) => {
      const { data, size } = call.binary("the tables", tables);
      must(c.gridray_traveller_load_tables(context, this.#traveller, data, size));
    });
    return this;
  }
}

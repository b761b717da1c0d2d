import { run, type Call } from "./call.js";
import { flag, onlyKeys, points, real } from "./check.js";
import { c, context } from "./engine.js";
import { GridrayError } from "./error.js";
import type { Pointer } from "./exports.js";
import { findAnyAngleField, findField, findRange, rangeOfField } from "./field.js";
import type { Field, Range } from "./field.js";
import { findLines, findSteps, type Path } from "./path.js";
import { FIELD_KEYS, QUERY_KEYS, RANGE_KEYS, fillQuery } from "./query.js";
import type { FieldOptions, QueryOptions, RangeOptions } from "./query.js";
import { Handle, Resource } from "./resource.js";
import type { Points, Size } from "./types.js";

/** @internal */
export interface Ground extends Size {
  traveller: Handle;
}

/**
 * Searches, with the working memory that they keep. One that a limit has stopped goes on when it is
 * asked again, unless another of its kind came between.
 */
export class Router extends Resource {
  /** @internal */
  readonly ground: Ground;
  readonly #query: Handle;
  #router?: Handle;
  #finder?: Handle;
  #field?: Handle;
  #range?: Handle;

  /** @internal `whole` is what to free, if that is more than the searches. */
  constructor(ground: Ground, owner?: Resource, whole?: Handle) {
    const query = new Handle(c.gridray_query_new(context), c.gridray_query_free, ground.traveller);
    super(whole ?? query, owner);
    this.ground = ground;
    this.#query = query;
  }

  /** A shortest path from a start to a goal. Of several of either, it takes the cheapest. */
  route(from: Points, to: Points, options: QueryOptions = {}): Path {
    onlyKeys(options, QUERY_KEYS);
    return run(options, (call) => {
      const query = this.#ask(call, from, to, options);
      if (this.#isAtAnyAngle(options)) return findLines(call, this.#anyAngleFinder, query);
      this.#router ??= this.#keep(c.gridray_router_for, c.gridray_router_free);
      return findSteps(call, this.#router.pointer, query, options);
    });
  }

  /** One search that any number of units can follow. Later edits do not change the result. */
  field(to: Points, options: FieldOptions = {}): Field {
    onlyKeys(options, FIELD_KEYS);
    return run(options, (call) => {
      const query = this.#ask(call, [], to, options);
      if (this.#isAtAnyAngle(options))
        return findAnyAngleField(call, this.#anyAngleFinder, query, this.ground);
      this.#field ??= this.#keep(c.gridray_field_for, c.gridray_field_free);
      return findField(call, this.#field.pointer, query, this.ground);
    });
  }

  /** The cells that can be reached from a start for `maxCost` or less. */
  range(from: Points, maxCost: number, options: RangeOptions = {}): Range {
    onlyKeys(options, RANGE_KEYS);
    real("maxCost", maxCost);
    return run(options, (call) => {
      if (this.#isAtAnyAngle(options)) {
        const starts = points("from", from);
        // A field would take an avoided start for a blocked goal.
        const avoid = points("a cell to avoid", options.avoid ?? []).filter(
          ([x, y]) => !starts.some((start) => start[0] === x && start[1] === y),
        );
        const query = this.#ask(call, [], starts, {
          avoid,
          maxCost,
          goalCosts: options.startCosts,
        });
        const field = findAnyAngleField(call, this.#anyAngleFinder, query, this.ground);
        return rangeOfField(field, this.ground);
      }
      const query = this.#ask(call, from, [], { ...options, maxCost });
      this.#range ??= this.#keep(c.gridray_field_for, c.gridray_field_free);
      return findRange(call, this.#range.pointer, query);
    });
  }

  #keep(make: (context: Pointer, traveller: Pointer) => Pointer, free: Handle["free"]): Handle {
    return new Handle(make(context, this.ground.traveller.pointer), free, this.#query);
  }

  get #anyAngleFinder(): Pointer {
    this.#finder ??= this.#keep(c.gridray_any_angle_new, c.gridray_any_angle_free);
    return this.#finder.pointer;
  }

  #ask(call: Call, from: Points, to: Points, options: QueryOptions): Pointer {
    return fillQuery(call, this.#query.pointer, points("from", from), points("to", to), options);
  }

  #isAtAnyAngle({ anyAngle, smooth, facing }: QueryOptions): boolean {
    if (!flag("anyAngle", anyAngle)) return false;
    if (smooth || facing || c.gridray_traveller_moves(this.ground.traveller.pointer) === 4)
      throw new GridrayError(
        "argument",
        "anyAngle does not go with smooth, facing or 4 moves, which are about steps",
      );
    return true;
  }
}

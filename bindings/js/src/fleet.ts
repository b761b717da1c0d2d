import { run, type Call } from "./call.js";
import { LIMIT_KEYS, index, onlyKeys, point } from "./check.js";
import { LIMIT, NO, YES, c, context, must, outcomeOf, pointAt } from "./engine.js";
import { GridrayError } from "./error.js";
import { Handle, Resource } from "./resource.js";
import type { Limits, Point, PointLike } from "./types.js";

export interface Trip {
  from: PointLike;
  to: PointLike;
}

/** A member's cost is the time at which it last arrives at its goal. */
export interface Plan {
  status: "found" | "impossible" | "limit";
  /** This and the largest cost are null without a plan. */
  sum_of_costs: number | null;
  makespan: number | null;
  /** The sum of the costs that the members would have, each alone on the map; null if unknown. */
  lower_bound: number | null;
  /** By member, its cells at times 0, 1, ... until it stays put. */
  paths: Point[][];
}

const THREADS = 1;

/**
 * Units that never share a cell or swap cells. In each time step each waits, takes a link, or moves
 * to one of four neighbours, or of six on hexes.
 */
export class Fleet extends Resource {
  /** @internal */
  constructor(traveller: Handle, owner: Resource) {
    const fleet = c.gridray_fleet_new(context, traveller.pointer);
    super(new Handle(fleet, c.gridray_fleet_free, traveller), owner);
  }

  /** Puts a member on an open cell that has none. Gives its number: the lowest that is free. */
  add(from: PointLike, to: PointLike): number {
    return run({}, (call) => {
      const [, member] = call.withNumber((out) =>
        must(c.gridray_fleet_add(context, this.handle.pointer, ...call.ends(from, to), out)),
      );
      return member;
    });
  }

  remove(member: number): this {
    must(c.gridray_fleet_remove(context, this.handle.pointer, index("member", member)));
    return this;
  }

  setGoal(member: number, to: PointLike): this {
    run({}, (call) => {
      const goal = call.point(point("to", to));
      must(c.gridray_fleet_set_goal(context, this.handle.pointer, index("member", member), goal));
    });
    return this;
  }

  /** By member; null for a number that is not in use. */
  get positions(): (Point | null)[] {
    return this.#cells(c.gridray_fleet_position);
  }

  get goals(): (Point | null)[] {
    return this.#cells(c.gridray_fleet_goal);
  }

  /** Plans how all get from where they are to their goals, which must differ. */
  plan(limits: Limits = {}): Plan {
    onlyKeys(limits, LIMIT_KEYS);
    return run(limits, (call) => {
      const outcome = outcomeOf(c.gridray_fleet_plan(context, this.handle.pointer));
      if (outcome === YES) return this.#found(call);
      return {
        status: outcome === NO ? "impossible" : "limit",
        sum_of_costs: null,
        makespan: null,
        lower_bound: Number(c.gridray_fleet_lower_bound(this.handle.pointer)) || null,
        paths: [],
      };
    });
  }

  /** Lowers the last plan's sum of costs, until a limit or the lower bound. Gives the best so far. */
  improve(limits: Limits): Plan {
    onlyKeys(limits, LIMIT_KEYS);
    if ((limits.maxWork ?? Infinity) === Infinity && (limits.timeLimit ?? Infinity) === Infinity)
      throw new GridrayError("argument", "improve needs a timeLimit or a maxWork to end");
    return run(limits, (call) => {
      outcomeOf(c.gridray_fleet_improve(context, this.handle.pointer, THREADS));
      return this.#found(call);
    });
  }

  /**
   * Moves all on by one time step, or at a limit none, and then gives false. They follow the plan
   * while it holds. Without one they look one step ahead, which does not promise that all arrive.
   */
  step(limits: Limits = {}): boolean {
    onlyKeys(limits, LIMIT_KEYS);
    return run(
      limits,
      () => outcomeOf(c.gridray_fleet_step(context, this.handle.pointer)) !== LIMIT,
    );
  }

  /** An `<svg>` element that plays the last plan over and over. */
  render(): string {
    return run({}, (call) => call.take(c.gridray_fleet_svg(context, this.handle.pointer)));
  }

  #cells(get: typeof c.gridray_fleet_position): (Point | null)[] {
    const fleet = this.handle.pointer;
    return run({}, (call) => {
      const out = call.point([0, 0]);
      return Array.from({ length: c.gridray_fleet_size(fleet) }, (_, member) => {
        get(out, fleet, member);
        const at = pointAt(out);
        return at[0] < 0 ? null : at;
      });
    });
  }

  #found(call: Call): Plan {
    const fleet = this.handle.pointer;
    return {
      status: "found",
      sum_of_costs: Number(c.gridray_fleet_sum_of_costs(fleet)),
      makespan: Number(c.gridray_fleet_makespan(fleet)),
      lower_bound: Number(c.gridray_fleet_lower_bound(fleet)),
      paths: Array.from({ length: c.gridray_fleet_size(fleet) }, (_, member) =>
        call.list((...room) => c.gridray_fleet_path(fleet, member, ...room)),
      ),
    };
  }
}

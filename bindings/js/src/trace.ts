import { run, type Call } from "./call.js";
import { BOARD_KEYS, LIMIT_KEYS, choice, flag, int32, onlyKeys } from "./check.js";
import { LIMIT, YES, c, context, int32At, outcomeOf, pointsAt } from "./engine.js";
import { GridrayError } from "./error.js";
import type { Pointer } from "./exports.js";
import type { BoardOptions, Input, Limits, Point, Unlimited } from "./types.js";

const DIRECTIONS = ["up", "right", "down", "left"] as const;
const ENDINGS = ["onward", "portal", "edge", "piece", "target", "loop", "join"] as const;

/** A beam that enters a cell. */
export interface Entry {
  x: number;
  y: number;
  direction: "up" | "right" | "down" | "left";
}

/** A straight stretch of a beam. */
export interface Beam {
  /** The cell that it leaves. */
  from: Point;
  /** The last cell that it enters, or `from` if it enters none. */
  to: Point;
  direction: "up" | "right" | "down" | "left";
  emitter: Point;
  /** The index of the stretch before it. */
  follows: number | null;
  end: "onward" | "portal" | "edge" | "piece" | "target" | "loop" | "join";
}

export interface TraceOptions extends BoardOptions, Limits {
  /** Adds this beam. */
  enter?: Entry;
  /** Adds the beam from outside that enters the most cells. */
  bestEntry?: boolean;
  /** Lists the stretches of every beam. */
  beams?: boolean;
}

export interface TraceResult {
  /** Whether the level is won. */
  result: boolean;
  targets: number;
  lit: number;
  /** How many cells beams enter. */
  cells: number;
  dark: Point[];
  /** The beam that was added. */
  entry?: Entry;
  /** With `beams`. */
  beams?: Beam[];
}

export interface TraceStopped {
  status: "limit";
  result: null;
}

/** @internal */
export function beamsOf(call: Call, tracer: Pointer): Beam[] {
  const at = call.point([0, 0]);
  const point = (get: typeof c.gridray_beam_from, index: number): Point => {
    get(at, tracer, index);
    return [int32At(at), int32At(at + 4)];
  };
  return Array.from({ length: c.gridray_tracer_beams(tracer) }, (_, i) => {
    const follows = Number(c.gridray_beam_follows(tracer, i));
    return {
      from: point(c.gridray_beam_from, i),
      to: point(c.gridray_beam_to, i),
      direction: DIRECTIONS[c.gridray_beam_direction(tracer, i)] ?? "up",
      emitter: point(c.gridray_beam_emitter, i),
      follows: follows < 0 ? null : follows,
      end: ENDINGS[c.gridray_beam_end(tracer, i) - 1] ?? "piece",
    };
  });
}

function findBestEntry(call: Call, tracer: Pointer, board: Pointer): Entry | null {
  const at = call.point([0, 0]);
  const [outcome, direction] = call.withNumber((out) =>
    outcomeOf(c.gridray_best_entry(context, tracer, board, at, out)),
  );
  const [[x, y] = [0, 0]] = pointsAt(at, 1);
  return outcome === LIMIT ? null : { x, y, direction: DIRECTIONS[direction] ?? "up" };
}

function follow(call: Call, tracer: Pointer, board: Pointer, entry: Entry | undefined): number {
  if (!entry) return c.gridray_trace(context, tracer, board);
  const at = call.point([int32("enter.x", entry.x), int32("enter.y", entry.y)]);
  const direction = choice("enter.direction", entry.direction, DIRECTIONS);
  return c.gridray_trace_entering(context, tracer, board, at, direction);
}

/** Follows every beam, and tells whether the level is won as it stands. */
export function trace(board: Input, options?: TraceOptions & Unlimited): TraceResult;
export function trace(board: Input, options: TraceOptions): TraceResult | TraceStopped;
export function trace(input: Input, options: TraceOptions = {}): TraceResult | TraceStopped {
  onlyKeys(options, ["enter", "bestEntry", "beams", ...BOARD_KEYS, ...LIMIT_KEYS]);
  const bestEntry = flag("bestEntry", options.bestEntry);
  const beams = flag("beams", options.beams);
  if (bestEntry && options.enter)
    throw new GridrayError("argument", "enter and bestEntry do not go together");
  return run(options, (call) => {
    const board = call.board(input, options);
    const tracer = call.own(c.gridray_tracer_new(context), c.gridray_tracer_free);
    c.gridray_tracer_keep_beams(tracer, Number(beams));
    const entry = bestEntry ? findBestEntry(call, tracer, board) : options.enter;
    const outcome =
      bestEntry && !entry ? LIMIT : outcomeOf(follow(call, tracer, board, entry ?? undefined));
    if (outcome === LIMIT) return { status: "limit", result: null };
    const count = c.gridray_tracer_dark(tracer, 0, 0);
    const dark = call.room(count, 8);
    c.gridray_tracer_dark(tracer, dark, count);
    return {
      result: outcome === YES,
      targets: c.gridray_tracer_targets(tracer),
      lit: c.gridray_tracer_lit(tracer),
      cells: c.gridray_tracer_cells(tracer),
      dark: pointsAt(dark, count),
      ...(entry && { entry: { x: entry.x, y: entry.y, direction: entry.direction } }),
      ...(beams && { beams: beamsOf(call, tracer) }),
    };
  });
}

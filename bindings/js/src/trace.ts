import { run, type Call } from "./call.js";
import { BOARD_KEYS, LIMIT_KEYS, code, flag, int32, nameOf, onlyKeys } from "./check.js";
import { LIMIT, YES, c, context, outcomeOf, pointAt, textAt, type Outcome } from "./engine.js";
import { GridrayError } from "./error.js";
import { BEAM_ENDING, DIRECTION, FINDING, type Pointer } from "./exports.js";
import type { BoardOptions, Direction, Input, Limits, Point, Unlimited } from "./types.js";

/** A beam that enters a cell. */
export interface Entry {
  x: number;
  y: number;
  direction: Direction;
}

/** A straight stretch of a beam. */
export interface Beam {
  /** The cell that it leaves. */
  from: Point;
  /** The last cell that it enters, or `from` if it enters none. */
  to: Point;
  direction: Direction;
  emitter: Point;
  /** The index of the stretch before it. */
  follows: number | null;
  end: "onward" | "portal" | "edge" | "piece" | "target" | "loop" | "join";
}

/** One reason why a level is not won. */
export interface Fault {
  kind: "target-count" | "dark" | "marked" | "mine" | "leak" | "unplaced" | "untouched";
  /** Null for a fault that has no cell. */
  at: Point | null;
  /** An English clause. */
  text: string;
}

/** Where a beam, or a branch of it, ends. */
export interface BeamEnd {
  kind: "edge" | "piece" | "target" | "loop";
  at: Point | null;
  /** The cell that the beam started in. */
  from: Point | null;
  text: string;
}

export interface TraceDetails {
  /** Lists the stretches of every beam. */
  beams?: boolean;
  /** If the level is lost, tells why. */
  explain?: boolean;
}

export interface TraceOptions extends TraceDetails, BoardOptions, Limits {
  /** Adds this beam. */
  enter?: Entry;
  /** Adds the beam from outside that enters the most cells. */
  bestEntry?: boolean;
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
  /** With `explain`: up to 20 faults of each kind, up to 20 ends, and whether any were left out. */
  faults?: Fault[];
  ends?: BeamEnd[];
  truncated?: boolean;
}

export interface TraceStopped {
  status: "limit";
  result: null;
}

/** @internal */
export const DETAIL_KEYS = ["beams", "explain"];

const FINDINGS_SHOWN = 20;

/** @internal */
export function beamsOf(call: Call, tracer: Pointer): Beam[] {
  const at = call.point([0, 0]);
  const point = (get: typeof c.gridray_beam_from, index: number): Point => {
    get(at, tracer, index);
    return pointAt(at);
  };
  return Array.from({ length: c.gridray_tracer_beams(tracer) }, (_, i) => {
    const follows = Number(c.gridray_beam_follows(tracer, i));
    const end = nameOf(BEAM_ENDING, c.gridray_beam_end(tracer, i));
    return {
      from: point(c.gridray_beam_from, i),
      to: point(c.gridray_beam_to, i),
      direction: nameOf(DIRECTION, c.gridray_beam_direction(tracer, i)),
      emitter: point(c.gridray_beam_emitter, i),
      follows: follows < 0 ? null : follows,
      end: end === "none" ? "piece" : end,
    };
  });
}

function findingsOf(
  call: Call,
  tracer: Pointer,
): Pick<TraceResult, "faults" | "ends" | "truncated"> {
  const out = call.point([0, 0]);
  const cell = (get: typeof c.gridray_finding_at, index: number): Point | null => {
    get(out, tracer, index);
    const at = pointAt(out);
    return at[0] < 0 ? null : at;
  };
  const [faults, ends]: [Fault[], BeamEnd[]] = [[], []];
  const count = c.gridray_tracer_findings(tracer);
  for (let i = 0; i < count; i++) {
    const kind = nameOf(FINDING, c.gridray_finding_kind(tracer, i));
    const [at, text] = [cell(c.gridray_finding_at, i), textAt(c.gridray_finding_text(tracer, i))];
    if (!kind.startsWith("end-")) {
      if (faults.at(-FINDINGS_SHOWN)?.kind !== kind)
        faults.push({ kind: kind as Fault["kind"], at, text });
    } else if (ends.length < FINDINGS_SHOWN) {
      const from = cell(c.gridray_finding_source, i);
      ends.push({ kind: kind.slice("end-".length) as BeamEnd["kind"], at, from, text });
    }
  }
  return { faults, ends, truncated: faults.length + ends.length < count };
}

/** @internal */
export function newTracer(call: Call, { beams, explain }: TraceDetails): Pointer {
  const tracer = call.own(c.gridray_tracer_new(context), c.gridray_tracer_free);
  c.gridray_tracer_keep_beams(tracer, Number(flag("beams", beams)));
  // The one more tells that some are left out.
  if (flag("explain", explain)) c.gridray_tracer_explain(tracer, FINDINGS_SHOWN + 1);
  return tracer;
}

/** @internal */
export function traceResult(
  call: Call,
  tracer: Pointer,
  outcome: Outcome,
  { beams, explain }: TraceDetails,
): TraceResult {
  return {
    result: outcome === YES,
    targets: c.gridray_tracer_targets(tracer),
    lit: c.gridray_tracer_lit(tracer),
    cells: c.gridray_tracer_cells(tracer),
    dark: call.list((...room) => c.gridray_tracer_dark(tracer, ...room)),
    ...(beams && { beams: beamsOf(call, tracer) }),
    ...(explain && findingsOf(call, tracer)),
  };
}

function findBestEntry(call: Call, tracer: Pointer, board: Pointer): Entry | null {
  const at = call.point([0, 0]);
  const [outcome, direction] = call.withNumber((out) =>
    outcomeOf(c.gridray_best_entry(context, tracer, board, at, out)),
  );
  const [x, y] = pointAt(at);
  return outcome === LIMIT ? null : { x, y, direction: nameOf(DIRECTION, direction) };
}

function follow(call: Call, tracer: Pointer, board: Pointer, entry: Entry | undefined): number {
  if (!entry) return c.gridray_trace(context, tracer, board);
  const at = call.point([int32("enter.x", entry.x), int32("enter.y", entry.y)]);
  const direction = code("enter.direction", entry.direction, DIRECTION);
  return c.gridray_trace_entering(context, tracer, board, at, direction);
}

/** Follows every beam, and tells whether the level is won as it stands. */
export function trace(board: Input, options?: TraceOptions & Unlimited): TraceResult;
export function trace(board: Input, options: TraceOptions): TraceResult | TraceStopped;
export function trace(input: Input, options: TraceOptions = {}): TraceResult | TraceStopped {
  onlyKeys(options, ["enter", "bestEntry", ...DETAIL_KEYS, ...BOARD_KEYS, ...LIMIT_KEYS]);
  const bestEntry = flag("bestEntry", options.bestEntry);
  if (bestEntry && options.enter)
    throw new GridrayError("argument", "enter and bestEntry do not go together");
  return run(options, (call) => {
    const board = call.board(input, options);
    const tracer = newTracer(call, options);
    const entry = bestEntry ? findBestEntry(call, tracer, board) : options.enter;
    const outcome =
      bestEntry && !entry ? LIMIT : outcomeOf(follow(call, tracer, board, entry ?? undefined));
    if (outcome === LIMIT) return { status: "limit", result: null };
    return {
      ...traceResult(call, tracer, outcome, options),
      ...(entry && { entry: { x: entry.x, y: entry.y, direction: entry.direction } }),
    };
  });
}

import { run, type Call } from "./call.js";
import { BOARD_KEYS, LIMIT_KEYS, flag, nameOf, onlyKeys } from "./check.js";
import { LIMIT, NO, YES, c, context, hasTime, outcomeOf, pointAt, textAt } from "./engine.js";
import type { Outcome } from "./engine.js";
import { GRIDRAY_SOLVE_COUNT, GRIDRAY_SOLVE_EXPLAIN, GRIDRAY_SOLVE_FEWEST } from "./exports.js";
import { GRIDRAY_SOLVE_SPARE, GRIDRAY_SOLVE_UNIQUE, REASON, type Pointer } from "./exports.js";
import type { BoardOptions, Input, Limits, Point } from "./types.js";

export type SolveStatus = "solved" | "unsolvable" | "limit";

export interface SearchOptions extends Limits {
  /** Counts all solutions. */
  count?: boolean;
  /** Looks for a second solution. */
  unique?: boolean;
  /** Places the fewest pieces, and then makes the fewest clicks. */
  fewest?: boolean;
  /** Drops the rule all-used. */
  spare?: boolean;
}

export interface SolveOptions extends SearchOptions, BoardOptions {}

export interface Move {
  x: number;
  y: number;
  /** The cell after the move, such as "/" or "A>". */
  cell: string;
  /** Clockwise quarter turns from the piece's starting facing. */
  clicks: number;
}

export interface Solution {
  /** The solved board; null if none was found. */
  board: string | null;
  moves: Move[];
}

export interface BallSolution {
  /** One for each triangle, in the order of the input, with the judge's number for its shape. */
  moves: (Move & { shape: number })[];
}

export interface Verdict<Second> {
  status: SolveStatus;
  /** With `count` or `unique`: the solutions found. */
  count?: number;
  /** False if `count` is only a lower bound. */
  exact?: boolean;
  /** With `unique`; null if a limit came first. */
  unique?: boolean | null;
  /** With `unique`, if there is one. */
  second?: Second;
}

/** Why a level has no solution. */
export interface Reason {
  kind: "reach" | "ends" | "stock" | "targets" | "rules";
  cells: Point[];
  /** An English clause. */
  text: string;
}

export interface SolveResult extends Solution, Verdict<Solution> {
  /** If it is unsolvable; null if no short reason is known. */
  reason?: Reason | null;
}
export interface BallCase extends BallSolution, Verdict<BallSolution> {}

export interface BallResult {
  cases: BallCase[];
  /** False if the last of `cases` reached a limit; the rest are then left out. */
  complete: boolean;
}

export interface HintOptions extends BoardOptions, Limits {
  /** The board before play. Without it, any fixed piece may be taken for a move. */
  level?: Input;
}

export interface HintResult {
  /** Of the board as it is played: "unsolvable" comes with a move to undo, if one helps. */
  status: SolveStatus;
  /** Null if the board is won already, or nothing helps. */
  hint: (Move & { action: "turn" | "place" | "undo" }) | null;
}

const FLAGS = {
  count: GRIDRAY_SOLVE_COUNT,
  unique: GRIDRAY_SOLVE_UNIQUE,
  fewest: GRIDRAY_SOLVE_FEWEST,
  spare: GRIDRAY_SOLVE_SPARE,
};
const SWITCHES = Object.keys(FLAGS) as (keyof typeof FLAGS)[];

function reasonOf(call: Call, solver: Pointer): Reason | null {
  const kind = nameOf(REASON, c.gridray_solver_reason(solver));
  if (kind === "none") return null;
  const cells = call.list((...room) => c.gridray_solver_reason_cells(solver, ...room));
  return { kind, cells, text: textAt(c.gridray_solver_reason_text(solver)) };
}

function flagsOf(options: SearchOptions): number {
  return SWITCHES.reduce((all, key) => all | (flag(key, options[key]) ? FLAGS[key] : 0), 0);
}

/** @internal */
export function statusOf(outcome: Outcome): SolveStatus {
  return outcome === YES ? "solved" : outcome === NO ? "unsolvable" : "limit";
}

function newSolver(call: Call): Pointer {
  return call.own(c.gridray_solver_new(context), c.gridray_solver_free);
}

function movesOf(call: Call, solution: Pointer): Move[] {
  const at = call.point([0, 0]);
  return Array.from({ length: c.gridray_solution_moves(solution) }, (_, i) => {
    c.gridray_move_at(at, solution, i);
    const [x, y] = pointAt(at);
    return {
      x,
      y,
      cell: textAt(c.gridray_move_cell(solution, i)),
      clicks: c.gridray_move_clicks(solution, i),
    };
  });
}

function answer<Found>(
  call: Call,
  solver: Pointer,
  outcome: Outcome,
  options: SearchOptions,
  describe: (solution: Pointer) => Found,
): Found & Verdict<Found> {
  const verdict: Verdict<Found> = { status: statusOf(outcome) };
  if (options.count || options.unique) {
    const [found, isAll] = call.withNumber((out) => c.gridray_solver_count(solver, out));
    verdict.count = Math.min(Number(found), Number.MAX_SAFE_INTEGER);
    verdict.exact = isAll !== 0 && found <= Number.MAX_SAFE_INTEGER;
    if (options.unique) verdict.unique = verdict.exact || found > 1 ? found === 1n : null;
    if (options.unique && found > 1)
      verdict.second = describe(c.gridray_solver_solution(solver, 1));
  }
  return { ...verdict, ...describe(c.gridray_solver_solution(solver, 0)) };
}

/** Turns and places pieces so that the level is won. */
export function solve(board: Input, options: SolveOptions = {}): SolveResult {
  onlyKeys(options, [...SWITCHES, ...BOARD_KEYS, ...LIMIT_KEYS]);
  return run(options, (call) => {
    const level = call.board(board, options);
    const solver = newSolver(call);
    const flags = flagsOf(options) | GRIDRAY_SOLVE_EXPLAIN;
    const outcome = outcomeOf(c.gridray_solve(context, solver, level, flags));
    const result = answer(call, solver, outcome, options, (solution): Solution => {
      if (!solution) return { board: null, moves: [] };
      const solved = c.gridray_solution_board(context, solution, level);
      return {
        board: call.boardText(call.own(solved, c.gridray_board_free)),
        moves: movesOf(call, solution),
      };
    });
    return outcome === NO ? { ...result, reason: reasonOf(call, solver) } : result;
  });
}

/** Solves every case of a text in the ball format, each with the fewest clicks. */
export function solveBall(
  text: Input,
  options: SearchOptions & Pick<BoardOptions, "onNote"> = {},
): BallResult {
  onlyKeys(options, [...SWITCHES, "onNote", ...LIMIT_KEYS]);
  return run(options, (call) => {
    const flags = flagsOf(options);
    const { data, size } = call.bytes(text);
    const ball = call.own(c.gridray_ball_read(context, data, size), c.gridray_ball_free);
    const solver = newSolver(call);
    const describe = (solution: Pointer): BallSolution => ({
      moves: movesOf(call, solution).map((move, i) => ({
        ...move,
        shape: c.gridray_move_shape(solution, i),
      })),
    });
    const cases: BallCase[] = [];
    for (let i = 0; i < c.gridray_ball_cases(ball); i++) {
      // A short case never looks at the clock.
      if (!hasTime()) return { cases: [...cases, { status: "limit", moves: [] }], complete: false };
      const outcome = outcomeOf(c.gridray_solve_ball(context, solver, ball, i, flags));
      cases.push(answer(call, solver, outcome, options, describe));
      if (outcome === LIMIT) return { cases, complete: false };
    }
    return { cases, complete: true };
  });
}

/** @internal */
export function findHint(call: Call, played: Pointer, level: Pointer): HintResult {
  const solver = newSolver(call);
  const outcome = outcomeOf(c.gridray_hint(context, solver, played, level));
  const solution = c.gridray_solver_solution(solver, 0);
  const [move] = movesOf(call, solution);
  if (!move) return { status: statusOf(outcome), hint: null };
  const forward = c.gridray_move_is_placement(solution, 0) ? "place" : "turn";
  return {
    status: statusOf(outcome),
    hint: { ...move, action: outcome === NO ? "undo" : forward },
  };
}

/** One move toward a solution of a part-played board, or one to undo. */
export function hint(board: Input, options: HintOptions = {}): HintResult {
  onlyKeys(options, ["level", ...BOARD_KEYS, ...LIMIT_KEYS]);
  return run(options, (call) => {
    const played = call.board(board, options);
    const level = options.level === undefined ? 0 : call.board(options.level, options);
    return findHint(call, played, level);
  });
}

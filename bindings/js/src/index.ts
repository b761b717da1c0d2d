import { c, textAt } from "./engine.js";

export { GridrayError, type ErrorCode } from "./error.js";
export { generate, grade } from "./generate.js";
export type { GenerateStopped, GradeResult, Level, Measures, Recipe } from "./generate.js";
export { GridMap, type Field } from "./map.js";
export type { Path, QueryOptions, Rules } from "./query.js";
export { render, type RenderOptions } from "./render.js";
export { route, type RouteOptions, type RouteResult } from "./route.js";
export { hint, solve, solveBall } from "./solve.js";
export type {
  BallCase,
  BallResult,
  HintOptions,
  HintResult,
  Move,
  Reason,
  SearchOptions,
  SolveOptions,
  SolveResult,
  SolveStatus,
} from "./solve.js";
export { trace } from "./trace.js";
export type { Beam, Entry, TraceOptions, TraceResult, TraceStopped } from "./trace.js";
export type { BoardOptions, Input, Limits, MapOptions, Point } from "./types.js";

/** The engine's version. */
export const version = textAt(c.gridray_version());

import { GRIDRAY_VERSION } from "./exports.js";

export { init } from "./engine.js";
export { GridrayError, type ErrorCode } from "./error.js";
export type { Field, LiveField, LiveFieldOptions, Range } from "./field.js";
export { detectFormat, rosImageName, type Format } from "./files.js";
export type { Fleet, Plan, Trip } from "./fleet.js";
export { Game, type Stock } from "./game.js";
export { generate, generateCampaign, generatePack, grade, levelId } from "./generate.js";
export type {
  GenerateStopped,
  Grade,
  GradeResult,
  Level,
  Measures,
  Pack,
  PackRecipe,
  Recipe,
} from "./generate.js";
export { GridMap, type Frame, type Layout, type Link, type Step, type Wrap } from "./map.js";
export type { Path } from "./path.js";
export type { FieldOptions, QueryOptions, RangeOptions } from "./query.js";
export { render, type MapPictureOptions, type RenderOptions } from "./render.js";
export { route, type RouteOptions, type RouteResult } from "./route.js";
export type { Router } from "./router.js";
export type { Rules } from "./rules.js";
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
export type {
  Beam,
  BeamEnd,
  Entry,
  Fault,
  TraceDetails,
  TraceOptions,
  TraceResult,
  TraceStopped,
} from "./trace.js";
export type { Distances, TableOptions, Traveller } from "./traveller.js";
export type {
  BoardOptions,
  Direction,
  Input,
  Limits,
  MapOptions,
  Pixels,
  Point,
  PointLike,
  Points,
  Rectangle,
  Rows,
  Tile,
  Walkable,
} from "./types.js";

/** The engine's version. */
export const version: string = GRIDRAY_VERSION;

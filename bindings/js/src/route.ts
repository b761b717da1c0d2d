import { run, type Call } from "./call.js";
import { LIMIT_KEYS, MAP_KEYS, onlyKeys, point, points } from "./check.js";
import { c, context, int32At, must, pointsAt } from "./engine.js";
import { GridrayError } from "./error.js";
import type { Pointer } from "./exports.js";
import { QUERY_KEYS, RULE_KEYS, cellsOfPath, changeRules, findPath, firstRules } from "./query.js";
import type { Path, QueryOptions, Rules } from "./query.js";
import type { Input, MapOptions, Point } from "./types.js";

export interface RouteOptions extends MapOptions, Rules, QueryOptions {
  /** By default, a text board's `S`. */
  from?: Point;
  /** A goal, or several of which the cheapest to reach counts. By default, every `G`. */
  to?: Point | readonly Point[];
}

export interface RouteResult extends Path {
  /** A text board's grid with `P` on the path. Null for other maps, and without a path. */
  board: string | null;
}

function needBoard(board: Pointer, option: string): Pointer {
  if (board) return board;
  throw new GridrayError("argument", `this map has no S or G, so it needs the option ${option}`);
}

/** @internal */
export function startOf(call: Call, board: Pointer): Point {
  const start = call.point([0, 0]);
  must(c.gridray_board_start(context, needBoard(board, "from"), start));
  return [int32At(start), int32At(start + 4)];
}

/** @internal */
export function goalsOf(call: Call, board: Pointer): Point[] {
  return pointsAt(
    ...call.withNumber((count) =>
      call.own(c.gridray_board_goals(context, needBoard(board, "to"), count)),
    ),
  );
}

/** Finds one shortest path on a text board or a map file. For many, keep a GridMap. */
export function route(input: Input, options: RouteOptions = {}): RouteResult {
  onlyKeys(options, ["from", "to", ...RULE_KEYS, ...QUERY_KEYS, ...MAP_KEYS, ...LIMIT_KEYS]);
  return run(options, (call) => {
    const file = call.read(input, options, "map");
    const { board } = file;
    const map = board
      ? call.own(c.gridray_map_from_board(context, board), c.gridray_map_free)
      : must(file.map);
    changeRules(map, firstRules(map), options);
    const from = options.from === undefined ? startOf(call, board) : point("from", options.from);
    const goals = options.to === undefined ? goalsOf(call, board) : points("to", options.to);
    const router = call.own(c.gridray_router_new(context, map), c.gridray_router_free);
    const found = findPath(call, router, from, goals, options);
    if (!board || found.cost === null) return { ...found, board: null };
    const marked = c.gridray_board_write_path(context, board, ...cellsOfPath(call, router));
    return { ...found, board: call.take(marked) };
  });
}

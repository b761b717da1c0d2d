import { run, type Call } from "./call.js";
import { MAP_KEYS, onlyKeys, refuse } from "./check.js";
import { c, context, must, pointAt, pointsAt } from "./engine.js";
import { GridrayError } from "./error.js";
import type { Pointer } from "./exports.js";
import { withImage } from "./files.js";
import type { Trip } from "./fleet.js";
import { GridMap, type Layout, type Wrap } from "./map.js";
import type { Path } from "./path.js";
import { QUERY_KEYS, type QueryOptions } from "./query.js";
import { RULE_KEYS, type Rules } from "./rules.js";
import type { Input, MapOptions, Point, Points } from "./types.js";

export interface RouteOptions extends MapOptions, Rules, QueryOptions {
  /** By default, a text board's `S`. */
  from?: Points;
  /** A goal, or several of which the cheapest to reach counts. By default, every `G`. */
  to?: Points;
  layout?: Layout;
  wrap?: Wrap;
  /** One-way moves between any two cells. */
  links?: readonly (Trip & { cost: number })[];
  /** Steps to a neighbour that are not allowed. */
  forbid?: readonly Trip[];
}

export interface RouteResult extends Path {
  /** A text board's grid with `P` on the path. Null for other maps, at any angle, and with no path. */
  board: string | null;
}

const WORLD_KEYS = ["layout", "wrap", "links", "forbid"];

function needBoard(board: Pointer, option: string): Pointer {
  if (board) return board;
  throw new GridrayError("argument", `this map has no S or G, so it needs the option ${option}`);
}

function startOf(call: Call, board: Pointer): Point {
  const start = call.point([0, 0]);
  must(c.gridray_board_start(context, needBoard(board, "from"), start));
  return pointAt(start);
}

function goalsOf(call: Call, board: Pointer): Point[] {
  return pointsAt(
    ...call.withNumber((count) =>
      call.own(c.gridray_board_goals(context, needBoard(board, "to"), count)),
    ),
  );
}

function only<Options extends object>(options: Options, keys: string[]): Partial<Options> {
  const entries = Object.entries(options).filter(([key]) => keys.includes(key));
  return Object.fromEntries(entries) as Partial<Options>;
}

function movesOf<Move>(name: string, moves: readonly Move[] = []): readonly Move[] {
  const given: unknown = moves;
  const isSound = Array.isArray(given) && given.every((move) => move && "from" in Object(move));
  return isSound ? moves : refuse(name, "an array of {from, to}", moves);
}

function addWorld(map: GridMap, { layout, wrap, links, forbid }: RouteOptions): void {
  if (layout !== undefined || wrap !== undefined) map.setLayout(layout ?? map.layout, wrap);
  for (const { from, to, cost } of movesOf("links", links)) map.addLink(from, to, cost);
  for (const { from, to } of movesOf("forbid", forbid)) map.forbidStep(from, to);
}

/** Finds one shortest path on a text board or a map file. For many, keep a GridMap. */
export function route(input: Input, options: RouteOptions = {}): RouteResult {
  onlyKeys(options, ["from", "to", ...WORLD_KEYS, ...RULE_KEYS, ...QUERY_KEYS, ...MAP_KEYS]);
  const settings = withImage(input, options);
  return run(settings, (call) => {
    const file = call.read(input, settings, "map");
    const { board } = file;
    const map = GridMap.adopt(
      board ? c.gridray_map_from_board(context, board) : call.keep(file.map),
    );
    try {
      addWorld(map, options);
      map.setRules(only(options, RULE_KEYS));
      const { from = startOf(call, board), to = goalsOf(call, board), turns } = options;
      const found = map.route(from, to, { ...only(options, QUERY_KEYS), turns: turns && !board });
      if (!board || found.cost === null || options.anyAngle) return { ...found, board: null };
      const { path } = found;
      const marked = c.gridray_board_write_path(context, board, call.points(path), path.length);
      return { ...found, path: turns ? [...found.turns] : path, board: call.take(marked) };
    } finally {
      map.dispose();
    }
  });
}

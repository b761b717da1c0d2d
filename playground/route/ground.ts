/** A route's text as the engine reads it, and new texts with cells or headers changed. */
import { GridMap, GridrayError } from "../../bindings/js/src/index.js";
import type { Link, Point, Wrap } from "../../bindings/js/src/index.js";
import { attempt, withAnyBoard, type Board } from "../board.js";
import type { RouteSettings } from "./settings.js";

/** A browser's memory and storage would not hold much more. */
const MOST_CELLS = 2048 * 2048;
/** In a board, deep water is a wall to all who do not know of the setting `water`. */
export const WATER = "W";
const GROUNDS = ["empty cell", "reserved cell", "path", "terrain", "wall"];

export interface End {
  kind: "start" | "goal";
  at: Point;
  /** As a board spells it. */
  cell: string;
}

export interface Ground {
  name: string | null;
  width: number;
  height: number;
  /** Row by row, with Infinity for a wall. */
  costs: Float64Array;
  /** By index, a board's cells that are neither floor, terrain, wall nor an end. */
  pieces: Map<number, string>;
  water: number[];
  ends: End[];
  links: Link[];
  wrap: Wrap;
  /** What the headers say, or else the format's defaults. */
  rules: Pick<RouteSettings, "moves" | "corners" | "metric" | "layout" | "footprint" | "forbid">;
}

export function withMap<Result>(map: GridMap, work: (map: GridMap) => Result): Result {
  try {
    return work(map);
  } finally {
    map.dispose();
  }
}

export function checkArea({ width, height }: { width: number; height: number }): void {
  if (width * height > MOST_CELLS)
    throw new GridrayError(
      "too-large",
      `the map is ${width}×${height}, and the playground takes as many cells as 2048×2048 has`,
    );
}

export function forbiddenOn(map: GridMap): string {
  return map.forbidden.map(({ from, to }) => [...from, ...to].join(",")).join(" ");
}

function groundOf(map: GridMap): Ground {
  checkArea(map);
  const { width, height, links, wrap, layout } = map;
  const { moves, corners, metric, footprint } = map.rules;
  const forbid = forbiddenOn(map);
  const rules = { moves, corners, metric, layout, forbid, footprint: footprint.join("x") };
  const cells = { costs: map.costs(), pieces: new Map<number, string>(), water: [], ends: [] };
  return { name: null, width, height, links, wrap, rules, ...cells };
}

function addBoard(ground: Ground, board: Board): Ground {
  const { width, height } = ground;
  const names = new Map<string, string>();
  const rows = board.text.split("\n").slice(-height - 1, -1);
  rows.forEach((row, y) => {
    const words = row.trim().split(/ +/);
    (words.length === width ? words : Array.from(row)).forEach((cell, x) => {
      let kind = names.get(cell);
      if (kind === undefined) names.set(cell, (kind = board.nameOf(cell) ?? ""));
      if (kind === "start" || kind === "goal") ground.ends.push({ kind, at: [x, y], cell });
      else if (!GROUNDS.includes(kind)) ground.pieces.set(y * width + x, cell);
      else if (cell === WATER) ground.water.push(y * width + x);
    });
  });
  return { ...ground, name: board.name };
}

export function readGround(text: string, isTable: boolean): Ground {
  if (isTable)
    return withMap(GridMap.read(text, { format: "csv", cells: "costs", labels: "none" }), groundOf);
  return withAnyBoard(text, (board) => addBoard(withMap(GridMap.read(text), groundOf), board));
}

/** A lone column ends with a comma, or its digits would be cells. */
export function tableRow(costs: Float64Array, width: number, y: number): string {
  const row = costs.subarray(y * width, (y + 1) * width).join(",");
  return row.replaceAll("Infinity", "inf") + (width === 1 ? "," : "");
}

/** The board with these header lines in place of any that have one of the keys. */
export function withHeaders(text: string, headers: readonly string[], keys: string[] = []): string {
  const tidy = withAnyBoard(text, (board) => board.text);
  const present = keys.filter((key) => tidy.startsWith(`${key}:`) || tidy.includes(`\n${key}:`));
  const isOld = (line: string): boolean =>
    keys.some((key) =>
      (present.includes(key) ? line.toLowerCase() : line).trim().startsWith(`${key}:`),
    );
  const put = (source: string, at: number): string => {
    const lines = source.split("\n").filter((line) => !isOld(line));
    return [...lines.slice(0, at), ...headers, ...lines.slice(at)].join("\n");
  };
  const wanted = withAnyBoard(put(tidy, 0), (board) => board.text);
  // They go below a title and a fence, and only the engine knows if the text has those.
  for (const at of [0, 1, 2]) {
    const candidate = put(text, at);
    if (attempt(() => withAnyBoard(candidate, (board) => board.text)) === wanted) return candidate;
  }
  return put(tidy, 0);
}

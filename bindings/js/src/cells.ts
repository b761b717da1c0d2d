/** Arrays of one value a cell, flat or in rows, on their way into the engine. */
import type { Call } from "./call.js";
import { int32, real, refuse } from "./check.js";
import { bytesAt, doublesAt } from "./engine.js";
import type { Pointer } from "./exports.js";
import type { Size, Tile, Walkable } from "./types.js";

/** The cells in reading order. A flat array is one run, and each row of a nested one is a run. */
export interface Cells extends Size {
  name: string;
  runs: readonly ArrayLike<unknown>[];
}

const EMPTY_TILE = -1;

function isArray(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

export function cellsOfRows(name: string, rows: unknown): Cells {
  if (!Array.isArray(rows) || !isArray(rows[0]))
    refuse(name, "an array of rows, or else come after a width and a height", rows);
  const width = rows[0].length;
  const runs = Array.from(rows, (row: unknown, y) => {
    if (!isArray(row)) refuse(`row ${y} of ${name}`, "an array", row);
    if (row.length !== width)
      refuse(`the length of row ${y} of ${name}`, `${width}, as that of row 0`, row.length);
    return row;
  });
  return { name, width, height: runs.length, runs };
}

/** Takes a flat array or rows, of a size that is known. */
export function cellsOfSize(name: string, width: unknown, height: unknown, given: unknown): Cells {
  const size = { width: int32("width", width), height: int32("height", height) };
  if (!isArray(given)) refuse(name, "an array", given);
  if (isArray(given[0])) {
    const rows = cellsOfRows(name, given);
    if (rows.width === width && rows.height === height) return rows;
    refuse(`each of ${name}`, `a number, or one of ${size.height} rows of ${size.width}`, given[0]);
  }
  const area = size.width * size.height;
  if (given.length !== area)
    refuse(`the length of ${name}`, `width * height, which is ${area}`, given.length);
  return { name, ...size, runs: [given] };
}

/** `convert` gives undefined for a value that is not `wanted`. */
function copy(
  { name, width, runs }: Cells,
  into: Uint8Array | Float64Array,
  wanted: string,
  convert: (value: unknown) => number | undefined,
): void {
  let index = 0;
  for (const run of runs)
    for (let i = 0; i < run.length; i++, index++)
      into[index] =
        convert(run[i]) ??
        refuse(`cell ${index % width},${Math.floor(index / width)} of ${name}`, wanted, run[i]);
}

function numberOf(value: unknown): number | undefined {
  return typeof value === "number" || typeof value === "boolean" ? Number(value) : undefined;
}

export function copyWalls(call: Call, cells: Cells): Pointer {
  const area = cells.width * cells.height;
  const walls = call.room(area, 1);
  const [first] = cells.runs;
  if (first instanceof Uint8Array && first.length === area) bytesAt(walls, area).set(first);
  else
    copy(cells, bytesAt(walls, area), "a number", (value) => {
      // A plain copy would turn 256 and 0.5 into 0. A hole, as in `new Array(n)`, is floor.
      return value === undefined || value === null || numberOf(value) !== undefined
        ? Number(Boolean(value))
        : undefined;
    });
  return walls;
}

export function copyCosts(call: Call, cells: Cells): Pointer {
  const area = cells.width * cells.height;
  const costs = call.room(area, 8);
  const [first] = cells.runs;
  const isBulk = first instanceof Float64Array || first instanceof Float32Array;
  if (isBulk && first.length === area) doublesAt(costs, area).set(first);
  else copy(cells, doublesAt(costs, area), "a number", (v) => (v === null ? 0 : numberOf(v)));
  return costs;
}

export const GROUND = "a whole number from 0 to 255";

export function groundOf(value: unknown): number | undefined {
  return typeof value === "number" && (value & 255) === value ? value : undefined;
}

export function copyGrounds(call: Call, cells: Cells): Pointer {
  const area = cells.width * cells.height;
  const grounds = call.room(area, 1);
  copy(cells, bytesAt(grounds, area), GROUND, groundOf);
  return grounds;
}

function costsOfTiles(walkable: unknown): Map<number, number> {
  const isList = isArray(walkable) || walkable instanceof Set;
  if (!isList && !(walkable instanceof Map))
    refuse("walkable", "a list of tile numbers, or a Map from those to costs", walkable);
  const entries = isList
    ? Array.from(walkable as Iterable<unknown>, (tile) => [tile, 1])
    : [...(walkable as Map<unknown, unknown>)];
  return new Map(
    entries.map(([tile, cost]) => [tileOf(tile), real("the cost of a walkable tile", cost)]),
  );
}

/** Tiled's numbers have 32 bits without a sign. */
function tileOf(value: unknown): number {
  return Number.isInteger(value)
    ? (value as number)
    : refuse("a walkable tile", "a whole number", value);
}

export function copyTiles(call: Call, cells: Cells, walkable: Walkable): Pointer {
  const known = costsOfTiles(walkable);
  const area = cells.width * cells.height;
  const costs = call.room(area, 8);
  copy(cells, doublesAt(costs, area), "a tile's number", (value) => {
    const tile = value as Tile;
    const index = typeof tile === "object" ? (tile ? tile.index : EMPTY_TILE) : tile;
    return Number.isInteger(index) ? (known.get(index) ?? Infinity) : undefined;
  });
  return costs;
}

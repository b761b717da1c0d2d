/** WebAssembly would quietly turn 1.5, "7" or undefined into some integer. These refuse them. */
import { GridrayError } from "./error.js";
import type { Point, Rectangle, Size } from "./types.js";

export const LIMIT_KEYS = ["maxWork", "timeLimit"];
export const BOARD_KEYS = ["format", "legend", "onNote"];
export const MAP_KEYS = [...BOARD_KEYS, "cells", "floor", "labels", "image", "unknown"];

function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (Array.isArray(value)) return value.length > 4 ? "a long array" : `[${value.join(", ")}]`;
  if (typeof value !== "object" || !value) return String(value);
  return "x" in value && "y" in value ? `{x: ${show(value.x)}, y: ${show(value.y)}}` : "an object";
}

export function refuse(name: string, wanted: string, value: unknown): never {
  throw new GridrayError("argument", `${name} must be ${wanted}, not ${show(value)}`);
}

/** A mistyped option must not pass for a default. */
export function onlyKeys(options: unknown, known: readonly string[]): void {
  if (typeof options !== "object" || !options) refuse("options", "an object", options);
  for (const key of Object.keys(options))
    if (!known.includes(key))
      throw new GridrayError(
        "argument",
        `unknown option ${show(key)}; the options are ${known.join(", ")}`,
      );
}

function isInt32(value: unknown): value is number {
  return typeof value === "number" && (value | 0) === value;
}

export function int32(name: string, value: unknown): number {
  return isInt32(value) ? value : refuse(name, "a whole number of at most 32 bits", value);
}

export function index(name: string, value: unknown): number {
  return isInt32(value) && value >= 0 ? value : refuse(name, "a whole number from 0 up", value);
}

export function real(name: string, value: unknown): number {
  return typeof value === "number" && !Number.isNaN(value)
    ? value
    : refuse(name, "a number", value);
}

export function uint64(name: string, value: unknown): bigint {
  const isWhole =
    typeof value === "bigint" ||
    Number.isSafeInteger(value) ||
    (typeof value === "string" && /^\d+$/.test(value));
  const whole = isWhole ? BigInt(value as bigint | number | string) : -1n;
  return BigInt.asUintN(64, whole) === whole
    ? whole
    : refuse(name, "a whole number from 0 to 2^64 - 1 (past 2^53, a bigint or a string)", value);
}

export function pair(
  name: string,
  wanted: string,
  value: unknown,
  check: (name: string, item: unknown) => number,
): [number, number] {
  if (!Array.isArray(value) || value.length !== 2) refuse(name, wanted, value);
  return [check(`each of ${name}`, value[0]), check(`each of ${name}`, value[1])];
}

function coordinates(value: unknown): readonly unknown[] {
  if (Array.isArray(value)) return value.length === 2 ? value : [];
  const { x, y } = (value ?? {}) as Record<string, unknown>;
  return [x, y];
}

export function point(name: string, value: unknown): Point {
  const [x, y] = coordinates(value);
  return isInt32(x) && isInt32(y) ? [x, y] : refuse(name, "[x, y] or {x, y} in whole cells", value);
}

/** A point that need not be a cell's centre. */
export function position(name: string, value: unknown): Point {
  const [x, y] = coordinates(value);
  return Number.isFinite(x) && Number.isFinite(y)
    ? ([x, y] as Point)
    : refuse(name, "[x, y] or {x, y} in numbers", value);
}

/** Takes one point, or a list of them. */
export function points(name: string, value: unknown): Point[] {
  const isList = Array.isArray(value) && (value.length === 0 || typeof value[0] === "object");
  return isList ? [...(value as unknown[])].map((item) => point(name, item)) : [point(name, value)];
}

/** The engine checks the place. The size is checked here, before memory is taken for it. */
export function rectangle(name: string, value: unknown, map: Size): Rectangle {
  const { x, y, width, height } = (value ?? {}) as Record<string, unknown>;
  if (!isInt32(x) || !isInt32(y) || !isInt32(width) || !isInt32(height))
    refuse(name, "{x, y, width, height} in whole cells", value);
  if (width < 0 || height < 0 || width > map.width || height > map.height)
    refuse(`the size of ${name}`, `within the map's ${map.width}x${map.height}`, [width, height]);
  return { x, y, width, height };
}

export function choice<Choice>(name: string, value: unknown, choices: readonly Choice[]): Choice {
  return choices.includes(value as Choice)
    ? (value as Choice)
    : refuse(name, `one of ${choices.map(show).join(", ")}`, value);
}

/** The number that a name has in one of the engine's enums, whose other names are `hidden`. */
export function code<Name extends string>(
  name: string,
  value: unknown,
  codes: Readonly<Record<Name, number>>,
  ...hidden: NoInfer<Name>[]
): number {
  const names = (Object.keys(codes) as Name[]).filter((key) => !hidden.includes(key));
  return codes[choice(name, value, names)];
}

/** The reverse. */
export function nameOf<Name extends string>(
  codes: Readonly<Record<Name, number>>,
  value: number,
): Name {
  for (const name in codes) if (codes[name] === value) return name;
  throw new GridrayError("internal", `the engine gave ${value}, which has no name`);
}

export function flag(name: string, value: unknown): boolean {
  return value === undefined || typeof value === "boolean"
    ? value === true
    : refuse(name, "true or false", value);
}

/** WebAssembly would quietly turn 1.5, "7" or undefined into some integer. These refuse them. */
import { GridrayError } from "./error.js";
import type { Point } from "./types.js";

export const LIMIT_KEYS = ["maxWork", "timeLimit"];
export const BOARD_KEYS = ["format", "legend", "onNote"];
export const MAP_KEYS = [...BOARD_KEYS, "cells", "floor", "labels"];

function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (Array.isArray(value)) return value.length > 4 ? "a long array" : `[${value.join(", ")}]`;
  return typeof value === "object" && value ? "an object" : String(value);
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

export function point(name: string, value: unknown): Point {
  return Array.isArray(value) && value.length === 2 && isInt32(value[0]) && isInt32(value[1])
    ? [value[0], value[1]]
    : refuse(name, "[x, y] in whole numbers", value);
}

/** Takes one point, or a list of them. */
export function points(name: string, value: unknown): Point[] {
  const isList = Array.isArray(value) && (value.length === 0 || Array.isArray(value[0]));
  return isList ? value.map((item) => point(name, item)) : [point(name, value)];
}

/** The index of `value`. Lists of choices are in the order of the C enums. */
export function choice(name: string, value: unknown, choices: readonly unknown[]): number {
  const index = choices.indexOf(value);
  return index >= 0 ? index : refuse(name, `one of ${choices.map(show).join(", ")}`, value);
}

export function flag(name: string, value: unknown): boolean {
  return value === undefined || typeof value === "boolean"
    ? value === true
    : refuse(name, "true or false", value);
}

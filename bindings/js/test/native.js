// The native program, and the folders of cases that it and the package both answer.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BUILD, ROOT, SHARED } from "./paths.js";

const PROGRAM = process.env.GRIDRAY_PROGRAM ?? join(BUILD, "check/gridray");

export function nativeText(args, input = "") {
  const { stdout, stderr, error } = spawnSync(PROGRAM, args, { input, encoding: "utf8" });
  if (error) throw error;
  return { stdout, stderr };
}

export function native(args, input) {
  const { stdout, stderr } = nativeText([...args, "--json"], input);
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** Every field of the package's answer must be in the program's, which may have more. */
export function assertAgrees(ours, theirs, message) {
  const shared = Object.fromEntries(Object.keys(ours).map((key) => [key, theirs[key]]));
  assert.deepEqual(ours, shared, message);
}

/** As the program prints it: with 15 digits, and null for Infinity. */
export function printed(answer) {
  const rounded = (_, value) => (typeof value === "number" ? Number(value.toPrecision(15)) : value);
  return JSON.parse(JSON.stringify(answer, rounded));
}

/** The package's options for the program's, where those are words, numbers or one point. */
export function optionsOf(args) {
  const options = {};
  for (const [, name, value] of args.matchAll(/--(\w+)(?: ([^-]\S*))?/g)) {
    if (value === undefined) options[name] = true;
    else if (value.includes(",")) options[name] = value.split(",").map(Number);
    else options[name] = Number.isNaN(Number(value)) ? value : Number(value);
  }
  return options;
}

/** Gives a function from a name to its path in a new folder, which writes `content` if given. */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "gridray-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return (name, content) => {
    if (content !== undefined) writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}

export function filesIn(folder, ending) {
  const names = readdirSync(folder).filter((name) => name.endsWith(ending));
  if (names.length === 0) throw new Error(`${folder} has no ${ending} files`);
  return names.map((name) => join(folder, name));
}

/** Options for a test that needs the shared folder. */
export const IF_SHARED = { skip: !existsSync(SHARED) && "there is no ../shared" };

export const CASE_FOLDERS = [
  ["tests/cases", join(ROOT, "tests/cases"), {}],
  ["../shared/cases", join(SHARED, "cases"), IF_SHARED],
];

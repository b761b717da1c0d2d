// The native program, and the folders of cases that it and the package both answer.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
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

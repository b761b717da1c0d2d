/** Undo and redo. A step holds only what differs, so that a large map can have many. */
import type { Click } from "./game.js";

/** A mode's options. They are flat, so that a link can carry them. */
export type Settings = Record<string, string | number | boolean>;

/** All that a user can change in a sheet. */
export interface Content {
  readonly text: string;
  readonly settings?: Readonly<Settings>;
  readonly clicks?: readonly Click[];
}

/** Splices in the JSON of a content, from left to right, that make it another. */
type Step = readonly Splice[];
type Splice = readonly [start: number, end: number, put: string];

export interface History extends Content {
  /** In both, the last step is the next to take. */
  readonly undo?: readonly Step[];
  readonly redo?: readonly Step[];
}

/** Steps older than these are forgotten, since the browser's storage is small. */
const STEPS_ALWAYS_KEPT = 20;
const MOST_CHARACTERS = 300_000;
/** About the characters that a splice takes besides its text. */
const SPLICE_SIZE = 16;
/** As JSON writes it. */
const LINE_END = "\\n";

function jsonOf({ text, settings = {}, clicks = [] }: Content): string {
  return JSON.stringify({ text, settings, clicks });
}

/** How many characters two texts share at their start, and then at their end. */
export function commonEnds(a: string, b: string): [number, number] {
  const shorter = Math.min(a.length, b.length);
  let [start, tail] = [0, 0];
  while (start < shorter && a[start] === b[start]) start++;
  while (start + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return [start, tail];
}

function spliceBetween(from: string, to: string, offset: number): Splice {
  const [start, tail] = commonEnds(from, to);
  return [offset + start, offset + from.length - tail, to.slice(start, to.length - tail)];
}

/**
 * A stroke down a map changes a little of many lines, so each line gets a splice. Lines pair up
 * from the last, since it is headers that come and go.
 */
function stepBetween(from: string, to: string): Step {
  const [start, end, put] = spliceBetween(from, to, 0);
  const [old, next] = [from.slice(start, end).split(LINE_END), put.split(LINE_END)];
  const longer = old.length > next.length ? old : next;
  longer.unshift(longer.splice(0, Math.abs(old.length - next.length) + 1).join(LINE_END));
  let offset = start;
  return old.flatMap((line, i) => {
    const splices = line === next[i] ? [] : [spliceBetween(line, next[i] ?? "", offset)];
    offset += line.length + LINE_END.length;
    return splices;
  });
}

function afterStep(json: string, step: Step): string {
  let [result, done] = ["", 0];
  for (const [start, end, put] of step) {
    result += json.slice(done, start) + put;
    done = end;
  }
  return result + json.slice(done);
}

function latest(steps: readonly Step[]): readonly Step[] {
  let [first, size] = [steps.length, 0];
  for (; first > 0; first--) {
    for (const [, , put] of steps[first - 1] ?? []) size += put.length + SPLICE_SIZE;
    if (size > MOST_CHARACTERS && steps.length - first >= STEPS_ALWAYS_KEPT) break;
  }
  return steps.slice(first);
}

export function isSameContent(a: Content, b: Content): boolean {
  return jsonOf(a) === jsonOf(b);
}

/** With `joins`, the change becomes part of the step before it. */
export function changed<Kept extends History>(
  old: Kept,
  changes: Partial<Content>,
  joins = false,
): Kept {
  const undo = [...(old.undo ?? [])];
  const next = { ...old, ...changes };
  const before = afterStep(jsonOf(old), (joins ? undo.pop() : null) ?? []);
  return { ...next, undo: latest([...undo, stepBetween(jsonOf(next), before)]), redo: [] };
}

/** Takes a step one way, if there is one, and leaves its reverse to the other. */
export function stepped<Kept extends History>(old: Kept, way: "undo" | "redo"): Kept {
  const back = way === "undo" ? "redo" : "undo";
  const steps = [...(old[way] ?? [])];
  const step = steps.pop();
  if (!step) return old;
  const before = jsonOf(old);
  const after = afterStep(before, step);
  return {
    ...old,
    ...(JSON.parse(after) as Content),
    [way]: steps,
    [back]: [...(old[back] ?? []), stepBetween(after, before)],
  };
}

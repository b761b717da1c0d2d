/** The one instance of the WebAssembly module, which is loaded when this is imported. */
import { GridrayError } from "./error.js";
import type { Exports, Pointer } from "./exports.js";

async function load(url: URL): Promise<BufferSource> {
  if (url.protocol === "file:") {
    // Through a variable, so that bundlers for browsers leave it alone.
    const name = "node:fs/promises";
    const fs = (await import(/* webpackIgnore: true */ /* @vite-ignore */ name)) as {
      readFile: (url: URL) => Promise<BufferSource>;
    };
    return fs.readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`gridray cannot load ${url.href}: status ${response.status}`);
  return response.arrayBuffer();
}

/** What the engine's callbacks read and write. They must not throw through C. */
export const host = {
  deadline: Infinity,
  notes: [] as [message: string, line: number][],
};

export function hasTime(): boolean {
  return host.deadline === Infinity || performance.now() < host.deadline;
}

const NOT_IMPLEMENTED = 52;

const { instance } = await WebAssembly.instantiate(
  await load(new URL("./gridray.wasm", import.meta.url)),
  {
    host: {
      mayGoOn: hasTime,
      note(_user: Pointer, line: number, message: Pointer) {
        host.notes.push([textAt(message), line]);
      },
    },
    // The C library's snprintf links in its file functions, which the engine never calls.
    wasi_snapshot_preview1: new Proxy({}, { get: () => () => NOT_IMPLEMENTED }),
  },
);

export const c = instance.exports as unknown as Exports;
c._initialize();

export const context = c.web_context_new();

let words = new Int32Array(c.memory.buffer);

/** Views go stale when the memory grows, so keep none across a call into C. */
export function int32s(): Int32Array {
  if (words.length === 0) words = new Int32Array(c.memory.buffer);
  return words;
}

export function int32At(pointer: Pointer): number {
  return int32s()[pointer >> 2] ?? 0;
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function textAt(pointer: Pointer): string {
  const bytes = new Uint8Array(c.memory.buffer, pointer);
  return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
}

export function pointsAt(pointer: Pointer, count: number): [x: number, y: number][] {
  const view = int32s();
  const points = new Array<[number, number]>(count);
  for (let i = 0, word = pointer >> 2; i < count; i++, word += 2)
    points[i] = [view[word] ?? 0, view[word + 1] ?? 0];
  return points;
}

const ERROR_CODES = ["input", "too-large", "argument", "memory", "unsupported"] as const;

export function lastError(): GridrayError {
  const code = ERROR_CODES[c.gridray_error_code(context) - 1] ?? "internal";
  const reason = textAt(c.gridray_error_message(context));
  return new GridrayError(
    code,
    code === "memory" ? `${reason}: the engine has 2 GiB at most, for all its maps` : reason,
    c.gridray_error_line(context) || null,
    c.gridray_error_column(context) || null,
  );
}

/** Passes on a pointer that is not NULL or a bool that is true, and else throws the error. */
export function must(result: number): number {
  if (result === 0) throw lastError();
  return result;
}

export const YES = 0;
export const NO = 1;
export const LIMIT = 3;
export type Outcome = typeof YES | typeof NO | typeof LIMIT;

export function outcomeOf(result: number): Outcome {
  if (result === YES || result === NO || result === LIMIT) return result;
  throw lastError();
}

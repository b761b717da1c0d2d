/**
 * The one instance of the WebAssembly module. Its bytes are in a JavaScript module, so that no
 * bundler or server has to know of a second file, and no program has to wait.
 */
import { nameOf } from "./check.js";
import { formatDouble } from "./decimal.js";
import { GridrayError } from "./error.js";
import { ERROR, OUTCOME, type Exports, type Pointer } from "./exports.js";
import { BASE, ZERO, binary } from "./generated/binary.js";

/** What the engine's callbacks read and write. They must not throw through C. */
export const host = {
  deadline: Infinity,
  notes: [] as [message: string, line: number][],
};

export function hasTime(): boolean {
  return host.deadline === Infinity || performance.now() < host.deadline;
}

/** As glue/imports.h declares them. */
const imports = {
  host: {
    mayGoOn: hasTime,
    note(_user: Pointer, line: number, message: Pointer) {
      host.notes.push([textAt(message), line]);
    },
    sin: Math.sin,
    cos: Math.cos,
    parseDouble: (text: Pointer) => Number(textAt(text)),
    formatDouble(text: Pointer, value: number, digits: number) {
      bytesAt(text).set(new TextEncoder().encode(`${formatDouble(value, digits)}\0`));
    },
  },
};

/** Undoes tools/embed.js. */
function embedded(): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(binary.length);
  let size = 0;
  for (let i = 0; i < binary.length; i++) {
    const digit = binary.charCodeAt(i) - ZERO;
    bytes[size++] =
      digit < BASE ? digit : (digit - BASE + 1) * BASE + binary.charCodeAt(++i) - ZERO;
  }
  return bytes.subarray(0, size);
}

/** These two are set once the engine has started, as `run` sees to. */
export let c: Exports;
export let context: Pointer = 0;

function adopt(instance: WebAssembly.Instance): void {
  // A call may have started the engine while init() was waiting.
  if (context) return;
  c = instance.exports as unknown as Exports;
  c._initialize();
  context = c.web_context_new();
}

export function start(): void {
  if (!context) adopt(new WebAssembly.Instance(new WebAssembly.Module(embedded()), imports));
}

let compiling: Promise<WebAssembly.Module> | undefined;

/**
 * Starts the engine without blocking, which else the first call does. Where compiling is forbidden
 * at run time, pass the module that the host has made of `gridray/gridray.wasm`.
 */
export async function init(compiled?: WebAssembly.Module): Promise<void> {
  if (context) return;
  const module = compiled ?? (await (compiling ??= WebAssembly.compile(embedded())));
  adopt(await WebAssembly.instantiate(module, imports));
}

let words: Int32Array = new Int32Array(0);

/** Views go stale when the memory grows, so keep none across a call into C. */
export function int32s(): Int32Array {
  if (words.length === 0) words = new Int32Array(c.memory.buffer);
  return words;
}

export function int32At(pointer: Pointer): number {
  return int32s()[pointer >> 2] ?? 0;
}

export function doublesAt(pointer: Pointer, count: number): Float64Array {
  return new Float64Array(c.memory.buffer, pointer, count);
}

export function bytesAt(pointer: Pointer, count?: number): Uint8Array {
  return new Uint8Array(c.memory.buffer, pointer, count);
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function textAt(pointer: Pointer): string {
  const bytes = bytesAt(pointer);
  return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
}

export function pointAt(pointer: Pointer): [x: number, y: number] {
  return [int32At(pointer), int32At(pointer + 4)];
}

export function pointsAt(pointer: Pointer, count: number): [x: number, y: number][] {
  const view = int32s();
  const points = new Array<[number, number]>(count);
  for (let i = 0, word = pointer >> 2; i < count; i++, word += 2)
    points[i] = [view[word] ?? 0, view[word + 1] ?? 0];
  return points;
}

/** The same for positions in the plane, which are pairs of doubles. */
export function positionAt(pointer: Pointer): [x: number, y: number] {
  const [x = 0, y = 0] = doublesAt(pointer, 2);
  return [x, y];
}

export function lastError(): GridrayError {
  const code = nameOf(ERROR, c.gridray_error_code(context));
  const reason = textAt(c.gridray_error_message(context));
  return new GridrayError(
    code === "none" ? "internal" : code,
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

export const { yes: YES, no: NO, limit: LIMIT } = OUTCOME;
export type Outcome = typeof YES | typeof NO | typeof LIMIT;

export function outcomeOf(result: number): Outcome {
  if (result === YES || result === NO || result === LIMIT) return result;
  throw lastError();
}

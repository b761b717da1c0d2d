/** One call into the engine: its limits, its arguments, and the memory that it borrows. */
import { choice, real, refuse, uint64 } from "./check.js";
import { c, context, host, int32At, int32s, must, textAt } from "./engine.js";
import { GridrayError } from "./error.js";
import type { Pointer } from "./exports.js";
import type { BoardOptions, Input, Limits, MapOptions, Point } from "./types.js";

export const FORMAT = {
  board: 1,
  compact: 2,
  spaced: 3,
  ball: 4,
  movingai: 5,
  image: 6,
  csv: 8,
  json: 9,
};
const BOARD_FORMATS = ["board", "compact", "spaced"];
const MAP_FORMATS = [...BOARD_FORMATS, "movingai", "image", "csv", "json"];
const LABELS = ["none", "columns", "rows", "both"];

const encoder = new TextEncoder();

export interface Bytes {
  data: Pointer;
  size: number;
}

/** What a file held: one of these is not NULL, unless the reading failed. */
export interface Contents {
  format: number;
  board: Pointer;
  map: Pointer;
  ball: Pointer;
}

/** The encoding that a byte order mark names. */
export function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

/** The engine takes UTF-8, or the bytes of an image. */
function inUtf8(bytes: Uint8Array): Uint8Array {
  const encoding = encodingOf(bytes);
  return encoding === "utf-8" ? bytes : encoder.encode(new TextDecoder(encoding).decode(bytes));
}

export class Call {
  readonly #owned: [Pointer, (pointer: Pointer) => void][] = [];

  /** Throws the engine's error for NULL; anything else is freed when the call ends. */
  own(pointer: Pointer, free = c.gridray_free): Pointer {
    this.#owned.push([must(pointer), free]);
    return pointer;
  }

  release(): void {
    for (const [pointer, free] of this.#owned.reverse()) free(pointer);
  }

  room(count: number, size: number): Pointer {
    return this.own(c.web_alloc(context, Math.min(count, 2 ** 31), size));
  }

  /** Text that the engine has allocated. */
  take(text: Pointer): string {
    return textAt(this.own(text));
  }

  /** Runs `work`, which writes a 32-bit number through a pointer, and gives its result and that. */
  withNumber<Result>(work: (out: Pointer) => Result): [Result, number] {
    const out = this.room(1, 4);
    int32s()[out >> 2] = 0;
    return [work(out), int32At(out)];
  }

  bytes(input: Input): Bytes {
    const given = typeof input === "string" ? encoder.encode(input) : input;
    if (!ArrayBuffer.isView(given) || given.BYTES_PER_ELEMENT !== 1)
      refuse("the input", "a string or a Uint8Array", input);
    const bytes = inUtf8(given);
    const data = this.room(bytes.length, 1);
    new Uint8Array(c.memory.buffer).set(bytes, data);
    return { data, size: bytes.length };
  }

  text(name: string, text: unknown): Pointer {
    if (typeof text !== "string" || text.includes("\0")) refuse(name, "text without NUL", text);
    return this.bytes(`${text}\0`).data;
  }

  points(points: readonly Point[]): Pointer {
    const pointer = this.room(points.length, 8);
    const view = int32s();
    points.forEach((point, i) => view.set(point, (pointer >> 2) + 2 * i));
    return pointer;
  }

  point(point: Point): Pointer {
    return this.points([point]);
  }

  readOptions({ format, legend, cells, floor, labels }: MapOptions): Pointer {
    const options = this.own(c.gridray_read_options_new(context), c.gridray_read_options_free);
    if (format !== undefined) {
      choice("format", format, MAP_FORMATS);
      c.gridray_read_options_set_format(options, FORMAT[format]);
    }
    if (cells !== undefined)
      c.gridray_read_options_set_cells(options, 1 + choice("cells", cells, ["walls", "costs"]));
    if (floor !== undefined) c.gridray_read_options_set_floor(options, real("floor", floor));
    if (labels !== undefined)
      c.gridray_read_options_set_labels(options, 1 + choice("labels", labels, LABELS));
    if (legend !== undefined)
      must(c.gridray_read_options_set_legend(context, options, this.text("legend", legend)));
    return options;
  }

  /** Reads a board, or else the other kind of file that is of use. */
  read(input: Input, options: MapOptions, other?: "map" | "ball"): Contents {
    const { data, size } = this.bytes(input);
    const out = this.room(3, 4);
    int32s().fill(0, out >> 2, (out >> 2) + 3);
    const [mapOut, ballOut] = [other === "map" ? out + 4 : 0, other === "ball" ? out + 8 : 0];
    const settings = this.readOptions(options);
    const format = c.gridray_read(context, data, size, settings, out, mapOut, ballOut);
    const [board, map, ball] = [int32At(out), int32At(out + 4), int32At(out + 8)];
    if (board) this.own(board, c.gridray_board_free);
    if (map) this.own(map, c.gridray_map_free);
    if (ball) this.own(ball, c.gridray_ball_free);
    return { format, board, map, ball };
  }

  board(input: Input, options: BoardOptions = {}): Pointer {
    if (options.format !== undefined) choice("format", options.format, BOARD_FORMATS);
    const { format, board } = this.read(input, options);
    if (format === FORMAT.ball) throw noBoard("it looks like the ball format, for solveBall");
    if (format > FORMAT.ball) throw noBoard("it is a map");
    return must(board);
  }

  boardText(board: Pointer): string {
    return this.take(c.gridray_board_write(context, board));
  }
}

function noBoard(why: string): GridrayError {
  return new GridrayError("input", `this is no board: ${why}`, 1, 1);
}

function setLimits({ maxWork, timeLimit = Infinity }: Limits): void {
  const work = maxWork === undefined || maxWork === Infinity ? null : uint64("maxWork", maxWork);
  if (work === 0n) refuse("maxWork", "above 0", maxWork);
  if (real("timeLimit", timeLimit) < 0) refuse("timeLimit", "0 or more", timeLimit);
  c.gridray_context_set_max_work(context, work ?? 0n);
  host.deadline = timeLimit === Infinity ? Infinity : performance.now() + timeLimit * 1000;
}

export function run<Result>(
  options: Limits & Pick<BoardOptions, "onNote">,
  work: (call: Call) => Result,
): Result {
  const { onNote } = options;
  if (onNote !== undefined && typeof onNote !== "function") refuse("onNote", "a function", onNote);
  setLimits(options);
  const call = new Call();
  try {
    return work(call);
  } finally {
    call.release();
    // Only now, so that the handler may throw, or use the engine itself.
    for (const [message, line] of host.notes.splice(0)) onNote?.(message, line);
  }
}

/** One call into the engine: its limits, its arguments, and the memory that it borrows. */
import { choice, code, index, point, real, refuse, uint64 } from "./check.js";
import { bytesAt, c, context, doublesAt, host, int32At, int32s, must } from "./engine.js";
import { pointsAt, start, textAt } from "./engine.js";
import { GridrayError } from "./error.js";
import { CELLS, FORMAT, LABELS, UNKNOWN, type Pointer } from "./exports.js";
import type { BoardOptions, Input, Limits, MapOptions, Pixels } from "./types.js";
import type { Point, PointLike } from "./types.js";

const BOARD_FORMATS = ["board", "compact", "spaced"];

/** Most lists fit, which spares the engine a pass to count them. */
const USUAL_POINTS = 16384;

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

/** Bytes from another realm, such as a test runner's, fail instanceof. */
function asBytes(value: unknown): Uint8Array | undefined {
  if (Object.prototype.toString.call(value) === "[object ArrayBuffer]")
    return new Uint8Array(value as ArrayBuffer);
  const isBytes = ArrayBuffer.isView(value) && (value as Uint8Array).BYTES_PER_ELEMENT === 1;
  return isBytes ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : undefined;
}

export class Call {
  #owned: [Pointer, (pointer: Pointer) => void][] = [];

  /** Throws the engine's error for NULL; anything else is freed when the call ends. */
  own(pointer: Pointer, free = c.gridray_free): Pointer {
    this.#owned.push([must(pointer), free]);
    return pointer;
  }

  /** Takes back what the call owns, so that it lasts. */
  keep(pointer: Pointer): Pointer {
    must(pointer);
    this.#owned = this.#owned.filter(([owned]) => owned !== pointer);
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

  /** Runs `copy`, which copies points up to a capacity, and returns how many there are. */
  list(copy: (points: Pointer, capacity: number) => number): [x: number, y: number][] {
    const first = this.room(USUAL_POINTS, 8);
    const count = copy(first, USUAL_POINTS);
    if (count <= USUAL_POINTS) return pointsAt(first, count);
    const room = this.room(count, 8);
    return pointsAt(room, copy(room, count));
  }

  binary(name: string, given: unknown): Bytes {
    const bytes = asBytes(given) ?? refuse(name, "a Uint8Array or an ArrayBuffer", given);
    const data = this.room(bytes.length, 1);
    bytesAt(data, bytes.length).set(bytes);
    return { data, size: bytes.length };
  }

  bytes(input: Input, name = "the input"): Bytes {
    const bytes = typeof input === "string" ? encoder.encode(input) : asBytes(input);
    return this.binary(name, inUtf8(bytes ?? refuse(name, "a string or bytes", input)));
  }

  pixels(pixels: unknown): [width: number, height: number, rgba: Pointer] {
    const given = (pixels ?? {}) as Partial<Pixels>;
    const width = index("the picture's width", given.width);
    const height = index("the picture's height", given.height);
    const { data, size } = this.binary("the picture's data", given.data);
    if (size !== 4 * width * height)
      refuse("the length of the picture's data", `4 bytes a pixel, so ${4 * width * height}`, size);
    return [width, height, data];
  }

  text(name: string, text: unknown): Pointer {
    if (typeof text !== "string" || text.includes("\0")) refuse(name, "text without NUL", text);
    return this.bytes(`${text}\0`).data;
  }

  points(points: readonly Point[]): Pointer {
    const pointer = this.room(points.length, 8);
    const view = int32s();
    let word = pointer >> 2;
    for (const [x, y] of points) {
      view[word++] = x;
      view[word++] = y;
    }
    return pointer;
  }

  positions(positions: readonly Point[]): Pointer {
    const pointer = this.room(positions.length, 16);
    doublesAt(pointer, 2 * positions.length).set(positions.flat());
    return pointer;
  }

  ends(from: PointLike, to: PointLike): [from: Pointer, to: Pointer] {
    const first = this.points([point("from", from), point("to", to)]);
    return [first, first + 8];
  }

  point(at: Point): Pointer {
    return this.points([at]);
  }

  readOptions({ format, legend, cells, floor, labels, unknown, image }: MapOptions): Pointer {
    const options = this.own(c.gridray_read_options_new(context), c.gridray_read_options_free);
    if (format !== undefined)
      c.gridray_read_options_set_format(options, code("format", format, FORMAT, "auto", "ball"));
    if (cells !== undefined)
      c.gridray_read_options_set_cells(options, code("cells", cells, CELLS, "unset"));
    if (floor !== undefined) c.gridray_read_options_set_floor(options, real("floor", floor));
    if (labels !== undefined)
      c.gridray_read_options_set_labels(options, code("labels", labels, LABELS, "auto"));
    if (unknown !== undefined)
      c.gridray_read_options_set_unknown(options, code("unknown", unknown, UNKNOWN));
    if (legend !== undefined)
      must(c.gridray_read_options_set_legend(context, options, this.text("legend", legend)));
    if (image === undefined) c.web_supply_nothing(options);
    else this.own(this.#supply(options, image));
    return options;
  }

  #supply(options: Pointer, image: unknown): Pointer {
    if (typeof image !== "string" && !asBytes(image))
      return c.web_supply_pixels(context, options, ...this.pixels(image));
    const { data, size } = this.bytes(image as Input, "image");
    return c.web_supply_file(context, options, data, size);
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

let depth = 0;

/** Starts the engine if need be. A call within another sets the limits anew. */
export function run<Result>(
  options: Limits & Pick<BoardOptions, "onNote">,
  work: (call: Call) => Result,
): Result {
  const { onNote } = options;
  if (onNote !== undefined && typeof onNote !== "function") refuse("onNote", "a function", onNote);
  start();
  setLimits(options);
  const call = new Call();
  depth++;
  try {
    return work(call);
  } finally {
    call.release();
    // Only now, so that the handler may throw, or use the engine itself.
    if (--depth === 0) for (const [message, line] of host.notes.splice(0)) onNote?.(message, line);
  }
}

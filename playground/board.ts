/** The engine's board, for the length of one call. The playground itself keeps only text. */
import { run, type Call } from "../bindings/js/src/call.js";
import { YES, c, context, must, outcomeOf, pointsAt, textAt } from "../bindings/js/src/engine.js";
import {
  GridrayError,
  type BoardOptions,
  type Input,
  type Point,
} from "../bindings/js/src/index.js";
import type { Pointer } from "../bindings/js/src/exports.js";
import { BEAMS, UNTITLED } from "../bindings/js/src/render.js";

/** Larger boards take too long to draw for every stroke. */
export const LONGEST_SIDE = 128;

const ROLES = ["emitter", "target", "marked"] as const;

export class Board {
  constructor(
    readonly call: Call,
    readonly pointer: Pointer,
  ) {}

  /** Takes over a new board, which is freed when the call ends. */
  adopt(pointer: Pointer): Board {
    return new Board(this.call, this.call.own(pointer, c.gridray_board_free));
  }

  get width(): number {
    return c.gridray_board_width(this.pointer);
  }

  get height(): number {
    return c.gridray_board_height(this.pointer);
  }

  get name(): string | null {
    return textIfAny(c.gridray_board_name(this.pointer));
  }

  get text(): string {
    return this.call.boardText(this.pointer);
  }

  /** From the headers as the engine writes them. */
  get rules(): { targets: number | null; allUsed: boolean; noLeaks: boolean } {
    const { text } = this;
    const targets = /^targets: (\d+)/m.exec(text)?.[1];
    return {
      targets: targets === undefined ? null : Number(targets),
      allUsed: /^rules: .*all-used/m.test(text),
      noLeaks: /^rules: .*no-leaks/m.test(text),
    };
  }

  get terrain(): string[] {
    const cells = [];
    for (let cell; (cell = textIfAny(c.web_terrain(this.pointer, cells.length))); )
      cells.push(cell);
    return cells;
  }

  /** On the board, or in its stock. */
  has(role: (typeof ROLES)[number]): boolean {
    return c.web_has(this.pointer, ROLES.indexOf(role)) !== 0;
  }

  facesLike(at: Point, cell: string): boolean {
    return c.web_faces_like(this.pointer, this.call.point(at), this.#cell(cell)) !== 0;
  }

  cellAt(at: Point): string {
    const cell = textIfAny(c.gridray_board_cell(this.pointer, this.call.point(at))) ?? "";
    return cell.trim() || ".";
  }

  /** Such as "mirror"; null if this board has no such cell. */
  nameOf(cell: string): string | null {
    return textIfAny(c.web_cell_name(this.pointer, this.#cell(cell)));
  }

  /** What a screen reader says of a cell. */
  describe(at: Point): string {
    const cell = this.cellAt(at);
    return `${this.nameOf(cell) ?? ""} ${cell}`;
  }

  costOf(cell: string): number {
    return c.web_cell_cost(this.pointer, this.#cell(cell));
  }

  iconOf(cell: string): string {
    return this.call.take(c.web_cell_svg(context, this.pointer, this.#cell(cell)));
  }

  findLike(cell: string): Point | undefined {
    const at = this.call.point([0, 0]);
    return c.web_find_like(this.pointer, this.#cell(cell), at) ? pointsAt(at, 1)[0] : undefined;
  }

  isGround(at: Point): boolean {
    return c.web_is_ground(this.pointer, this.call.point(at)) !== 0;
  }

  /** The grid alone, with its beams. */
  draw(): string {
    return this.call.take(c.gridray_render_svg(context, this.pointer, 0, 0, BEAMS | UNTITLED));
  }

  /** With `mayTurn`, painting a piece over its like turns it. */
  paint(at: Point, cell: string, mayTurn = false): this {
    const place = [this.pointer, this.call.point(at)] as const;
    const turns = mayTurn && c.web_is_like(...place, this.#cell(cell)) !== 0;
    if (!turns || outcomeOf(c.gridray_board_turn(context, ...place)) !== YES)
      must(c.gridray_board_paint(context, ...place, this.#cell(cell)));
    return this;
  }

  paintPortals(a: Point, b: Point): this {
    must(
      c.gridray_board_paint_portals(context, this.pointer, this.call.point(a), this.call.point(b)),
    );
    return this;
  }

  resized(width: number, height: number): Board {
    return this.adopt(c.gridray_board_resized(context, this.pointer, width, height));
  }

  #cell(cell: string): Pointer {
    return this.call.text("a cell", cell);
  }
}

function textIfAny(pointer: Pointer): string | null {
  return pointer ? textAt(pointer) : null;
}

export function checkSize(board: Board): Board {
  if (Math.max(board.width, board.height) <= LONGEST_SIDE) return board;
  throw new GridrayError(
    "too-large",
    `the board is ${board.width}×${board.height}, and the playground takes ${LONGEST_SIDE} cells a side`,
  );
}

/** Of any size, as a map may be. */
export function withAnyBoard<Result>(
  text: Input,
  work: (board: Board) => Result,
  onNote?: BoardOptions["onNote"],
): Result {
  return run({ onNote }, (call) => work(new Board(call, call.board(text))));
}

export function withBoard<Result>(text: Input, work: (board: Board) => Result): Result {
  return withAnyBoard(text, (board) => work(checkSize(board)));
}

/** Gives the engine's complaint in place of throwing it. */
export function attempt<Result>(work: () => Result): Result | GridrayError {
  try {
    return work();
  } catch (error) {
    if (error instanceof GridrayError) return error;
    throw error;
  }
}

export function emptyGrid(width: number, height: number): string {
  return `${".".repeat(width)}\n`.repeat(height);
}

export function samePoint(a: Point | null, b: Point | null): boolean {
  return a?.[0] === b?.[0] && a?.[1] === b?.[1];
}

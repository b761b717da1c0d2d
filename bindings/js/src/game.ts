import { run, type Call } from "./call.js";
import { BOARD_KEYS, LIMIT_KEYS, index, onlyKeys, point } from "./check.js";
import { YES, c, context, outcomeOf, textAt } from "./engine.js";
import type { Pointer } from "./exports.js";
import { drawBoard, type RenderOptions } from "./render.js";
import { Handle, Resource } from "./resource.js";
import { findHint, type HintResult } from "./solve.js";
import { DETAIL_KEYS, newTracer, traceResult } from "./trace.js";
import type { TraceDetails, TraceResult } from "./trace.js";
import type { BoardOptions, Input, Limits, PointLike } from "./types.js";

/** An entry of the header `place`. */
export interface Stock {
  /** Such as "?" or "T^!". */
  cell: string;
  /** How many are left; Infinity for `any`. */
  count: number;
}

/** GRIDRAY_UNLIMITED, as WebAssembly returns it. */
const UNLIMITED = -1;

/** A level being played. */
export class Game extends Resource {
  readonly #level: Handle;

  constructor(level: Input, options: BoardOptions = {}) {
    onlyKeys(options, BOARD_KEYS);
    const [game, kept] = run(options, (call) => {
      const board = call.board(level, options);
      const made = new Handle(c.gridray_game_new(context, board), c.gridray_game_free);
      return [made, new Handle(call.keep(board), c.gridray_board_free, made)] as const;
    });
    super(game);
    this.#level = kept;
  }

  /** The level with the moves made and what is left of its stock, as text. */
  get board(): string {
    return run({}, (call) => call.boardText(this.#position));
  }

  /** The entries keep their places as they run out. */
  get stock(): Stock[] {
    const game = this.handle.pointer;
    return Array.from({ length: c.gridray_game_stocks(game) }, (_, i) => {
      const count = c.gridray_game_stock_count(game, i);
      const cell = textAt(c.gridray_game_stock_cell(game, i));
      return { cell, count: count === UNLIMITED ? Infinity : count };
    });
  }

  /** The entry with a piece left that can become `cell`, such as that of a hint; else null. */
  stockFor(cell: string): number | null {
    const game = this.handle.pointer;
    const entry = run({}, (call) => c.gridray_game_stock_for(game, call.text("cell", cell)));
    return entry < c.gridray_game_stocks(game) ? entry : null;
  }

  /** How many moves there are to undo. */
  get moves(): number {
    return c.gridray_game_moves(this.handle.pointer);
  }

  /** How many pieces have no facing yet. They stop beams, and the level is not won. */
  get unset(): number {
    return c.gridray_game_unset(this.handle.pointer);
  }

  /**
   * On an empty cell, places a piece from that entry of the stock. A turnable piece gets a first
   * facing or a clockwise turn, and a placed one that has shown all its facings goes back. Like the
   * next two, it tells whether the board changed.
   */
  click(at: PointLike, stock = 0): boolean {
    return this.#move((call, game) =>
      c.gridray_game_click(context, game, call.point(point("at", at)), index("stock", stock)),
    );
  }

  /** Returns a placed piece to the stock. */
  takeBack(at: PointLike): boolean {
    return this.#move((call, game) =>
      c.gridray_game_take_back(context, game, call.point(point("at", at))),
    );
  }

  undo(): boolean {
    return this.#move((_, game) => c.gridray_game_undo(context, game));
  }

  trace(details: TraceDetails = {}): TraceResult {
    onlyKeys(details, DETAIL_KEYS);
    return run({}, (call) => {
      const tracer = newTracer(call, details);
      const outcome = outcomeOf(c.gridray_game_trace(context, this.handle.pointer, tracer));
      return traceResult(call, tracer, outcome, details);
    });
  }

  hint(limits: Limits = {}): HintResult {
    onlyKeys(limits, LIMIT_KEYS);
    return run(limits, (call) => findHint(call, this.#position, this.#level.pointer));
  }

  render(options: Pick<RenderOptions, "beams" | "title"> = {}): string {
    onlyKeys(options, ["beams", "title"]);
    return run({}, (call) => drawBoard(call, this.#position, options));
  }

  get #position(): Pointer {
    return c.gridray_game_board(this.handle.pointer);
  }

  #move(play: (call: Call, game: Pointer) => number): boolean {
    return run({}, (call) => outcomeOf(play(call, this.handle.pointer)) === YES);
  }
}

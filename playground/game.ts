/** A level with the player's moves made. The rules are in src/play/game.c. */
import { YES, c, context, outcomeOf, pointsAt, textAt } from "../bindings/js/src/engine.js";
import type { Pointer } from "../bindings/js/src/exports.js";
import { beamsOf } from "../bindings/js/src/trace.js";
import type { Beam, Point } from "../bindings/js/src/index.js";
import { Board, samePoint, withBoard } from "./board.js";

/** A click on a cell while that entry of the stock is chosen, or with null a piece taken back. */
export type Click = readonly [at: Point, stock: number | null];

export interface Finding {
  kind: (typeof FAULTS)[number] | "end";
  at: Point | null;
  text: string;
}

export interface Standing {
  won: boolean;
  /** How many pieces have no facing yet. */
  unset: number;
  faults: Finding[];
  ends: Finding[];
  lit: number;
  targets: number;
}

const UNLIMITED = -1;
const STEPS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] } as const;
const FAULTS = ["target-count", "dark", "marked", "mine", "leak", "unplaced", "untouched"] as const;

export class Game {
  readonly position: Board;
  readonly #game: Pointer;
  readonly #startedUnset: boolean;

  constructor(readonly level: Board) {
    this.#game = level.call.own(c.gridray_game_new(context, level.pointer), c.gridray_game_free);
    this.#startedUnset = c.gridray_game_unset(this.#game) > 0;
    this.position = new Board(level.call, c.gridray_game_board(this.#game));
  }

  /** False if it changes nothing. */
  play([at, stock]: Click): boolean {
    const common = [context, this.#game, this.level.call.point(at)] as const;
    const outcome =
      stock === null ? c.gridray_game_take_back(...common) : c.gridray_game_click(...common, stock);
    return outcomeOf(outcome) === YES;
  }

  /** A stock without limit counts Infinity. */
  get stock(): { cell: string; count: number }[] {
    return Array.from({ length: c.gridray_game_stocks(this.#game) }, (_, i) => {
      const count = c.gridray_game_stock_count(this.#game, i);
      const cell = textAt(c.gridray_game_stock_cell(this.#game, i));
      return { cell, count: count === UNLIMITED ? Infinity : count };
    });
  }

  stockFor(cell: string): number {
    return c.gridray_game_stock_for(this.#game, this.level.call.text("a cell", cell));
  }

  /** The solver counts neither placing nor first facings, so its clicks can be the player's. */
  get takesOnlyTurns(): boolean {
    return this.stock.length === 0 && !this.#startedUnset;
  }

  get standing(): Standing {
    const { call, width, height } = this.position;
    const tracer = call.own(c.gridray_tracer_new(context), c.gridray_tracer_free);
    c.gridray_tracer_explain(tracer, width * height);
    const won = outcomeOf(c.gridray_game_trace(context, this.#game, tracer)) === YES;
    const place = call.point([0, 0]);
    const findings = Array.from({ length: c.gridray_tracer_findings(tracer) }, (_, i): Finding => {
      c.gridray_finding_at(place, tracer, i);
      const [at = null] = pointsAt(place, 1).filter(([x]) => x >= 0);
      const kind = FAULTS[c.gridray_finding_kind(tracer, i) - 1] ?? "end";
      return { kind, at, text: textAt(c.gridray_finding_text(tracer, i)) };
    });
    return {
      won,
      unset: c.gridray_game_unset(this.#game),
      faults: findings.filter(({ kind }) => kind !== "end"),
      ends: findings.filter(({ kind }) => kind === "end"),
      lit: c.gridray_tracer_lit(tracer),
      targets: c.gridray_tracer_targets(tracer),
    };
  }

  /** The cells that the ball rolls through; none on a level of beams. */
  get roll(): Point[] {
    const start = this.position.findLike("R^");
    if (!start) return [];
    const { call } = this.position;
    const tracer = call.own(c.gridray_tracer_new(context), c.gridray_tracer_free);
    c.gridray_tracer_keep_beams(tracer, 1);
    outcomeOf(c.gridray_game_trace(context, this.#game, tracer));
    const cells: Point[] = [];
    let last: number | null = null;
    beamsOf(call, tracer).forEach((beam, index) => {
      if (beam.follows !== last || !samePoint(beam.emitter, start)) return;
      last = index;
      cells.push(...cellsOf(beam).slice(samePoint(cells.at(-1) ?? null, beam.from) ? 1 : 0));
    });
    return cells;
  }
}

/** From the cell that it leaves; at the edge, to the one just off the board. */
function cellsOf({ from: [x, y], to, direction, end }: Beam): Point[] {
  const [dx, dy] = STEPS[direction];
  const steps = Math.abs(to[0] - x) + Math.abs(to[1] - y) + Number(end === "edge");
  return Array.from({ length: steps + 1 }, (_, i) => [x + i * dx, y + i * dy]);
}

export function withGame<Result>(
  level: string,
  clicks: readonly Click[],
  work: (game: Game) => Result,
): Result {
  return withBoard(level, (board) => {
    const game = new Game(board);
    for (const click of clicks) game.play(click);
    return work(game);
  });
}

/** A level with the player's moves made. The rules are in glue/game.c. */
import { YES, context, must, outcomeOf, pointsAt, textAt } from "../bindings/js/src/engine.js";
import type { Point } from "../bindings/js/src/index.js";
import { withBoard, type Board } from "./board.js";
import { c } from "./exports.js";

/** A click on a cell while that entry of the stock is chosen, or with null a piece taken back. */
export type Click = readonly [at: Point, stock: number | null];

export interface Standing {
  won: boolean;
  /** The engine's reason why not, unless it is only that targets are dark. */
  fault: string | null;
  lit: number;
  targets: number;
}

const FINDING_DARK = 2;
const FIRST_END_FINDING = 32;

export class Game {
  readonly position: Board;

  constructor(readonly level: Board) {
    this.position = level.adopt(c.web_position_new(context, level.pointer));
  }

  /** False if it changes nothing. */
  play([at, stock]: Click): boolean {
    const common = [context, this.level.pointer, this.position.pointer] as const;
    const cell = this.level.call.point(at);
    const outcome =
      stock === null ? c.web_take_back(...common, cell) : c.web_click(...common, cell, stock);
    return outcomeOf(outcome) === YES;
  }

  get stock(): { cell: string; count: number }[] {
    const { pointer } = this.position;
    return Array.from({ length: c.web_stock_kinds(pointer) }, (_, i) => ({
      cell: textAt(must(c.web_stock_cell(context, pointer, i))),
      count: c.web_stock_count(pointer, i),
    }));
  }

  stockFor(cell: string): number {
    return c.web_stock_for(this.position.pointer, this.level.call.text("a cell", cell));
  }

  /** The solver counts neither placing nor first facings, so its clicks can be the player's. */
  get takesOnlyTurns(): boolean {
    return this.stock.length === 0 && !c.web_lacks_a_facing(this.level.pointer);
  }

  /** Null while some piece has no facing. */
  get standing(): Standing | null {
    const { call, pointer } = this.position;
    if (c.web_lacks_a_facing(pointer)) return null;
    const tracer = call.own(c.gridray_tracer_new(context), c.gridray_tracer_free);
    c.gridray_tracer_explain(tracer, 1);
    const won = outcomeOf(c.gridray_trace(context, tracer, pointer)) === YES;
    const finding = c.gridray_finding_kind(tracer, 0);
    const isFault = !won && finding !== FINDING_DARK && finding < FIRST_END_FINDING;
    return {
      won,
      fault: isFault ? textAt(c.gridray_finding_text(tracer, 0)) : null,
      lit: c.gridray_tracer_lit(tracer),
      targets: c.gridray_tracer_targets(tracer),
    };
  }

  /** The cells that the ball rolls through; none on a level of beams. */
  get roll(): Point[] {
    const most = 2000;
    const cells = this.level.call.room(most, 8);
    return pointsAt(cells, c.web_roll_ball(this.position.pointer, cells, most));
  }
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

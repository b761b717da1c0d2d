import { run } from "./call.js";
import { BOARD_KEYS, flag, onlyKeys, points } from "./check.js";
import { c, context } from "./engine.js";
import type { BoardOptions, Input, Point } from "./types.js";

export interface RenderOptions extends BoardOptions {
  /** Draws the beams, and the targets as lit or dark. True by default. */
  beams?: boolean;
  /** Shows the level's name, stock and rules around the grid. True by default. */
  title?: boolean;
  /** Cells to join by lines. By default, the board's `P` cells. */
  path?: readonly Point[];
}

/** @internal */
export const BEAMS = 1;
/** @internal */
export const UNTITLED = 2;

/** Draws a board as an `<svg>` element, in which the level's text is escaped. */
export function render(board: Input, options: RenderOptions = {}): string {
  onlyKeys(options, ["beams", "title", "path", ...BOARD_KEYS]);
  const flags =
    (flag("beams", options.beams ?? true) ? BEAMS : 0) |
    (flag("title", options.title ?? true) ? 0 : UNTITLED);
  const path = points("a cell of path", options.path ?? []);
  return run(options, (call) => {
    const cells = path.length ? call.points(path) : 0;
    const drawn = call.board(board, options);
    return call.take(c.gridray_render_svg(context, drawn, cells, path.length, flags));
  });
}

import { run, type Call } from "./call.js";
import { BOARD_KEYS, flag, onlyKeys, points, position, refuse } from "./check.js";
import { c, context, must } from "./engine.js";
import { GRIDRAY_RENDER_BEAMS, GRIDRAY_RENDER_UNTITLED, type Pointer } from "./exports.js";
import { LiveField } from "./field.js";
import type { Handle } from "./resource.js";
import type { BoardOptions, Input, PointLike } from "./types.js";

export interface RenderOptions extends BoardOptions {
  /** Draws the beams, and the targets as lit or dark. True by default. */
  beams?: boolean;
  /** Shows the level's name, stock and rules around the grid. True by default. */
  title?: boolean;
  /** Cells to join by lines. By default, the board's `P` cells. */
  path?: readonly PointLike[];
}

export interface MapPictureOptions {
  /** The `path` of a route, in steps or at any angle. */
  path?: readonly PointLike[];
  /** Colours each cell by its cost. */
  field?: LiveField;
}

/** @internal */
export const BEAMS = GRIDRAY_RENDER_BEAMS;
/** @internal */
export const UNTITLED = GRIDRAY_RENDER_UNTITLED;

/** @internal */
export function drawBoard(call: Call, board: Pointer, options: RenderOptions): string {
  const flags =
    (flag("beams", options.beams ?? true) ? BEAMS : 0) |
    (flag("title", options.title ?? true) ? 0 : UNTITLED);
  const path = points("a cell of path", options.path ?? []);
  const cells = path.length ? call.points(path) : 0;
  return call.take(c.gridray_render_svg(context, board, cells, path.length, flags));
}

/** Draws a board as an `<svg>` element, in which the level's text is escaped. */
export function render(board: Input, options: RenderOptions = {}): string {
  onlyKeys(options, ["beams", "title", "path", ...BOARD_KEYS]);
  return run(options, (call) => drawBoard(call, call.board(board, options), options));
}

/** @internal */
export function drawMap(map: Handle, options: MapPictureOptions): string {
  onlyKeys(options, ["path", "field"]);
  const { path = [], field } = options;
  if (!Array.isArray(path as unknown)) refuse("path", "an array of points", path);
  if (field !== undefined && !(field instanceof LiveField)) refuse("field", "a live field", field);
  const line = path.map((at) => position("a point of path", at));
  return run({}, (call) => {
    const picture = call.own(
      c.gridray_picture_of_map(context, map.pointer),
      c.gridray_picture_free,
    );
    must(
      line.flat().every(Number.isInteger)
        ? c.gridray_picture_set_path(
            context,
            picture,
            call.points(points("path", line)),
            line.length,
          )
        : c.gridray_picture_set_line(context, picture, call.positions(line), line.length),
    );
    if (field) must(c.gridray_picture_set_field(context, picture, field.completed));
    return call.take(c.gridray_picture_svg(context, picture, UNTITLED));
  });
}

/** A board's route or field, found and drawn by the engine. */
import { context, must } from "../bindings/js/src/engine.js";
import { GridMap, type Path } from "../bindings/js/src/index.js";
import { goalsOf, startOf } from "../bindings/js/src/route.js";
import type { Board } from "./board.js";
import { c } from "./exports.js";
import type { Rules } from "../bindings/js/src/index.js";

export interface RouteSettings extends Required<Pick<Rules, "moves" | "corners" | "metric">> {
  view: "path" | "field";
  smooth: boolean;
  nearest: boolean;
}

export interface RoutePicture {
  svg: string;
  /** Null if the board lacks a start or a goal. */
  found: Path | null;
}

export function drawRoute(board: Board, settings: RouteSettings, flags: number): RoutePicture {
  const { call, pointer } = board;
  const drawn = call.own(c.gridray_picture_of_board(context, pointer), c.gridray_picture_free);
  const { moves, corners, metric, smooth, nearest } = settings;
  const map = GridMap.adopt(c.gridray_map_from_board(context, pointer));
  try {
    map.setRules({ moves, corners, metric });
    const goals = board.findLike("G") ? goalsOf(call, pointer) : null;
    if (goals && settings.view === "field")
      must(c.gridray_picture_set_field(context, drawn, map.liveField({ to: goals }).completed));
    let found = null;
    if (goals && board.findLike("S")) {
      found = map.route(startOf(call, pointer), goals, { smooth, nearest });
      const { turns } = found;
      must(c.gridray_picture_set_path(context, drawn, call.points(turns), turns.length));
    }
    return { svg: call.take(c.gridray_picture_svg(context, drawn, flags)), found };
  } finally {
    map.dispose();
  }
}

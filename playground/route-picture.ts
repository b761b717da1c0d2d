/** A board's route or field, found and drawn by the engine. */
import { context, must, outcomeOf } from "../bindings/js/src/engine.js";
import type { Path } from "../bindings/js/src/index.js";
import { changeRules, findPath, firstRules } from "../bindings/js/src/query.js";
import { goalsOf, startOf } from "../bindings/js/src/route.js";
import type { Board } from "./board.js";
import { c } from "./exports.js";
import type { Rules } from "../bindings/js/src/index.js";

export interface RouteSettings extends Required<Omit<Rules, "radius">> {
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
  const map = call.own(c.gridray_map_from_board(context, pointer), c.gridray_map_free);
  changeRules(map, firstRules(map), settings);
  const goals = board.findLike("G") ? goalsOf(call, pointer) : null;
  if (goals && settings.view === "field") {
    const field = call.own(c.gridray_field_new(context, map), c.gridray_field_free);
    outcomeOf(c.gridray_field_compute(context, field, call.points(goals), goals.length));
    must(c.gridray_picture_set_field(context, drawn, field));
  }
  let found = null;
  if (goals && board.findLike("S")) {
    const router = call.own(c.gridray_router_new(context, map), c.gridray_router_free);
    found = findPath(call, router, startOf(call, pointer), goals, settings);
    must(c.gridray_picture_set_path(context, drawn, call.points(found.turns), found.turns.length));
  }
  return { svg: call.take(c.gridray_picture_svg(context, drawn, flags)), found };
}

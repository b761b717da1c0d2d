/** The module's functions that only the playground uses; see ../bindings/js/src/exports.ts. */
import { c as engine } from "../bindings/js/src/engine.js";
import type { Exports, Flag, Pointer } from "../bindings/js/src/exports.js";

type P = Pointer;
type Int = number;

interface PlaygroundExports extends Exports {
  gridray_board_width: (board: P) => Int;
  gridray_board_height: (board: P) => Int;
  gridray_board_cell: (board: P, at: P) => P;
  gridray_ball_board: (context: P, ball: P, index: Int) => P;
  gridray_tracer_explain: (tracer: P, most: Int) => void;
  gridray_finding_kind: (tracer: P, index: Int) => Int;
  gridray_finding_text: (tracer: P, index: Int) => P;
  gridray_picture_of_board: (context: P, board: P) => P;
  gridray_picture_free: (picture: P) => void;
  gridray_picture_set_path: (context: P, picture: P, path: P, count: Int) => Flag;
  gridray_picture_set_field: (context: P, picture: P, field: P) => Flag;
  gridray_picture_svg: (context: P, picture: P, flags: Int) => P;

  web_position_new: (context: P, level: P) => P;
  web_click: (context: P, level: P, position: P, at: P, stock: Int) => Int;
  web_take_back: (context: P, level: P, position: P, at: P) => Int;
  web_stock_kinds: (board: P) => Int;
  web_stock_count: (board: P, stock: Int) => Int;
  web_stock_cell: (context: P, board: P, stock: Int) => P;
  web_stock_for: (board: P, cell: P) => Int;
  web_lacks_a_facing: (board: P) => Flag;
  web_roll_ball: (board: P, cells: P, capacity: Int) => Int;

  web_board_name: (board: P) => P;
  web_terrain: (board: P, index: Int) => P;
  web_cell_name: (board: P, cell: P) => P;
  web_cell_cost: (board: P, cell: P) => number;
  web_cell_svg: (context: P, board: P, cell: P) => P;
  web_find_like: (board: P, cell: P, at: P) => Flag;
  web_has_emitter: (board: P) => Flag;
  web_is_ground: (board: P, at: P) => Flag;
  web_paint: (context: P, board: P, at: P, cell: P, mayTurn: Flag) => Flag;
  web_paint_portals: (context: P, board: P, a: P, b: P) => Flag;
  web_resized: (context: P, board: P, width: Int, height: Int) => P;
  web_rewrite: (context: P, board: P, oldText: P) => P;
}

export const c = engine as PlaygroundExports;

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
  gridray_tracer_findings: (tracer: P) => Int;
  gridray_finding_at: (at: P, tracer: P, index: Int) => void;
  gridray_finding_text: (tracer: P, index: Int) => P;
  gridray_picture_of_board: (context: P, board: P) => P;
  gridray_picture_free: (picture: P) => void;
  gridray_picture_set_path: (context: P, picture: P, path: P, count: Int) => Flag;
  gridray_picture_set_field: (context: P, picture: P, field: P) => Flag;
  gridray_picture_svg: (context: P, picture: P, flags: Int) => P;

  gridray_game_new: (context: P, level: P) => P;
  gridray_game_free: (game: P) => void;
  gridray_game_board: (game: P) => P;
  gridray_game_click: (context: P, game: P, at: P, stock: Int) => Int;
  gridray_game_take_back: (context: P, game: P, at: P) => Int;
  gridray_game_stocks: (game: P) => Int;
  gridray_game_stock_cell: (game: P, stock: Int) => P;
  gridray_game_stock_count: (game: P, stock: Int) => Int;
  gridray_game_stock_for: (game: P, cell: P) => Int;
  gridray_game_unset: (game: P) => Int;
  gridray_game_trace: (context: P, game: P, tracer: P) => Int;

  gridray_board_name: (board: P) => P;
  gridray_board_paint: (context: P, board: P, at: P, cell: P) => Flag;
  gridray_board_paint_portals: (context: P, board: P, a: P, b: P) => Flag;
  gridray_board_turn: (context: P, board: P, at: P) => Int;
  gridray_board_resized: (context: P, board: P, width: Int, height: Int) => P;

  web_terrain: (board: P, index: Int) => P;
  web_cell_name: (board: P, cell: P) => P;
  web_cell_cost: (board: P, cell: P) => number;
  web_cell_svg: (context: P, board: P, cell: P) => P;
  web_find_like: (board: P, cell: P, at: P) => Flag;
  web_has: (board: P, role: Int) => Flag;
  web_faces_like: (board: P, at: P, cell: P) => Flag;
  web_is_ground: (board: P, at: P) => Flag;
  web_is_like: (board: P, at: P, cell: P) => Flag;
}

export const c = engine as PlaygroundExports;

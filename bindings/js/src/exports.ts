/**
 * The functions of the WebAssembly module, from include/gridray/ and glue/host.h. The build exports
 * exactly the names that are declared here.
 *
 * C passes a gridray_point as a pointer to a copy, and returns one through a first argument.
 */

export type Pointer = number;
/** A C bool: 0 or 1. */
export type Flag = number;

type P = Pointer;
type Int = number;

export interface Exports {
  memory: WebAssembly.Memory;
  _initialize: () => void;

  web_context_new: () => P;
  web_alloc: (context: P, count: Int, size: Int) => P;
  gridray_free: (block: P) => void;
  gridray_version: () => P;
  gridray_context_set_max_work: (context: P, work: bigint) => void;
  gridray_error_code: (context: P) => Int;
  gridray_error_message: (context: P) => P;
  gridray_error_line: (context: P) => Int;
  gridray_error_column: (context: P) => Int;

  gridray_read: (context: P, data: P, size: Int, options: P, board: P, map: P, ball: P) => Int;
  gridray_read_options_new: (context: P) => P;
  gridray_read_options_free: (options: P) => void;
  gridray_read_options_set_format: (options: P, format: Int) => void;
  gridray_read_options_set_cells: (options: P, cells: Int) => void;
  gridray_read_options_set_floor: (options: P, value: number) => void;
  gridray_read_options_set_labels: (options: P, labels: Int) => void;
  gridray_read_options_set_legend: (context: P, options: P, legend: P) => Flag;

  gridray_board_free: (board: P) => void;
  gridray_board_write: (context: P, board: P) => P;
  gridray_board_write_path: (context: P, board: P, path: P, count: Int) => P;
  gridray_board_start: (context: P, board: P, start: P) => Flag;
  gridray_board_goals: (context: P, board: P, count: P) => P;
  gridray_render_svg: (context: P, board: P, path: P, count: Int, flags: Int) => P;

  gridray_tracer_new: (context: P) => P;
  gridray_tracer_free: (tracer: P) => void;
  gridray_trace: (context: P, tracer: P, board: P) => Int;
  gridray_trace_entering: (context: P, tracer: P, board: P, at: P, direction: Int) => Int;
  gridray_best_entry: (context: P, tracer: P, board: P, at: P, direction: P) => Int;
  gridray_tracer_targets: (tracer: P) => Int;
  gridray_tracer_lit: (tracer: P) => Int;
  gridray_tracer_cells: (tracer: P) => Int;
  gridray_tracer_dark: (tracer: P, points: P, capacity: Int) => Int;
  gridray_tracer_keep_beams: (tracer: P, keep: Flag) => void;
  gridray_tracer_beams: (tracer: P) => Int;
  gridray_beam_from: (result: P, tracer: P, index: Int) => void;
  gridray_beam_to: (result: P, tracer: P, index: Int) => void;
  gridray_beam_emitter: (result: P, tracer: P, index: Int) => void;
  gridray_beam_direction: (tracer: P, index: Int) => Int;
  gridray_beam_follows: (tracer: P, index: Int) => bigint;
  gridray_beam_end: (tracer: P, index: Int) => Int;

  gridray_solver_new: (context: P) => P;
  gridray_solver_free: (solver: P) => void;
  gridray_solve: (context: P, solver: P, board: P, flags: Int) => Int;
  gridray_hint: (context: P, solver: P, board: P, level: P) => Int;
  gridray_solver_count: (solver: P, exact: P) => bigint;
  gridray_solver_reason: (solver: P) => Int;
  gridray_solver_reason_text: (solver: P) => P;
  gridray_solver_reason_cells: (solver: P, cells: P, capacity: Int) => Int;
  gridray_solver_solution: (solver: P, index: Int) => P;
  gridray_solution_moves: (solution: P) => Int;
  gridray_solution_board: (context: P, solution: P, board: P) => P;
  gridray_move_at: (result: P, solution: P, move: Int) => void;
  gridray_move_cell: (solution: P, move: Int) => P;
  gridray_move_clicks: (solution: P, move: Int) => Int;
  gridray_move_is_placement: (solution: P, move: Int) => Flag;
  gridray_move_shape: (solution: P, move: Int) => Int;
  gridray_ball_read: (context: P, text: P, size: Int) => P;
  gridray_ball_free: (ball: P) => void;
  gridray_ball_cases: (ball: P) => Int;
  gridray_solve_ball: (context: P, solver: P, ball: P, index: Int, flags: Int) => Int;

  gridray_recipe_new: (context: P, kind: Int, width: Int, height: Int, seed: bigint) => P;
  gridray_recipe_from_id: (context: P, id: P) => P;
  gridray_recipe_free: (recipe: P) => void;
  gridray_recipe_set: (context: P, recipe: P, setting: Int, value: Int) => Flag;
  gridray_pack_new: (context: P) => P;
  gridray_pack_free: (pack: P) => void;
  gridray_generate: (
    context: P,
    pack: P,
    recipe: P,
    first: bigint,
    count: Int,
    threads: Int,
  ) => Int;
  gridray_pack_id: (pack: P, index: Int) => P;
  gridray_pack_level: (pack: P, index: Int) => P;
  gridray_pack_solution: (pack: P, index: Int) => P;
  gridray_grade: (context: P, board: P, measures: P, count: Int) => Int;

  gridray_map_new: (context: P, width: Int, height: Int, walls: P) => P;
  gridray_map_from_costs: (context: P, width: Int, height: Int, costs: P) => P;
  gridray_map_from_board: (context: P, board: P) => P;
  gridray_map_read: (context: P, data: P, size: Int, options: P) => P;
  gridray_map_free: (map: P) => void;
  gridray_map_width: (map: P) => Int;
  gridray_map_height: (map: P) => Int;
  gridray_map_cost: (map: P, at: P) => number;
  gridray_map_set_cost: (context: P, map: P, at: P, cost: number) => Flag;
  gridray_map_set_rules: (context: P, map: P, moves: Int, corners: Int, metric: Int) => Flag;
  gridray_map_set_radius: (context: P, map: P, radius: number) => Flag;
  gridray_map_add_portal: (context: P, map: P, a: P, b: P) => Flag;
  gridray_map_prepare: (context: P, map: P) => Int;
  web_map_corners: (map: P) => Int;
  web_map_metric: (map: P) => Int;

  gridray_router_new: (context: P, map: P) => P;
  gridray_router_free: (router: P) => void;
  gridray_route_to_any: (context: P, router: P, from: P, goals: P, count: Int, flags: Int) => Int;
  gridray_router_smooth: (context: P, router: P) => Int;
  gridray_router_miss: (router: P) => Int;
  gridray_router_cost: (router: P) => number;
  gridray_router_turns: (router: P, count: P) => P;
  gridray_router_cells: (router: P, cells: P, capacity: Int) => Int;
  gridray_field_new: (context: P, map: P) => P;
  gridray_field_free: (field: P) => void;
  gridray_field_compute: (context: P, field: P, goals: P, count: Int) => Int;
  web_field_copy: (field: P, map: P, costs: P, next: P) => void;
}

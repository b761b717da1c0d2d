import { run, type Call } from "./call.js";
import { BOARD_KEYS, LIMIT_KEYS, choice, int32, onlyKeys, refuse, uint64 } from "./check.js";
import { YES, c, context, must, outcomeOf, textAt } from "./engine.js";
import type { Pointer } from "./exports.js";
import { statusOf, type SolveStatus } from "./solve.js";
import type { BoardOptions, Input, Limits, Unlimited } from "./types.js";

/** What to generate. The same recipe always gives the same level. */
export interface Recipe {
  /** "turn" by default. */
  kind?: "turn" | "place" | "ball" | "maze";
  /** 9 by default. */
  width?: number;
  /** 9 by default. */
  height?: number;
  /** From 1, the default, to 5. */
  difficulty?: number;
  /** 64 bits; 1 by default. */
  seed?: number | bigint | string;
  /** Pairs. This and the next three are for the kinds "turn" and "place". */
  portals?: number;
  splitters?: number;
  walls?: number;
  emitters?: number;
}

/** What a model player meets, who follows the beam and tries each move. */
export interface Measures {
  wrong_turns: number;
  look_ahead: number;
  forced_moves: number;
  /** False if the player gave up, so that the numbers are lower bounds. */
  exact: boolean;
}

export interface GradeResult {
  status: SolveStatus;
  /** From 1 to 5; null unless the status is "solved". */
  difficulty: number | null;
  measures: Measures | null;
}

export interface Level {
  id: string;
  board: string;
  solution: string;
  difficulty: number;
  measures: Measures;
}

export interface GenerateStopped {
  status: "limit";
  board: null;
}

const KINDS = ["turn", "place", "ball", "maze"];
const SETTINGS = ["difficulty", "portals", "splitters", "walls", "emitters"] as const;

function newRecipe(call: Call, wanted: Recipe | string): Pointer {
  if (typeof wanted === "string")
    return call.own(
      c.gridray_recipe_from_id(context, call.text("the ID", wanted)),
      c.gridray_recipe_free,
    );
  onlyKeys(wanted, ["kind", "width", "height", "seed", ...SETTINGS]);
  const { kind = "turn", width = 9, height = 9, seed = 1 } = wanted;
  // To C, 0 means a pack whose difficulty rises.
  if (wanted.difficulty === 0) refuse("difficulty", "from 1 to 5", 0);
  const recipe = call.own(
    c.gridray_recipe_new(
      context,
      choice("kind", kind, KINDS),
      int32("width", width),
      int32("height", height),
      uint64("seed", seed),
    ),
    c.gridray_recipe_free,
  );
  SETTINGS.forEach((name, setting) => {
    if (wanted[name] !== undefined)
      must(c.gridray_recipe_set(context, recipe, setting, int32(name, wanted[name])));
  });
  return recipe;
}

function gradeBoard(call: Call, board: Pointer): GradeResult {
  const count = 5;
  const out = call.room(count, 8);
  const outcome = outcomeOf(c.gridray_grade(context, board, out, count));
  if (outcome !== YES) return { status: statusOf(outcome), difficulty: null, measures: null };
  const [difficulty = 0, wrong_turns = 0, look_ahead = 0, forced_moves = 0, cutShort] = Array.from(
    new BigUint64Array(c.memory.buffer, out, count),
    Number,
  );
  const measures = { wrong_turns, look_ahead, forced_moves, exact: !cutShort };
  return { status: "solved", difficulty, measures };
}

/** How hard a level or a maze is. */
export function grade(board: Input, options: BoardOptions & Limits = {}): GradeResult {
  onlyKeys(options, [...BOARD_KEYS, ...LIMIT_KEYS]);
  return run(options, (call) => gradeBoard(call, call.board(board, options)));
}

/** Makes a level with exactly one solution, or a maze, from a recipe or from a level's ID. */
export function generate(recipeOrId?: Recipe | string, limits?: Unlimited): Level;
export function generate(recipeOrId: Recipe | string, limits: Limits): Level | GenerateStopped;
export function generate(
  wanted: Recipe | string = {},
  limits: Limits = {},
): Level | GenerateStopped {
  onlyKeys(limits, LIMIT_KEYS);
  return run(limits, (call) => {
    const stopped = { status: "limit", board: null } as const;
    const recipe = newRecipe(call, wanted);
    const pack = call.own(c.gridray_pack_new(context), c.gridray_pack_free);
    if (outcomeOf(c.gridray_generate(context, pack, recipe, 1n, 1, 1)) !== YES) return stopped;
    const board = textAt(c.gridray_pack_level(pack, 0));
    const { difficulty, measures } = gradeBoard(call, call.board(board));
    if (difficulty === null || measures === null) return stopped;
    const id = textAt(c.gridray_pack_id(pack, 0));
    return { id, board, solution: textAt(c.gridray_pack_solution(pack, 0)), difficulty, measures };
  });
}

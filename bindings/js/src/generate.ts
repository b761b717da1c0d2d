import { run, type Call } from "./call.js";
import { BOARD_KEYS, LIMIT_KEYS, code, index, int32, onlyKeys, refuse, uint64 } from "./check.js";
import { YES, c, context, must, outcomeOf, textAt } from "./engine.js";
import { GridrayError } from "./error.js";
import { LEVEL_KIND, MEASURE, SETTING, type Pointer } from "./exports.js";
import { statusOf, type SolveStatus } from "./solve.js";
import type { BoardOptions, Input, Limits, Unlimited } from "./types.js";

/** What to generate. A recipe always gives the same level within a release, and its ID in all. */
export interface Recipe {
  /** "turn" by default. */
  kind?: "turn" | "place" | "ball" | "maze";
  /** 9 by default. */
  width?: number;
  /** 9 by default. */
  height?: number;
  /** In place of those three: a board whose size, cells, rules and stock the level keeps. */
  template?: Input;
  /** From 1, the default, to 5. */
  difficulty?: number;
  /** 64 bits; 1 by default. */
  seed?: number | bigint | string;
  /** Pairs. This and the next four are for the kinds "turn" and "place". */
  portals?: number;
  splitters?: number;
  walls?: number;
  emitters?: number;
  mines?: number;
}

export interface PackRecipe extends Recipe {
  /** How many levels. Without a `difficulty`, they rise from 1 to 5. */
  count: number;
}

/** What a model player meets, who follows the beam and tries each move. */
export interface Measures {
  wrong_turns: number;
  look_ahead: number;
  forced_moves: number;
  /** The fewest clicks and placements that win; a maze's cost. */
  moves: number;
  /** False if the player gave up, so that the numbers are estimates. */
  exact: boolean;
}

export interface Grade {
  /** From 1 to 5. */
  difficulty: number;
  /** The same in hundredths, from 1 to 5.99. */
  score: number;
  measures: Measures;
}

/** The grade is null unless the status is "solved". */
export type GradeResult = { status: SolveStatus } & { [Key in keyof Grade]: Grade[Key] | null };

export interface Level extends Grade {
  id: string;
  board: string;
  solution: string;
  /** In a campaign. */
  chapter?: string;
}

export interface GenerateStopped {
  status: "limit";
  board: null;
}

export interface Pack {
  status: "found" | "limit";
  /** That of a campaign, or null. */
  title: string | null;
  /** In the order of their scores, chapter by chapter. There are none after a limit. */
  levels: Level[];
}

const SETTINGS = Object.keys(SETTING) as (keyof typeof SETTING)[];
const RECIPE_KEYS = ["kind", "width", "height", "template", "seed", ...SETTINGS];
const MEASURES = Object.keys(MEASURE).length;
const THREADS = 1;

function bareRecipe(call: Call, wanted: Recipe): Pointer {
  const { template, kind = "turn", width = 9, height = 9, seed = 1 } = wanted;
  if (template === undefined) {
    const size = [int32("width", width), int32("height", height)] as const;
    const kindCode = code("kind", kind, LEVEL_KIND);
    return c.gridray_recipe_new(context, kindCode, ...size, uint64("seed", seed));
  }
  if ((wanted.kind ?? wanted.width ?? wanted.height) !== undefined)
    throw new GridrayError("argument", "a template has its own kind, width and height");
  return c.gridray_recipe_from_template(context, call.board(template), uint64("seed", seed));
}

function newRecipe(call: Call, wanted: Recipe): Pointer {
  // To C, 0 means a pack whose difficulty rises.
  if (wanted.difficulty === 0) refuse("difficulty", "from 1 to 5", 0);
  const recipe = call.own(bareRecipe(call, wanted), c.gridray_recipe_free);
  for (const name of SETTINGS)
    if (wanted[name] !== undefined)
      must(c.gridray_recipe_set(context, recipe, SETTING[name], int32(name, wanted[name])));
  return recipe;
}

function gradeOf(get: (measure: number) => bigint | undefined): Grade {
  const measure = (name: keyof typeof MEASURE) => Number(get(MEASURE[name]));
  return {
    difficulty: measure("difficulty"),
    score: measure("score") / 100,
    measures: {
      wrong_turns: measure("wrong-turns"),
      look_ahead: measure("look-ahead"),
      forced_moves: measure("forced-moves"),
      moves: measure("moves"),
      exact: !measure("cut-short"),
    },
  };
}

/** How hard a level or a maze is. */
export function grade(board: Input, options: BoardOptions & Limits = {}): GradeResult {
  onlyKeys(options, [...BOARD_KEYS, ...LIMIT_KEYS]);
  return run(options, (call) => {
    const [level, out] = [call.board(board, options), call.room(MEASURES, 8)];
    const outcome = outcomeOf(c.gridray_grade(context, level, out, MEASURES));
    const status = statusOf(outcome);
    if (outcome !== YES) return { status, difficulty: null, score: null, measures: null };
    const measures = new BigUint64Array(c.memory.buffer, out, MEASURES);
    return { status, ...gradeOf((measure) => measures[measure]) };
  });
}

/** An ID that describes a board, all but its name. `generate` turns it back into the level. */
export function levelId(board: Input, options: BoardOptions = {}): string {
  onlyKeys(options, BOARD_KEYS);
  return run(options, (call) => call.take(c.gridray_level_id(context, call.board(board, options))));
}

function makePack(call: Call, recipe: Pointer, count: number): Pack {
  const pack = call.own(c.gridray_pack_new(context), c.gridray_pack_free);
  const outcome = outcomeOf(c.gridray_generate(context, pack, recipe, 1n, count, THREADS));
  const title = c.gridray_pack_title(pack);
  const levels = Array.from({ length: c.gridray_pack_size(pack) }, (_, i): Level => {
    const chapter = c.gridray_pack_chapter(pack, i);
    return {
      id: textAt(c.gridray_pack_id(pack, i)),
      board: textAt(c.gridray_pack_level(pack, i)),
      solution: textAt(c.gridray_pack_solution(pack, i)),
      ...gradeOf((measure) => c.gridray_pack_measure(pack, i, measure)),
      ...(chapter !== 0 && { chapter: textAt(chapter) }),
    };
  });
  return {
    status: outcome === YES ? "found" : "limit",
    title: title ? textAt(title) : null,
    levels,
  };
}

/** Makes a level with exactly one solution, or a maze, from a recipe or from a level's ID. */
export function generate(recipeOrId?: Recipe | string, limits?: Unlimited): Level;
export function generate(recipeOrId: Recipe | string, limits: Limits): Level | GenerateStopped;
export function generate(
  wanted: Recipe | string = {},
  limits: Limits = {},
): Level | GenerateStopped {
  if (typeof wanted !== "string") onlyKeys(wanted, RECIPE_KEYS);
  onlyKeys(limits, LIMIT_KEYS);
  return run(limits, (call) => {
    const recipe =
      typeof wanted === "string"
        ? call.own(
            c.gridray_recipe_from_id(context, call.text("the ID", wanted)),
            c.gridray_recipe_free,
          )
        : newRecipe(call, wanted);
    return makePack(call, recipe, 1).levels[0] ?? { status: "limit", board: null };
  });
}

/** Makes levels of which no two are the same, up to rotation or reflection. */
export function generatePack(wanted: PackRecipe, limits: Limits = {}): Pack {
  onlyKeys(wanted, ["count", ...RECIPE_KEYS]);
  onlyKeys(limits, LIMIT_KEYS);
  return run(limits, (call) =>
    makePack(call, newRecipe(call, wanted), index("count", wanted.count)),
  );
}

/** Makes the levels of a campaign file. */
export function generateCampaign(campaign: Input, limits: Limits = {}): Pack {
  onlyKeys(limits, LIMIT_KEYS);
  return run(limits, (call) => {
    const { data, size } = call.bytes(campaign);
    const recipe = call.own(
      c.gridray_recipe_from_campaign(context, data, size),
      c.gridray_recipe_free,
    );
    return makePack(call, recipe, c.gridray_recipe_levels(recipe));
  });
}

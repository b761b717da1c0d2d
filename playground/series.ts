/** The three endless series. Level N of each is the same for everyone. */
import type { Recipe } from "../bindings/js/src/index.js";

export interface Place {
  kind: "turn" | "place" | "ball";
  number: number;
}
export type Series = Place;

export const KINDS = ["turn", "place", "ball"] as const;

export const TASKS = {
  turn: "Click a mirror to turn it, until the beam lights every target.",
  place: "Click a cell to place a mirror. Click again to turn it, and again to take it back.",
  ball: "Click a triangle to turn it. The ball must touch every one, and drop into the blue hole.",
};

const LEVELS_A_GRADE = 3;

export function difficultyOf({ number }: Series): number {
  return Math.min(5, Math.ceil(number / LEVELS_A_GRADE));
}

export function recipeOf(series: Series): Recipe {
  const { kind, number } = series;
  const difficulty = difficultyOf(series);
  const side = 5 + difficulty;
  const recipe = { kind, width: side, height: side, difficulty, seed: number };
  if (kind === "ball" || difficulty === 1) return recipe;
  return { ...recipe, walls: difficulty, portals: Number(number % LEVELS_A_GRADE === 0) };
}

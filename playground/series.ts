/**
 * The series of levels, and the player's progress in them. A level that has been opened is stored
 * whole, so that its moves still fit if a later generator makes another level in its place.
 */
import type { Recipe } from "../bindings/js/src/index.js";
import { withGame } from "./game.js";
import { allSheets, type Sheet } from "./store.js";

export const KINDS = ["turn", "place", "ball"] as const;
export type Kind = (typeof KINDS)[number];

export interface Place {
  kind: Kind;
  /** From 1. */
  number: number;
}

const LEVELS_A_GRADE = 3;
const GRADES = 5;

function difficultyOf({ number }: Place): number {
  return Math.min(GRADES, Math.ceil(number / LEVELS_A_GRADE));
}

export function captionOf(place: Place): string {
  return `Difficulty ${difficultyOf(place)} of ${GRADES}`;
}

/** Level N of each endless series is the same for everyone. */
export function recipeOf(place: Place): Recipe {
  const { kind, number } = place;
  const difficulty = difficultyOf(place);
  const side = 5 + difficulty;
  const recipe = { kind, width: side, height: side, difficulty, seed: number };
  if (kind === "ball" || difficulty === 1) return recipe;
  return { ...recipe, walls: difficulty, portals: Number(number % LEVELS_A_GRADE === 0) };
}

export function sheetOf(series: Place, text: string): Sheet {
  const id = `series-${series.kind}-${series.number}`;
  return { id, mode: "play", text, time: 0, undo: [], won: false, series };
}

/** The levels of a series that have been opened, the last played first. */
export function openedLevels(kind: Kind): Sheet[] {
  return allSheets(`series-${kind}`);
}

/** Version 1.0 made no note of it. */
export function wasWon({ won, text, clicks = [] }: Sheet): boolean {
  return won ?? withGame(text, clicks, (game) => game.standing.won);
}

/** How many levels to offer. An endless series shows a few beyond the furthest opened. */
export function lengthOf(opened: readonly Sheet[]): number {
  const furthest = Math.max(0, ...opened.map(({ series }) => series?.number ?? 0));
  return Math.max(GRADES * LEVELS_A_GRADE, furthest + LEVELS_A_GRADE);
}

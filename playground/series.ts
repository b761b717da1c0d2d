/**
 * The series of levels, and the player's progress in them. A level that has been opened is stored
 * whole, so that its moves still fit if a later generator makes another level in its place.
 */
import type { Recipe } from "../bindings/js/src/index.js";
import { CAMPAIGN } from "./campaign.js";
import { capitalised } from "./dom.js";
import { withGame } from "./game.js";
import { allSheets, type Sheet } from "./store.js";

export const ENDLESS = ["turn", "place", "ball"] as const;
export const KINDS = ["campaign", ...ENDLESS] as const;
export type Kind = (typeof KINDS)[number];

export interface Place {
  kind: Kind;
  /** From 1. */
  number: number;
}

const LEVELS_A_GRADE = 3;
const GRADES = 5;

function difficultyOf(number: number): number {
  return Math.min(GRADES, Math.ceil(number / LEVELS_A_GRADE));
}

export function nameOfSeries(kind: Kind): string {
  return (kind === "campaign" ? CAMPAIGN.title : null) ?? capitalised(kind);
}

export function nameOfLevel({ kind, number }: Place): string {
  return `${nameOfSeries(kind)}, level ${number}`;
}

/** The part of its series that a level is in. */
export function chapterOf({ kind, number }: Place): string {
  if (kind === "campaign") return CAMPAIGN.levels[number - 1]?.chapter ?? "";
  return `Difficulty ${difficultyOf(number)} of ${GRADES}`;
}

/** Level N of each endless series is the same for everyone. */
export function recipeOf(kind: (typeof ENDLESS)[number], number: number): Recipe {
  const difficulty = difficultyOf(number);
  const side = 5 + difficulty;
  const recipe = { kind, width: side, height: side, difficulty, seed: number };
  if (kind === "ball" || difficulty === 1) return recipe;
  return { ...recipe, walls: difficulty, portals: Number(number % LEVELS_A_GRADE === 0) };
}

/** The generator names a level by its ID, which would be wrong for an edited copy. */
export function sheetOf(series: Place, generated: string): Sheet {
  const id = `series-${series.kind}-${series.number}`;
  const text = generated.replace(/^name: .*/m, () => `name: ${nameOfLevel(series)}`);
  return { id, mode: "play", text, time: 0, undo: [], won: false, series };
}

export function campaignSheet(number: number): Sheet {
  const level = CAMPAIGN.levels[number - 1];
  if (!level) throw new RangeError(`the campaign has no level ${number}`);
  return sheetOf({ kind: "campaign", number }, level.board);
}

/** The levels of the campaign that come before this one. */
export function levelsBefore({ kind, number }: Place): string[] {
  return kind === "campaign" ? CAMPAIGN.levels.slice(0, number - 1).map(({ board }) => board) : [];
}

export function lastLevel(kind: Kind): number {
  return kind === "campaign" ? CAMPAIGN.levels.length : Infinity;
}

/** The levels of a series that have been opened, the last played first. */
export function openedLevels(kind: Kind): Sheet[] {
  return allSheets(`series-${kind}`);
}

/** Version 1.0 made no note of it. */
export function wasWon({ won, text, clicks = [] }: Sheet): boolean {
  return won ?? withGame(text, clicks, (game) => game.standing.won);
}

/** The levels to offer. An endless series shows a few beyond the furthest opened. */
export function progressIn(kind: Kind): { place: Place; won: boolean }[] {
  const opened = openedLevels(kind);
  const won = new Set(opened.filter(wasWon).map(({ series }) => series?.number));
  const furthest = Math.max(0, ...opened.map(({ series }) => series?.number ?? 0));
  const endless = Math.max(GRADES * LEVELS_A_GRADE, furthest + LEVELS_A_GRADE);
  return Array.from({ length: kind === "campaign" ? lastLevel(kind) : endless }, (_, i) => ({
    place: { kind, number: i + 1 },
    won: won.has(i + 1),
  }));
}

export function isCampaignWon(): boolean {
  return progressIn("campaign").every(({ won }) => won);
}

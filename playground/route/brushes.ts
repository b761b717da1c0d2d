/** What can be painted on a map. */
import { withAnyBoard, type Board } from "../board.js";
import type { Swatch } from "../palette.js";
import { withHeaders } from "./ground.js";

export const USUAL_TERRAIN = "terrain: ~=4, r=0.5";

export interface Paint {
  /** As a board spells it. */
  cell: string;
  cost: number;
}

type GroundBrush = Swatch & Paint & { kind: "ground" };
export type Brush = GroundBrush | (Swatch & ({ kind: "start" | "goal" } | { kind: "one-way" }));

const ONE_WAY_ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" fill="#414b5c">
<path d="M0 0h100v100H0z" fill="#fff"/><path d="M32 14h12v72H32zM44 30l36 20-36 20z"/></svg>`;

/** For a board on which the usual terrain has been painted. */
export function withTerrain(text: string): string {
  const hasOwn = withAnyBoard(text, (board) => board.terrain.length > 0);
  return hasOwn ? text : withHeaders(text, [USUAL_TERRAIN]);
}

/** A legend may have given the usual spelling another meaning. */
function spelling(board: Board, name: string, cells: string[]): string {
  return cells.find((cell) => board.nameOf(cell) === name) ?? cells[0] ?? "";
}

export function floorOf(board: Board): Paint {
  return { cell: spelling(board, "empty cell", [".", " "]), cost: 1 };
}

function groundBrush(board: Board, label: string, paint: Paint): GroundBrush {
  return { kind: "ground", label, icon: board.iconOf(paint.cell), ...paint };
}

/** A board that has no terrain of its own is offered the usual, unless it uses those letters. */
function terrainBrushes(board: Board): GroundBrush[] {
  const own = board.terrain.map((cell) => ({ cell, cost: board.costOf(cell) }));
  if (own.length > 0) return own.map((paint) => groundBrush(board, `Cost ${paint.cost}`, paint));
  const usual = withAnyBoard(`${USUAL_TERRAIN}\n.\n`, terrainBrushes);
  return usual.some(({ cell }) => board.nameOf(cell)) ? [] : usual;
}

/** Takes the text of a board, or null for a table. */
export function brushesFor(text: string | null): Brush[] {
  return withAnyBoard(text ?? ".\n", (board): Brush[] => {
    const wall = { cell: spelling(board, "wall", ["@", "#", "X"]), cost: Infinity };
    return [
      groundBrush(board, "Wall", wall),
      ...terrainBrushes(board),
      groundBrush(board, "Floor", floorOf(board)),
      { kind: "start", label: "Start", icon: board.iconOf("S") },
      { kind: "goal", label: "Goal", icon: board.iconOf("G") },
      { kind: "one-way", label: "One way", icon: ONE_WAY_ICON },
    ];
  });
}

export function floorAmong(brushes: readonly Brush[]): Paint {
  const floor = brushes.find(({ label }) => label === "Floor");
  return floor?.kind === "ground" ? floor : { cell: ".", cost: 1 };
}

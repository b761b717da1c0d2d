import { GridMap, GridrayError, solve, trace } from "gridray";

export function answers() {
  const tiles = [
    [-1, 7, -1],
    [-1, 3, -1],
  ];
  const { cost } = GridMap.fromTiles(tiles, [-1, 3]).route({ x: 0, y: 0 }, { x: 2, y: 0 });
  try {
    return trace(">%");
  } catch (error) {
    return `${cost} ${solve("> . ?\n. . *").status} ${error instanceof GridrayError}`;
  }
}

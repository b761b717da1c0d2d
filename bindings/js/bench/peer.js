// npm's pathfinding at its best. Its manual clones the grid for every query; here one grid is
// reused, and wiped between queries off the clock.
import PF from "pathfinding";

/** Its default heuristic for jump points, the Manhattan distance, gives paths that are too long. */
export const PEER_SETTINGS = {
  "jump points": PF.JumpPointFinder,
  "A*": PF.AStarFinder,
  "two-way A*": PF.BiAStarFinder,
};

function wipe(node) {
  node.g = node.f = 0;
  node.opened = node.closed = false;
  node.h = node.parent = undefined;
}

export function peerRouter(map, setting) {
  const grid = new PF.Grid(map.width, map.height);
  const nodes = grid.nodes.flat();
  for (const node of nodes) node.walkable = map.cost([node.x, node.y]) < Infinity;
  const finder = new PEER_SETTINGS[setting]({
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  });
  const tidy = () => nodes.forEach(wipe);
  tidy();
  return { search: (from, to) => finder.findPath(...from, ...to, grid), tidy };
}

/** What a level asks for, and why it is not won, in a player's words. The engine finds the facts. */
import type { Point } from "../bindings/js/src/index.js";
import { samePoint, type Board } from "./board.js";
import { counted, sentence } from "./dom.js";
import { Game, type Click, type Finding } from "./game.js";

export interface Explanation {
  text: string;
  places: Point[];
}

/** How far a board is from being a level. */
export type Stage = "maze" | "no-emitter" | "no-target" | "won" | "level";

export function stageOf(board: Board): Stage {
  const { allUsed, noLeaks } = board.rules;
  if (!board.has("emitter"))
    return (board.findLike("S") ?? board.findLike("G")) ? "maze" : "no-emitter";
  // Either rule can make a puzzle by itself.
  if (!board.has("target") && !allUsed && !noLeaks) return "no-target";
  return new Game(board).standing.won ? "won" : "level";
}

export function goalOf(level: Board): string {
  const { targets, allUsed, noLeaks } = level.rules;
  const isBall = level.findLike("R^") && level.findLike("H^") && targets === null;
  const hasOtherTargets = isBall ? new Game(level).standing.targets > 1 : level.has("target");
  const goals: string[] = [];
  if (isBall) goals.push("Roll the ball into the blue hole");
  if (targets !== null) goals.push(`Light exactly ${counted(targets, "target")}`);
  else if (hasOtherTargets) goals.push("Light every target");
  if (targets !== null && level.has("marked")) goals.push("Those with a ! must be lit");
  if (allUsed) goals.push(isBall ? "It must touch every piece" : "Use every piece");
  if (noLeaks) goals.push("Let no beam go astray");
  if (level.findLike("!")) goals.push("Keep off the mines");
  return goals.map(sentence).join(" ") || "This level has no goal.";
}

export function instructionsFor({ stock, standing }: Game): string {
  if (stock.length > 0)
    return "Click a cell to place a piece. Click again to turn it, and at last to take it back.";
  if (standing.unset > 0) return "Click each piece that has a ?, to give it a facing.";
  return "Click a piece that has an arrow, to turn it.";
}

/** Why a click changed nothing. */
export function whyNoMove({ position, stock }: Game, [at, entry]: Click): string {
  const cell = position.cellAt(at);
  const name = position.nameOf(cell) ?? "piece";
  if (entry === null) return "Only a piece that you have placed can be taken back.";
  if (!position.isGround(at)) return `The ${name} at ${at.join()} is fixed.`;
  if (stock.length === 0) return "This level has no pieces to place.";
  if (name !== position.nameOf(".")) return "No piece can be placed here.";
  return "No such piece is left. Take one back first.";
}

/** Such as "the mirror at 1,2 is dark", or "3 triangles are untouched". */
function told(board: Board, places: readonly Point[], state: string): string {
  const names = places.map((at) => board.nameOf(board.cellAt(at)) ?? "piece");
  const [name = "piece"] = names;
  if (places.length === 1) return `the ${name} at ${places.join()} is ${state}`;
  const noun = names.every((other) => other === name)
    ? name
    : state === "dark"
      ? "target"
      : "piece";
  return `${counted(places.length, noun)} are ${state}`;
}

/** The engine's clause, without the name of the header that it cites. */
function plainly({ text }: Finding): string {
  return text.replace(/^[a-z-]+: /, "");
}

function ballMiss(game: Game, hole: Point): string | undefined {
  if (game.roll.some((at) => samePoint(at, hole)))
    return "the ball passes the blue hole from a closed side";
  return game.standing.ends[0]?.text.replace(/^the beam from \S+/, "the ball");
}

export function whyNotWon(game: Game): Explanation {
  const { position, stock, standing } = game;
  const { faults, unset } = standing;
  if (unset > 0)
    return { text: sentence(`${counted(unset, "piece")} still to be given a facing`), places: [] };
  const groups = new Map<Finding["kind"], Finding[]>();
  for (const fault of faults) groups.set(fault.kind, [...(groups.get(fault.kind) ?? []), fault]);
  const placesOf = (findings: Finding[]): Point[] => findings.flatMap(({ at }) => (at ? [at] : []));
  const clauses = [...groups].map(([kind, findings]) => {
    const places = placesOf(findings);
    const [first] = findings;
    const hole = position.findLike("H^") ?? null;
    if (kind === "dark") {
      const isMiss =
        hole &&
        places.length === 1 &&
        samePoint(hole, places[0] ?? null) &&
        position.findLike("R^");
      return (isMiss ? ballMiss(game, hole) : null) ?? told(position, places, "dark");
    }
    if (kind === "untouched") return told(position, places, "untouched");
    if (kind === "unplaced") {
      const left = stock.reduce((sum, { count }) => sum + (count === Infinity ? 0 : count), 0);
      return `${counted(left, "piece")} still to place`;
    }
    return first ? plainly(first) : "";
  });
  return { text: clauses.map(sentence).join(" "), places: placesOf(faults) };
}

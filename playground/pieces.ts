/** What each piece does, in a player's words. */
import { withBoard, type Board } from "./board.js";
import { capitalised, make, picture } from "./dom.js";
import { Game } from "./game.js";

export interface Piece {
  cell: string;
  effect: string;
}

export const PORTAL = "1";

/** In the order of Design's palette. */
export const PIECES: readonly Piece[] = [
  { cell: "/", effect: "Reflects a beam, on both sides." },
  { cell: ">", effect: "Starts a beam, and stops any that hits it." },
  { cell: "*", effect: "Is lit by a beam, which goes on." },
  { cell: "@", effect: "Stops a beam." },
  { cell: "|", effect: "A beam that hits its side goes on both ways along it." },
  { cell: PORTAL, effect: "A beam that enters one leaves by its twin, in the same direction." },
  { cell: "!", effect: "No beam may touch it." },
  { cell: "B/", effect: "Lets a beam through, and reflects a second." },
  { cell: "C|", effect: "Lets a beam through only along its length." },
  { cell: "T^", effect: "Is lit from the side with the target. Its slope is a mirror." },
  { cell: "R>", effect: "The ball starts from its opening." },
  { cell: "H<", effect: "The ball drops in by its opening, and rolls over it from other sides." },
  { cell: "A^", effect: "Its slope turns the ball or a beam. Its other sides send it back." },
  { cell: "_", effect: "No piece can be placed here." },
];

/** Those on the board or in its stock. */
export function piecesOf(level: Board): Piece[] {
  const stocked = new Game(level).stock.map(({ cell }) => level.nameOf(cell));
  return PIECES.filter(({ cell }) => level.findLike(cell) ?? stocked.includes(level.nameOf(cell)));
}

/** A piece of this level that none of the earlier ones has. */
export function newPiece(level: Board, earlier: readonly string[]): Piece | undefined {
  let fresh = piecesOf(level);
  for (const text of earlier) {
    if (fresh.length === 0) break;
    const known = withBoard(text, piecesOf);
    fresh = fresh.filter((piece) => !known.includes(piece));
  }
  return fresh.at(-1);
}

export function labelOf(board: Board, cell: string): string {
  return capitalised(board.nameOf(cell) ?? cell).replace(/ cell$/, "");
}

/** A picture of a piece, to stand among words. */
export function inlinePiece(board: Board, cell: string): HTMLElement {
  return make("span", { className: "inline-piece", title: cell }, picture(board.iconOf(cell)));
}

/** An item of a list for each piece of the level. */
export function keyTo(level: Board): HTMLElement[] {
  return piecesOf(level).map(({ cell, effect }) => {
    const words = make("span", {}, make("strong", {}, labelOf(level, cell)), " ", effect);
    return make("li", {}, inlinePiece(level, cell), words);
  });
}

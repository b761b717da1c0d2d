/** What a level is called. */
import { GridrayError } from "../bindings/js/src/index.js";
import { attempt, withAnyBoard } from "./board.js";

export const UNTITLED = "Untitled level";

/** The engine skips a line of prose above a board, and says so in a note. */
export function isTitleNote(note: string): boolean {
  return note.startsWith("skipped the title");
}

/**
 * Its `name` header, or else the line of prose above it. Notes go to the outermost call of the
 * engine, so this must not run within another.
 */
export function titleOf(text: string): string | null {
  const prose: string[] = [];
  const name = attempt(() =>
    withAnyBoard(
      text,
      (board) => board.name,
      (note, line) => {
        if (isTitleNote(note)) prose.push(...text.split(/\r\n?|\n/).slice(line - 1, line));
      },
    ),
  );
  // A level with a fault must still be found in My work.
  const header = name instanceof GridrayError ? /^name: *(\S.*)/m.exec(text)?.[1] : name;
  return header ?? prose[0]?.trim() ?? null;
}

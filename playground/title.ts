/** What a level is called. */
import { withAnyBoard } from "./board.js";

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
  const name = withAnyBoard(
    text,
    (board) => board.name,
    (note, line) => {
      if (isTitleNote(note)) prose.push(...text.split(/\r\n?|\n/).slice(line - 1, line));
    },
  );
  return name ?? prose[0]?.trim() ?? null;
}

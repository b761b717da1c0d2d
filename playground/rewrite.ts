/** Puts an edit of a board back into its text, and leaves the rest as it was typed. */
import { attempt, withAnyBoard, type Board } from "./board.js";
import { isTitleNote } from "./title.js";

/** A board as the engine writes it. */
interface Written {
  text: string;
  rows: string[];
}

/** Gives the line that is to stand for row `y`, in place of the one that was typed. */
type RowWriter = (row: string, y: number, typed: string) => string;

function written({ text, height }: Board): Written {
  return { text, rows: text.split("\n").slice(-1 - height, -1) };
}

function isComment(line: string): boolean {
  return line.trimStart().startsWith(";");
}

/** The indices of the lines that hold the grid, if it is laid out plainly. */
function rowLines(lines: readonly string[], title: number, height: number): number[] {
  const filled = [...lines.entries()].filter(
    ([index, line]) => index !== title && line.trim() && !isComment(line),
  );
  const isFenced = filled.length > height + 1 && /^\s*(```|~~~)/.test(filled[0]?.[1] ?? "");
  return filled
    .slice(0, isFenced ? -1 : undefined)
    .slice(-height)
    .map(([index]) => index);
}

/** Rows that are added go below the last. */
function withRows(lines: string[], places: number[], rows: string[], write: RowWriter): string {
  const result = lines.map((line) => [line]);
  places.forEach((index, y) => {
    const share = rows.slice(y, y + 1 < places.length ? y + 1 : undefined);
    result[index] = share.map((row, i) => write(row, y + i, lines[index] ?? ""));
  });
  return result.flat().join("\n");
}

/** The text after an edit of its board. */
export function edited(text: string, edit: (board: Board) => Board): string {
  let title = -1;
  const [old, wanted] = withAnyBoard(
    text,
    (board) => [written(board), written(edit(board))],
    (note, line) => {
      if (isTitleNote(note)) title = line - 1;
    },
  );
  if (wanted.text === old.text) return text;
  const lines = text.split(/\r\n?|\n/);
  const places = rowLines(lines, title, old.rows.length);
  const indented: RowWriter = (row, _, typed) => (/^\s*/.exec(typed)?.[0] ?? "") + row;
  const writers: RowWriter[] = [
    (row, y, typed) => (row === old.rows[y] ? typed : indented(row, y, typed)),
    indented,
    (row) => row,
  ];
  // Only the engine knows how a text reads, so each way is put to it, the gentlest first.
  for (const write of writers) {
    const result = withRows(lines, places, wanted.rows, write);
    if (attempt(() => withAnyBoard(result, (board) => board.text)) === wanted.text) return result;
  }
  // A list of rows in quotes, say, is written afresh, below the title and the comments.
  const remarks = lines.flatMap((line, index) => {
    if (index === title) return `; ${line}`;
    return isComment(line) ? line : [];
  });
  return [...remarks, wanted.text].join("\n");
}

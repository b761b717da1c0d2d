/** Puts an edit of a board back into its text, and leaves the rest as it was typed. */
import { attempt, checkSize, withBoard, type Board } from "./board.js";

/** A board as the engine writes it. */
interface Written {
  text: string;
  headers: string[];
  rows: string[];
}

function written({ text, height }: Board): Written {
  const lines = text.split("\n").slice(0, -1);
  return { text, headers: lines.slice(0, -height), rows: lines.slice(-height) };
}

function isComment(line: string): boolean {
  return line.trimStart().startsWith(";");
}

/** The numbers of the lines that hold the grid, if it is laid out plainly. */
function rowLines(lines: readonly string[], height: number): number[] {
  const filled = [...lines.entries()].filter(([, line]) => line.trim() && !isComment(line));
  if (filled.length > height && /^\s*(```|~~~)/.test(filled.at(-1)?.[1] ?? "")) {
    const closing = filled.at(-1)?.[1].trim() ?? "";
    if (filled.slice(0, -height).some(([, line]) => line.trim().startsWith(closing))) filled.pop();
  }
  return filled.slice(-height).map(([number]) => number);
}

/** Replaces the grid row by row. `choose` may keep a row as it was typed. */
function withRows(
  lines: readonly string[],
  [old, edited]: readonly [Written, Written],
  choose: (typed: string, y: number, row: string) => string,
): string[] {
  const numbers = rowLines(lines, old.rows.length);
  const result = lines.map((line) => [line]);
  numbers.forEach((number, y) => {
    const rows = edited.rows.slice(y, y + 1 === numbers.length ? undefined : y + 1);
    result[number] = rows.map((row, i) => choose(lines[number] ?? "", y + i, row));
  });
  return result.flat();
}

/** For rows in quotes, say, which cannot be edited in place. What is no row becomes a comment. */
function afresh(lines: readonly string[], edited: Written, title: number | null): string[] {
  const remarks = lines.flatMap((line, i) => {
    if (isComment(line)) return [line];
    return i === title ? [`; ${line}`] : [];
  });
  return [...remarks, ...edited.headers, ...edited.rows, ""];
}

/** The text after an edit of its board. */
export function edited(text: string, edit: (board: Board) => Board): string {
  let title: number | null = null;
  const onNote = (note: string, line: number): void => {
    if (note.includes("title")) title = line - 1;
  };
  const both = withBoard(
    text,
    (board) => [written(board), written(checkSize(edit(board)))] as const,
    onNote,
  );
  const [old, wanted] = both;
  if (wanted.text === old.text) return text;
  const lines = text.split(/\r\n?|\n/);
  const indented = (typed: string, row: string): string => (/^\s*/.exec(typed)?.[0] ?? "") + row;
  const choices: Parameters<typeof withRows>[2][] = [
    (typed, y, row) => (row === old.rows[y] ? typed : indented(typed, row)),
    (typed, _, row) => indented(typed, row),
    (_typed, _, row) => row,
  ];
  // Only the engine knows how a text reads, so each way is put to it, the gentlest first.
  for (const choose of choices) {
    const candidate = withRows(lines, both, choose).join("\n");
    if (attempt(() => withBoard(candidate, (board) => board.text)) === wanted.text)
      return candidate;
  }
  return afresh(lines, wanted, title).join("\n");
}

/** Text, or the bytes of a file. */
export type Input = string | Uint8Array;

/** A column and a row, from 0 at the top left. */
export type Point = readonly [x: number, y: number];

/** A call that reaches one of these ends with the status "limit". */
export interface Limits {
  /** Steps of search, which are the same on every machine. */
  maxWork?: number;
  /** Seconds. */
  timeLimit?: number;
}

/** Options that set no limit, so that the call cannot stop early. */
export type Unlimited = { [Key in keyof Limits]?: undefined };

export interface BoardOptions {
  /** By default, told from the text. */
  format?: "board" | "compact" | "spaced";
  /** Other characters for cells, such as "x=*, o=@". */
  legend?: string;
  /** Receives remarks that are no errors, such as a skipped title. */
  onNote?: (message: string, line: number) => void;
}

export interface MapOptions extends Omit<BoardOptions, "format"> {
  /** By default, told from the content. */
  format?: BoardOptions["format"] | "movingai" | "image" | "csv" | "json";
  /** What a table's numbers mean: non-zero blocks, or each is the cost of its cell. */
  cells?: "walls" | "costs";
  /** In a table of walls, the number that is floor. By default, 0. */
  floor?: number;
  /** What a CSV table has labels for. By default, told from the table. */
  labels?: "none" | "columns" | "rows" | "both";
}

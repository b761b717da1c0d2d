/** Text, or the bytes of a file. */
export type Input = string | Uint8Array | ArrayBuffer;

/** A column and a row, from 0 at the top left. */
export type Point = readonly [x: number, y: number];

/** A point as it may be given. An object may have other properties too. */
export type PointLike = Point | { readonly x: number; readonly y: number };

/** One point, or a list of them. */
export type Points = PointLike | readonly PointLike[];

export type Direction = "up" | "right" | "down" | "left";

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The cells from x, y to the right and down. */
export interface Rectangle extends Size {
  readonly x: number;
  readonly y: number;
}

/** Equally long rows from the top, so that a cell is `rows[y][x]`. */
export type Rows<Cell> = readonly ArrayLike<Cell>[];

/** A tile's number, or an object that has it as Phaser's tiles do. Null is the empty tile, -1. */
export type Tile = number | { readonly index: number } | null;

/** The numbers of the tiles that can be walked on, or a Map from those to their costs. */
export type Walkable = ArrayLike<number> | ReadonlySet<number> | ReadonlyMap<number, number>;

/** A decoded picture, such as an ImageData: red, green, blue and alpha, row by row. */
export interface Pixels extends Size {
  readonly data: Uint8ClampedArray | Uint8Array;
}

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
  format?: BoardOptions["format"] | "movingai" | "image" | "ros" | "csv" | "json" | "esri";
  /** What a table's numbers mean: non-zero blocks, or each is the cost of its cell. */
  cells?: "walls" | "costs";
  /** In a table of walls, the number that is floor. By default, 0. */
  floor?: number;
  /** What a CSV table has labels for. By default, told from the table. */
  labels?: "none" | "columns" | "rows" | "both";
  /** A ROS map's image: a Netpbm file or pixels, or a function that gives either for its name. */
  image?: Input | Pixels | ((name: string) => Input | Pixels);
  /** What becomes of a ROS map's unknown cells. By default they block. */
  unknown?: "blocked" | "free";
}

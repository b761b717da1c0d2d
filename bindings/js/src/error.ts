export type ErrorCode =
  | "input"
  | "too-large"
  | "argument"
  | "memory"
  | "unsupported"
  | "internal"
  | "disposed";

/** Every failure of this package. "No solution", "no path" and "limit" are results instead. */
export class GridrayError extends Error {
  override readonly name = "GridrayError";

  constructor(
    readonly code: ErrorCode,
    /** The message without its place. */
    readonly reason: string,
    /** From 1, or null if the fault has no place in a text. */
    readonly line: number | null = null,
    readonly column: number | null = null,
  ) {
    super(line === null ? reason : `line ${line}, column ${column ?? 1}: ${reason}`);
  }
}

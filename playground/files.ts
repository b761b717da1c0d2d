/** Levels on their way in and out: files and links. */
import { FORMAT, encodingOf, run, type Call } from "../bindings/js/src/call.js";
import { context, must } from "../bindings/js/src/engine.js";
import type { Pointer } from "../bindings/js/src/exports.js";
import { GridrayError } from "../bindings/js/src/index.js";
import { Board, attempt, checkSize, withBoard } from "./board.js";
import { make, notify } from "./dom.js";
import { c } from "./exports.js";
import { readSettings } from "./route.js";
import { MODES, type ModeName, type RouteSettings, type Sheet } from "./store.js";

const LARGEST_FILE = 1_000_000;

/** A file in the ball format gives its first case as a board. */
function firstBallCase(call: Call, ball: Pointer): string {
  const board = call.own(c.gridray_ball_board(context, ball, 0), c.gridray_board_free);
  const cases = c.gridray_ball_cases(ball);
  if (cases > 1) notify(`This is the first of the file's ${cases} cases.`);
  return call.boardText(board);
}

/** A board stays as it was typed, faults and all, so that it can be mended. */
export async function readLevel(file: File): Promise<string | GridrayError> {
  if (file.size > LARGEST_FILE)
    return new GridrayError("too-large", "the playground opens files of up to 1 MB");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  return attempt(() =>
    run({}, (call) => {
      const { format, board, ball } = call.read(bytes, {}, "ball");
      if (board) checkSize(new Board(call, board));
      else if (!format || format >= FORMAT.ball) return firstBallCase(call, must(ball));
      // The engine can mend a name that is not UTF-8.
      return board && text.includes("\uFFFD") ? call.boardText(board) : text;
    }),
  );
}

/** Where a text is best shown. One with a fault goes to Design, where it can be mended. */
export function modeFor(text: string, current: ModeName): ModeName {
  const mode = attempt(() =>
    withBoard(text, (board) => {
      if (board.hasEmitter) return current === "route" ? "play" : current;
      return board.findLike("S") ? "route" : current;
    }),
  );
  return mode instanceof GridrayError ? "design" : mode;
}

export function nameOf({ text }: Sheet): string | null {
  const name = attempt(() => withBoard(text, (board) => board.name));
  return name instanceof GridrayError ? null : name;
}

export function download(sheet: Sheet, extension: "txt" | "svg", content: string): void {
  const stem =
    nameOf(sheet)
      ?.match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "level";
  const type = extension === "svg" ? "image/svg+xml" : "text/plain";
  const href = URL.createObjectURL(new Blob([content], { type }));
  make("a", { href, download: `${stem}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The level goes after the `#`, which no server sees. */
export function linkTo({ mode, text, settings = {} }: Sheet): string {
  const fields = new URLSearchParams({ mode });
  for (const [name, value] of Object.entries(settings)) fields.set(name, String(value));
  fields.set("level", text);
  return new URL(`#${fields.toString()}`, location.href).href;
}

export interface Link {
  mode: ModeName;
  text: string;
  settings: RouteSettings;
}

export function readLink(hash: string): Link | null {
  const fields = new URLSearchParams(hash.slice(1));
  const text = fields.get("level");
  const mode = MODES.find((name) => name === fields.get("mode")) ?? "play";
  if (text === null) return null;
  const isSound = attempt(() => withBoard(text, () => true)) === true;
  return { mode: isSound ? mode : "design", text, settings: readSettings(fields) };
}

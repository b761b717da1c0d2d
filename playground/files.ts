/** Levels on their way in and out: files and links. */
import { encodingOf, run, type Call } from "../bindings/js/src/call.js";
import { c, context, must } from "../bindings/js/src/engine.js";
import { FORMAT, type Pointer } from "../bindings/js/src/exports.js";
import { GridrayError } from "../bindings/js/src/index.js";
import { Board, checkSize } from "./board.js";
import { make } from "./dom.js";
import { MODES, type ModeName, type Sheet } from "./store.js";

const LARGEST_FILE = 1_000_000;

type Remark = (clause: string) => void;

/** A file in the ball format gives its first case as a board. */
function firstBallCase(call: Call, ball: Pointer, remark: Remark): string {
  const board = call.own(c.gridray_ball_board(context, ball, 0), c.gridray_board_free);
  const cases = c.gridray_ball_cases(ball);
  if (cases > 1) remark(`only the first of its ${cases} cases was opened`);
  return call.boardText(board);
}

/** Like the engine, this takes what is not Unicode for Latin-1. */
export function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("latin1").decode(bytes);
  }
}

/** A board stays as it was typed, faults and all, so that it can be mended. */
export async function readLevel(file: File, remark: Remark): Promise<string> {
  if (file.size > LARGEST_FILE)
    throw new GridrayError("too-large", "the playground opens levels of up to 1 MB");
  // A text box has no other line ends.
  const text = decode(new Uint8Array(await file.arrayBuffer())).replace(/\r\n?/g, "\n");
  if (text.includes("\0")) throw new GridrayError("input", "this is neither a level nor a map");
  return run({}, (call) => {
    const { format, board, ball } = call.read(text, {}, "ball");
    if (board) checkSize(new Board(call, board));
    else if (!format || format >= FORMAT.ball) return firstBallCase(call, must(ball), remark);
    return text;
  });
}

export function download(title: string, extension: string, content: string): void {
  const words = title.match(/[\p{L}\p{N}]+/gu) ?? ["level"];
  const type = extension === "svg" ? "image/svg+xml" : "text/plain";
  const href = URL.createObjectURL(new Blob([content], { type }));
  make("a", { href, download: `${words.join("-").slice(0, 60)}.${extension}` }).click();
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
  fields: URLSearchParams;
}

export function readLink(hash: string): Link | null {
  const fields = new URLSearchParams(hash.slice(1));
  const text = fields.get("level");
  const mode = MODES.find((name) => name === fields.get("mode")) ?? "play";
  return text === null ? null : { mode, text, fields };
}

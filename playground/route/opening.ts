/** Any map that the engine reads, as a route's sheet: a board if it can be one, or else a table. */
import { run } from "../../bindings/js/src/call.js";
import { GRIDRAY_GROUND_DEEP_WATER as DEEP_WATER } from "../../bindings/js/src/exports.js";
import { GridMap, GridrayError, detectFormat, rosImageName } from "../../bindings/js/src/index.js";
import type { MapOptions, Point } from "../../bindings/js/src/index.js";
import { LONGEST_SIDE, attempt, withAnyBoard } from "../board.js";
import { make } from "../dom.js";
import { decode } from "../files.js";
import type { Content } from "../store.js";
import { Chart } from "./chart.js";
import { contextOf } from "./drawing.js";
import { WATER, checkArea, readGround, tableRow, withMap } from "./ground.js";
import { withoutNotes } from "./saving.js";
import { askAboutTable } from "./table-dialog.js";

const LARGEST_FILE = 100_000_000;
/** Each takes a search of the whole map. */
const MOST_REGIONS_TRIED = 6;
/** A share of the longer side. */
const MARGIN = 1 / 25;

interface Opened {
  file: File;
  bytes: Uint8Array;
  format: ReturnType<typeof detectFormat> | GridrayError;
}

async function opened(file: File): Promise<Opened> {
  if (file.size > LARGEST_FILE)
    throw new GridrayError("too-large", "the playground opens maps of up to 100 MB");
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { file, bytes, format: attempt(() => detectFormat(bytes)) };
}

/** Null for Netpbm, which the engine decodes, and for what is no picture. */
async function pixelsOf({ file, bytes, format }: Opened): Promise<ImageData | null> {
  const isPng = format === "image" && bytes[0] === 0x89;
  if (!isPng && !(format instanceof GridrayError)) return null;
  const plain = { colorSpaceConversion: "none", premultiplyAlpha: "none" } as const;
  const bitmap = await createImageBitmap(file, plain).catch(() => null);
  if (!bitmap && isPng) throw new GridrayError("input", "the PNG image is damaged");
  if (!bitmap) return null;
  checkArea(bitmap);
  const { width, height } = bitmap;
  const context = contextOf(make("canvas", { width, height }));
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, width, height);
}

function imageNameIn(yaml: Uint8Array): string {
  return rosImageName(yaml).replace(/.*[/\\]/, "");
}

/** The image of a ROS map is no map of its own. */
export async function withoutRosImages(files: readonly File[]): Promise<File[]> {
  const images = new Set();
  for (const file of files.length > 1 ? files : []) {
    // Its fault is reported when it is read as a map.
    const yaml = await opened(file).catch(() => null);
    if (yaml?.format === "ros") images.add(attempt(() => imageNameIn(yaml.bytes)));
  }
  return files.filter(({ name }) => !images.has(name));
}

async function readRos(yaml: Uint8Array, beside: readonly File[]): Promise<GridMap> {
  const name = imageNameIn(yaml);
  const file = beside.find((file) => file.name === name);
  if (!file) throw new GridrayError("input", `choose or drop it together with its image, ${name}`);
  const image = await opened(file);
  return GridMap.read(yaml, { image: (await pixelsOf(image)) ?? image.bytes });
}

/** Dry cells, if possible so far from the edge that it does not cut off a sign drawn on them. */
function placesForEnds({ ground: { width, height }, costs, water }: Chart): number[] {
  const within = (margin: number): number[] => {
    const places = [];
    for (let y = margin; y < height - margin; y++)
      for (let index = y * width + margin; index < (y + 1) * width - margin; index++)
        if (costs[index] !== Infinity && !water.has(index)) places.push(index);
    return places;
  };
  const inner = within(Math.floor(Math.max(width, height) * MARGIN));
  return inner.length > 1 ? inner : within(0);
}

/** Two cells far apart in a large region, so that a map opens with a path to see. */
function farEnds(map: GridMap, open: number[]): Point[] {
  const cellOf = (index: number): Point => [index % map.width, Math.floor(index / map.width)];
  const farthestFrom = (from: number): [farthest: number, costs: Float64Array] => {
    const { costs } = map.field(cellOf(from));
    const costOf = (index: number): number => (Number.isFinite(costs[index]) && costs[index]) || 0;
    return [open.reduce((a, b) => (costOf(b) > costOf(a) ? b : a), from), costs];
  };
  let [left, start, size] = [open, 0, 0];
  for (let tries = 0; tries < MOST_REGIONS_TRIED && left.length > size; tries++) {
    const [farthest, costs] = farthestFrom(left[left.length >> 1] ?? 0);
    const rest = left.filter((index) => costs[index] === Infinity);
    if (left.length - rest.length > size) [start, size] = [farthest, left.length - rest.length];
    left = rest;
  }
  if (size === 0) return [];
  return [start, farthestFrom(start)[0]].sort((a, b) => a - b).map(cellOf);
}

function contentOf(map: GridMap, name: string): Content {
  checkArea(map);
  const { width, height, frame } = map;
  const [costs, grounds] = [map.costs(), map.grounds()];
  const table = costs.some((cost) => cost !== 1 && cost !== Infinity);
  const water = grounds.includes(DEEP_WATER);
  const cellOf = (index: number): string =>
    grounds[index] === DEEP_WATER ? WATER : costs[index] === 1 ? "." : "@";
  const boardRow = (y: number): string =>
    Array.from({ length: width }, (_, x) => cellOf(y * width + x)).join("");
  const rows = Array.from({ length: height }, (_, y) =>
    table ? tableRow(costs, width, y) : boardRow(y),
  );
  const { corners, metric } = map.rules;
  const place = frame ? [frame.resolution, frame.x, frame.y, frame.yaw] : [];
  const chart = new Chart({
    text: [...(water ? [`legend: ${WATER}=@`] : []), ...rows, ""].join("\n"),
    settings: { name, corners, metric, table, water, frame: place.join() },
  });
  farEnds(map, placesForEnds(chart)).forEach((at, i) =>
    chart.place(i === 0 ? "start" : "goal", at),
  );
  return chart.content();
}

/** A level, and a board with a fault, are for the other modes. */
function isRouteBoard(text: string, isExpected: boolean): boolean {
  const isRoute = attempt(() =>
    withAnyBoard(text, (board) => {
      const isLarge = Math.max(board.width, board.height) > LONGEST_SIDE;
      const hasEnd = !!board.findLike("S") || !!board.findLike("G");
      return !board.has("emitter") && (isExpected || isLarge || hasEnd);
    }),
  );
  return isRoute === true;
}

/** Integers between blanks may be a ball file, a board of portals or a table. */
function isLevel({ bytes }: Opened): boolean {
  return run({}, (call) => {
    const { board, ball } = call.read(bytes, {}, "ball");
    return board !== 0 || ball !== 0;
  });
}

/** The sheet of a text that Save wrote, or of any other board with a route. */
function readOwn(file: string, isExpected: boolean): Content | null {
  const { text, settings } = withoutNotes(file.replace(/\r\n?/g, "\n"));
  const hasNotes = Object.keys(settings).length > 0;
  if (!settings.table && !isRouteBoard(text, isExpected || hasNotes)) return null;
  // With its notes, so that a fault is refused with the file's own line number.
  readGround(file, settings.table ?? false);
  return { text, settings };
}

/** Refuses what is no table whatever its numbers mean, so that nobody is asked in vain. */
function checkTable(bytes: Uint8Array): void {
  const faults = [];
  for (const labels of [undefined, "none", "columns", "rows", "both"] as const)
    for (const cells of ["walls", "costs"] as const) {
      const fault = attempt(() => withMap(GridMap.read(bytes, { cells, labels }), () => null));
      if (!fault) return;
      faults.push(fault.message);
    }
  throw new GridrayError("input", `this is no level, and as a table it has a fault: ${faults[0]}`);
}

/** Whether a text is in one of the formats that hold only maps. */
export function isMapFile(text: string): boolean {
  const format = attempt(() => detectFormat(text));
  return typeof format === "string" && !["board", "ball", "ros"].includes(format);
}

/** Null if the file is for another mode. With `isExpected`, any board but a level is a map. */
export async function readMap(
  file: File,
  beside: readonly File[],
  isExpected: boolean,
): Promise<Content | null> {
  const source = await opened(file);
  const { bytes, format } = source;
  const convert = (map: GridMap): Content => withMap(map, () => contentOf(map, file.name));
  const read = (options?: MapOptions): Content => convert(GridMap.read(bytes, options));
  if (format === "ros") return convert(await readRos(bytes, beside));
  const pixels = await pixelsOf(source);
  if (pixels) return convert(GridMap.fromPixels(pixels));
  if (format instanceof GridrayError) throw format;
  if (format === "image" || format === "movingai") return read();
  const own = readOwn(decode(bytes), isExpected);
  if (own || format === "board" || (format === "ball" && isLevel(source))) return own;
  checkTable(bytes);
  return askAboutTable(file.name, read);
}

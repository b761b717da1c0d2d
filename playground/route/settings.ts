/** All that a route's sheet holds besides its text. Links and saved files carry it as words. */
import type { Point } from "../../bindings/js/src/index.js";
import type { Settings } from "../store.js";
import { LAYOUTS } from "../tiling.js";

const NO_YES = [false, true] as const;

const CHOICES = {
  view: ["path", "field", "range", "fleet"],
  moves: [8, 4],
  corners: ["any", "one", "none"],
  metric: ["steps", "octile"],
  layout: LAYOUTS,
  smooth: NO_YES,
  anyAngle: NO_YES,
  nearest: NO_YES,
  /** The text is a table of costs, and no board. */
  table: NO_YES,
  /** The board's W is the deep water of a Moving AI map. */
  water: NO_YES,
} as const;

export const LARGEST_FLEET = 1000;

/** The greatest of each. The first two are in the map's unit, such as metres. */
const AMOUNTS = { radius: 1e12, range: 1e100, fleet: LARGEST_FLEET };

const WORDS = {
  footprint: /^[1-9]\d{0,3}x[1-9]\d{0,3}$/,
  /** These four are lists. Forbidden steps take the place of a board's own. */
  forbid: /^(\d+,\d+,\d+,\d+( |$))*$/,
  /** What the starts and goals of a board stand on, as X,Y,CELL. */
  under: /^(\d+,\d+,\S+( |$))*$/,
  /** The ends on a table, which has no cells for them. */
  from: /^(\d+,\d+( |$))*$/,
  to: /^(\d+,\d+( |$))*$/,
  /** Where a ROS map or an ESRI raster lies in the world: resolution, x, y and yaw. */
  frame: /^[-+.\de]+(,[-+.\de]+){3}$/,
  name: /^.+$/,
};

export type RouteSettings = { [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] } & {
  [Name in keyof typeof AMOUNTS]: number;
} & { [Name in keyof typeof WORDS]: string };

/** Leaves out what is missing or makes no sense. */
export function readSettings(given: Readonly<Partial<Settings>> = {}): Partial<RouteSettings> {
  const settings: Settings = {};
  const take = (name: string, read: (word: string) => Settings[string] | undefined): void => {
    const value = given[name] === undefined ? undefined : read(String(given[name]));
    if (value !== undefined) settings[name] = value;
  };
  for (const [name, values] of Object.entries(CHOICES))
    take(name, (word) => values.find((value) => String(value) === word));
  for (const [name, most] of Object.entries(AMOUNTS))
    take(name, (word) => (word && +word >= 0 && +word <= most ? +word : undefined));
  for (const [name, pattern] of Object.entries(WORDS))
    take(name, (word) => pattern.exec(word)?.[0]);
  return settings;
}

export function itemsOf(list = ""): string[] {
  return list.split(" ").filter(Boolean);
}

/** The point at the start of an item such as "3,4,5,4", or a later one. */
export function pointIn(item: string, place = 0): Point {
  const [x = 0, y = 0] = item.split(",").slice(2 * place);
  return [Number(x), Number(y)];
}

/** A route's sheet in memory. A stroke edits this, and only its end writes the text anew. */
import type { Point } from "../../bindings/js/src/index.js";
import { samePoint, withAnyBoard } from "../board.js";
import { edited } from "../rewrite.js";
import type { Content } from "../store.js";
import { Tiling } from "../tiling.js";
import { floorOf, withTerrain, type Paint } from "./brushes.js";
import { WATER, readGround, tableRow, type End, type Ground } from "./ground.js";
import { itemsOf, pointIn, readSettings, type RouteSettings } from "./settings.js";

export const DEFAULTS = {
  view: "path",
  smooth: false,
  anyAngle: false,
  nearest: false,
  table: false,
  water: false,
  radius: 0,
  range: 6,
  fleet: 12,
  under: "",
  from: "",
  to: "",
  frame: "",
  name: "",
} as const;

const SPELLINGS = { start: "S", goal: "G" };

export class Chart {
  readonly text: string;
  readonly ground: Ground;
  readonly settings: RouteSettings;
  readonly tiling: Tiling;
  /** Row by row, with Infinity for a wall. Under an end, that of what it stands on. */
  readonly costs: Float64Array;
  readonly water: Set<number>;
  /** Steps, as X,Y,X,Y. */
  readonly forbidden: Set<string>;
  ends: End[];
  /** The settings that the sheet itself has. */
  readonly given: Partial<RouteSettings>;
  /** By index, the cells that differ from the text, ends aside. */
  readonly #painted = new Map<number, Paint>();
  readonly #under = new Map<number, string>();

  /** `before` saves reading the same text again. Throws if the text has a fault. */
  constructor({ text, settings }: Content, before?: Chart | null) {
    this.text = text;
    const given = (this.given = readSettings(settings));
    const isRead = before?.text === text && before.given.table === given.table;
    const ground = (this.ground = isRead ? before.ground : readGround(text, given.table ?? false));
    this.settings = { ...DEFAULTS, ...ground.rules, ...given };
    this.tiling = new Tiling(ground.width, ground.height, this.settings.layout);
    this.costs = ground.costs.slice();
    this.water = new Set(given.water ? ground.water : []);
    this.forbidden = new Set(itemsOf(this.settings.forbid));
    this.ends = given.table ? this.#listedEnds() : ground.ends;
    if (given.under && !given.table) this.#readUnder(given.under);
    for (const index of this.water) this.costs[index] = 1;
  }

  get title(): string {
    return this.ground.name ?? this.settings.name;
  }

  /** The side of a cell, in the unit of costs and lengths. */
  get scale(): number {
    return parseFloat(this.settings.frame) || 1;
  }

  indexOf([x, y]: Point): number {
    return y * this.ground.width + x;
  }

  pointOf(index: number): Point {
    return [index % this.ground.width, Math.floor(index / this.ground.width)];
  }

  costAt(at: Point): number {
    return this.costs[this.indexOf(at)] ?? Infinity;
  }

  endAt(at: Point): End | undefined {
    return this.ends.find((end) => samePoint(end.at, at));
  }

  places(kind: End["kind"]): Point[] {
    return this.ends.filter((end) => end.kind === kind).map(({ at }) => at);
  }

  /** Such as a portal or a mirror. */
  pieceAt(index: number): string | undefined {
    return this.#painted.has(index) ? undefined : this.ground.pieces.get(index);
  }

  /** Is the cell just what this would make it? */
  has(at: Point, { cost }: Paint): boolean {
    const index = this.indexOf(at);
    return this.costs[index] === cost && !this.water.has(index) && !this.pieceAt(index);
  }

  /** Paint goes under an end, but for a wall. */
  paint(at: Point, paint: Paint): void {
    if (this.has(at, paint) || (paint.cost === Infinity && this.endAt(at))) return;
    const index = this.indexOf(at);
    this.costs[index] = paint.cost;
    this.water.delete(index);
    this.#painted.set(index, paint);
  }

  /** Moves an end, or adds one, if the cell has room for it. Gives the end as it now is. */
  place(end: End | End["kind"], at: Point): End | undefined {
    const old = typeof end === "string" ? undefined : end;
    if (this.costAt(at) === Infinity || this.pieceAt(this.indexOf(at)) || this.endAt(at))
      return old;
    const placed =
      typeof end === "string" ? { kind: end, at, cell: SPELLINGS[end] } : { ...end, at };
    this.ends = old ? this.ends.map((any) => (any === old ? placed : any)) : [...this.ends, placed];
    return placed;
  }

  remove(end: End): void {
    this.ends = this.ends.filter((other) => other !== end);
  }

  makeOneWay(from: Point, to: Point): void {
    this.forbidden.delete([...from, ...to].join(","));
    this.forbidden.add([...to, ...from].join(","));
  }

  /** Allows every step from and to the cell. False if none was forbidden. */
  freeSteps(at: Point): boolean {
    const { size } = this.forbidden;
    for (const step of this.forbidden)
      if (samePoint(pointIn(step), at) || samePoint(pointIn(step, 1), at))
        this.forbidden.delete(step);
    return this.forbidden.size < size;
  }

  /** The sheet with the edits. */
  content(): Content {
    const { text, ...lists } = this.settings.table ? this.#asTable() : this.#asBoard();
    const all = Object.entries({ ...lists, forbid: [...this.forbidden].join(" ") });
    const changes = all.filter(
      ([name, list]) => list !== this.settings[name as keyof RouteSettings],
    );
    return { text, settings: { ...this.given, ...Object.fromEntries(changes) } };
  }

  #listedEnds(): End[] {
    const listed = (kind: End["kind"], list: string): End[] =>
      itemsOf(list).map((item) => ({
        kind,
        at: this.tiling.clamp(pointIn(item)),
        cell: SPELLINGS[kind],
      }));
    return [...listed("start", this.settings.from), ...listed("goal", this.settings.to)];
  }

  #readUnder(list: string): void {
    withAnyBoard(this.text, (board) => {
      for (const item of itemsOf(list)) {
        const [at, cell] = [pointIn(item), item.replace(/^\d+,\d+,/, "")];
        const isWater = this.settings.water && cell === WATER;
        if (!this.endAt(at) || !board.nameOf(cell)) continue;
        this.#under.set(this.indexOf(at), cell);
        if (isWater) this.water.add(this.indexOf(at));
        else this.costs[this.indexOf(at)] = board.costOf(cell);
      }
    });
  }

  #asTable(): Pick<RouteSettings, "from" | "to"> & Content {
    const { width, height } = this.ground;
    const written = (): string =>
      Array.from({ length: height }, (_, y) => `${tableRow(this.costs, width, y)}\n`).join("");
    const [from, to] = [this.places("start").join(" "), this.places("goal").join(" ")];
    return { text: this.#painted.size > 0 ? written() : this.text, from, to };
  }

  #asBoard(): Pick<RouteSettings, "under"> & Content {
    const paints = [...this.#painted];
    if (paints.length === 0 && this.ends === this.ground.ends)
      return { text: this.text, under: this.settings.under };
    const hasTerrain = paints.some(([, { cost }]) => cost !== 1 && cost !== Infinity);
    const under: string[] = [];
    const text = edited(hasTerrain ? withTerrain(this.text) : this.text, (board) => {
      const floor = floorOf(board).cell;
      for (const { at } of this.ground.ends)
        board.paint(at, this.#under.get(this.indexOf(at)) ?? floor);
      for (const [index, { cell }] of paints) board.paint(this.pointOf(index), cell);
      for (const { at, cell } of this.ends) {
        if (board.nameOf(board.cellAt(at)) !== "empty cell" && board.cellAt(at) !== ".")
          under.push([...at, board.cellAt(at)].join(","));
        board.paint(at, cell);
      }
      return board;
    });
    return { text, under: under.join(" ") };
  }
}

import { run, type Call } from "./call.js";
import { GROUND, cellsOfRows, cellsOfSize, groundOf, type Cells } from "./cells.js";
import { copyCosts, copyGrounds, copyTiles, copyWalls } from "./cells.js";
import { MAP_KEYS, code, int32, nameOf, onlyKeys, point, position } from "./check.js";
import { real, rectangle, refuse } from "./check.js";
import { bytesAt, c, context, doublesAt, must, pointAt, pointsAt, positionAt } from "./engine.js";
import { LAYOUT, WRAP, type Pointer } from "./exports.js";
import { withImage } from "./files.js";
import { drawMap, type MapPictureOptions } from "./render.js";
import { Handle } from "./resource.js";
import type { Rules } from "./rules.js";
import { Traveller } from "./traveller.js";
import type { Input, MapOptions, Pixels, Point, PointLike } from "./types.js";
import type { Rectangle, Rows, Tile, Walkable } from "./types.js";

/** Under "-r" those rows sit half a cell to the right, and under "-q" those columns half down. */
export type Layout = "square" | "hex-odd-r" | "hex-even-r" | "hex-odd-q" | "hex-even-q";

/** Which opposite edges join. */
export type Wrap = "none" | "x" | "y" | "xy";

export interface Step {
  from: Point;
  to: Point;
}

export interface Link extends Step {
  cost: number;
}

/** Where a map lies in a world whose y goes up. */
export interface Frame {
  /** The side of a cell. */
  resolution: number;
  /** The bottom left corner. */
  x: number;
  y: number;
  /** How far the map is turned about that, in radians and anticlockwise. */
  yaw: number;
}

type Values = ArrayLike<number> | Rows<number>;

/** Takes rows, or a width, a height and an array. Gives the arguments that follow, too. */
function leadingCells(name: string, [first, ...rest]: unknown[]): [Cells, unknown[]] {
  if (typeof first !== "number") return [cellsOfRows(name, first), rest];
  return [cellsOfSize(name, first, rest[0], rest[1]), rest.slice(2)];
}

/**
 * A map for many queries, which may be edited between them. It holds a copy of its cells, and is
 * also the first kind of traveller on them.
 */
export class GridMap extends Traveller {
  readonly width: number;
  readonly height: number;

  private constructor(pointer: Pointer) {
    const map = new Handle(pointer, c.gridray_map_free);
    const traveller = new Handle(c.gridray_map_traveller(pointer), c.gridray_traveller_free, map);
    const [width, height] = [c.gridray_map_width(pointer), c.gridray_map_height(pointer)];
    super({ traveller, width, height }, undefined, map);
    this.width = width;
    this.height = height;
  }

  /** @internal Takes over a new map. */
  static adopt(pointer: Pointer): GridMap {
    return new GridMap(pointer);
  }

  /** Non-zero blocks. A flat array goes row by row, and without one the map is open. */
  static fromWalls(rows: Rows<number | boolean>): GridMap;
  static fromWalls(width: number, height: number, walls?: ArrayLike<number | boolean>): GridMap;
  static fromWalls(...given: unknown[]): GridMap {
    return run({}, (call) => {
      const [width, height, walls] = given;
      if (typeof width === "number" && walls === undefined)
        return new GridMap(
          c.gridray_map_new(context, int32("width", width), int32("height", height), 0),
        );
      const [cells] = leadingCells("walls", given);
      const copy = copyWalls(call, cells);
      return new GridMap(c.gridray_map_new(context, cells.width, cells.height, copy));
    });
  }

  /** Takes the cost of stepping onto each cell. 0 and Infinity block. */
  static fromCosts(rows: Rows<number>): GridMap;
  static fromCosts(width: number, height: number, costs: ArrayLike<number>): GridMap;
  static fromCosts(...given: unknown[]): GridMap {
    const [cells] = leadingCells("costs", given);
    return run({}, (call) => GridMap.#priced(cells, copyCosts(call, cells)));
  }

  /** Takes a layer of tiles, of which all but the `walkable` ones block. */
  static fromTiles(rows: Rows<Tile>, walkable: Walkable): GridMap;
  static fromTiles(
    width: number,
    height: number,
    tiles: ArrayLike<Tile>,
    walkable: Walkable,
  ): GridMap;
  static fromTiles(...given: unknown[]): GridMap {
    const [cells, [walkable]] = leadingCells("tiles", given);
    return run({}, (call) => GridMap.#priced(cells, copyTiles(call, cells, walkable as Walkable)));
  }

  static #priced({ width, height }: Cells, costs: Pointer): GridMap {
    return new GridMap(c.gridray_map_from_costs(context, width, height, costs));
  }

  /** Takes a picture, such as an ImageData, in which what is darker than half blocks. */
  static fromPixels(pixels: Pixels): GridMap {
    return run({}, (call) => new GridMap(c.web_map_of_pixels(context, ...call.pixels(pixels))));
  }

  /** Reads a text board, a Moving AI map, a Netpbm image, a table, or a ROS map with its image. */
  static read(input: Input, options: MapOptions = {}): GridMap {
    onlyKeys(options, MAP_KEYS);
    const settings = withImage(input, options);
    return run(settings, (call) => {
      const { data, size } = call.bytes(input);
      return new GridMap(c.gridray_map_read(context, data, size, call.readOptions(settings)));
    });
  }

  /** Another kind of unit on this map. Its rules start from the defaults, and not from the map's. */
  traveller(rules: Rules = {}): Traveller {
    const made = run({}, () => {
      const pointer = c.gridray_traveller_new(context, this.#map);
      const traveller = new Handle(pointer, c.gridray_traveller_free, this.handle);
      return new Traveller({ ...this.ground, traveller }, this, traveller);
    });
    try {
      return made.setRules(rules);
    } catch (error) {
      made.dispose();
      throw error;
    }
  }

  /** The costs as they were set, whoever travels, row by row. Infinity is a wall. */
  costs(cells: Rectangle = { x: 0, y: 0, width: this.width, height: this.height }): Float64Array {
    return run({}, (call) => {
      const { width, height } = rectangle("the rectangle", cells, this);
      const costs = call.room(width * height, 8);
      must(c.gridray_map_copy_costs(context, this.#map, this.#rectangle(call, cells), costs));
      return doublesAt(costs, width * height).slice();
    });
  }

  /** 0 and Infinity block the cell, and any other cost opens it. */
  setCost(at: PointLike, cost: number): this {
    return this.#edit((call, map) =>
      c.gridray_map_set_cost(context, map, call.point(point("at", at)), real("cost", cost)),
    );
  }

  /** Takes one cost for all the cells, or an array of them. */
  setCosts(cells: Rectangle, costs: number | Values): this {
    return this.#edit((call, map) => {
      const where = this.#rectangle(call, cells);
      if (typeof costs === "number")
        return c.gridray_map_fill_costs(context, map, where, real("cost", costs));
      const copy = copyCosts(call, cellsOfSize("costs", cells.width, cells.height, costs));
      return c.gridray_map_set_costs(context, map, where, copy);
    });
  }

  /** Each cell's kind of ground, row by row: from 0 to 255, for the rule `groundCosts` to price. */
  grounds(): Uint8Array {
    return run({}, (call) => {
      const area = this.width * this.height;
      const grounds = call.room(area, 1);
      c.web_map_copy_grounds(this.#map, grounds);
      return bytesAt(grounds, area).slice();
    });
  }

  setGround(at: PointLike, ground: number): this {
    const [x, y] = point("at", at);
    return this.setGrounds({ x, y, width: 1, height: 1 }, ground);
  }

  setGrounds(cells: Rectangle, grounds: number | Values): this {
    return this.#edit((call, map) => {
      const where = this.#rectangle(call, cells);
      const { width, height } = cells;
      if (typeof grounds !== "number") {
        const copy = copyGrounds(call, cellsOfSize("grounds", width, height, grounds));
        return c.gridray_map_set_grounds(context, map, where, copy);
      }
      const copy = call.room(width * height, 1);
      bytesAt(copy, width * height).fill(groundOf(grounds) ?? refuse("ground", GROUND, grounds));
      return c.gridray_map_set_grounds(context, map, where, copy);
    });
  }

  get layout(): Layout {
    return nameOf(LAYOUT, c.gridray_map_layout(this.#map));
  }

  get wrap(): Wrap {
    return nameOf(WRAP, c.gridray_map_wrap(this.#map));
  }

  /** Shifted rows or columns wrap only if their number is even. */
  setLayout(layout: Layout, wrap: Wrap = this.wrap): this {
    const codes = [code("layout", layout, LAYOUT), code("wrap", wrap, WRAP)] as const;
    return this.#edit((_, map) => c.gridray_map_set_layout(context, map, ...codes));
  }

  /** Every link. A portal is two. */
  get links(): Link[] {
    return run({}, (call) => {
      const ends = call.room(2, 8);
      const links: Link[] = [];
      for (let cost; (cost = c.web_map_link(this.#map, links.length, ends)) >= 0; )
        links.push({ from: pointAt(ends), to: pointAt(ends + 8), cost });
      return links;
    });
  }

  /** A one-way move between any two cells, such as a ladder, for just this cost. */
  addLink(from: PointLike, to: PointLike, cost: number): this {
    return this.#edit((call, map) =>
      c.gridray_map_add_link(context, map, ...call.ends(from, to), real("cost", cost)),
    );
  }

  /** A link each way, at no cost. */
  addPortal(a: PointLike, b: PointLike): this {
    const ends = [point("a", a), point("b", b)] as const;
    return this.#edit((call, map) => c.gridray_map_add_portal(context, map, ...call.ends(...ends)));
  }

  removeLink(from: PointLike, to: PointLike): this {
    return this.#edit((call, map) =>
      c.gridray_map_remove_link(context, map, ...call.ends(from, to)),
    );
  }

  get forbidden(): Step[] {
    return run({}, (call) => {
      const count = c.web_map_forbidden(this.#map, 0, 0);
      const ends = call.room(count, 16);
      c.web_map_forbidden(this.#map, ends, count);
      return pointsAt(ends, count).map((_, i) => ({
        from: pointAt(ends + 16 * i),
        to: pointAt(ends + 16 * i + 8),
      }));
    });
  }

  /** Forbids the step to a neighbour. One way makes a ledge, and both ways a thin wall. */
  forbidStep(from: PointLike, to: PointLike): this {
    return this.#edit((call, map) =>
      c.gridray_map_forbid_step(context, map, ...call.ends(from, to)),
    );
  }

  allowStep(from: PointLike, to: PointLike): this {
    return this.#edit((call, map) =>
      c.gridray_map_allow_step(context, map, ...call.ends(from, to)),
    );
  }

  /** A ROS map and an ESRI raster come with one. Costs and distances stay in cells. */
  get frame(): Frame | null {
    const resolution = c.gridray_map_resolution(this.#map);
    if (!resolution) return null;
    return run({}, (call) => {
      const numbers = call.room(4, 8);
      c.web_map_frame(this.#map, numbers);
      const [[x, y], [cos, sin]] = [positionAt(numbers), positionAt(numbers + 16)];
      return { resolution, x, y, yaw: Math.atan2(sin, cos) };
    });
  }

  setFrame(frame: Frame): this {
    onlyKeys(frame, ["resolution", "x", "y", "yaw"]);
    const { resolution, yaw } = frame;
    if (!Number.isFinite(resolution) || resolution <= 0)
      refuse("resolution", "above 0", resolution);
    if (!Number.isFinite(yaw)) refuse("yaw", "a number", yaw);
    c.web_map_set_frame(this.#map, resolution, ...position("the frame's corner", frame), yaw);
    return this;
  }

  /** The cell that holds a place in the world of the frame. */
  toCell(place: PointLike): Point {
    return run({}, (call) => {
      const cell = call.point([0, 0]);
      must(c.gridray_map_world_to_cell(context, this.#map, ...position("place", place), cell));
      return pointAt(cell);
    });
  }

  /** Where a cell's centre, or a turn of a path at any angle, is in that world. */
  toWorld(at: PointLike): Point {
    return run({}, (call) => {
      const given = call.positions([position("at", at), [0, 0]]);
      must(c.gridray_map_position_to_world(context, this.#map, given, given + 16, given + 24));
      return positionAt(given + 16);
    });
  }

  /** Draws a map of up to 65,536 cells as an `<svg>` element. */
  render(options: MapPictureOptions = {}): string {
    return drawMap(this.handle, options);
  }

  get #map(): Pointer {
    return this.handle.pointer;
  }

  #rectangle(call: Call, cells: Rectangle): Pointer {
    const { x, y, width, height } = rectangle("the rectangle", cells, this);
    return call.points([
      [x, y],
      [width, height],
    ]);
  }

  #edit(change: (call: Call, map: Pointer) => number): this {
    run({}, (call) => must(change(call, this.#map)));
    return this;
  }
}

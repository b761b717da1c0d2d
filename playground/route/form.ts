/** The controls for a route's rules, and for the places of its ends. */
import { GridMap, GridrayError, type Point } from "../../bindings/js/src/index.js";
import { attempt } from "../board.js";
import { find, notify, part, sentence } from "../dom.js";
import type { Chart } from "./chart.js";
import { withMap, type End } from "./ground.js";
import { readSettings, type RouteSettings } from "./settings.js";
import { idleSettings } from "./survey.js";

const KINDS = ["start", "goal"] as const;
const NUMBER = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)`;
const PLACE = new RegExp(String.raw`^[\s(]*(${NUMBER})\s*[,\s]\s*(${NUMBER})[\s)]*$`);

/** The engine converts between cells and the world of a ROS map or an ESRI raster. */
function inWorld(chart: Chart, convert: (map: GridMap) => Point): Point {
  const [resolution = 1, x = 0, y = 0, yaw = 0] = chart.settings.frame.split(",").map(Number);
  return withMap(GridMap.fromWalls(chart.ground.width, chart.ground.height), (map) =>
    convert(map.setFrame({ resolution, x, y, yaw })),
  );
}

function placeText(chart: Chart, at: Point): string {
  const place = chart.settings.frame ? inWorld(chart, (map) => map.toWorld(at)) : at;
  return place.map((number) => +number.toFixed(6)).join(",");
}

function readPlace(chart: Chart, text: string): Point {
  const [, x, y] = PLACE.exec(text) ?? [];
  if (!x || !y) throw new GridrayError("input", "write a place as X,Y, such as 3,4");
  if (chart.settings.frame) return inWorld(chart, (map) => map.toCell([+x, +y]));
  const { width, height } = chart.ground;
  if (/^\d+,\d+$/.test(`${x},${y}`) && +x < width && +y < height) return [+x, +y];
  throw new GridrayError("input", `the cells are 0,0 to ${width - 1},${height - 1}`);
}

export class RouteForm {
  readonly #form = find("route-rules", HTMLFormElement);
  #chart: Chart | null = null;

  constructor(
    onSetting: (change: Partial<RouteSettings>) => void,
    onEnd: (kind: End["kind"], at: Point) => void,
  ) {
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("change", ({ target }) => {
      const chart = this.#chart;
      if (!chart || !(target instanceof HTMLInputElement || target instanceof HTMLSelectElement))
        return;
      const { name, value } = target;
      const kind = KINDS.find((any) => any === name);
      if (!name || !target.reportValidity()) return;
      if (kind) {
        const fault = attempt(() => onEnd(kind, readPlace(chart, value)));
        if (fault instanceof GridrayError) notify(sentence(fault.message));
      } else {
        const isOff =
          target instanceof HTMLInputElement && target.type === "checkbox" && !target.checked;
        onSetting(
          readSettings({ [name]: isOff ? false : value.replace(/\s/g, "").replace(/[X×]/, "x") }),
        );
      }
    });
  }

  /** A map may come with a rule that is folded away, and its answer would then puzzle. */
  unfoldFor({ layout, anyAngle, smooth, nearest, footprint, radius }: RouteSettings): void {
    if (layout !== "square" || anyAngle || smooth || nearest || footprint !== "1x1" || radius > 0)
      find("route-more", HTMLDetailsElement).open = true;
  }

  show(chart: Chart): void {
    this.#chart = chart;
    const { settings } = chart;
    const [start = "", goal = ""] = KINDS.map((kind) =>
      chart
        .places(kind)
        .slice(0, 1)
        .map((at) => placeText(chart, at))
        .join(),
    );
    const values: Record<string, unknown> = { ...settings, start, goal };
    // Square cells have their place in the world, which hexes would not keep.
    const idle = [...idleSettings(settings), ...(settings.frame ? ["layout"] : [])];
    for (const control of this.#form.querySelectorAll<HTMLInputElement>("[name]")) {
      const value = String(values[control.name]);
      control.disabled = idle.includes(control.name);
      if (control.matches("[type=radio], [type=checkbox]"))
        control.checked = control.value === value;
      else control.value = value;
    }
    for (const view of ["range", "fleet"]) part(`route-${view}`).hidden = settings.view !== view;
    part("route-unit").textContent = settings.frame
      ? "Places, lengths and costs are in the map's own unit, such as metres."
      : "Places are X,Y, from 0,0 at the top left.";
  }
}

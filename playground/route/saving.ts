/** A route as a file: what the engine's headers cannot say goes into comments. */
import { run } from "../../bindings/js/src/call.js";
import { c, context, must } from "../../bindings/js/src/engine.js";
import { GRIDRAY_SVG_MAX_CELLS } from "../../bindings/js/src/exports.js";
import { GridrayError } from "../../bindings/js/src/index.js";
import { attempt } from "../board.js";
import { DEFAULTS, type Chart } from "./chart.js";
import { Drawing } from "./drawing.js";
import { forbiddenOn, withHeaders } from "./ground.js";
import { itemsOf, readSettings, type RouteSettings } from "./settings.js";
import { answerOn, planFleet, questionOf, withWorld, type Answer } from "./survey.js";

/** A spreadsheet pads each line with commas. */
const NOTE = /^[^\S\n]*[;#] route (\w+): (.*?)(?:[^\S\n]|,)*(?:\n|$)/gm;

/** What a board means if it has no such header. */
const UNSAID = { moves: 8, corners: "any", metric: "steps", layout: "square", footprint: "1x1" };

/** Takes the comments that `fileOf` wrote out of a text. */
export function withoutNotes(file: string): { text: string; settings: Partial<RouteSettings> } {
  const settings: Partial<RouteSettings> = {};
  const text = file.replace(NOTE, (line, name: string, value: string) => {
    const read = readSettings({ [name]: value });
    Object.assign(settings, read);
    return name in read ? "" : line;
  });
  return { text, settings };
}

function notesOf(mark: string, settings: object): string[] {
  return Object.entries(settings)
    .filter(([name, value]) => value !== DEFAULTS[name as keyof typeof DEFAULTS])
    .map(([name, value]) => `${mark} route ${name}: ${String(value)}`);
}

function boardFile(chart: Chart): string {
  const { settings, given, tiling } = chart;
  const forbid = attempt(() => withWorld(questionOf(chart), forbiddenOn));
  // Rules that the engine refuses would make a file that does not open.
  if (forbid instanceof GridrayError) return withHeaders(chart.text, notesOf(";", given));
  const said = { ...settings, ...(tiling.isHex && { footprint: UNSAID.footprint }), forbid };
  const keys = (Object.keys(chart.ground.rules) as (keyof typeof chart.ground.rules)[]).filter(
    (key) => said[key] !== chart.ground.rules[key],
  );
  const headers = keys.flatMap((key) => {
    if (key === "forbid") return itemsOf(forbid).map((step) => `forbid: ${step}`);
    return said[key] === UNSAID[key] ? [] : [`${key}: ${said[key]}`];
  });
  const isSaid = (name: string): boolean =>
    name === "footprint" ? said.footprint === settings.footprint : name in chart.ground.rules;
  const rest = Object.fromEntries(Object.entries(given).filter(([name]) => !isSaid(name)));
  return withHeaders(chart.text, [...notesOf(";", rest), ...headers], keys);
}

export function fileOf(chart: Chart): { extension: string; content: string } {
  if (!chart.settings.table) return { extension: "txt", content: boardFile(chart) };
  return { extension: "csv", content: [...notesOf("#", chart.given), chart.text].join("\n") };
}

/** The canvas as an image inside an SVG, with about so many pixels along its longer side. */
export function snapshot(chart: Chart, answer: Answer, pixels: number): string {
  const [drawing, [width, height]] = [new Drawing(), chart.tiling.size];
  drawing.show(chart, answer);
  drawing.look({ x: 0, y: 0, width, height }, pixels / Math.max(width, height), 1);
  const { element } = drawing;
  const size = `width="${element.width}" height="${element.height}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${element.width} ${element.height}" ${size}>
<image ${size} href="${element.toDataURL()}"/></svg>\n`;
}

/** The engine's picture, or a snapshot of what the engine cannot draw as shapes. */
export function svgOf(chart: Chart): string {
  const question = questionOf(chart);
  const { starts, goals, settings } = question;
  return withWorld(question, (map) => {
    const isSmall = chart.costs.length <= GRIDRAY_SVG_MAX_CELLS;
    if (isSmall && settings.view === "fleet" && goals.length > 0)
      return planFleet(map, question)[0].render();
    const answer = answerOn(map, question);
    if (!isSmall || (answer.costs && settings.anyAngle))
      return snapshot(chart, answer, Math.max(2048, map.width, map.height));
    const ends =
      settings.view === "range" ? { from: starts, maxCost: settings.range } : { to: goals };
    const field = answer.costs && map.liveField(ends).completed;
    const turns = answer.route?.turns ?? [];
    return run({}, (call) => {
      const { pointer } = map.handle;
      const drawn = call.own(
        settings.table
          ? c.gridray_picture_of_map(context, pointer)
          : c.gridray_picture_of_board(context, call.board(chart.text)),
        c.gridray_picture_free,
      );
      if (!settings.table) must(c.gridray_picture_set_map(context, drawn, pointer));
      must(
        settings.anyAngle
          ? c.gridray_picture_set_line(context, drawn, call.positions(turns), turns.length)
          : c.gridray_picture_set_path(context, drawn, call.points(turns), turns.length),
      );
      // Or else a path that falls short would end in a second G.
      const [start = 0, goal = 0] = [starts[0], goals[0]].map((at) => at && call.point(at));
      must(c.gridray_picture_set_ends(context, drawn, start, goal));
      must(c.gridray_picture_set_field(context, drawn, field ?? 0));
      return call.take(c.gridray_picture_svg(context, drawn, 0));
    });
  });
}

/** Route: a map to paint, ends to drag and rules to try, with the engine's answer drawn on it. */
import { GridrayError, type Point } from "../bindings/js/src/index.js";
import { attempt, emptyGrid } from "./board.js";
import { BoardView } from "./board-view.js";
import { button, notify, part, report, sentence } from "./dom.js";
import { Mode, type Preview } from "./mode.js";
import { Palette } from "./palette.js";
import { edited } from "./rewrite.js";
import { USUAL_TERRAIN, brushesFor, floorAmong, type Brush, type Paint } from "./route/brushes.js";
import { Chart } from "./route/chart.js";
import { Drawing } from "./route/drawing.js";
import { RouteForm } from "./route/form.js";
import { withHeaders, type End } from "./route/ground.js";
import { describeCell, newsOf } from "./route/news.js";
import { Player } from "./route/player.js";
import { fileOf, snapshot, svgOf, withoutNotes } from "./route/saving.js";
import { readSettings } from "./route/settings.js";
import { beginStroke, endOrKind, erase, level, type Stroke } from "./route/strokes.js";
import type { Answer } from "./route/survey.js";
import { Surveyor } from "./route/surveyor.js";
import { newSheet, type Content, type Sheet } from "./store.js";
import { Thinker } from "./thinker.js";

const NEWS = "route-news";
const [WIDTH, HEIGHT] = [19, 15];
const THUMBNAIL_PIXELS = 112;

const SAMPLE = `${USUAL_TERRAIN}
...........@.......
...........@....G..
....@@@@...@.......
.......@...@..@@@@@
.......@...@.......
@@@@...@..~~~......
.......@.~~~~~..@..
.......@.~~~~~~.@..
...@@@@@..~~~~~.@..
...........~~~..@..
...........@....@..
..S..@.....@.......
.....@.....@...r...
.....@..rrrrrrrr...
.....@.............
`;

export class Route extends Mode {
  readonly #view: BoardView = new BoardView("route-board", {
    press: (at, mayBeClick) => this.#press(at, mayBeClick),
    drag: (cells) => {
      // It is no click any more.
      if (this.#stroke) this.#stroke = { to: this.#stroke.to };
      this.#strokeOver(cells);
    },
    release: () => this.#release(),
    erase: (at) => this.#edit((chart) => erase(chart, at, this.#floor)),
    describe: (at) => this.#describe(at),
    isHandle: (at) => this.#brush?.kind !== "one-way" && this.#chart?.endAt(at) !== undefined,
    point: (at) => {
      this.#pointed = at;
      this.#showCell();
    },
  });
  readonly #drawing = new Drawing();
  readonly #palette = new Palette("route-palette", () => this.#pan(false));
  readonly #form = new RouteForm(
    (change) => this.change({ settings: { ...this.sheet.settings, ...change } }),
    (kind, at) => this.#put(kind, at),
  );
  readonly #surveyor = new Surveyor((answer, isFresh) => this.#showAnswer(answer, isFresh));
  readonly #player = new Player((time) => {
    this.#drawing.time = time;
    this.#view.redraw();
  });
  readonly #mazeMaker = new Thinker(
    (isBusy) => (part("route-maze").ariaBusy = String(isBusy)),
    (message) => report(NEWS, "bad", "No maze", sentence(message)),
  );
  readonly #level = button("route-level", () => this.#edit((chart) => level(chart, this.#floor)));
  readonly #hand = button("route-pan", () => this.#pan(!this.#view.pans));
  /** Null if the text has a fault. */
  #chart: Chart | null = null;
  #shownId = "";
  #answer: Answer = {};
  #brushes: Brush[] = [];
  #stroke: Stroke | null = null;
  /** The cell that the heading describes. */
  #pointed: Point | null = null;

  constructor() {
    super("route");
    button("route-zoom-in", () => this.#view.zoom(2));
    button("route-zoom-out", () => this.#view.zoom(1 / 2));
    button("route-new", () =>
      this.#begin(
        edited(emptyGrid(WIDTH, HEIGHT), (board) =>
          board.paint([2, HEIGHT >> 1], "S").paint([WIDTH - 3, HEIGHT >> 1], "G"),
        ),
      ),
    );
    button("route-maze", () => {
      const recipe = { width: WIDTH, height: HEIGHT, difficulty: 3, seed: Date.now() };
      this.#mazeMaker.ask("generate", [{ kind: "maze", ...recipe }], ({ board }) =>
        this.#begin(withHeaders(board, ["name: Maze"], ["name"])),
      );
    });
  }

  firstSheet(): Sheet {
    return newSheet("route", { text: SAMPLE, settings: { corners: "none", metric: "octile" } });
  }

  accept(file: string, fields: URLSearchParams): Content | null {
    const { text, settings } = withoutNotes(file);
    const content = {
      text,
      settings: readSettings({ ...settings, ...Object.fromEntries(fields) }),
    };
    return attempt(() => new Chart(content)) instanceof Chart ? content : null;
  }

  override exportFile(): { extension: string; content: string } {
    return this.#chart ? fileOf(this.#chart) : super.exportFile();
  }

  exportSvg(): string {
    return svgOf(new Chart(this.sheet, this.#chart));
  }

  override preview(sheet: Sheet): Preview {
    const chart = attempt(() => new Chart(sheet, this.#chart));
    if (chart instanceof GridrayError) return { title: "Map", svg: null };
    return { title: chart.title || "Map", svg: snapshot(chart, {}, THUMBNAIL_PIXELS) };
  }

  protected show(): void {
    const [before, isOther] = [this.#chart, this.sheet.id !== this.#shownId];
    const chart = attempt(() => new Chart(this.sheet, before));
    this.#shownId = this.sheet.id;
    this.#stroke = null;
    if (chart instanceof GridrayError) {
      this.#showFault(chart);
      return;
    }
    this.#chart = chart;
    // Until its own answer comes, an edited map keeps the last one, so that it does not flicker.
    if (isOther || chart.settings.view !== before?.settings.view) {
      this.#surveyor.cancel();
      this.#answer = {};
      report(NEWS, "busy", "Searching…");
    }
    if (isOther) {
      this.#view.zoom(0);
      this.#form.unfoldFor(chart.settings);
      this.#pointed = null;
    }
    if (chart.ground !== before?.ground) {
      this.#brushes = brushesFor(chart.settings.table ? null : chart.text);
      this.#palette.show(this.#brushes.map(({ label, icon }) => ({ label, icon })));
    }
    part("route-title").textContent = chart.title || "Shortest path";
    this.#form.show(chart);
    this.#drawing.show(chart, this.#answer);
    this.#view.showPicture(this.#drawing);
    this.#ask(chart);
    this.#showCell();
  }

  get #brush(): Brush | undefined {
    return this.#brushes[this.#palette.chosen];
  }

  get #floor(): Paint {
    return floorAmong(this.#brushes);
  }

  /** A new map keeps the rules, and nothing that was about the old one's cells. */
  #begin(text: string): void {
    const { moves, corners, metric, view, layout, smooth, nearest } = this.#chart?.settings ?? {};
    const settings = readSettings({ moves, corners, metric, view, layout, smooth, nearest });
    this.open(newSheet("route", { text, settings }));
  }

  #pan(pans: boolean): void {
    this.#view.pans = pans;
    this.#hand.ariaPressed = String(pans);
  }

  /** One step to undo. */
  #edit(edit: (chart: Chart) => void): void {
    const { sheet } = this;
    const chart = this.#chart;
    if (!chart) return;
    edit(chart);
    const content = attempt(() => chart.content());
    if (content instanceof GridrayError) notify(sentence(content.message));
    else this.change(content);
    // The chart must not keep an edit that the sheet has not taken.
    if (this.sheet === sheet) this.show();
  }

  #put(kind: End["kind"], at: Point): void {
    this.#edit((chart) => {
      chart.place(endOrKind(chart, kind), at);
      if (chart.endAt(at)?.kind !== kind)
        notify(`The ${kind} cannot go there: that cell is taken.`);
    });
  }

  #press(at: Point, mayBeClick: boolean): void {
    const [chart, brush] = [this.#chart, this.#brush];
    if (!chart || !brush) return;
    const stroke = beginStroke(chart, at, brush, this.#floor);
    this.#stroke = mayBeClick ? stroke : { to: stroke.to };
    this.#strokeOver([at]);
  }

  #strokeOver(cells: Point[]): void {
    if (!this.#stroke || !this.#chart) return;
    for (const at of cells) this.#stroke.to(at);
    this.#drawing.touch(cells);
    this.#view.redraw();
    this.#ask(this.#chart);
  }

  #release(): void {
    const stroke = this.#stroke;
    if (stroke) this.#edit(() => stroke.click?.());
  }

  #ask(chart: Chart): void {
    part(NEWS).ariaBusy = "true";
    this.#surveyor.ask(chart);
  }

  #showAnswer(answer: Answer, isFresh: boolean): void {
    const chart = this.#chart;
    if (!chart) return;
    this.#answer = answer;
    this.#drawing.show(chart, answer);
    this.#player.show(answer.plan);
    this.#view.redraw();
    report(NEWS, ...newsOf(chart, answer));
    part(NEWS).ariaBusy = String(!isFresh);
    this.#level.hidden = !answer.needsEvenGround;
    this.#showCell();
  }

  #showCell(): void {
    const at = this.#pointed;
    part("route-cell").textContent = at
      ? `${at.join(",")}: ${this.#describe(at)}`
      : "Drag the start or the goal";
  }

  #describe(at: Point): string {
    return this.#chart ? describeCell(this.#chart, this.#answer, at) : "";
  }

  #showFault({ message }: GridrayError): void {
    this.#chart = null;
    this.#surveyor.cancel();
    this.#drawing.show(null, {});
    this.#view.showPicture(this.#drawing);
    part(NEWS).ariaBusy = "false";
    report(NEWS, "bad", "The map has a fault", sentence(message));
  }
}

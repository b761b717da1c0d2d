/** Route: walls and terrain to paint, a start and a goal to drag, and the rules of movement. */
import { GridrayError, type Path, type Point } from "../bindings/js/src/index.js";
import { UNTITLED } from "../bindings/js/src/render.js";
import { attempt, emptyGrid, isBoard, withBoard, type Board } from "./board.js";
import { BoardView } from "./board-view.js";
import { button, counted, find, part, report, sentence } from "./dom.js";
import { decode } from "./files.js";
import { Mode } from "./mode.js";
import { Palette } from "./palette.js";
import { drawRoute, type RouteSettings } from "./route-picture.js";
import { edited } from "./rewrite.js";
import { newSheet, type Content, type Sheet } from "./store.js";
import { Thinker } from "./thinker.js";

const NEWS = "route-news";
const USUAL_TERRAIN = "terrain: ~=4, r=0.5\n";
const [WIDTH, HEIGHT] = [19, 15];

const SAMPLE = `${USUAL_TERRAIN}\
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

/** The first of each is the default, as for any text board. */
const CHOICES = {
  view: ["path", "field"],
  moves: [8, 4],
  corners: ["any", "one", "none"],
  metric: ["steps", "octile"],
  smooth: [false, true],
  nearest: [false, true],
} as const;

/** Takes settings as text, from the form or a link. What makes no sense gets its default. */
export function readSettings(source: Pick<FormData, "get">): RouteSettings {
  const settings = Object.entries(CHOICES).map(([name, values]) => [
    name,
    values.find((value) => String(value) === source.get(name)) ?? values[0],
  ]);
  return Object.fromEntries(settings) as RouteSettings;
}

/** A board that has no terrain of its own is offered the usual. */
function withTerrain(text: string): string {
  if (withBoard(text, (board) => board.terrain.length > 0)) return text;
  const richer = USUAL_TERRAIN + edited(text, (board) => board);
  return attempt(() => withBoard(richer, () => true)) === true ? richer : text;
}

function isEnd(board: Board, cell: string): boolean {
  return ["start", "goal"].includes(board.nameOf(cell) ?? "");
}

export class Route extends Mode {
  readonly #view = new BoardView("route-board", {
    press: (at) => this.#press(at),
    drag: (cells) => cells.forEach((at) => this.#stroke(at)),
    erase: (at) => {
      this.beginStep();
      this.#paint(at, ".");
    },
    describe: this.describe,
    isHandle: (at) => this.withShownBoard((board) => isEnd(board, board.cellAt(at))),
  });
  readonly #palette = new Palette("route-palette");
  readonly #form = find("route-rules", HTMLFormElement);
  readonly #thinker = new Thinker(
    (isBusy) => (part("route-maze").ariaBusy = String(isBusy)),
    (message) => report(NEWS, "bad", "No maze", sentence(message)),
  );
  #brushes: string[] = [];
  /** What the stroke in progress does to each cell. */
  #stroke: (at: Point) => void = () => undefined;

  constructor() {
    super("route");
    this.#form.addEventListener("change", () =>
      this.change({ settings: { ...readSettings(new FormData(this.#form)) } }),
    );
    button("route-new", () =>
      this.#begin(
        edited(emptyGrid(WIDTH, HEIGHT), (board) =>
          board.paint([2, HEIGHT >> 1], "S").paint([WIDTH - 3, HEIGHT >> 1], "G"),
        ),
      ),
    );
    button("route-maze", () => {
      const recipe = { width: WIDTH, height: HEIGHT, difficulty: 3, seed: Date.now() };
      this.#thinker.ask("generate", [{ kind: "maze", ...recipe }], ({ board }) =>
        this.#begin(board),
      );
    });
  }

  firstSheet(): Sheet {
    return newSheet("route", { text: SAMPLE, settings: { corners: "none", metric: "octile" } });
  }

  accept(text: string, fields: URLSearchParams): Content | null {
    return isBoard(text) ? { text, settings: { ...readSettings(fields) } } : null;
  }

  /** Null if they are not for this mode. */
  async readFiles([file]: readonly File[]): Promise<Content | null> {
    const text = decode(new Uint8Array((await file?.arrayBuffer()) ?? []));
    const isMaze = attempt(() =>
      withBoard(text, (board) => !board.hasEmitter && !!board.findLike("S")),
    );
    return isMaze === true ? { text } : null;
  }

  exportSvg(): string {
    return withBoard(this.sheet.text, (board) => drawRoute(board, this.#settings, 0).svg);
  }

  protected override beginStep(): void {
    this.#stroke = () => undefined;
    super.beginStep();
  }

  protected show(): void {
    const { text } = this.sheet;
    const settings = this.#settings;
    for (const input of this.#form.querySelectorAll("input"))
      input.checked = input.value === String(settings[input.name as keyof RouteSettings]);
    withBoard(withTerrain(text), (board) => this.#showBrushes(board));
    withBoard(text, (board) => {
      const drawn = attempt(() => drawRoute(board, settings, UNTITLED));
      part("route-title").textContent = board.name ?? "Shortest path";
      if (drawn instanceof GridrayError) {
        this.#view.show(board);
        report(NEWS, "bad", "No route", sentence(drawn.message));
      } else {
        this.#view.show(board, drawn.svg);
        this.#showResult(drawn.found);
      }
    });
  }

  get #settings(): RouteSettings {
    return { ...readSettings(new FormData()), ...this.sheet.settings };
  }

  #begin(text: string): void {
    this.open(newSheet("route", { text, settings: { ...this.#settings } }));
  }

  #press(at: Point): void {
    const { text } = this.sheet;
    const brush = this.#brushes[this.#palette.chosen] ?? ".";
    this.beginStep();
    this.#stroke = withBoard(text, (board) => {
      const cell = board.cellAt(at);
      if (isEnd(board, cell)) return (to) => this.#carry(text, cell, at, to);
      if (isEnd(board, brush)) {
        const from = board.findLike(brush);
        return (to) => this.#carry(text, brush, from, to);
      }
      const isRepeat = cell === brush || (brush === "@" && board.nameOf(cell) === "wall");
      return (to) => this.#paint(to, isRepeat ? "." : brush);
    });
    this.#stroke(at);
  }

  /** Each step starts from `text`, so that what is carried over terrain leaves no trail. */
  #carry(text: string, cell: string, from: Point | undefined, to: Point): void {
    const lift = (board: Board): Board => (from ? board.paint(from, ".") : board);
    if (withBoard(text, (board) => lift(board).isGround(to)))
      this.edit((board) => lift(board).paint(to, cell), text);
  }

  #paint(at: Point, brush: string): void {
    const { text } = this.sheet;
    const [isTaken, isKnown] = withBoard(text, (board) => [
      isEnd(board, board.cellAt(at)),
      board.nameOf(brush) !== null,
    ]);
    if (!isTaken) this.edit((board) => board.paint(at, brush), isKnown ? text : withTerrain(text));
  }

  #showBrushes(board: Board): void {
    const terrain = board.terrain.map((cell) => [cell, `Cost ${board.costOf(cell)}`] as const);
    const labels = new Map([
      ["@", "Wall"],
      ...terrain,
      [".", "Floor"],
      ["S", "Start"],
      ["G", "Goal"],
    ]);
    this.#brushes = [...labels.keys()];
    this.#palette.show([...labels].map(([cell, label]) => ({ label, icon: board.iconOf(cell) })));
  }

  #showResult(found: Path | null): void {
    if (!found) {
      report(NEWS, "plain", "No route yet", "Paint a start and a goal.");
    } else if (found.cost === null) {
      report(NEWS, "bad", "No path", "The goal cannot be reached.");
    } else {
      const cost = `Cost ${Number(found.cost.toFixed(2))}`;
      const turns = counted(Math.max(0, found.turns.length - 2), "turn");
      if (found.status === "partial") report(NEWS, "warn", cost, "This is as near as it gets.");
      else report(NEWS, "good", cost, `${counted(found.path.length - 1, "step")}, with ${turns}.`);
    }
  }
}

/** Design: a palette and a text that edit one level, and the solver's verdict on it. */
import { GridrayError, render, type Point, type SolveResult } from "../bindings/js/src/index.js";
import { LONGEST_SIDE, attempt, emptyGrid, samePoint, withBoard, type Board } from "./board.js";
import { BoardView, markAt } from "./board-view.js";
import { button, capitalised, find, make, part, picture, report, sentence } from "./dom.js";
import { Game } from "./game.js";
import { Mode } from "./mode.js";
import { Palette } from "./palette.js";
import { Source, complaintOf } from "./source.js";
import { newSheet, type Content, type Sheet } from "./store.js";
import { Thinker } from "./thinker.js";

const NEWS = "design-news";
const PORTAL = "1";
const BRUSHES = [
  "/",
  ">",
  "*",
  "@",
  "|",
  PORTAL,
  "!",
  "B/",
  "C|",
  "T^",
  "A^",
  "R>",
  "H<",
  "_",
  ".",
];
const TYPING_PAUSE = 150;

const SAMPLE = `name: Two ways round
; Block one way with a wall.
. .  . . . .  .
. /  . . . \\  .
. .  . . . .  .
> \\? . @ . \\? *
. .  . . . .  .
. \\  . . . /  .
. .  . . . .  .
`;

/** How far a board is from being a level. */
function stageOf(board: Board): "maze" | "no-emitter" | "no-target" | "won" | "level" {
  const { allUsed, noLeaks } = board.rules;
  if (!board.has("emitter"))
    return (board.findLike("S") ?? board.findLike("G")) ? "maze" : "no-emitter";
  // Either rule can make a puzzle by itself.
  if (!board.has("target") && !allUsed && !noLeaks) return "no-target";
  return new Game(board).standing.won ? "won" : "level";
}

/** The cells that two solutions set differently. */
function differences({ moves, second }: SolveResult): Point[] {
  const key = ({ x, y, cell }: (typeof moves)[number]): string => `${x},${y},${cell}`;
  const others = second?.moves ?? [];
  const [first, other] = [new Set(moves.map(key)), new Set(others.map(key))];
  return [...moves, ...others]
    .filter((move) => first.has(key(move)) !== other.has(key(move)))
    .map(({ x, y }) => [x, y]);
}

/** Both places are always there, so that the page stays put while the text is typed. */
function showSolutions(boards: (string | null | undefined)[], marked: readonly Point[] = []): void {
  const figures = ["First solution", "Second solution"].map((caption, i) => {
    const board = boards[i];
    const svg = board ? picture(render(board, { title: false })) : null;
    svg?.append(...marked.map((at) => markAt(at, "differs")));
    const content = svg ?? (boards.length > 0 ? "None" : "");
    return make("figure", {}, make("div", {}, content), make("figcaption", {}, caption));
  });
  part("design-solutions").replaceChildren(...figures);
}

export class Design extends Mode {
  readonly #view = new BoardView("design-board", {
    press: (at, mayBeClick) => this.#press(at, mayBeClick),
    drag: (cells) => {
      if (this.#brush !== PORTAL)
        this.edit((board) => cells.reduce((_, at) => board.paint(at, this.#cellFor(board)), board));
    },
    erase: (at) => {
      this.beginStep();
      this.edit((board) => board.paint(at, "."));
    },
    describe: this.describe,
  });
  readonly #palette = new Palette("design-palette", () => this.#awaitTwin(null));
  readonly #source = new Source((text) => this.change({ text }));
  readonly #turnable = find("design-turnable", HTMLInputElement);
  readonly #width = find("design-width", HTMLInputElement);
  readonly #height = find("design-height", HTMLInputElement);
  readonly #check = button("design-check", () => this.show());
  readonly #find = button("design-find", () => this.#source.goToFault());
  readonly #cancel = button("design-cancel", () => {
    this.#thinker.cancel();
    this.#check.hidden = false;
    this.#check.focus();
    report(NEWS, "plain", "Stopped", "The solver has no verdict yet.");
  });
  readonly #thinker = new Thinker(
    (isBusy) => (this.#cancel.hidden = !isBusy),
    (message) => report(NEWS, "bad", "No verdict", sentence(message)),
  );
  #timer = 0;
  #shownId = "";
  /** The first of a pair of portals, which is painted only with the second. */
  #lonePortal: Point | null = null;

  /** `suitsRoute` tells whether Route can show a text that this mode cannot. */
  constructor(private readonly suitsRoute: (text: string) => boolean) {
    super("design");
    button("design-new", () =>
      this.open(newSheet("design", { text: `name: Untitled\n${emptyGrid(7, 7)}` })),
    );
    this.#turnable.addEventListener("change", () => this.show());
    for (const side of [this.#width, this.#height]) {
      side.max = String(LONGEST_SIDE);
      side.addEventListener("change", () => this.#resize());
    }
  }

  firstSheet(): Sheet {
    return newSheet("design", { text: SAMPLE });
  }

  accept(text: string): Content {
    return { text };
  }

  exportSvg(): string {
    return render(this.sheet.text);
  }

  protected show(): void {
    const { id, text } = this.sheet;
    this.#check.hidden = true;
    this.#lonePortal = null;
    this.#thinker.cancel();
    clearTimeout(this.#timer);
    showSolutions([]);
    const stage = attempt(() =>
      withBoard(text, (board) => {
        this.#showBoard(board);
        return stageOf(board);
      }),
    );
    const isBroken = stage instanceof GridrayError;
    // The last sound board stays in view while the text is mended, but not another sheet's.
    if (isBroken && id !== this.#shownId)
      withBoard(emptyGrid(7, 7), (board) => this.#showBoard(board));
    this.#shownId = id;
    const isMap = stage === "maze" || (isBroken && this.suitsRoute(text));
    const quote = this.#source.show(text, isBroken && !isMap ? stage : null);
    part("design").classList.toggle("broken", isBroken);
    part("design-route").hidden = !isMap;
    find("design-play", HTMLButtonElement).disabled = isBroken;
    part("design-play").hidden = isMap;
    this.#find.hidden = !quote;
    if (isMap) {
      report(NEWS, "plain", "This is a map", "It has no beams to solve. Route finds its path.");
    } else if (isBroken) {
      report(NEWS, "bad", "The text has a fault", quote ?? "", " ", complaintOf(stage));
    } else if (stage === "no-emitter") {
      report(NEWS, "plain", "No emitter yet", "Paint an emitter, or a red hole for a ball.");
    } else if (stage === "no-target") {
      report(NEWS, "plain", "No target yet", "Paint a target, or a blue hole for a ball.");
    } else {
      report(NEWS, "busy", "Solving…");
      this.#timer = setTimeout(() => this.#judge(text, stage === "won"), TYPING_PAUSE);
    }
  }

  get #brush(): string {
    return BRUSHES[this.#palette.chosen] ?? ".";
  }

  /** The engine says which pieces can be turnable. Where beams start and end is left to the text. */
  #cellFor(board: Board, brush = this.#brush): string {
    const wanted = this.#turnable.checked && ![">", "R>", "H<"].includes(brush);
    return wanted && board.nameOf(`${brush}?`) ? `${brush}?` : brush;
  }

  #press(at: Point, mayTurn: boolean): void {
    const first = this.#lonePortal;
    this.beginStep();
    if (this.#brush !== PORTAL)
      this.edit((board) => board.paint(at, this.#cellFor(board), mayTurn));
    else if (first && !samePoint(first, at)) this.edit((board) => board.paintPortals(first, at));
    else this.#awaitTwin(first ? null : at);
  }

  #awaitTwin(at: Point | null): void {
    if (at || this.#lonePortal) this.#view.mark(at ? [at] : [], "hinted");
    this.#lonePortal = at;
  }

  #resize(): void {
    if (!this.#width.reportValidity() || !this.#height.reportValidity()) return;
    this.beginStep();
    this.edit((board) => board.resized(this.#width.valueAsNumber, this.#height.valueAsNumber));
  }

  #showBoard(board: Board): void {
    this.#view.show(board);
    part("design-title").textContent = board.name ?? "Untitled level";
    this.#width.valueAsNumber = board.width;
    this.#height.valueAsNumber = board.height;
    this.#palette.show(
      BRUSHES.map((brush) => ({
        label: capitalised(board.nameOf(brush) ?? brush).replace(/ cell$/, ""),
        icon: board.iconOf(this.#cellFor(board, brush)),
      })),
    );
  }

  #judge(text: string, isWon: boolean): void {
    this.#thinker.ask("solve", [text, { unique: true }], (result) => {
      const { board, second } = result;
      const marked = second ? differences(result) : [];
      showSolutions([board, second?.board], marked);
      if (board === null) {
        const why = result.reason?.text ?? "no way of turning or placing the pieces wins";
        report(NEWS, "bad", "No solution", sentence(why));
        if (!this.#lonePortal) this.#view.mark(result.reason?.cells ?? [], "differs");
      } else if (isWon) {
        const count = second ? "several solutions" : "one solution";
        report(
          NEWS,
          "warn",
          "Already won",
          `It has ${count}. Turn a piece away, or the player has nothing to do.`,
        );
      } else if (second) {
        report(NEWS, "warn", "Several solutions", "Two of them differ in the marked cells.");
        if (!this.#lonePortal) this.#view.mark(marked, "differs");
      } else {
        this.#praise(text);
      }
    });
  }

  #praise(text: string): void {
    report(NEWS, "good", "One solution");
    this.#thinker.ask("grade", [text], ({ difficulty }) => {
      if (difficulty) report(NEWS, "good", "One solution", `Its difficulty is ${difficulty} of 5.`);
    });
  }
}

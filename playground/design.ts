/** Design: a palette and a text that edit one level, and the solver's verdict on it. */
import { GridrayError, render, type Point } from "../bindings/js/src/index.js";
import {
  LONGEST_SIDE,
  attempt,
  checkSize,
  emptyGrid,
  samePoint,
  withBoard,
  type Board,
} from "./board.js";
import { BoardView } from "./board-view.js";
import { button, find, notify, part, sentence } from "./dom.js";
import { stageOf, type Stage } from "./explain.js";
import { Mode } from "./mode.js";
import { Palette } from "./palette.js";
import { PIECES, PORTAL, labelOf } from "./pieces.js";
import { edited } from "./rewrite.js";
import { Source, complaintOf } from "./source.js";
import { newSheet, type Content, type Sheet } from "./store.js";
import { UNTITLED, titleOf } from "./title.js";
import { Verdict } from "./verdict.js";

const BRUSHES = [...PIECES, { cell: ".", effect: "Erases a piece." }];
const BLANK = emptyGrid(7, 7);

/** A larger board takes many frames to draw, so it follows a stroke only at its end. */
const MOST_LIVE_CELLS = 24 * 24;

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

export class Design extends Mode {
  readonly #view = new BoardView("design-board", {
    press: (at, mayBeClick) => this.#press(at, mayBeClick),
    drag: (cells) => {
      if (this.#brush !== PORTAL) this.#extendStroke(cells, false);
    },
    release: () => {
      if (this.#wet.length === 0) return;
      this.#paintWet();
      // If that changed nothing, the stamps are still there.
      if (this.#wet.length > 0) this.show();
    },
    erase: (at) => {
      this.beginStep();
      this.#edit((board) => board.paint(at, "."));
    },
    describe: this.describe,
  });
  readonly #palette = new Palette("design-palette", () => {
    if (this.#lonePortal) this.show();
  });
  readonly #source = new Source((text) => this.change({ text }));
  readonly #turnable = find("design-turnable", HTMLInputElement);
  readonly #width = find("design-width", HTMLInputElement);
  readonly #height = find("design-height", HTMLInputElement);
  readonly #find = button("design-find", () => this.#source.goToFault());
  readonly #verdict = new Verdict(
    (cells) => this.#view.mark(cells, "differs"),
    () => this.show(),
  );
  #shownId = "";
  #isLarge = false;
  /** The cells of a stroke that are only stamped on the picture so far. */
  #wet: Point[] = [];
  #mayTurn = false;
  /** The first of a pair of portals, which is painted only with the second. */
  #lonePortal: Point | null = null;

  /** `suitsRoute` tells whether Route can show a text that this mode cannot. */
  constructor(private readonly suitsRoute: (text: string) => boolean) {
    super("design");
    button("design-new", () => this.open(newSheet("design", { text: `name: Untitled\n${BLANK}` })));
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
    return render(this.#paintable);
  }

  protected show(): void {
    const { id, text } = this.sheet;
    this.#lonePortal = null;
    this.#wet = [];
    const stage = attempt(() => this.#showBoard(this.#paintable));
    const isBroken = stage instanceof GridrayError;
    // The last sound board stays in view while the text is mended, but not another sheet's.
    if (isBroken && id !== this.#shownId) this.#showBoard(BLANK);
    this.#shownId = id;
    part("design-title").textContent = titleOf(text) ?? UNTITLED;
    const isMap = stage === "maze" || (isBroken && this.suitsRoute(text));
    const quote = this.#source.show(text, isBroken && !isMap ? stage : null);
    part("design").classList.toggle("broken", isBroken);
    part("design-route").hidden = !isMap;
    part("design-play").hidden = isMap;
    find("design-play", HTMLButtonElement).disabled = stage !== "level" && stage !== "won";
    this.#find.hidden = !quote;
    const verdict = this.#verdict;
    if (isMap) {
      verdict.say("plain", "This is a map", "It has no beams to solve. Route finds its path.");
    } else if (isBroken) {
      verdict.say("bad", "The text has a fault", quote ?? "", " ", ...complaintOf(stage, text));
    } else if (stage === "no-emitter") {
      verdict.say("plain", "No emitter yet", "Paint an emitter, or a red hole for a ball.");
    } else if (stage === "no-target") {
      verdict.say("plain", "No target yet", "Paint a target, or a blue hole for a ball.");
    } else {
      verdict.judge(this.#paintable, stage === "won");
    }
  }

  #edit(edit: (board: Board) => Board): void {
    const text = attempt(() => edited(this.#paintable, (old) => checkSize(edit(checkSize(old)))));
    if (text instanceof GridrayError) notify(sentence(text.message));
    else this.amend({ text });
  }

  protected override withShownBoard<Result>(work: (board: Board) => Result): Result {
    return withBoard(this.#paintable, work);
  }

  /** A text that has no rows yet is no fault, but a blank board. */
  get #paintable(): string {
    const { text } = this.sheet;
    if (!text.split("\n").every((line) => /^\s*(;|[a-z]{2,}:|$)/.test(line))) return text;
    return text.trim() ? `${text.trimEnd()}\n${BLANK}` : BLANK;
  }

  get #brush(): string {
    return BRUSHES[this.#palette.chosen]?.cell ?? ".";
  }

  /** The engine says which pieces can be turnable. Where beams start and end is left to the text. */
  #cellFor(board: Board, brush = this.#brush): string {
    const wanted = this.#turnable.checked && ![">", "R>", "H<"].includes(brush);
    return wanted && board.nameOf(`${brush}?`) ? `${brush}?` : brush;
  }

  #press(at: Point, mayTurn: boolean): void {
    const first = this.#lonePortal;
    this.beginStep();
    if (this.#brush !== PORTAL) this.#extendStroke([at], mayTurn);
    else if (!first) this.#awaitTwin(at);
    else if (samePoint(first, at)) this.show();
    else this.#edit((board) => board.paintPortals(first, at));
  }

  #extendStroke(cells: Point[], mayTurn: boolean): void {
    this.#wet.push(...cells);
    this.#mayTurn = mayTurn;
    if (this.#isLarge) {
      const { icon } = this.#palette;
      if (icon) this.#view.stamp(cells, icon);
      this.#verdict.say("busy", "Painting…");
    } else {
      this.#paintWet();
      this.#wet = [];
    }
  }

  #paintWet(): void {
    this.#edit((board) => {
      const cell = this.#cellFor(board);
      for (const at of this.#wet) board.paint(at, cell, this.#mayTurn);
      return board;
    });
  }

  #awaitTwin(at: Point): void {
    this.#lonePortal = at;
    this.#view.mark([at], "hinted");
    this.#verdict.say("warn", "Now its twin", "Portals come in pairs. Click a second cell.");
  }

  #resize(): void {
    if (!this.#width.reportValidity() || !this.#height.reportValidity()) return;
    this.beginStep();
    this.#edit((board) => board.resized(this.#width.valueAsNumber, this.#height.valueAsNumber));
  }

  #showBoard(text: string): Stage {
    return withBoard(text, (board) => {
      this.#view.show(board);
      this.#isLarge = board.width * board.height > MOST_LIVE_CELLS;
      this.#width.valueAsNumber = board.width;
      this.#height.valueAsNumber = board.height;
      this.#palette.show(
        BRUSHES.map(({ cell, effect }) => ({
          label: labelOf(board, cell),
          icon: board.iconOf(this.#cellFor(board, cell)),
          tip: effect,
        })),
      );
      return stageOf(board);
    });
  }
}

/** Play: clicks on a level, with undo, hints and the series. */
import { generate, render, type HintResult, type Point } from "../bindings/js/src/index.js";
import { isBoard, type Board } from "./board.js";
import { BoardView } from "./board-view.js";
import { button, capitalised, counted, make, part, picture, report, sentence } from "./dom.js";
import { withGame, type Click, type Game, type Standing } from "./game.js";
import { Mode } from "./mode.js";
import { Palette } from "./palette.js";
import { KINDS, TASKS, difficultyOf, recipeOf, type Series } from "./series.js";
import { allSheets, type Content, type Sheet } from "./store.js";
import { Thinker } from "./thinker.js";

const NEWS = "play-news";
const ANY_TASK = "Turn the pieces that have an arrow, and place any from the stock.";

function sheetOf(series: Series, text: string): Sheet {
  return {
    id: `series-${series.kind}-${series.number}`,
    mode: "play",
    text,
    time: 0,
    undo: [],
    series,
  };
}

export class Play extends Mode {
  readonly #view = new BoardView("play-board", {
    press: (at) => this.#click([at, this.#stock.chosen]),
    erase: (at) => this.#click([at, null]),
    describe: this.describe,
  });
  readonly #stock = new Palette("play-stock");
  readonly #cancel = button("play-cancel", () => this.show());
  readonly #thinker = new Thinker(
    (isBusy) => (this.#cancel.hidden = !isBusy),
    (message) => report(NEWS, "bad", "That did not work", sentence(message)),
  );
  readonly #restart = button("play-restart", () => this.change({ clicks: [] }));
  readonly #hint = button("play-hint", () => this.hint());
  readonly #previous = button("play-previous", () => this.step(-1));
  readonly #next = button("play-next", () => this.step(1));
  readonly #kinds = KINDS.map((kind) => button(`play-${kind}`, () => this.#resume(kind)));

  constructor() {
    super("play");
  }

  /** The first level is so small that the page need not wait for a worker. */
  firstSheet(): Sheet {
    const series = { kind: "turn", number: 1 } as const;
    return allSheets("series-turn")[0] ?? sheetOf(series, generate(recipeOf(series)).board);
  }

  accept(text: string): Content | null {
    return isBoard(text) ? { text } : null;
  }

  exportSvg(): string {
    return render(this.withShownBoard((board) => board.text));
  }

  hint(): void {
    if (this.#hint.disabled) return;
    const position = this.withShownBoard((board) => board.text);
    report(NEWS, "busy", "Looking for a hint…");
    this.#thinker.ask("hint", [position, { level: this.sheet.text }], (result) => {
      if (result.hint) this.change({}, { hints: (this.sheet.hints ?? 0) + 1 });
      this.#withGame((game) => this.#showHint(game, result));
    });
  }

  step(by: number): void {
    const { series } = this.sheet;
    if (series) this.#start({ ...series, number: Math.max(1, series.number + by) });
    else this.#resume("turn");
  }

  protected override withShownBoard<Result>(work: (board: Board) => Result): Result {
    return this.#withGame((game) => work(game.position));
  }

  protected show(): void {
    this.#thinker.cancel();
    this.#withGame((game) => {
      const { standing } = game;
      this.#view.show(game.position);
      this.#view.roll(game.roll);
      this.#showHeading(game.level);
      this.#showStock(game);
      this.#showCounts(standing);
      if (standing?.won) this.#showWin(game);
      else this.#showTask(standing);
    });
  }

  get #clicks(): readonly Click[] {
    return this.sheet.clicks ?? [];
  }

  #withGame<Result>(work: (game: Game) => Result): Result {
    return withGame(this.sheet.text, this.#clicks, work);
  }

  #click(click: Click): void {
    if (this.#withGame((game) => game.play(click)))
      this.change({ clicks: [...this.#clicks, click] });
  }

  #resume(kind: Series["kind"]): void {
    const [sheet] = allSheets(`series-${kind}`);
    if (sheet) this.open(sheet);
    else this.#start({ kind, number: 1 });
  }

  #start(series: Series): void {
    report(NEWS, "busy", `Making level ${series.number}…`);
    this.#thinker.ask("generate", [recipeOf(series)], ({ board }) =>
      this.open(sheetOf(series, board)),
    );
  }

  #showHeading({ name, text }: Board): void {
    const { series } = this.sheet;
    const rules = text.match(/^(rules|targets): .*/gm)?.join(" · ") ?? "";
    part("play-title").textContent = series ? `Level ${series.number}` : (name ?? "Untitled level");
    part("play-subtitle").textContent = series ? `Difficulty ${difficultyOf(series)} of 5` : rules;
    this.#previous.disabled = !series || series.number === 1;
    this.#kinds.forEach((tab, i) => (tab.ariaPressed = String(KINDS[i] === series?.kind)));
  }

  #showStock({ position, stock }: Game): void {
    if (!stock[this.#stock.chosen]?.count)
      this.#stock.chosen = Math.max(
        0,
        stock.findIndex(({ count }) => count > 0),
      );
    part("play-stock-box").hidden = stock.length === 0;
    this.#stock.show(
      stock.map(({ cell, count }) => ({
        label: capitalised(position.nameOf(cell) ?? cell),
        icon: position.iconOf(cell),
        badge: count,
      })),
    );
  }

  #showCounts(standing: Standing | null): void {
    part("play-clicks").textContent = String(this.#clicks.length);
    part("play-lit").textContent = standing ? `${standing.lit}/${standing.targets}` : "–";
    part("play-hints").textContent = String(this.sheet.hints ?? 0);
    this.#restart.disabled = this.#clicks.length === 0;
    this.#hint.disabled = standing?.won ?? false;
    part("play").classList.toggle("won", this.#hint.disabled);
    this.#next.classList.toggle("primary", this.#hint.disabled);
  }

  #showTask(standing: Standing | null): void {
    const { series } = this.sheet;
    if (!standing)
      report(NEWS, "plain", "Your move", "Click each piece that has a ?, to give it a facing.");
    else if (standing.fault && this.#clicks.length > 0)
      report(NEWS, "warn", "Not yet", sentence(standing.fault));
    else report(NEWS, "plain", "Your move", series ? TASKS[series.kind] : ANY_TASK);
  }

  #showWin({ takesOnlyTurns }: Game): void {
    const taken = this.#clicks.length;
    const tell = (more: string): void =>
      report(NEWS, "good", "Solved!", `It took you ${counted(taken, "click")}. ${more}`);
    tell("");
    if (!takesOnlyTurns) return;
    this.#thinker.ask("solve", [this.sheet.text, { fewest: true }], ({ moves }) => {
      const fewest = moves.reduce((sum, move) => sum + move.clicks, 0);
      tell(fewest < taken ? `It can be done in ${fewest}.` : "Nobody can do it in fewer.");
    });
  }

  #showHint(game: Game, { hint }: HintResult): void {
    if (!hint) {
      report(NEWS, "bad", "No hint", "This level has no solution.");
      return;
    }
    const at: Point = [hint.x, hint.y];
    const name = game.position.nameOf(
      hint.action === "undo" ? game.position.cellAt(at) : hint.cell,
    );
    const piece = `the ${name ?? "piece"} at ${at.join(",")}`;
    this.#view.mark([at], "hinted");
    if (hint.action === "undo") {
      report(NEWS, "warn", "Hint", `Take back ${piece}.`);
      return;
    }
    if (hint.action === "place") {
      this.#stock.chosen = game.stockFor(hint.cell);
      this.#showStock(game);
    }
    const icon = make("span", { className: "inline-piece", title: hint.cell });
    icon.append(picture(game.position.iconOf(hint.cell)));
    report(NEWS, "warn", "Hint", `${capitalised(hint.action)} ${piece}, like this: `, icon);
  }
}

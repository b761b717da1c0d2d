/** Play: clicks on a level, with hints, the reason why it is not won, and the series. */
import { generate, render, type HintResult, type Point } from "../bindings/js/src/index.js";
import { isBoard, type Board } from "./board.js";
import { BoardView } from "./board-view.js";
import { button, capitalised, counted, make, part, picture, report, sentence } from "./dom.js";
import { goalOf, instructionsFor, whyNotWon } from "./explain.js";
import { withGame, type Click, type Game, type Standing } from "./game.js";
import { showLevels } from "./levels.js";
import { Mode, type Preview } from "./mode.js";
import { Palette } from "./palette.js";
import { KINDS, captionOf, openedLevels, recipeOf, sheetOf, wasWon } from "./series.js";
import type { Kind, Place } from "./series.js";
import { loadSheet, recall, remember, type Content, type Sheet } from "./store.js";
import { Thinker } from "./thinker.js";

type Hint = NonNullable<HintResult["hint"]>;

const NEWS = "play-news";

function isCarriedOut({ position }: Game, { x, y, cell }: Hint): boolean {
  return position.facesLike([x, y], cell);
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
  readonly #replay = button("play-replay", () =>
    this.#withGame(({ roll }) => this.#view.roll(roll)),
  );

  constructor() {
    super("play");
  }

  /** The first level is so small that the page need not wait for a worker. */
  firstSheet(): Sheet {
    const place = { kind: "turn", number: 1 } as const;
    return openedLevels(place.kind)[0] ?? sheetOf(place, generate(recipeOf(place)).board);
  }

  override open(sheet: Sheet): void {
    super.open(sheet);
    const { id, series, won } = this.sheet;
    if (series) remember(`series-${series.kind}`, id);
    if (won === undefined && wasWon(this.sheet)) this.change({}, { won: true });
  }

  override preview(sheet: Sheet): Preview {
    const { series } = sheet;
    const title = series && `${capitalised(series.kind)}, level ${series.number}`;
    return { ...super.preview(sheet), ...(title && { title }) };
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
    this.#thinker.ask("hint", [position, { level: this.sheet.text }], ({ hint }) => {
      if (hint) this.#takeHint(hint);
      else report(NEWS, "bad", "No hint", "This level has no solution.");
    });
  }

  step(by: number): void {
    const { series } = this.sheet;
    if (series) this.#go({ kind: series.kind, number: Math.max(1, series.number + by) });
    else if (by > 0) this.#resume(KINDS[0]);
  }

  protected override withShownBoard<Result>(work: (board: Board) => Result): Result {
    return this.#withGame((game) => work(game.position));
  }

  protected show(): void {
    const { hint } = this.sheet;
    this.#thinker.cancel();
    this.#withGame((game) => {
      const { standing, roll } = game;
      this.#view.show(game.position);
      this.#view.roll(roll);
      this.#replay.hidden = roll.length === 0;
      this.#showPlace(game.level);
      this.#showStock(game);
      this.#showCounts(standing);
      if (standing.won) this.#showWin(game);
      else if (hint && !isCarriedOut(game, hint)) this.#showHint(game, hint);
      else if (this.#clicks.length > 0) this.#showFaults(game);
      else report(NEWS, "plain", "Your move", instructionsFor(game));
    });
  }

  get #clicks(): readonly Click[] {
    return this.sheet.clicks ?? [];
  }

  #withGame<Result>(work: (game: Game) => Result): Result {
    return withGame(this.sheet.text, this.#clicks, work);
  }

  #click(click: Click): void {
    const { hint = null, won = false } = this.sheet;
    const notes = this.#withGame((game) => {
      if (!game.play(click)) return null;
      const wins = game.standing.won;
      return { won: won || wins, hint: wins || (hint && isCarriedOut(game, hint)) ? null : hint };
    });
    if (notes) this.change({ clicks: [...this.#clicks, click] }, notes);
  }

  /** A hint counts once, however often it is given. */
  #takeHint(hint: Hint): void {
    const { hints = 0, hinted = [] } = this.sheet;
    const key = [hint.x, hint.y, hint.cell].join();
    const count = hinted.includes(key) ? {} : { hints: hints + 1, hinted: [...hinted, key] };
    if (hint.action === "place")
      this.#stock.chosen = this.#withGame((game) => game.stockFor(hint.cell));
    this.change({}, { hint, ...count });
  }

  #resume(kind: Kind): void {
    const sheet = loadSheet(recall(`series-${kind}`) ?? "") ?? openedLevels(kind)[0];
    if (sheet) this.open(sheet);
    else this.#go({ kind, number: 1 });
  }

  #go(place: Place): void {
    const sheet = openedLevels(place.kind).find(({ series }) => series?.number === place.number);
    if (sheet) {
      this.open(sheet);
      return;
    }
    report(NEWS, "busy", `Making level ${place.number}…`);
    this.#thinker.ask("generate", [recipeOf(place)], ({ board }) =>
      this.open(sheetOf(place, board)),
    );
  }

  #showPlace(level: Board): void {
    const { series } = this.sheet;
    const kind = series?.kind ?? KINDS[0];
    part("play-title").textContent = series
      ? `Level ${series.number}`
      : (level.name ?? "Untitled level");
    part("play-subtitle").textContent = series ? captionOf(series) : "";
    part("play-goal").textContent = goalOf(level);
    this.#previous.disabled = !series || series.number === 1;
    this.#kinds.forEach((tab, i) => (tab.ariaPressed = String(KINDS[i] === kind)));
    showLevels(kind, series?.number ?? null, (place) => this.#go(place));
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

  #showCounts({ lit, targets, won }: Standing): void {
    part("play-clicks").textContent = String(this.#clicks.length);
    part("play-lit").textContent = `${lit}/${targets}`;
    part("play-hints").textContent = String(this.sheet.hints ?? 0);
    this.#restart.disabled = this.#clicks.length === 0;
    this.#hint.disabled = won;
    part("play").classList.toggle("won", won);
    this.#next.classList.toggle("primary", won);
  }

  #showFaults(game: Game): void {
    const { text, places } = whyNotWon(game);
    this.#view.mark(places, "fault");
    report(NEWS, "plain", "Not yet", text);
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

  #showHint(game: Game, hint: Hint): void {
    const at: Point = [hint.x, hint.y];
    const isRemoval = hint.action === "undo";
    const name = game.position.nameOf(isRemoval ? game.position.cellAt(at) : hint.cell);
    const piece = `the ${name ?? "piece"} at ${at.join(",")}`;
    this.#view.mark([at], "hinted");
    if (isRemoval) {
      report(NEWS, "warn", "Hint", `Take back ${piece}.`);
      return;
    }
    const icon = make("span", { className: "inline-piece", title: hint.cell });
    icon.append(picture(game.position.iconOf(hint.cell)));
    report(NEWS, "warn", "Hint", `${capitalised(hint.action)} ${piece}, like this: `, icon);
  }
}

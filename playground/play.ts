/** Play: clicks on a level, with hints, and the reason why it is not won. */
import { render, type HintResult, type Point } from "../bindings/js/src/index.js";
import { attempt, withBoard, type Board } from "./board.js";
import { BoardView } from "./board-view.js";
import { button, capitalised, counted, part, report, scrollToBoard, sentence } from "./dom.js";
import { goalOf, instructionsFor, stageOf, whyNoMove, whyNotWon } from "./explain.js";
import { withGame, type Click, type Game, type Standing } from "./game.js";
import { Levels } from "./levels.js";
import { Mode, type Preview } from "./mode.js";
import { Palette } from "./palette.js";
import { inlinePiece, keyTo, labelOf, newPiece } from "./pieces.js";
import { campaignSheet, chapterOf, isCampaignWon, levelsBefore } from "./series.js";
import { nameOfLevel, wasWon } from "./series.js";
import type { Content, Sheet } from "./store.js";
import { Thinker } from "./thinker.js";
import { UNTITLED, titleOf } from "./title.js";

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
  readonly #hint = button("play-hint", () => this.#askHint());
  readonly #levels = new Levels(
    (sheet) => {
      this.open(sheet);
      scrollToBoard();
    },
    (recipe, onMade) => {
      report(NEWS, "busy", "Making the level…");
      this.#thinker.ask("generate", [recipe], ({ board }) => onMade(board));
    },
  );
  readonly #replay = button("play-replay", () =>
    this.#withGame(({ roll }) => this.#view.roll(roll)),
  );

  constructor() {
    super("play");
  }

  firstSheet(): Sheet {
    return campaignSheet(1);
  }

  override open(sheet: Sheet): void {
    super.open(sheet);
    if (this.sheet.won === undefined && wasWon(this.sheet)) this.change({}, { won: true });
  }

  override preview(sheet: Sheet): Preview {
    return { ...super.preview(sheet), ...(sheet.series && { title: nameOfLevel(sheet.series) }) };
  }

  /** What is not yet a level goes to Design, which says what it lacks. */
  accept(text: string): Content | null {
    const stage = attempt(() => withBoard(text, stageOf));
    return stage === "level" || stage === "won" ? { text } : null;
  }

  exportSvg(): string {
    return render(this.withShownBoard((board) => board.text));
  }

  protected override withShownBoard<Result>(work: (board: Board) => Result): Result {
    return this.#withGame((game) => work(game.position));
  }

  protected show(): void {
    const { hint } = this.sheet;
    this.#thinker.cancel();
    this.#showTitle();
    this.#withGame((game) => {
      const { standing, roll } = game;
      this.#view.show(game.position);
      this.#view.roll(roll);
      this.#replay.hidden = roll.length === 0;
      this.#showRules(game.level);
      this.#levels.show(this.sheet, standing.won);
      this.#showStock(game);
      this.#showCounts(standing, game.level);
      if (standing.won) this.#showWin(game);
      else if (hint && !isCarriedOut(game, hint)) this.#showHint(game, hint);
      else if (this.#clicks.length > 0) this.#showFaults(game);
      else this.#showOpening(game);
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
    else if (!hint) this.#withGame((game) => this.#showRefusal(game, click));
  }

  #askHint(): void {
    const position = this.withShownBoard((board) => board.text);
    report(NEWS, "busy", "Looking for a hint…");
    this.#thinker.ask("hint", [position, { level: this.sheet.text }], ({ hint }) => {
      if (hint) this.#takeHint(hint);
      else report(NEWS, "bad", "No hint", "This level has no solution.");
    });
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

  #showTitle(): void {
    const { series, text } = this.sheet;
    const title = series ? `Level ${series.number}` : titleOf(text);
    part("play-title").textContent = title ?? UNTITLED;
    part("play-subtitle").textContent = series ? chapterOf(series) : "";
  }

  #showRules(level: Board): void {
    part("play-goal").textContent = goalOf(level);
    part("play-key").replaceChildren(...keyTo(level));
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
        label: labelOf(position, cell),
        icon: position.iconOf(cell),
        badge: count,
      })),
    );
  }

  #showCounts({ lit, targets, won }: Standing, { rules }: Board): void {
    part("play-clicks").textContent = String(this.#clicks.length);
    part("play-lit").textContent = `${lit}/${rules.targets ?? targets}`;
    part("play-hints").textContent = String(this.sheet.hints ?? 0);
    this.#restart.disabled = this.#clicks.length === 0;
    this.#hint.disabled = won;
    part("play").classList.toggle("won", won);
  }

  #showOpening(game: Game): void {
    const { level } = game;
    const earlier = this.sheet.series ? levelsBefore(this.sheet.series) : [];
    const piece = earlier.length > 0 && newPiece(level, earlier);
    if (piece) {
      const { cell, effect } = piece;
      report(NEWS, "plain", `New: ${labelOf(level, cell)}`, inlinePiece(level, cell), " ", effect);
    } else {
      report(NEWS, "plain", "Your move", instructionsFor(game));
    }
  }

  #showRefusal(game: Game, click: Click): void {
    if (!game.standing.won) report(NEWS, "plain", "No move there", whyNoMove(game, click));
  }

  #showFaults(game: Game): void {
    const { text, places } = whyNotWon(game);
    this.#view.mark(places, "fault");
    report(NEWS, "plain", "Not yet", text);
  }

  #showWin({ takesOnlyTurns }: Game): void {
    const taken = this.#clicks.length;
    if (taken === 0) {
      report(NEWS, "plain", "Already won", "This level needs no move.");
      return;
    }
    if (this.sheet.series?.kind === "campaign" && isCampaignWon()) {
      report(NEWS, "good", "The campaign is won!", "Turn, Place and Ball go on without end.");
      return;
    }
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
    const icon = inlinePiece(game.position, hint.cell);
    report(NEWS, "warn", "Hint", `${capitalised(hint.action)} ${piece}, like this: `, icon);
  }
}

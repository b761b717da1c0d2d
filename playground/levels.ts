/** The ways from level to level: a tab for each series, its levels, and Previous and Next. */
import { button, make, part } from "./dom.js";
import { KINDS, campaignSheet, chapterOf, lastLevel, nameOfSeries } from "./series.js";
import { openedLevels, progressIn, recipeOf, sheetOf, type Kind, type Place } from "./series.js";
import { loadSheet, recall, remember, type Sheet } from "./store.js";
import type { Recipe } from "../bindings/js/src/index.js";

/** Has a level made, which may take a while. */
type Maker = (recipe: Recipe, onMade: (board: string) => void) => void;

export class Levels {
  readonly #tabs = KINDS.map((kind) => button(`play-${kind}`, () => this.#resume(kind)));
  readonly #previous = button("play-previous", () => this.#step(-1));
  readonly #next = button("play-next", () => this.#step(1));
  /** The series on show. A level from a file or a link has no number in it. */
  #kind: Kind = KINDS[0];
  #number: number | null = null;

  constructor(
    private readonly open: (sheet: Sheet) => void,
    private readonly generate: Maker,
  ) {}

  show({ id, series }: Sheet, isWon: boolean): void {
    if (series) remember(`series-${series.kind}`, id);
    this.#kind = series?.kind ?? this.#kind;
    this.#number = series?.number ?? null;
    this.#previous.disabled = (this.#number ?? 1) === 1;
    this.#next.disabled = (this.#number ?? 0) >= lastLevel(this.#kind);
    this.#next.classList.toggle("primary", isWon && !this.#next.disabled);
    this.#tabs.forEach((tab, i) => (tab.ariaPressed = String(KINDS[i] === this.#kind)));
    this.#showList();
  }

  #showList(): void {
    const list = part("play-levels");
    const levels = progressIn(this.#kind);
    const hadFocus = list.contains(document.activeElement);
    let chapter = "";
    list.replaceChildren();
    for (const { place, won } of levels) {
      if (place.kind === "campaign" && chapterOf(place) !== chapter)
        list.append(make("h3", {}, (chapter = chapterOf(place))));
      list.append(this.#makeButton(place, won));
    }
    const wins = levels.filter(({ won }) => won).length;
    const total = this.#kind === "campaign" ? ` of ${levels.length}` : "";
    part("play-progress").textContent = `${nameOfSeries(this.#kind)}: ${wins}${total} won`;
    const shown = list.querySelectorAll("button")[(this.#number ?? 1) - 1];
    if (shown) list.scrollTop = shown.offsetTop - (list.clientHeight - shown.offsetHeight) / 2;
    if (hadFocus) shown?.focus({ preventScroll: true });
  }

  #makeButton(place: Place, won: boolean): HTMLElement {
    return make(
      "button",
      {
        className: won ? "is-won" : "",
        ariaLabel: `Level ${place.number}${won ? ", won" : ""}`,
        ariaCurrent: String(place.number === this.#number),
        onclick: () => this.#go(place),
      },
      String(place.number),
    );
  }

  #step(by: number): void {
    if (this.#number === null) this.#resume(this.#kind);
    else this.#go({ kind: this.#kind, number: this.#number + by });
  }

  #resume(kind: Kind): void {
    const sheet = loadSheet(recall(`series-${kind}`) ?? "") ?? openedLevels(kind)[0];
    if (sheet) this.open(sheet);
    else this.#go({ kind, number: 1 });
  }

  #go(place: Place): void {
    const { kind, number } = place;
    const sheet = openedLevels(kind).find(({ series }) => series?.number === number);
    if (sheet) this.open(sheet);
    else if (kind === "campaign") this.open(campaignSheet(number));
    else this.generate(recipeOf(kind, number), (board) => this.open(sheetOf(place, board)));
  }
}

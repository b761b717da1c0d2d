/** Keeps the answer up to date with a map that may change every frame. */
import { Thinker } from "../thinker.js";
import type { Chart } from "./chart.js";
import { questionOf, survey, type Answer } from "./survey.js";

/** A map of this many cells is answered well within a frame. */
const SMALL_AREA = 64 * 64;
/** The milliseconds that an outdated search gets to end, before its worker is stopped. */
const PATIENCE = 700;

export class Surveyor {
  readonly #thinker: Thinker;
  #isBusy = false;
  #next: Chart | null = null;
  #timer = 0;

  /** An answer is not `isFresh` if the map has changed since its question. */
  constructor(private readonly onAnswer: (answer: Answer, isFresh: boolean) => void) {
    this.#thinker = new Thinker(
      (isBusy) => (this.#isBusy = isBusy),
      (refusal) => this.#receive({ refusal }),
    );
  }

  ask(chart: Chart): void {
    if (chart.costs.length <= SMALL_AREA && chart.settings.view !== "fleet") {
      this.cancel();
      this.onAnswer(survey(questionOf(chart)), true);
    } else if (this.#isBusy) {
      if (!this.#next) this.#timer = setTimeout(() => this.#askNext(), PATIENCE);
      this.#next = chart;
    } else {
      this.#next = chart;
      this.#askNext();
    }
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#next = null;
    this.#thinker.cancel();
  }

  #askNext(): void {
    const chart = this.#next;
    this.cancel();
    if (chart) this.#thinker.ask("survey", [questionOf(chart)], (answer) => this.#receive(answer));
  }

  #receive(answer: Answer): void {
    this.onAnswer(answer, !this.#next);
    this.#askNext();
  }
}

/** Design's box of news, and the solver's verdict on a level. */
import { render, type Point, type SolveResult } from "../bindings/js/src/index.js";
import { markAt } from "./board-view.js";
import { button, make, part, picture, report, sentence, withCode, type Tone } from "./dom.js";
import { Thinker } from "./thinker.js";

const NEWS = "design-news";
const TYPING_PAUSE = 150;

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

export class Verdict {
  readonly #again: HTMLButtonElement;
  readonly #cancel = button("design-cancel", () => {
    this.say("plain", "Stopped", "The solver has no verdict yet.");
    this.#again.hidden = false;
    this.#again.focus();
  });
  readonly #thinker = new Thinker(
    (isBusy) => (this.#cancel.hidden = !isBusy),
    (message) => report(NEWS, "bad", "No verdict", sentence(message)),
  );
  #timer = 0;

  constructor(
    private readonly mark: (cells: readonly Point[]) => void,
    askAgain: () => void,
  ) {
    this.#again = button("design-check", askAgain);
  }

  /** Takes the place of any verdict, given or still to come. */
  say(tone: Tone, headline: string, ...detail: (Node | string)[]): void {
    this.#thinker.cancel();
    clearTimeout(this.#timer);
    this.#again.hidden = true;
    showSolutions([]);
    report(NEWS, tone, headline, ...detail);
  }

  judge(text: string, isWon: boolean): void {
    this.say("busy", "Solving…");
    this.#timer = setTimeout(() => {
      this.#thinker.ask("solve", [text, { unique: true }], (result) =>
        this.#give(result, text, isWon),
      );
    }, TYPING_PAUSE);
  }

  #give(result: SolveResult, text: string, isWon: boolean): void {
    const { board, second, reason } = result;
    const marked = second ? differences(result) : [];
    showSolutions([board, second?.board], marked);
    if (board === null) {
      const why = reason?.text ?? "no way of turning or placing the pieces wins";
      report(NEWS, "bad", "No solution", ...withCode(sentence(why)));
      this.mark(reason?.cells ?? []);
    } else if (isWon) {
      const count = second ? "several solutions" : "one solution";
      const advice = "Turn a piece away, or the player has nothing to do.";
      report(NEWS, "warn", "Already won", `It has ${count}. ${advice}`);
    } else if (second) {
      report(NEWS, "warn", "Several solutions", "Two of them differ in the marked cells.");
      this.mark(marked);
    } else {
      report(NEWS, "good", "One solution");
      this.#thinker.ask("grade", [text], ({ difficulty }) => {
        if (difficulty)
          report(NEWS, "good", "One solution", `Its difficulty is ${difficulty} of 5.`);
      });
    }
  }
}

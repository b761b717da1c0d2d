/** The box that holds a level's text, with a fault marked at its place. */
import type { GridrayError } from "../bindings/js/src/index.js";
import { find, make, part, sentence, withCode } from "./dom.js";
import { commonEnds } from "./history.js";

/** How many characters to quote on each side of a fault. */
const CONTEXT = 14;

/** Where a fault is in a text, in UTF-16 units. The engine counts characters. */
function spanOf(text: string, { line, column }: GridrayError): [start: number, end: number] | null {
  if (line === null) return null;
  const lines = text.split("\n");
  const above = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  const characters = Array.from(lines[line - 1] ?? "");
  const index = (column ?? 1) - 1;
  const start = above + characters.slice(0, index).join("").length;
  return [start, start + (characters[index]?.length ?? 0)];
}

/** What is missing at the end of a line is marked as a blank. */
function marked(text: string, [start, end]: [number, number]): [string, HTMLElement, string] {
  return [text.slice(0, start), make("mark", {}, text.slice(start, end) || " "), text.slice(end)];
}

/** With advice for this page, in place of the engine's for the command line and the package. */
export function complaintOf({ message }: GridrayError, text: string): (Node | string)[] {
  const plain = message
    .replace(/--legend, or (.*), can/, "$1 can")
    .replace(/;[^;]* --\w.*/, "")
    .replace(", for solveBall", ", which Open reads from a file");
  const isCramped = plain.includes("ragged rows") && /^[^\s;]{2,}[?!]\S*$/m.test(text);
  const advice = isCramped ? " A cell such as `/?` needs spaces between all cells." : "";
  return withCode(sentence(plain) + advice);
}

export class Source {
  readonly #box = find("design-text", HTMLTextAreaElement);
  /** A text box cannot mark its text, so an unseen copy lies behind it and does. */
  readonly #copy = part("design-copy");
  #fault: [number, number] | null = null;

  constructor(onInput: (text: string) => void) {
    this.#box.addEventListener("input", () => onInput(this.#box.value));
    this.#box.addEventListener("scroll", () => this.#align());
  }

  /** Gives the text round the fault, to be quoted. */
  show(text: string, fault: GridrayError | null): HTMLElement | null {
    const typed = text.replace(/\r\n?/g, "\n");
    this.#fill(typed);
    this.#fault = fault && spanOf(typed, fault);
    this.#box.ariaInvalid = String(fault !== null);
    part("design-fault").replaceChildren(...(fault ? complaintOf(fault, typed) : []));
    this.#copy.replaceChildren(...(this.#fault ? marked(typed, this.#fault) : []));
    this.#align();
    if (!this.#fault) return null;
    const [before, mark, after] = marked(typed, this.#fault);
    const [left, right] = [before.split("\n").at(-1), after.split("\n")[0]];
    return make("code", {}, left?.slice(-CONTEXT) ?? "", mark, right?.slice(0, CONTEXT) ?? "");
  }

  goToFault(): void {
    const box = this.#box;
    box.focus();
    box.scrollIntoView({ block: "center" });
    if (this.#fault) box.setSelectionRange(...this.#fault);
    const mark = this.#copy.querySelector("mark");
    if (mark)
      box.scrollTo(mark.offsetLeft - box.clientWidth / 2, mark.offsetTop - box.clientHeight / 2);
  }

  /** Leaves the caret at the end of what changed, as a text box's own undo would. */
  #fill(text: string): void {
    const old = this.#box.value;
    if (text === old) return;
    const [, tail] = commonEnds(old, text);
    this.#box.value = text;
    if (document.activeElement === this.#box)
      this.#box.setSelectionRange(text.length - tail, text.length - tail);
  }

  #align(): void {
    this.#copy.style.translate = `${-this.#box.scrollLeft}px ${-this.#box.scrollTop}px`;
  }
}

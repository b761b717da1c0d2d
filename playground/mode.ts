/** What the three modes share: each shows one sheet, and two of them edit its text. */
import { GridrayError } from "../bindings/js/src/index.js";
import { attempt, edited, withBoard, type Board } from "./board.js";
import { notify, sentence } from "./dom.js";
import { remember, saveSheet, type Sheet } from "./store.js";

export abstract class Mode {
  #sheet: Sheet | null = null;

  get sheet(): Sheet {
    if (!this.#sheet) throw new Error("no sheet is open");
    return this.#sheet;
  }

  holds(id?: string): boolean {
    return this.#sheet !== null && (id === undefined || id === this.#sheet.id);
  }

  open(sheet: Sheet): void {
    remember(sheet.mode, sheet.id);
    saveSheet(sheet);
    this.follow(sheet);
  }

  /** Shows a sheet without saving it, as when another tab has changed it. */
  follow(sheet: Sheet): void {
    this.#sheet = sheet;
    this.show();
  }

  protected change(changes: Partial<Sheet>): void {
    saveSheet(Object.assign(this.sheet, changes));
    this.show();
  }

  protected describe = (at: readonly [number, number]): string => {
    const said = attempt(() => this.withShownBoard((board) => board.describe(at)));
    return said instanceof GridrayError ? said.message : said;
  };

  protected withShownBoard<Result>(work: (board: Board) => Result): Result {
    return withBoard(this.sheet.text, work);
  }

  /** What a first visit finds. */
  abstract firstSheet(): Sheet;
  abstract undo(): void;
  /** What is on show, as a file of its own. */
  abstract exportSvg(): string;
  protected abstract show(): void;
}

const MOST_UNDO_STEPS = 100;
const MOST_UNDO_CHARACTERS = 100_000;

export abstract class Editor extends Mode {
  #isStepOpen = false;

  override follow(sheet: Sheet): void {
    this.beginStep();
    super.follow(sheet);
  }

  undo(): void {
    const earlier = [...(this.sheet.earlier ?? [])];
    const text = earlier.pop();
    this.beginStep();
    if (text !== undefined) this.change({ text, earlier });
  }

  /** All changes from here to the next call are undone as one. */
  protected beginStep(): void {
    this.#isStepOpen = false;
  }

  protected setText(text: string): void {
    const { text: old, earlier = [] } = this.sheet;
    if (text === old) return;
    const most = Math.min(MOST_UNDO_STEPS, Math.ceil(MOST_UNDO_CHARACTERS / old.length));
    const steps = this.#isStepOpen ? earlier : [...earlier, old].slice(-most);
    this.#isStepOpen = true;
    this.change({ text, earlier: steps });
  }

  protected edit(edit: (board: Board) => Board, from = this.sheet.text): void {
    const text = attempt(() => edited(from, edit));
    if (text instanceof GridrayError) notify(sentence(text.message));
    else this.setText(text);
  }
}

/** What the three modes share: each shows one sheet, and changes it only in steps that undo. */
import { GridrayError } from "../bindings/js/src/index.js";
import { attempt, withBoard, type Board } from "./board.js";
import { button } from "./dom.js";
import { changed, isSameContent, stepped } from "./history.js";
import { loadSheet, remember, saveSheet } from "./store.js";
import type { Content, ModeName, Notes, Sheet } from "./store.js";
import { UNTITLED, titleOf } from "./title.js";

/** How a sheet appears in My work. */
export interface Preview {
  title: string;
  svg: string | null;
}

export abstract class Mode {
  #sheet: Sheet | null = null;
  #isStepOpen = false;
  readonly #undo: HTMLButtonElement;
  readonly #redo: HTMLButtonElement;

  constructor(readonly name: ModeName) {
    this.#undo = button(`${name}-undo`, () => this.undo());
    this.#redo = button(`${name}-redo`, () => this.redo());
  }

  get sheet(): Sheet {
    if (!this.#sheet) throw new Error("no sheet is open");
    return this.#sheet;
  }

  holds(id?: string): boolean {
    return this.#sheet !== null && (id === undefined || id === this.#sheet.id);
  }

  /** Shows the newest copy of the sheet, and saves it only if there is none. */
  open(sheet: Sheet): void {
    this.beginStep();
    this.#take(loadSheet(sheet.id) ?? saveSheet(sheet));
  }

  /** Shows what another tab has made of the sheet. */
  catchUp(): void {
    const newest = this.#sheet && loadSheet(this.#sheet.id);
    if (newest && newest.time > this.sheet.time) this.open(newest);
  }

  undo(): void {
    this.#step("undo");
  }

  redo(): void {
    this.#step("redo");
  }

  exportFile(): { extension: string; content: string } {
    return { extension: "txt", content: this.sheet.text };
  }

  preview({ text }: Sheet): Preview {
    const svg = attempt(() => withBoard(text, (board) => board.draw()));
    return { title: titleOf(text) ?? UNTITLED, svg: svg instanceof GridrayError ? null : svg };
  }

  /** What a first visit finds. */
  abstract firstSheet(): Sheet;
  /** What a link with this text opens as; null if the text has a fault. */
  abstract accept(text: string, fields: URLSearchParams): Content | null;
  /** What is on show, as a file of its own. */
  abstract exportSvg(): string;
  protected abstract show(): void;

  /** One step to undo. The notes are saved with it, and stay. */
  protected change(changes: Partial<Content>, notes?: Notes): void {
    this.#isStepOpen = false;
    this.amend(changes, notes);
    this.#isStepOpen = false;
  }

  /** All amendments from here to the next call are undone as one. */
  protected beginStep(): void {
    this.#isStepOpen = false;
  }

  protected amend(changes: Partial<Content>, notes?: Notes): void {
    const old = this.sheet;
    const isNew = !isSameContent(old, { ...old, ...changes });
    if (!isNew && !notes) return;
    const sheet = isNew ? changed(old, changes, this.#isStepOpen) : old;
    this.#isStepOpen ||= isNew;
    this.#take(saveSheet({ ...sheet, ...notes }));
  }

  protected describe = (at: readonly [number, number]): string => {
    const said = attempt(() => this.withShownBoard((board) => board.describe(at)));
    return said instanceof GridrayError ? said.message : said;
  };

  protected withShownBoard<Result>(work: (board: Board) => Result): Result {
    return withBoard(this.sheet.text, work);
  }

  #step(way: "undo" | "redo"): void {
    this.beginStep();
    if (this.sheet[way]?.length) this.#take(saveSheet(stepped(this.sheet, way)));
  }

  #take(sheet: Sheet): void {
    if (!this.holds(sheet.id)) remember(this.name, sheet.id);
    this.#sheet = sheet;
    this.#undo.disabled = !sheet.undo?.length;
    this.#redo.disabled = !sheet.redo?.length;
    this.show();
  }
}

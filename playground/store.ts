/**
 * The user's work. Each sheet has a key of its own in localStorage, and no sheet is ever written
 * over a newer copy of itself.
 */
import type { HintResult } from "../bindings/js/src/index.js";
import { notify } from "./dom.js";
import { changed, type Content, type History } from "./history.js";
import type { Place } from "./series.js";

export type { Content, Settings } from "./history.js";

export const MODES = ["play", "design", "route"] as const;
export type ModeName = (typeof MODES)[number];

/** What Play knows of a level, and no undo takes back. */
export interface Notes {
  readonly series?: Place;
  readonly hints?: number;
  /** The hints that have been counted. */
  readonly hinted?: readonly string[];
  /** The hint that is not yet carried out. */
  readonly hint?: HintResult["hint"];
  /** Whether it has ever been won. */
  readonly won?: boolean;
}

export interface Sheet extends History, Notes {
  readonly id: string;
  readonly mode: ModeName;
  /** When it was last saved, or 0. Each save makes it greater. */
  readonly time: number;
}

const SHEET = "gridray.sheet.";
const CHOICE = "gridray.choice.";

/** What the browser would not store. It lasts as long as the page. */
const unsaved = new Map<string, Sheet>();

/** Browsers throw if their storage is full or turned off. */
function tryStorage<Result>(work: () => Result): Result | null {
  try {
    return work();
  } catch {
    return null;
  }
}

/** Maps are mostly long runs of one cell. JSON has no control characters, so they can mark these. */
function packed(json: string): string {
  return json.replace(/([!-~])\1{7,999}/g, (run, cell: string) => `\t${run.length}\t${cell}`);
}

function unpacked(text: string): string {
  return text.replace(/\t(\d+)\t(.)/g, (_, count: string, cell: string) => cell.repeat(+count));
}

/** Version 1.0 kept whole texts to undo to, and in Play nothing but the clicks. */
function migrated({ earlier = [], ...sheet }: Sheet & { earlier?: string[] }): Sheet {
  if (sheet.undo && earlier.length === 0) return sheet;
  const { text, clicks = [] } = sheet;
  const states: Content[] = [
    ...earlier.map((text) => ({ text, clicks })),
    ...clicks.map((_, count) => ({ text, clicks: clicks.slice(0, count) })),
    { text, clicks },
  ];
  const [first, ...rest] = states;
  return rest.reduce<Sheet>((old, next) => changed(old, next), { ...sheet, ...first, undo: [] });
}

function storedSheet(id: string): Sheet | null {
  return tryStorage(() => {
    const sheet = JSON.parse(unpacked(localStorage.getItem(SHEET + id) ?? "")) as Sheet;
    return typeof sheet.text === "string" && MODES.includes(sheet.mode) ? migrated(sheet) : null;
  });
}

export function loadSheet(id: string): Sheet | null {
  return unsaved.get(id) ?? storedSheet(id);
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Gives the sheet as saved. If another tab has saved it meanwhile, that is a copy with a new id. */
export function saveSheet(sheet: Sheet): Sheet {
  const isStale = (storedSheet(sheet.id)?.time ?? 0) > sheet.time;
  const id = isStale ? `${sheet.id}-${newId()}` : sheet.id;
  const saved = { ...sheet, id, time: Math.max(Date.now(), sheet.time + 1) };
  const isFirstFailure = unsaved.size === 0;
  if (isStale) notify("Another tab has changed this too. Both versions are in My work.", "warning");
  unsaved.delete(sheet.id);
  try {
    localStorage.setItem(SHEET + id, packed(JSON.stringify(saved)));
  } catch {
    unsaved.set(id, saved);
    if (isFirstFailure)
      notify(
        "This browser's storage is full or turned off. Save your work as a file to keep it.",
        "warning",
      );
  }
  return saved;
}

export function hasUnsavedChanges(): boolean {
  return [...unsaved.values()].some(({ undo }) => undo?.length);
}

export function deleteSheet(id: string): void {
  tryStorage(() => localStorage.removeItem(SHEET + id));
  unsaved.delete(id);
}

/** Those whose id starts with `prefix`, the latest first. */
export function allSheets(prefix = ""): Sheet[] {
  const stored = (tryStorage(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(SHEET))
    .map((key) => key.slice(SHEET.length));
  return [...new Set([...stored, ...unsaved.keys()])]
    .filter((id) => id.startsWith(prefix))
    .flatMap((id) => loadSheet(id) ?? [])
    .sort((a, b) => b.time - a.time);
}

export function newSheet(mode: ModeName, content: Content): Sheet {
  return { id: newId(), mode, time: 0, undo: [], ...content };
}

/** What this tab has open. A new tab starts from the last choice of any. */
export function recall(name: string): string | null {
  const key = CHOICE + name;
  return tryStorage(() => sessionStorage.getItem(key) ?? localStorage.getItem(key));
}

export function remember(name: string, value: string): void {
  tryStorage(() => {
    for (const area of [sessionStorage, localStorage]) area.setItem(CHOICE + name, value);
  });
}

/** Calls back whenever another tab may have saved something. */
export function watchOtherTabs(listener: () => void): void {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(SHEET)) listener();
  });
  // A page that the browser has frozen gets no such events.
  document.addEventListener("visibilitychange", listener);
}

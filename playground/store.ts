/**
 * The user's work. Each sheet has a key of its own in localStorage, so that neither opening
 * something nor a second tab writes over it.
 */
import type { Rules } from "../bindings/js/src/index.js";
import { notify } from "./dom.js";
import type { Click } from "./game.js";

export const MODES = ["play", "design", "route"] as const;
export type ModeName = (typeof MODES)[number];

export interface RouteSettings extends Required<Omit<Rules, "radius">> {
  view: "path" | "field";
  smooth: boolean;
  nearest: boolean;
}

export interface Sheet {
  id: string;
  mode: ModeName;
  text: string;
  /** When it was last saved. */
  time: number;
  /** Design and Route: the texts to undo to, oldest first. */
  earlier?: string[];
  /** Play. */
  clicks?: Click[];
  hints?: number;
  series?: { kind: "turn" | "place" | "ball"; number: number };
  /** Route. */
  settings?: Partial<RouteSettings>;
}

const SHEET = "gridray.sheet.";
const CHOICE = "gridray.choice.";

/** What the browser would not store. It lasts as long as the page. */
const unsaved = new Map<string, string>();

function read(key: string, area: "localStorage" | "sessionStorage"): string | null {
  try {
    return unsaved.get(key) ?? window[area].getItem(key);
  } catch {
    return null;
  }
}

function write(key: string, value: string): void {
  try {
    localStorage.setItem(key, value);
    if (key.startsWith(CHOICE)) sessionStorage.setItem(key, value);
    unsaved.delete(key);
  } catch {
    if (unsaved.size === 0)
      notify("This browser's storage is full or turned off. Save your work as a file to keep it.");
    unsaved.set(key, value);
  }
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

export function loadSheet(id: string): Sheet | null {
  try {
    const sheet = JSON.parse(read(SHEET + id, "localStorage") ?? "") as Sheet;
    return typeof sheet.text === "string" && MODES.includes(sheet.mode) ? sheet : null;
  } catch {
    return null;
  }
}

export function saveSheet(sheet: Sheet): void {
  sheet.time = Date.now();
  write(SHEET + sheet.id, JSON.stringify(sheet));
}

export function deleteSheet({ id }: Sheet): void {
  if (storedKeys().includes(SHEET + id)) localStorage.removeItem(SHEET + id);
  unsaved.delete(SHEET + id);
}

/** The latest first. */
export function allSheets(): Sheet[] {
  return [...new Set([...storedKeys(), ...unsaved.keys()])]
    .filter((key) => key.startsWith(SHEET))
    .flatMap((key) => loadSheet(key.slice(SHEET.length)) ?? [])
    .sort((a, b) => b.time - a.time);
}

export function newSheet(mode: ModeName, text: string): Sheet {
  return { id: crypto.getRandomValues(new Uint32Array(2)).join("-"), mode, text, time: 0 };
}

/** The sheet that has this text already, or else a new one. */
export function sheetFor(mode: ModeName, text: string): Sheet {
  return allSheets().find((old) => old.mode === mode && old.text === text) ?? newSheet(mode, text);
}

/** What this tab has open. A new tab starts from the last choice of any. */
export function recall(name: string): string | null {
  return read(CHOICE + name, "sessionStorage") ?? read(CHOICE + name, "localStorage");
}

export function remember(name: string, value: string): void {
  write(CHOICE + name, value);
}

export function onSavedElsewhere(listener: (sheet: Sheet) => void): void {
  addEventListener("storage", ({ key }) => {
    const sheet = key?.startsWith(SHEET) ? loadSheet(key.slice(SHEET.length)) : null;
    if (sheet) listener(sheet);
  });
}

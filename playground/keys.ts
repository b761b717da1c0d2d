/** The keys that work wherever the focus is, so that nothing has to be clicked first. */
import { part } from "./dom.js";
import type { ModeName } from "./store.js";

/** The button of the mode that a key presses, if it has one. ^ is Ctrl, or Command. */
const BUTTONS: Record<string, string | undefined> = {
  "^z": "undo",
  u: "undo",
  "^Z": "redo",
  "^y": "redo",
  y: "redo",
  h: "hint",
  r: "replay",
  p: "previous",
  n: "next",
};
const BOARD_KEYS = ["Enter", " ", "Delete", "Backspace"];

function controlFor(mode: ModeName, name: string): HTMLElement | null | undefined {
  if (/^[1-9]$/.test(name))
    return part(mode).querySelectorAll<HTMLElement>(".palette input")[Number(name) - 1];
  const action = BUTTONS[name];
  return action ? document.getElementById(`${mode}-${action}`) : null;
}

function passToBoard(mode: ModeName, event: KeyboardEvent): void {
  const board = part(`${mode}-board`);
  event.preventDefault();
  board.focus();
  board.dispatchEvent(new KeyboardEvent("keydown", { key: event.key, shiftKey: event.shiftKey }));
}

export function onKey(mode: ModeName, event: KeyboardEvent): void {
  const { target, key, shiftKey } = event;
  if (event.defaultPrevented || event.altKey || document.querySelector("dialog[open]")) return;
  const isCommand = event.ctrlKey || event.metaKey;
  const isIn = (selector: string): boolean => target instanceof Element && target.matches(selector);
  if (isIn(".field") || (isIn("textarea, select") && !isCommand)) return;
  // Caps Lock must not turn undo into redo.
  const name = (isCommand ? "^" : "") + (shiftKey ? key.toUpperCase() : key.toLowerCase());
  const control = controlFor(mode, name);
  if (control) {
    event.preventDefault();
    control.click();
  } else if (!isCommand && !isIn("input, .board")) {
    // The board takes the keys that nothing else has a use for.
    if (/^(Arrow.*|[-+=0])$/.test(key) || (isIn("body") && BOARD_KEYS.includes(key)))
      passToBoard(mode, event);
  }
}

/** "My work": every sheet that this browser holds, to go back to or to delete. */
import { capitalised, find, make, part, picture } from "./dom.js";
import type { Mode } from "./mode.js";
import { allSheets, deleteSheet, loadSheet, saveSheet } from "./store.js";
import type { ModeName, Sheet } from "./store.js";

/** These can be restored for as long as the page lasts. */
const deleted = new Map<string, Sheet>();

function toggleDeleted(sheet: Sheet): void {
  const old = deleted.get(sheet.id);
  if (old) {
    deleted.delete(sheet.id);
    saveSheet(old);
  } else {
    deleted.set(sheet.id, loadSheet(sheet.id) ?? sheet);
    deleteSheet(sheet.id);
  }
}

function rowOf(sheet: Sheet, mode: Mode, onOpen: () => void): HTMLElement {
  const { title, svg } = mode.preview(sheet);
  const time = new Date(sheet.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const opener = make(
    "button",
    { className: "sheet", onclick: onOpen },
    make("span", { className: "thumbnail" }, svg ? picture(svg) : ""),
    make("strong", {}, title),
    make("small", {}, `${capitalised(sheet.mode)} · ${time}`),
  );
  const deleter = make("button", { disabled: mode.holds(sheet.id) });
  const showState = (): void => {
    opener.disabled = deleted.has(sheet.id);
    deleter.textContent = opener.disabled ? "Restore" : "Delete";
    deleter.ariaLabel = `${deleter.textContent} ${title}`;
  };
  deleter.addEventListener("click", () => {
    toggleDeleted(sheet);
    showState();
  });
  showState();
  return make("li", {}, opener, deleter);
}

export function showShelf(modes: Record<ModeName, Mode>, open: (sheet: Sheet) => void): void {
  const dialog = find("shelf", HTMLDialogElement);
  const kept = allSheets();
  for (const { id } of kept) deleted.delete(id);
  const rows = [...kept, ...deleted.values()]
    // A level of a series that was only looked at is no work.
    .filter(({ series, undo, redo }) => !series || undo?.length || redo?.length)
    .map((sheet) =>
      rowOf(sheet, modes[sheet.mode], () => {
        dialog.close();
        open(sheet);
      }),
    );
  part("shelf-list").replaceChildren(...rows);
  dialog.showModal();
}

/** "My work": every sheet that this browser holds, to go back to or to delete. */
import { GridrayError } from "../bindings/js/src/index.js";
import { attempt, withBoard } from "./board.js";
import { capitalised, find, make, part, picture } from "./dom.js";
import { nameOf } from "./files.js";
import { allSheets, deleteSheet, type Sheet } from "./store.js";

function titleOf(sheet: Sheet): string {
  const { series } = sheet;
  if (series) return `${capitalised(series.kind)}, level ${series.number}`;
  return nameOf(sheet) ?? (sheet.mode === "route" ? "Map" : "Untitled level");
}

export function showShelf(open: (sheet: Sheet) => void, isOpen: (sheet: Sheet) => boolean): void {
  const dialog = find("shelf", HTMLDialogElement);
  const rows = allSheets().map((sheet) => {
    const title = titleOf(sheet);
    const time = new Date(sheet.time).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const svg = attempt(() => withBoard(sheet.text, (board) => board.draw()));
    const opener = make(
      "button",
      { className: "sheet" },
      make("span", { className: "thumbnail" }, svg instanceof GridrayError ? "" : picture(svg)),
      make("strong", {}, title),
      make("small", {}, `${capitalised(sheet.mode)} · ${time}`),
    );
    const deleter = make(
      "button",
      { disabled: isOpen(sheet), ariaLabel: `Delete ${title}` },
      "Delete",
    );
    const row = make("li", {}, opener, deleter);
    opener.addEventListener("click", () => {
      dialog.close();
      open(sheet);
    });
    deleter.addEventListener("click", () => {
      if (!confirm(`Delete “${title}” for good?`)) return;
      deleteSheet(sheet);
      row.remove();
    });
    return row;
  });
  part("shelf-list").replaceChildren(...rows);
  dialog.showModal();
}

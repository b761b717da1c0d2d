/** The frame around the three modes: tabs, files, links and keys. */
import { GridrayError } from "../bindings/js/src/index.js";
import { attempt } from "./board.js";
import { Design } from "./design.js";
import {
  button,
  counted,
  dismissRemark,
  find,
  notify,
  part,
  scrollToBoard,
  sentence,
} from "./dom.js";
import { download, linkTo, readLevel, readLink } from "./files.js";
import { onKey } from "./keys.js";
import { Play } from "./play.js";
import { Route } from "./route.js";
import { isMapFile, readMap, withoutRosImages } from "./route/opening.js";
import { showShelf } from "./shelf.js";
import { MODES, allSheets, hasUnsavedChanges, loadSheet, newSheet, saveSheet } from "./store.js";
import { recall, remember, watchOtherTabs, type ModeName, type Sheet } from "./store.js";

/** Firefox opens none that is much longer. */
const LONGEST_LINK = 1_000_000;

const route = new Route();
const design = new Design(
  (text) => isMapFile(text) || route.accept(text, new URLSearchParams()) !== null,
);
const modes = { play: new Play(), design, route };
let current: ModeName = MODES.find((name) => name === recall("mode")) ?? "play";
let opening = Promise.resolve();

function switchTo(name: ModeName, sheet?: Sheet): void {
  const mode = modes[name];
  current = name;
  remember("mode", name);
  for (const other of MODES) {
    part(other).hidden = other !== name;
    part(`tab-${other}`).ariaPressed = String(other === name);
  }
  if (sheet) mode.open(sheet);
  else if (!mode.holds()) mode.open(loadSheet(recall(name) ?? "") ?? mode.firstSheet());
}

function open(sheet: Sheet): void {
  switchTo(sheet.mode, sheet);
  scrollToBoard();
}

/**
 * What can be edited opens as a copy, and a game goes on where it was left. A text with a fault
 * goes to Design, where it can be mended.
 */
function sheetFor(mode: ModeName, text: string, fields = new URLSearchParams()): Sheet {
  const content = modes[mode].accept(text, fields);
  const game = mode === "play" && allSheets().find((old) => old.mode === mode && old.text === text);
  return game || (content ? newSheet(mode, content) : newSheet("design", { text }));
}

/** Shows the first that can be read, and keeps the others in My work. */
async function openFiles(files: readonly File[], mode: ModeName): Promise<void> {
  const sheets: Sheet[] = [];
  const remarks: string[] = [];
  for (const file of await withoutRosImages(files)) {
    const remark = (clause: string): void => void remarks.push(`${file.name}: ${clause}.`);
    try {
      const map = await readMap(file, files, mode === "route");
      const levelMode = mode === "design" ? mode : "play";
      sheets.push(
        map ? newSheet("route", map) : sheetFor(levelMode, await readLevel(file, remark)),
      );
    } catch (error) {
      if (!(error instanceof GridrayError || error instanceof DOMException)) throw error;
      remark(error.message);
    }
  }
  const [first, ...others] = sheets;
  if (others.length > 0) remarks.unshift(`${counted(others.length, "more file")} went to My work.`);
  dismissRemark();
  if (remarks.length > 0) notify(remarks.join("\n"));
  for (const sheet of others) if (!loadSheet(sheet.id)) saveSheet(sheet);
  if (first) open(first);
}

/** Files wait for those before them, since a table's question may still be open. */
function queueFiles(files: readonly File[], mode = current): void {
  if (files.length > 0) opening = opening.then(() => openFiles(files, mode)).catch(reportError);
}

function routeDesign(): void {
  const { text } = design.sheet;
  if (isMapFile(text)) queueFiles([new File([text], "Map")], "route");
  else open(sheetFor("route", text));
}

/** The link leaves the address bar, so that a reload shows the work done since. */
function openLink(): boolean {
  const link = readLink(location.hash);
  if (!link) return false;
  dismissRemark();
  open(sheetFor(link.mode, link.text, link.fields));
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}

function save(write: () => { extension: string; content: string }): void {
  const mode = modes[current];
  const file = attempt(write);
  if (file instanceof GridrayError) notify(sentence(file.message));
  else download(mode.preview(mode.sheet).title, file.extension, file.content);
}

function share(): void {
  const field = find("share-link", HTMLInputElement);
  const link = linkTo(modes[current].sheet);
  if (link.length > LONGEST_LINK) {
    notify("This is too large for a link. Save it, and send the file.");
    return;
  }
  field.value = link;
  part("share-copy").textContent = "Copy";
  find("share-dialog", HTMLDialogElement).showModal();
  field.select();
}

async function copyLink(): Promise<void> {
  const field = find("share-link", HTMLInputElement);
  try {
    await navigator.clipboard.writeText(field.value);
    part("share-copy").textContent = "Copied";
  } catch {
    field.select();
    part("share-copy").textContent = "Copy it yourself";
  }
}

function listenForFiles(): void {
  const chooser = find("file", HTMLInputElement);
  button("open", () => chooser.click());
  chooser.addEventListener("change", () => {
    queueFiles([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) event.preventDefault();
    queueFiles(files);
  });
}

for (const name of MODES) button(`tab-${name}`, () => switchTo(name));
button("save", () => save(() => modes[current].exportFile()));
button("export", () => save(() => ({ extension: "svg", content: modes[current].exportSvg() })));
button("share", share);
button("share-copy", () => void copyLink());
button("my-work", () => showShelf(modes, open));
button("notice-close", () => (part("notice").hidden = true));
button("play-edit", () => open(sheetFor("design", modes.play.sheet.text)));
button("design-play", () => open(sheetFor("play", design.sheet.text)));
button("design-route", routeDesign);
listenForFiles();
addEventListener("keydown", (event) => onKey(current, event));
addEventListener(
  "pointerdown",
  ({ target }) => {
    if (!part("notice").contains(target as Node)) dismissRemark();
  },
  { capture: true },
);
addEventListener("hashchange", openLink);
addEventListener("beforeunload", (event) => {
  if (hasUnsavedChanges()) event.preventDefault();
});
watchOtherTabs(() => MODES.forEach((name) => modes[name].catchUp()));

part("loading").remove();
if (!openLink()) switchTo(current);

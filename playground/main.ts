/** The frame around the three modes: tabs, files, links and keys. */
import { GridrayError } from "../bindings/js/src/index.js";
import { attempt, withBoard } from "./board.js";
import { Design } from "./design.js";
import { button, find, notify, part, sentence } from "./dom.js";
import { download, linkTo, modeFor, readLevel, readLink } from "./files.js";
import { Play } from "./play.js";
import { Route } from "./route.js";
import { showShelf } from "./shelf.js";
import { MODES, loadSheet, onSavedElsewhere, recall, remember, sheetFor } from "./store.js";
import type { ModeName, Sheet } from "./store.js";

const modes = { play: new Play(), design: new Design(), route: new Route() };
let current: ModeName = MODES.find((name) => name === recall("mode")) ?? "play";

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
}

/** For what needs a text without faults. */
function tryTo(action: () => void): void {
  const fault = attempt(action);
  if (fault instanceof GridrayError) notify(sentence(fault.message));
}

async function openFile(file: File): Promise<void> {
  part("notice").hidden = true;
  const text = await readLevel(file);
  if (text instanceof GridrayError) notify(`${file.name}: ${text.message}.`);
  else open(sheetFor(modeFor(text, current), text));
}

/** The link leaves the address bar, so that a reload shows the work done since. */
function openLink(): boolean {
  const link = readLink(location.hash);
  if (!link) return false;
  const { mode, text, settings } = link;
  open({ ...sheetFor(mode, text), ...(mode === "route" && { settings }) });
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}

function share(): void {
  const field = find("share-link", HTMLInputElement);
  field.value = linkTo(modes[current].sheet);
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

function onKey(event: KeyboardEvent): void {
  const isTyping = event.target instanceof Element && event.target.matches("textarea, .field");
  if (isTyping || event.altKey || document.querySelector("dialog[open]")) return;
  const key = (event.ctrlKey || event.metaKey ? "^" : "") + event.key;
  if (key === "^z" || key === "u") modes[current].undo();
  else if (key === "h" && current === "play") modes.play.hint();
  else if (key === "n" && current === "play") modes.play.step(1);
  else return;
  event.preventDefault();
}

function listenForFiles(): void {
  const chooser = find("file", HTMLInputElement);
  button("open", () => chooser.click());
  chooser.addEventListener("change", () => {
    const [file] = chooser.files ?? [];
    if (file) void openFile(file);
    chooser.value = "";
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    void openFile(file);
  });
}

for (const name of MODES) button(`tab-${name}`, () => switchTo(name));
button("save", () => download(modes[current].sheet, "txt", modes[current].sheet.text));
button("export", () =>
  tryTo(() => download(modes[current].sheet, "svg", modes[current].exportSvg())),
);
button("share", share);
button("share-copy", () => void copyLink());
button("my-work", () => showShelf(open, ({ mode, id }) => modes[mode].holds(id)));
button("notice-close", () => (part("notice").hidden = true));
button("play-edit", () => open(sheetFor("design", modes.play.sheet.text)));
button("design-play", () => {
  const { id, text } = modes.design.sheet;
  const trial: Sheet = { id: `trial-${id}`, mode: "play", text, time: 0 };
  tryTo(() => open(withBoard(text, () => trial)));
});
listenForFiles();
addEventListener("keydown", onKey);
addEventListener("hashchange", openLink);
onSavedElsewhere((sheet) => {
  if (modes[sheet.mode].holds(sheet.id)) modes[sheet.mode].follow(sheet);
});

part("loading").remove();
if (!openLink()) switchTo(current);

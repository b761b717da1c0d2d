// Nothing is lost: every change undoes and redoes, and no view writes over a newer copy.
import assert from "node:assert/strict";
import { TWO_WAYS } from "../../bindings/js/test/levels.js";
import { EVERYWHERE, visit } from "./page.js";

const FIRST = "name: Mine\n> . *\n";
const SECOND = "name: Mine\n> . . *\n";

visit(
  "a list of work that was left open gives another tab's edits",
  async (user, newTab) => {
    await user.design(FIRST);
    const other = await newTab();
    await user.press("New");
    await user.press("My work");
    await other.design(SECOND);
    await user.pick("Mine");
    await user.hasText(SECOND);
    await other.page.reload();
    await other.hasText(SECOND);
    await user.press("Undo");
    await other.hasText(FIRST);
  },
  EVERYWHERE,
);

visit("a tab that missed another's edit keeps both versions", async (user, newTab) => {
  await user.page.addInitScript(() => {
    for (const type of ["storage", "visibilitychange"])
      addEventListener(type, (event) => event.stopImmediatePropagation(), true);
  });
  await user.design(FIRST);
  await user.page.reload();
  const other = await newTab();
  await other.design(SECOND);
  await user.page.waitForFunction(() => Object.values(localStorage).join().includes("> . . *"));
  await user.hasText(FIRST);
  await user.design("name: Late\n>*\n");
  await user.isTold("Both versions");
  await other.page.reload();
  await other.hasText(SECOND);
  await other.press("My work");
  await other.pick("Late");
  await other.hasText("name: Late\n>*\n");
});

visit(
  "undo takes back the last bit of typing, and redo returns it",
  async (user) => {
    const { keyboard } = user.page;
    await user.design("");
    await keyboard.type(">.*\n..%");
    await user.sees("Line 2, column 3");
    await user.press("Undo");
    await user.hasText(">.*\n..");
    await user.page.reload();
    await user.press("Redo");
    await user.hasText(">.*\n..%");
    await user.page.focus("#design-text");
    for (const key of ["Control+z", "Control+z", "Control+Shift+Z", "."]) await keyboard.press(key);
    await user.hasText(">.*\n...");
  },
  EVERYWHERE,
);

visit(
  "moves outlast another level and a restart, and a win is remembered",
  async (user) => {
    const { page } = user;
    const clicks = () => page.innerText("#play-clicks");
    const taken = await user.win();
    await user.press("Next level");
    await user.isAt("Level 2");
    assert.equal(await clicks(), "0");
    await user.press("Previous level");
    await user.sees("Solved!");
    assert.equal(await clicks(), String(taken));
    await user.press("Restart");
    await page.reload();
    await user.sees("Your move");
    assert.equal(await page.locator(".levels .is-won").innerText(), "1");
    await user.press("Undo");
    await user.sees("Solved!");
    await user.press("Redo");
    assert.equal(await clicks(), "0");
  },
  EVERYWHERE,
);

visit("painting leaves a title, comments and headers as they were typed", async (user) => {
  const typed = (row) =>
    `My first level\n; above\nRULES:   no-leaks\n\n  >  .  .\n; between\n  ${row}\n; below\n`;
  await user.design(typed(". . *"));
  await user.choose("Wall");
  await user.click(0, 1);
  await user.hasText(typed("@ . *"));
});

visit(
  "an edit gives the same board, and keeps every remark, however the text is laid out",
  async (user) => {
    const texts = [
      "Hello there\n```\n; remark\n>..\n...\n```\n",
      'Hello there\n">.."\n"..."\n',
      '; remark\nrows = [">..", "..."]',
      "; remark\r\n\t>..\r\n\t...",
      "Hello there\n####\n S  \n    \n",
      "; remark\n+--+--+\n|S |E |\n+  +  +\n",
      "legend: o=@\n; remark\n> o .\n1 . 1\n; remark\n",
      "terrain: ~=2\n; remark\nS..\n~~~\n",
    ];
    const results = await user.page.evaluate(async (texts) => {
      const { withBoard } = await import("./playground/board.js");
      const { edited } = await import("./playground/rewrite.js");
      const edits = [
        (board) => board.paint([0, 1], "@"),
        (board) => board.paint([2, 0], "/?"),
        (board) => board.resized(5, 4),
        (board) => board.resized(2, 1),
      ];
      return texts.flatMap((text) =>
        edits.map((edit) => {
          const result = edited(text, edit);
          const read = withBoard(result, (board) => board.text);
          return { text, result, read, wanted: withBoard(text, (board) => edit(board).text) };
        }),
      );
    }, texts);
    const remarks = (text) => text.match(/Hello there|; remark/g);
    for (const { text, result, read, wanted } of results) {
      assert.equal(read, wanted, text);
      assert.deepEqual(remarks(result), remarks(text), result);
    }
  },
);

visit("any changes undo and redo to exactly what was there", async (user) => {
  const { states, undone, redone } = await user.page.evaluate(async () => {
    const { changed, stepped } = await import("./playground/history.js");
    let seed = 1;
    const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
    const noise = (length) =>
      Array.from({ length }, () => ["\\", '"', "\n", ".", ".", "😀", "😁"][below(7)]).join("");
    const contentOf = ({ text, settings, clicks }) => ({ text, settings, clicks });
    let sheet = { text: noise(200), settings: {}, clicks: [] };
    const states = [contentOf(sheet)];
    for (let i = 0; i < 300; i++) {
      const { text, clicks } = sheet;
      const at = below(text.length);
      const changes = [
        { text: text.slice(0, at) + noise(below(5)) + text.slice(at + below(5)) },
        { text: text.replace(/[.@]/g, (cell) => (below(9) ? cell : "@")) },
        { settings: { moves: below(10) } },
        { clicks: below(5) ? [...clicks, [[below(20), 0], null]] : [] },
      ][below(4)];
      const joins = i > 0 && below(3) === 0;
      sheet = JSON.parse(JSON.stringify(changed(sheet, changes, joins)));
      states.splice(states.length - joins, 1, contentOf(sheet));
    }
    const walk = (way) => {
      const seen = [contentOf(sheet)];
      while (sheet[way].length > 0) seen.push(contentOf((sheet = stepped(sheet, way))));
      return seen;
    };
    return { states, undone: walk("undo").reverse(), redone: walk("redo") };
  });
  assert.deepEqual(undone, states);
  assert.deepEqual(redone, states);
});

visit("a step down a large map, with a new header and a setting, stays small", async (user) => {
  const size = await user.page.evaluate(async () => {
    const { changed } = await import("./playground/history.js");
    const rows = (cell) => `${".".repeat(512)}${cell}${".".repeat(511)}\n`.repeat(1024);
    const changes = { text: `terrain: ~=4\n${rows("~")}`, settings: { moves: 4 } };
    return JSON.stringify(changed({ text: rows(".") }, changes).undo).length;
  });
  assert.ok(size < 30_000, `${size} characters`);
});

for (const [way, openCopy] of Object.entries({
  "Edit a copy": async (user) => {
    await user.press("Play it");
    await user.press("Edit a copy");
  },
  "one's own link": async (user) => {
    await user.page.goto(await user.link());
    await user.page.waitForFunction(() => location.hash === "");
  },
})) {
  visit(`${way} leaves the original alone`, async (user) => {
    await user.design(FIRST);
    await openCopy(user);
    await user.design("name: Changed\n>*\n");
    await user.press("My work");
    await user.pick("MineDesign");
    await user.hasText(FIRST);
  });
}

visit("a game of one version of a level outlasts a game of the next", async (user) => {
  await user.design(TWO_WAYS);
  await user.press("Play it");
  await user.click(3, 1);
  await user.sees("Solved!");
  await user.design(FIRST);
  await user.press("Play it");
  await user.press("Design");
  await user.press("Undo");
  await user.press("Play it");
  await user.sees("It took you 1 click");
});

for (const [encoding, mark] of Object.entries({ utf16le: "\uFEFF", latin1: "" })) {
  visit(`a file in ${encoding} keeps its comments`, async (user) => {
    const text = "; Für Zoë\nname: Café\n> . *\n; voilà\n";
    await user.press("Design");
    await user.openFile(Buffer.from(mark + text.replaceAll("\n", "\r\n"), encoding));
    await user.hasText(text);
  });
}

visit("deleted work can be restored", async (user) => {
  await user.design(FIRST);
  await user.press("New");
  const isStored = () =>
    user.page.evaluate(() => Object.values(localStorage).join().includes("Mine"));
  for (const action of ["Delete", "Restore"]) {
    await user.press("My work");
    await user.press(`${action} Mine`);
    await user.press("Close");
    assert.equal(await isStored(), action === "Restore");
  }
});

import assert from "node:assert/strict";
import { solve } from "../../bindings/js/dist/index.js";
import { ENDLESS_SEARCH } from "../../bindings/js/test/levels.js";
import { PHONE } from "../tools/browser.js";
import { EVERYWHERE, visit } from "./page.js";

visit(
  "edits a level from two solutions to one, and then to none",
  async (user) => {
    const text = () => user.page.inputValue("#design-text");
    await user.press("Design");
    await user.sees("Several solutions");
    const second = user.page.locator("figure", { hasText: "Second solution" }).locator("svg");
    assert.equal(await second.count(), 1);
    assert.equal(solve(await text(), { count: true }).count, 2);
    await user.choose("Wall");
    await user.click(3, 1);
    await user.sees("One solution");
    assert.equal(solve(await text(), { count: true }).count, 1);
    assert.equal(await second.count(), 0);
    assert.match(await text(), /^; Block one way/m);
    await user.click(3, 5);
    await user.sees("No solution");
    await user.page.reload();
    await user.press("Undo");
    await user.sees("One solution");
    await user.press("Play it");
    await user.click(5, 3);
    await user.sees("Solved!");
  },
  EVERYWHERE,
);

visit("the text and the palette edit the same level", async (user) => {
  const { page } = user;
  const grid = async () => (await page.inputValue("#design-text")).replaceAll(" ", "");
  await user.press("Design");
  await page.fill("#design-text", ">...\n.%..\n");
  await user.sees("Line 2, column 2");
  await page.fill("#design-text", ">...\n....\n");
  await user.click(1, 0);
  await user.click(1, 0);
  await user.choose("Portal");
  await user.click(1, 1);
  await user.sees("Now its twin");
  await user.click(3, 0);
  assert.equal(await grid(), ">\\?.1\n.1..\n");
  await page.fill("#design-width", "3");
  await page.press("#design-width", "Enter");
  assert.equal(await grid(), ">\\?.\n...\n");
  await user.press("Undo");
  await user.click(1, 1, { button: "right" });
  assert.equal(await grid(), ">\\?..\n....\n");
});

visit("a long search leaves the page alive, and can be cancelled", async (user) => {
  await user.press("Design");
  await user.sees("Several solutions");
  const [worker] = user.page.workers();
  const closed = new Promise((resolve) => worker.on("close", resolve));
  await user.page.fill("#design-text", ENDLESS_SEARCH);
  await user.press("Cancel");
  await user.sees("Stopped");
  await closed;
  await user.press("Undo");
  await user.sees("Several solutions");
});

visit("says what a level still lacks, and why it has no solution", async (user) => {
  await user.press("Design");
  await user.press("New");
  await user.sees("No emitter yet");
  for (const [level, news] of [
    [">..\n", "No target yet"],
    ["", "No emitter yet"],
    ["targets: 2\n>.*\n", "targets asks for 2"],
    [">.*\n", "Already won"],
    ["place: 1 E?\n.*\n", "One solution"],
    ["place: 1 *\ntargets: 1\n>.\n", "One solution"],
  ]) {
    await user.design(level);
    await user.sees(news);
  }
  const walledIn = "> /? .\n. . @\n. @ *\n";
  const { text, cells } = solve(walledIn).reason;
  await user.design(walledIn);
  assert.match(await user.sees("No solution"), new RegExp(text.slice(1)));
  assert.equal(await user.page.locator("#design-board .differs").count(), cells.length);
});

visit(
  "marks a typing mistake at its place",
  async (user) => {
    const { page } = user;
    await user.design("; 😀\n◥ . . .\n◥ . % *\n");
    await user.sees("Line 3, column 5");
    assert.equal(await page.innerText("#design-news code"), "◥ . % *");
    await user.press("Go to it");
    const box = await page.locator("#design-text").boundingBox();
    const mark = await page.locator("#design-copy mark", { hasText: "%" }).boundingBox();
    assert.ok(mark.y > box.y && mark.y + mark.height < PHONE.viewport.height);
    await page.keyboard.type(">");
    await user.hasText("; 😀\n◥ . . .\n◥ . > *\n");
    assert.equal(await page.locator("mark").count(), 0);
  },
  { device: PHONE, ...EVERYWHERE },
);

visit("an empty text can be painted on, and a line of prose is the title", async (user) => {
  await user.design("");
  await user.choose("Wall");
  await user.click(0, 0);
  await user.hasText(`@......\n${".......\n".repeat(6)}`);
  await user.design("My first level\n> /? .\n. * .\n");
  await user.isAt("My first level");
  await user.press("Play it");
  await user.sees("Your move");
  await user.isAt("My first level");
});

visit("a fault's message names no option of the command line", async (user) => {
  for (const [level, fault] of [
    ["> /? *\n. .\n", "ragged rows"],
    [">.\n.%\n", "unknown cell"],
  ]) {
    await user.design(level);
    assert.doesNotMatch(await user.sees(fault), /--|`/);
  }
});

visit("a mended maze goes to Route", async (user) => {
  await user.openFile("S.@\n.%G\n");
  await user.sees("Line 2, column 2");
  await user.design("S.@\n..G\n");
  await user.sees("This is a map");
  await user.press("Route it");
  await user.sees("Cost 2");
});

visit("a pasted map goes to Route", async (user) => {
  await user.design("type octile\nheight 1\nwidth 4\nmap\n....\n");
  await user.sees("This is a map");
  await user.press("Route it");
  await user.sees("Cost 3");
  await user.design("1,5,2\n");
  await user.press("Route it");
  await user.press("Costs");
  await user.sees("Cost 7");
});

visit("a text with only headers and comments can be painted on", async (user) => {
  await user.design("name: Soon\n; An idea");
  await user.sees("No emitter yet");
  await user.choose("Wall");
  await user.click(0, 0);
  await user.hasText(`name: Soon\n; An idea\n@......\n${".......\n".repeat(6)}`);
});

visit("a level with a fault keeps its name, and gets advice that suits the page", async (user) => {
  await user.design("name: Cramped\n>./?\n..*\n");
  await user.sees("needs spaces between all cells");
  await user.isAt("Cramped");
  await user.design(">..\n.*\n");
  assert.doesNotMatch(await user.sees("ragged rows"), /needs spaces/);
  await user.design("1\n2 2\n0 0 0\n1 1 1\n1\n0 1 1\n");
  await user.sees("the ball format, which Open reads");
});

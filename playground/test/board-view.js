// Zoom, pan and strokes, which all modes share.
import assert from "node:assert/strict";
import { PHONE } from "../tools/browser.js";
import { visit } from "./page.js";

const emptyGrid = (side) => `${".".repeat(side)}\n`.repeat(side);
const rowsOf = async (user) => (await user.page.inputValue("#design-text")).split("\n");
const assertNear = (a, b) =>
  assert.ok(Math.hypot(a[0] - b[0], a[1] - b[1]) < 2, `${a} is not ${b}`);

/** In pixels, once what is due has been drawn. */
async function cellSide(user) {
  await user.page.evaluate(() => new Promise(requestAnimationFrame));
  return (await user.centreOf(1, 0))[0] - (await user.centreOf(0, 0))[0];
}

async function designWalls(user, side) {
  await user.follow({ mode: "design", level: emptyGrid(side) });
  await user.choose("Wall");
}

visit(
  "zooms about the pointer with the wheel, pans, and paints the cell under it",
  async (user) => {
    const { mouse, keyboard } = user.page;
    await designWalls(user, 96);
    const [side, spot] = [await cellSide(user), await user.centreOf(70, 20)];
    await mouse.move(...spot);
    await mouse.wheel(0, -480);
    await user.page.waitForSelector("#design-board.zoomed");
    assert.ok(Math.abs((await cellSide(user)) / side - 4) < 0.01);
    assert.ok(Math.abs((await user.centreOf(70, 20))[0] - spot[0]) < 4);

    const before = await user.centreOf(70, 20);
    await keyboard.down("Shift");
    await mouse.down();
    await mouse.move(spot[0] - 60, spot[1] + 40);
    await mouse.up();
    await keyboard.up("Shift");
    await cellSide(user);
    assertNear(await user.centreOf(70, 20), [before[0] - 60, before[1] + 40]);

    await user.click(72, 21);
    assert.equal((await rowsOf(user)).join("").replaceAll(".", ""), "@");
    assert.equal((await rowsOf(user))[21][72], "@");
    await keyboard.press("0");
    assert.ok(Math.abs((await cellSide(user)) - side) < 0.01);
  },
);

visit(
  "zooms and pans by a pinch, which paints nothing",
  async (user) => {
    await designWalls(user, 40);
    const [side, [x, y]] = [await cellSide(user), await user.centreOf(20, 20)];
    await user.pinch([x, y], [-30, 30], [-50, 60], [-70, 110]);
    assert.ok(Math.abs((await cellSide(user)) / side - 3) < 0.05);
    assertNear(await user.centreOf(20, 20), [x + 20, y]);
    assert.equal((await rowsOf(user)).join("\n"), emptyGrid(40));
    await user.page.touchscreen.tap(...(await user.centreOf(21, 19)));
    assert.equal((await rowsOf(user))[19][21], "@");
  },
  { device: PHONE },
);

visit(
  "a pinch on a map zooms and pans, and neither paints nor moves the start",
  async (user) => {
    const level = `${emptyGrid(40).slice(0, 20 * 41 + 17)}S${emptyGrid(40).slice(20 * 41 + 18, -2)}G\n`;
    await user.follow({ mode: "route", level });
    await user.sees("Cost");
    const [side, [x, y]] = [await cellSide(user), await user.centreOf(20, 20)];
    // The first finger lands on the start.
    await user.pinch([x, y], [-3 * side, 3 * side], [20 - 9 * side, 20 + 9 * side]);
    assert.ok(Math.abs((await cellSide(user)) / side - 3) < 0.1);
    assertNear(await user.centreOf(20, 20), [x + 20, y]);
    await user.pinch([x, y], [-30, 30], [-60, 0]);
    await cellSide(user);
    assertNear(await user.centreOf(20, 20), [x - 10, y]);
    assert.ok(await user.page.isDisabled("#route-undo"));
    await user.page.touchscreen.tap(...(await user.centreOf(21, 19)));
    const wall = 19 * 41 + 21;
    assert.equal(await user.download("Save"), `${level.slice(0, wall)}@${level.slice(wall + 1)}`);
  },
  { device: PHONE },
);

visit("a stroke on a large level is stamped at once, and drawn and undone as one", async (user) => {
  const { mouse } = user.page;
  const stamps = user.page.locator("#design-board .overlay g > svg");
  await designWalls(user, 96);
  const picture = await user.page.$("#design-board > svg");
  await mouse.move(...(await user.centreOf(2, 5)));
  await mouse.down();
  for (const x of [30, 60, 93]) await mouse.move(...(await user.centreOf(x, 5)));
  await stamps.nth(91).waitFor();
  assert.ok(await picture.evaluate((svg) => svg.isConnected));
  await mouse.up();
  assert.equal((await rowsOf(user))[5], `..${"@".repeat(92)}..`);
  await user.drag([10, 5], [20, 5]);
  assert.equal(await stamps.count(), 0);
  await user.press("Undo");
  assert.equal((await rowsOf(user)).join("\n"), emptyGrid(96));
});

visit("shows a keyboard drag, and ends it when Shift is let go", async (user) => {
  const { keyboard } = user.page;
  await designWalls(user, 5);
  await user.page.focus("#design-board");
  await keyboard.down("Shift");
  for (const key of ["ArrowRight", "ArrowRight"]) await keyboard.press(key);
  assert.match(await user.page.getAttribute("#design-board", "data-drag"), /Dragging/);
  await keyboard.up("Shift");
  assert.equal(await user.page.getAttribute("#design-board", "data-drag"), null);
  for (const key of ["ArrowDown", "ArrowDown", "Shift+ArrowLeft"]) await keyboard.press(key);
  assert.deepEqual((await rowsOf(user)).slice(0, 3), ["@@@..", ".....", ".@@.."]);
  await user.press("Undo");
  assert.deepEqual((await rowsOf(user)).slice(0, 3), ["@@@..", ".....", "....."]);
});

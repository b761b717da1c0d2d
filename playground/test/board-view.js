// Zoom, pan and strokes, as Design and Play have them.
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
    const input = await user.page.context().newCDPSession(user.page);
    const touch = (type, ...xs) =>
      input.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: xs.map((dx, id) => ({ x: x + dx, y, id })),
      });
    await touch("touchStart", -30);
    await touch("touchStart", -30, 30);
    await touch("touchMove", -50, 60);
    await touch("touchMove", -70, 110);
    await touch("touchEnd");
    assert.ok(Math.abs((await cellSide(user)) / side - 3) < 0.05);
    assertNear(await user.centreOf(20, 20), [x + 20, y]);
    assert.equal((await rowsOf(user)).join("\n"), emptyGrid(40));
    await user.page.touchscreen.tap(...(await user.centreOf(21, 19)));
    assert.equal((await rowsOf(user))[19][21], "@");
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

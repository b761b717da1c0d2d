// Hexes, one-way steps, footprints, ranges, any angle and fleets, against the tool.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { native } from "../../bindings/js/test/native.js";
import { BUILD } from "../../bindings/js/test/paths.js";
import { EVERYWHERE, visit } from "./page.js";
import { assertCost, gridOf, headline, set } from "./route-page.js";

const { CELL, LAYOUTS, Tiling, distance } = await import(
  pathToFileURL(join(BUILD, "web/playground/tiling.js"))
);

const YARD =
  "S...@....\n....@....\n.........\n....@....\n....@....\n.........\n.......G.\n.........\n";
const toolCost = (...options) => native(["route", ...options], YARD).cost;

test("cells that touch in a picture are the engine's neighbours, and a stroke keeps to them", () => {
  const cells = [0, 1, 2, 3, 4].flatMap((y) => [0, 1, 2, 3].map((x) => [x, y]));
  for (const layout of LAYOUTS) {
    const tiling = new Tiling(4, 5, layout);
    const rules = layout === "square" ? ["--moves", "4"] : ["--layout", layout];
    for (const to of cells) {
      const { field } = native(
        ["route", "--field", "--to", to.join(), ...rules],
        "....\n".repeat(5),
      );
      const [x, y] = tiling.centre(to);
      for (const [a, b] of tiling.outline(to))
        assert.deepEqual(tiling.cellAt([a + (x - a) / 20, b + (y - b) / 20]), to);
      for (const from of cells) {
        const steps = field[from[1]][from[0]];
        assert.equal(Math.abs(distance(tiling.centre(from), [x, y]) - CELL) < 1, steps === 1);
        assert.equal(tiling.line(from, to).length, steps);
      }
    }
  }
});

visit("routes on hexes, and paints the hex under the pointer", async (user) => {
  await user.follow({ mode: "route", level: YARD });
  for (const layout of LAYOUTS.slice(1)) {
    await set(user, "Cells", layout);
    await assertCost(user, toolCost("--layout", layout));
  }
  const [x, y] = new Tiling(9, 8, "hex-even-q").centre([6, 5]);
  await user.click(x / CELL - 0.5, y / CELL - 0.5);
  const saved = await user.download("Save");
  assert.equal(gridOf(saved).split("\n")[5], "......@..");
  await assertCost(user, native(["route"], saved).cost);
});

visit("paints one-way steps, saves them, and takes them away", async (user) => {
  await user.follow({ mode: "route", level: "S...G\n" });
  await user.choose("One way");
  await user.drag([1, 0], [2, 0]);
  await user.sees("Cost 4");
  await user.drag([3, 0], [1, 0]);
  await user.sees("No path");
  const saved = await user.download("Save");
  assert.equal(saved, "forbid: 1,0,2,0\nforbid: 2,0,3,0\nS...G\n");
  await user.press("New");
  await user.openFile(saved);
  await user.sees("No path");
  await user.click(2, 0, { button: "right" });
  await user.sees("Cost 4");
  assert.equal(await user.download("Save"), "S...G\n");
});

visit("heeds a board's portals, links and wrapping edges", async (user) => {
  const level = "wrap: x\nlink: 3,0,5,3,2.5\nS1@1@@@@\n@@@@@@@@\nG@@@@@..\n@@@@@.@@\n";
  await user.follow({ mode: "route", level });
  await assertCost(user, native(["route"], level).cost);
});

visit("a footprint and a radius need room", async (user) => {
  await user.follow({ mode: "route", level: YARD, moves: 4 });
  await user.drag([7, 6], [7, 0]);
  const narrow = await headline(user);
  await set(user, "Footprint", "2x2");
  assert.notEqual(await headline(user), narrow);
  await assertCost(user, native(["route"], await user.download("Save")).cost);
  await set(user, "Footprint", "3x3");
  await user.sees("no room");
  await set(user, "Footprint", "1x1");
  await set(user, "Distance from walls", "1");
  await assertCost(user, native(["route", "--radius", "1"], await user.download("Save")).cost);
});

visit("shows a range", async (user) => {
  await user.follow({ mode: "route", level: YARD });
  await user.choose("Range");
  await set(user, "The most that a way may cost", "5");
  await user.sees(`${native(["route", "--within", "5"], YARD).reached.length} cells in range`);
  assert.match(await user.download("SVG"), /gr-ground/);
});

visit("finds a path at any angle, and offers to even out terrain for it", async (user) => {
  await user.follow({ mode: "route", level: `terrain: ~=3\n${YARD.replace("S.", "S~")}` });
  await set(user, "Shortest path at any angle", true);
  await user.sees("Uneven ground");
  await user.press("Even it out");
  await assertCost(user, toolCost("--any-angle"));
  assert.match(await user.download("SVG"), /gr-path/);
  await user.press("Undo");
  await user.sees("Uneven ground");
});

visit(
  "plays a fleet, which can be paused and stepped",
  async (user) => {
    const { page } = user;
    const picture = () =>
      page.locator("#route-board canvas").evaluate(async (canvas) => {
        await new Promise(requestAnimationFrame);
        return canvas.toDataURL();
      });
    await user.follow({ mode: "route", level: YARD });
    await user.choose("Fleet");
    await set(user, "Travellers", "20");
    await user.sees("20 travellers");
    await page.fill("#route-time", "0");
    const atFirst = await picture();
    await user.press("Watch");
    await page.waitForFunction(() => document.getElementById("route-time").valueAsNumber > 1);
    await user.press("Pause");
    assert.notEqual(await picture(), atFirst);
    await page.fill("#route-time", "0");
    assert.equal(await picture(), atFirst);
    assert.match(await user.download("SVG"), /<animate/);
  },
  EVERYWHERE,
);

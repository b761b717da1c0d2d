// Painting a map, and what Route says of it.
import assert from "node:assert/strict";
import { native } from "../../bindings/js/test/native.js";
import { PHONE, SIDEWAYS } from "../tools/browser.js";
import { EVERYWHERE, visit } from "./page.js";
import { assertCost, colourAt, gridOf, set } from "./route-page.js";

const OPEN_GROUND = { mode: "route", level: "S....\n.....\n....G\n" };
const follow = (user, level, settings) => user.follow({ mode: "route", level, ...settings });

visit(
  "drags a route, paints, and switches rules",
  async (user) => {
    await user.follow(OPEN_GROUND);
    await user.sees("Cost 4");
    await user.drag([4, 2], [3, 1], [2, 2]);
    await user.sees("Cost 2");
    await user.choose("√2");
    await user.sees("Cost 2.83");
    await user.choose("4");
    await user.sees("Cost 4");
    await user.drag([1, 0], [1, 2]);
    await user.sees("No path");
    await user.choose("Cost 4");
    await user.click(1, 2);
    await user.sees("Cost 7");
    await user.drag([0, 0], [0, 2], [4, 2], [4, 0]);
    assert.equal(
      await user.download("Save"),
      "moves: 4\nmetric: octile\nterrain: ~=4, r=0.5\n.@..S\n.@...\n.~G..\n",
    );
    const withPath = await user.download("SVG");
    await user.choose("Field");
    const shades = (svg) => svg.split("gr-ground").length;
    assert.ok(shades(await user.download("SVG")) > shades(withPath));
  },
  EVERYWHERE,
);

visit("terrain comes back from under the start, after a reload and a save too", async (user) => {
  await follow(user, "terrain: ~=4\nS.~~\n...G\n");
  await user.drag([0, 0], [2, 0]);
  await user.page.reload();
  await user.sees("Cost 1");
  await user.drag([2, 0], [3, 0]);
  const saved = await user.download("Save");
  assert.equal(gridOf(saved), "..~S\n...G");
  await user.press("New");
  await user.openFile(saved);
  await user.sees("Cost 1 ");
  await user.drag([3, 0], [0, 0]);
  assert.equal(await user.download("Save"), "terrain: ~=4\nS.~~\n...G\n");
});

visit(
  "a saved map keeps its rules, here and in the tool",
  async (user) => {
    await user.press("Route");
    await user.sees("Cost 25.4");
    const saved = await user.download("Save");
    await assertCost(user, native(["route"], saved).cost);
    await user.choose("4");
    await user.choose("Field");
    const withField = await user.download("Save");
    await user.openFile(saved);
    await user.sees("Cost 25.4");
    await user.openFile(withField);
    await user.sees("To the goal");
    await assertCost(user, native(["route"], withField).cost);
    assert.equal(await user.download("Save"), withField);
  },
  EVERYWHERE,
);

visit("My work shows a picture of each map, and opens it with its rules", async (user) => {
  await follow(user, "name: Cellar\nS..\n..G\n", { moves: 4 });
  await user.press("New");
  await user.press("My work");
  const image = user.page.locator(".sheet", { hasText: "Cellar" }).locator("image");
  await image.evaluate((image) => image.decode());
  await user.pick("Cellar");
  await user.sees("Cost 3");
});

visit("makes a maze, under the rules in force", async (user) => {
  await user.follow({ ...OPEN_GROUND, moves: 4 });
  await user.press("Maze");
  await user.isAt("Maze");
  await assertCost(user, native(["route", "--moves=4"], await user.download("Save")).cost);
});

visit("keeps a title and comments where they were typed", async (user) => {
  await follow(user, "The old cellar\n; north\nS..\n; south\n..G\n");
  await user.choose("Cost 4");
  await user.click(1, 0);
  await user.choose("4");
  assert.equal(
    await user.download("Save"),
    "The old cellar\nmoves: 4\nterrain: ~=4, r=0.5\n; north\nS~.\n; south\n..G\n",
  );
});

visit("undoes and redoes every kind of change", async (user) => {
  await user.follow(OPEN_GROUND);
  const changes = [
    () => user.drag([1, 0], [1, 1]),
    () => user.drag([4, 2], [4, 0]),
    () => user.choose("4"),
    () => user.choose("One way").then(() => user.drag([2, 2], [3, 2])),
    () => user.choose("Cost 4").then(() => user.click(3, 1)),
    () => set(user, "Start at", "3,1"),
    () => set(user, "Footprint", "1x2"),
    () => user.choose("Range"),
    () => user.click(4, 0, { button: "right" }),
  ];
  const files = [await user.download("Save")];
  for (const change of changes) files.push(await change().then(() => user.download("Save")));
  assert.equal(new Set(files).size, files.length);
  for (const [button, states] of [
    ["Undo", files.slice(0, -1).reverse()],
    ["Redo", files.slice(1)],
  ])
    for (const state of states) {
      await user.press(button);
      assert.equal(await user.download("Save"), state);
    }
});

visit("says that there is no path when it goes near, and draws one goal", async (user) => {
  await follow(user, "S..@G\n", { nearest: true });
  assert.match(await user.sees("No path"), /as near as it gets, at a cost of 2/);
  assert.notEqual(await colourAt(user, 2, 0, 0.3), await colourAt(user, 4, 0, 0.3));
  const near = await user.download("SVG");
  await user.page.getByLabel("Go near if cut off").uncheck();
  const signs = (svg) => svg.match(/<(text|circle)/g).length;
  assert.equal(signs(near), signs(await user.download("SVG")));
});

visit("a field has a key, and tells each cell's cost", async (user) => {
  await follow(user, "terrain: ~=4\nS.~G@.\n", { view: "field" });
  assert.match(await user.sees("Cost 6"), /To the goal: 0\s+6/);
  for (const [x, said] of [
    [1, "1,0: floor, 5 to go"],
    [2, "2,0: terrain 4, 1 to go"],
    [5, "5,0: floor, cut off"],
  ]) {
    await user.page.mouse.move(...(await user.centreOf(x, 0)));
    assert.equal(await user.page.innerText("#route-cell"), said);
  }
});

visit("a stroke from a wall paints, and only a click on one erases", async (user) => {
  await follow(user, "S@@..\n.@..G\n");
  await user.drag([1, 0], [4, 0]);
  await user.click(1, 1);
  assert.equal(await user.download("Save"), "S@@@@\n....G\n");
});

visit("removes a spare start and a spare goal", async (user) => {
  await follow(user, "S.S.G\n....G\n");
  await user.sees("2 starts");
  await user.choose("Floor");
  await user.click(0, 0);
  await user.sees("Cost 2");
  await user.click(2, 0);
  await user.click(4, 0, { button: "right" });
  assert.equal(await user.download("Save"), "..S..\n....G\n");
});

visit(
  "the keyboard picks an end up, shows that, and drops it or puts it back",
  async (user) => {
    const type = async (...keys) => {
      for (const key of keys) await user.page.keyboard.press(key);
      return user.page.getAttribute("#route-board", "data-drag");
    };
    await user.follow(OPEN_GROUND);
    assert.match(await type("Enter", "ArrowRight", "ArrowRight"), /Picked up/);
    await user.sees("Cost 2");
    assert.equal(await type("Enter", "ArrowRight"), null);
    assert.equal(await type("ArrowLeft", "Enter", "ArrowDown", "Escape"), null);
    assert.equal(await user.download("Save"), "..S..\n.....\n....G\n");
    await user.press("Undo");
    await user.sees("Cost 4");
  },
  EVERYWHERE,
);

visit(
  "zooms by its buttons, and with Pan a drag moves the view and paints nothing",
  async (user) => {
    const level = `S${".".repeat(39)}\n${`${".".repeat(40)}\n`.repeat(29)}`;
    await follow(user, level);
    await user.press("Zoom in");
    await user.page.waitForSelector("#route-board.zoomed");
    await user.press("Pan");
    const [target] = await user.centreOf(23, 15);
    await user.drag([20, 15], [23, 15]);
    await user.choose("Floor");
    assert.ok(Math.abs((await user.centreOf(20, 15))[0] - target) < 2);
    assert.equal(await user.page.getAttribute("#route-pan", "aria-pressed"), "false");
    assert.equal(await user.download("Save"), level);
  },
);

visit(
  "drags a route by touch",
  async (user) => {
    await user.follow(OPEN_GROUND);
    const input = await user.page.context().newCDPSession(user.page);
    for (const [type, cell] of [
      ["touchStart", [0.55, 0]], // just beside the start
      ["touchMove", [1, 1]],
      ["touchMove", [3, 2]],
    ]) {
      const [x, y] = await user.centreOf(...cell);
      await input.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await user.sees("Cost 1");
  },
  { device: PHONE },
);

for (const [name, device] of Object.entries({ upright: PHONE, sideways: SIDEWAYS }))
  visit(
    `a tall map, its answer and the brushes are in view on a phone held ${name}`,
    async (user) => {
      await follow(user, `S...\n${"....\n".repeat(30)}...G\n`, { view: "field" });
      await user.sees("Cost 31");
      for (const part of ["#route-board", "#route-news .key", "#route-undo", "#route-palette"]) {
        const { x, y, width, height } = await user.page.locator(part).boundingBox();
        assert.ok(x >= 0 && x + width <= device.viewport.width, part);
        assert.ok(y >= 0 && y + height <= device.viewport.height, part);
      }
    },
    { device },
  );

import assert from "node:assert/strict";
import { PHONE } from "../tools/browser.js";
import { visit } from "./page.js";

const OPEN_GROUND = { mode: "route", level: "S....\n.....\n....G\n" };

visit("drags a route, paints, and switches rules", async (user) => {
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
  assert.equal(await user.download("Save"), "terrain: ~=4, r=0.5\n.@..S\n.@...\n.~G..\n");
  const withPath = await user.download("SVG");
  await user.choose("Field");
  const shades = (svg) => svg.split("gr-ground").length;
  assert.ok(shades(await user.download("SVG")) > shades(withPath));
});

visit("drags a route by keyboard", async (user) => {
  await user.follow(OPEN_GROUND);
  await user.page.focus("#route-board");
  for (const key of ["Enter", "Shift+ArrowRight", "Shift+ArrowRight"])
    await user.page.keyboard.press(key);
  await user.sees("Cost 2");
});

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

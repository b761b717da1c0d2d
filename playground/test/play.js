import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { generate, solve } from "../../bindings/js/dist/index.js";
import { PHONE } from "../tools/browser.js";
import { SHARED } from "../../bindings/js/test/paths.js";
import { TWO_WAYS } from "../../bindings/js/test/levels.js";
import { IF_SHARED, filesIn } from "../../bindings/js/test/native.js";
import { visit } from "./page.js";

visit("plays the first level to its win, and goes on to the next", async (user) => {
  const { page } = user;
  const { moves } = solve(await user.download("Save"));
  const turns = moves.filter(({ clicks }) => clicks > 0);
  assert.ok(turns.length > 0);
  await user.click(turns[0].x, turns[0].y);
  await page.reload();
  await user.sees("Your move");
  assert.equal(await page.innerText("#play-clicks"), "1");
  await user.press("Undo");
  for (const { x, y } of turns) await user.click(x, y);
  assert.match(
    await user.sees("Nobody can do it in fewer"),
    new RegExp(`Solved!\\s+It took you ${turns.length} `),
  );
  await user.press("Next level");
  await page.getByRole("heading", { name: "Level 2" }).waitFor();
  assert.equal(await page.innerText("#play-clicks"), "0");
});

for (const series of ["Turn", "Place", "Ball"]) {
  visit(`hints lead to the win of a level of the series ${series}`, async (user) => {
    await user.press(series);
    await user.sees(
      { Turn: "Click a mirror", Place: "Click a cell", Ball: "Click a triangle" }[series],
    );
    let hints = 0;
    while (await user.page.isEnabled("#play-hint")) {
      assert.ok(++hints < 30);
      await user.press("Hint");
      const [, x, y] = (await user.sees("like this")).match(/at (\d+),(\d+)/).map(Number);
      assert.equal(await user.page.getAttribute(".hinted", "x"), String(x * 100 + 4));
      await user.click(x, y);
    }
    await user.sees("Solved!");
    assert.equal(await user.page.innerText("#play-hints"), String(hints));
  });
}

visit("places, turns and takes back a piece of the stock", async (user) => {
  const left = () => user.page.innerText(".badge");
  await user.follow({ level: "place: 1 ?\n>_..\n...*\n" });
  await user.click(1, 0);
  assert.equal(await left(), "1");
  await user.click(2, 0);
  await user.click(3, 0);
  assert.deepEqual([await left(), await user.page.innerText("#play-clicks")], ["0", "1"]);
  await user.press("Hint");
  await user.sees("Take back the mirror at 2,0");
  await user.click(2, 0, { button: "right" });
  await user.click(3, 0);
  await user.click(3, 0);
  await user.sees("Solved!");
  await user.click(3, 0);
  assert.equal(await left(), "1");
});

visit("the ball rolls along its track", async (user) => {
  await user.page.emulateMedia({ reducedMotion: "no-preference" });
  await user.follow({ level: "R> . A^?\n. . Av\nH> . .\n" });
  const frames = await user.page.evaluate(async () => {
    const { withGame } = await import("./playground/game.js");
    return withGame("R> . A^?\n. . .\nH> . Av\n", [[[2, 0], 0]], (game) => game.roll.join(" "));
  });
  assert.equal(frames, "0,0 1,0 2,0 2,1 2,2 1,2 0,2");
  const isRolling = await user.page.evaluate(() => {
    const board = document.getElementById("play-board");
    const { right, top } = board.getBoundingClientRect();
    board.dispatchEvent(new MouseEvent("click", { clientX: right - 5, clientY: top + 5 }));
    return board.querySelector(".ball").getAnimations().length === 1;
  });
  assert.ok(isRolling);
});

/** Runs in the page. Gives the levels that clicking wherever the hint says does not win. */
async function lostByHints(levels) {
  const { hint } = await import("./bindings/js/src/index.js");
  const { withGame } = await import("./playground/game.js");
  const isWon = (level) =>
    withGame(level, [], (game) => {
      for (let clicks = 0; clicks < 200 && !game.standing?.won; clicks++) {
        const { x, y, cell, action } = hint(game.position.text, { level }).hint;
        game.play([[x, y], action === "undo" ? null : game.stockFor(cell)]);
      }
      return game.standing?.won;
    });
  return levels.filter((level) => !isWon(level));
}

visit("the levels of each series can be made, and won by their hints", async (user) => {
  const recipes = await user.page.evaluate(async () => {
    const { KINDS, recipeOf } = await import("./playground/series.js");
    return KINDS.flatMap((kind) =>
      Array.from({ length: 15 }, (_, i) => recipeOf({ kind, number: i + 1 })),
    );
  });
  const levels = recipes.map((recipe) => generate(recipe).board);
  const mixedStock = "place: 1 /, 1 ?, 1 T?!\nrules: all-used\nE? . .\n. . .\n. * .\n";
  assert.deepEqual(await user.page.evaluate(lostByHints, [...levels, mixedStock]), []);
});

visit(
  "the shared cards can be won by their hints",
  async (user) => {
    const cards = filesIn(join(SHARED, "levels/cards"), ".txt").map((file) =>
      readFileSync(file, "utf8"),
    );
    const solvable = cards.filter((card) => solve(card).status === "solved");
    assert.ok(solvable.length > 0);
    assert.deepEqual(await user.page.evaluate(lostByHints, solvable), []);
  },
  IF_SHARED,
);

visit("plays by keyboard", async (user) => {
  await user.follow({ level: TWO_WAYS });
  await user.page.focus("#play-board");
  for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await user.page.keyboard.press(key);
  await user.sees("Solved!");
  assert.equal(await user.page.textContent("#announcer"), "1,1: mirror /?");
  await user.page.keyboard.press("Control+z");
  await user.page.keyboard.press("h");
  await user.sees("like this");
});

visit(
  "plays by touch, and every mode fits a phone",
  async (user) => {
    await user.follow({ level: TWO_WAYS });
    await user.page.touchscreen.tap(...(await user.centreOf(3, 1)));
    await user.sees("Solved!");
    for (const mode of ["Design", "Route", "Play"]) {
      await user.press(mode);
      const width = await user.page.evaluate(() => document.documentElement.scrollWidth);
      assert.equal(width, PHONE.viewport.width, mode);
    }
  },
  { device: PHONE },
);

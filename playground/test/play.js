import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { generate, solve } from "../../bindings/js/dist/index.js";
import { PHONE } from "../tools/browser.js";
import { BUILD, SHARED } from "../../bindings/js/test/paths.js";
import { TWO_WAYS } from "../../bindings/js/test/levels.js";
import { IF_SHARED, filesIn } from "../../bindings/js/test/native.js";
import { EVERYWHERE, visit } from "./page.js";

const CAMPAIGN = JSON.parse(readFileSync(join(BUILD, "web/campaign.json"), "utf8"));

visit(
  "a first visit plays the campaign, which shows its chapters and explains each new piece",
  async (user) => {
    const { page } = user;
    const { title, levels } = CAMPAIGN;
    const chapters = [...new Set(levels.map(({ chapter }) => chapter))];
    assert.deepEqual(await page.locator(".levels h3").allInnerTexts(), chapters);
    await user.win();
    await page.keyboard.press("n");
    await user.isAt("Level 2");
    assert.equal(await page.innerText("#play-progress"), `${title}: 1 of ${levels.length} won`);
    await user.press(`Level ${levels.findIndex(({ chapter }) => chapter === "Portals") + 1}`);
    assert.match(await user.sees("New: Portal"), /leaves by its twin/);
    assert.equal(await page.innerText("#play-subtitle"), "Portals");
    await user.press("Next level");
    await user.sees("Your move");
    await page.getByText("What these pieces do").click();
    assert.match(await page.innerText("#play-key"), /Portal\s+A beam that enters/);
  },
  EVERYWHERE,
);

visit("the campaign ends with its last level, and is won with all of them", async (user) => {
  const last = CAMPAIGN.levels.length;
  await user.press(`Level ${last}`);
  assert.ok(await user.page.isDisabled("#play-next"));
  await user.press("Level 1");
  await user.page.evaluate(async (last) => {
    const { campaignSheet } = await import("./playground/series.js");
    const { saveSheet } = await import("./playground/store.js");
    for (let number = 2; number <= last; number++)
      saveSheet({ ...campaignSheet(number), won: true });
  }, last);
  await user.win("The campaign is won!");
});

visit("says why a click does nothing", async (user) => {
  await user.follow({ level: "place: 1 /\n> _ . .\n. / . *\n" });
  await user.click(1, 1);
  await user.sees("The mirror at 1,1 is fixed");
  await user.click(1, 0);
  await user.sees("No piece can be placed here");
  await user.click(2, 0);
  await user.click(3, 0);
  await user.sees("No such piece is left");
  await user.click(0, 0, { button: "right" });
  await user.sees("Only a piece that you have placed");
});

visit("a board with nothing to play is never called solved", async (user) => {
  for (const [level, news] of [
    [">.*\n", "This level needs no move"],
    ["...\n", "No emitter yet"],
    [">..\n", "No target yet"],
  ]) {
    await user.follow({ mode: "play", level });
    await user.sees(news);
  }
  assert.ok(await user.page.isDisabled("#design-play"));
});

visit(
  "plays a level to its win, and goes on to the next",
  async (user) => {
    await user.play("Turn");
    const clicks = await user.win();
    assert.match(
      await user.sees("Nobody can do it in fewer"),
      new RegExp(`It took you ${clicks} `),
    );
    await user.press("Next level");
    await user.isAt("Level 2");
    await user.press("Level 1, won");
    await user.sees("Solved!");
  },
  EVERYWHERE,
);

visit("states a level's goal, and says and marks why it is not won", async (user) => {
  const cases = [
    {
      level: "rules: all-used\nR> H^ A^?\nA^? A^? A^?\nA^? . .\n",
      click: [2, 0],
      goal: "Roll the ball into the blue hole. It must touch every piece.",
      why: "The ball passes the blue hole from a closed side. 3 triangles are untouched.",
      marks: 4,
    },
    {
      level: "R> . A^?\nH^ . .\n",
      click: [2, 0],
      goal: "Roll the ball into the blue hole.",
      why: "The ball leaves by the bottom edge at 2,1.",
      marks: 1,
    },
    {
      level: "R> . A^?\nH^ . *\n",
      click: [2, 0],
      goal: "Roll the ball into the blue hole. Light every target.",
      why: "The ball leaves by the bottom edge at 2,1.",
      marks: 1,
    },
    {
      level: "> /? *\n. ! *\n",
      click: [1, 0],
      goal: "Light every target. Keep off the mines.",
      why: "2 targets are dark. A beam enters the mine at 1,1.",
      marks: 3,
    },
    {
      level: "targets: 1\nrules: no-leaks all-used\nplace: 2 ?\n> /? *!\n. * .\n",
      click: [1, 0],
      goal: "Light exactly 1 target. Those with a ! must be lit. Use every piece. Let no beam go astray.",
      why: "The target at 2,0 is marked, so it must be lit. A beam leaves by the bottom edge at 1,1. 2 pieces still to place.",
      marks: 2,
    },
  ];
  for (const { level, click, goal, why, marks } of cases) {
    await user.follow({ level });
    assert.equal(await user.page.innerText("#play-goal"), goal);
    await user.click(...click);
    await user.sees("Not yet");
    assert.equal(await user.page.innerText("#play-news span"), why);
    assert.equal(await user.page.locator(".mark.fault").count(), marks, why);
  }
  // The last level has two targets, and asks for one.
  assert.equal(await user.page.innerText("#play-lit"), "1/1");
});

visit("a hint stays until it is carried out, and counts once", async (user) => {
  const { page } = user;
  const ask = async () => {
    await user.press("Hint");
    await user.sees("Turn the triangle at 2,0");
  };
  await user.follow({ level: "R> . A<? .\n. . . .\n/? . H^ .\n" });
  await ask();
  await ask();
  await user.click(0, 2);
  await user.click(2, 0);
  await page.reload();
  await user.sees("Turn the triangle at 2,0");
  assert.equal(await page.locator(".hinted").count(), 1);
  await user.click(2, 0);
  await user.sees("Solved!");
  assert.equal(await page.locator(".hinted").count(), 0);
  await user.press("Undo");
  await user.sees("Not yet");
  await ask();
  assert.equal(await page.innerText("#play-hints"), "1");
});

for (const series of ["Turn", "Place", "Ball"]) {
  visit(`hints lead to the win of a level of the series ${series}`, async (user) => {
    await user.play(series);
    const asked = new Set();
    for (let clicks = 0; await user.page.isEnabled("#play-hint"); clicks++) {
      assert.ok(clicks < 30);
      await user.press("Hint");
      const [, x, y] = (await user.sees("like this")).match(/at (\d+),(\d+)/).map(Number);
      assert.equal(await user.page.locator(".hinted").count(), 1);
      asked.add(`${x},${y}`);
      await user.click(x, y);
    }
    await user.sees("Solved!");
    assert.equal(await user.page.innerText("#play-hints"), String(asked.size));
  });
}

visit(
  "places, turns and takes back a piece of the stock",
  async (user) => {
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
  },
  EVERYWHERE,
);

visit("the ball rolls along its track, and can be replayed", async (user) => {
  await user.page.emulateMedia({ reducedMotion: "no-preference" });
  await user.follow({ level: "R> . A^?\n. . Av\nH> . .\n" });
  const frames = await user.page.evaluate(async () => {
    const { withGame } = await import("./playground/game.js");
    return withGame("R> . A^?\n. . .\nH> . Av\n", [[[2, 0], 0]], (game) => game.roll.join(" "));
  });
  assert.equal(frames, "0,0 1,0 2,0 2,1 2,2 1,2 0,2");
  const rollsAgain = await user.page.evaluate(() => {
    const ball = document.querySelector("#play-board .ball");
    for (const animation of ball.getAnimations()) animation.finish();
    document.getElementById("play-replay").click();
    return ball.getAnimations().length === 1;
  });
  assert.ok(rollsAgain);
});

/** Runs in the page. Gives the levels that clicking wherever the hint says does not win. */
async function lostByHints(levels) {
  const { hint } = await import("./bindings/js/src/index.js");
  const { withGame } = await import("./playground/game.js");
  const isWon = (level) =>
    withGame(level, [], (game) => {
      for (let clicks = 0; clicks < 200 && !game.standing.won; clicks++) {
        const { x, y, cell, action } = hint(game.position.text, { level }).hint;
        game.play([[x, y], action === "undo" ? null : game.stockFor(cell)]);
      }
      return game.standing.won;
    });
  return levels.filter((level) => !isWon(level));
}

visit("the levels of each series can be made, and won by their hints", async (user) => {
  const recipes = await user.page.evaluate(async () => {
    const { ENDLESS, recipeOf } = await import("./playground/series.js");
    return ENDLESS.flatMap((kind) => Array.from({ length: 15 }, (_, i) => recipeOf(kind, i + 1)));
  });
  const levels = [...recipes.map((recipe) => generate(recipe)), ...CAMPAIGN.levels].map(
    ({ board }) => board,
  );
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

visit(
  "plays by touch",
  async (user) => {
    await user.follow({ level: TWO_WAYS });
    await user.page.touchscreen.tap(...(await user.centreOf(3, 1)));
    await user.sees("Solved!");
  },
  { device: PHONE },
);

// What version 1.0 of the playground stored, and the links that it gave.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { EVERYWHERE, visit } from "./page.js";

const { links, storage } = JSON.parse(
  readFileSync(new URL("../../tests/compat/playground.json", import.meta.url), "utf8"),
);

visit("the links of version 1.0 open", async (user) => {
  const news = { play: "Your move", design: "One solution", route: "Cost 29.5" };
  for (const [mode, hash] of Object.entries(links)) {
    await user.page.goto(user.url + hash);
    await user.sees(news[mode]);
    if (mode !== "route")
      assert.equal(await user.download("Save"), new URLSearchParams(hash).get("level"));
  }
});

visit(
  "the stored work of version 1.0 opens, with its moves and its steps to undo",
  async (user) => {
    const { page } = user;
    const design = JSON.parse(storage[`gridray.sheet.${storage["gridray.choice.design"]}`]);
    await page.evaluate((storage) => {
      for (const area of [localStorage, sessionStorage]) area.clear();
      Object.assign(localStorage, storage);
    }, storage);
    await page.reload();
    await user.sees("Cost 29.5");

    await user.press("Design");
    await user.hasText(design.text);
    for (const text of design.earlier.reverse()) {
      await user.press("Undo");
      await user.hasText(text);
    }

    await user.press("Play");
    assert.equal(await page.innerText("#play-clicks"), "1");
    await user.play("Turn");
    await user.isAt("Level 2");
    await user.sees("Solved!");
    assert.equal(await page.innerText("#play-hints"), "1");
    await user.press("Undo");
    await user.press("Next level");
    await user.isAt("Level 3");
    await user.press("Level 2, won");
    await user.press("Redo");
    await user.sees("Solved!");
  },
  EVERYWHERE,
);

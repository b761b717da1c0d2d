// The page round the modes: small screens, and the keyboard.
import assert from "node:assert/strict";
import { TWO_WAYS } from "../../bindings/js/test/levels.js";
import { PHONE, SIDEWAYS } from "../tools/browser.js";
import { EVERYWHERE, visit } from "./page.js";

const TALL = `place: 2 ?\ntargets: 1\nrules: all-used no-leaks\n> . *!\n${". . .\n".repeat(12)}`;

/** Runs in the page. Names the parts that the first screen does not show whole. */
function partsOutOfView() {
  scrollTo(0, 0);
  const { clientWidth, clientHeight, scrollWidth } = document.documentElement;
  const parts = document.querySelectorAll(
    "section:not([hidden]) :is(.board, .news, .actions button, .tray)",
  );
  const cut = [...parts].filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return left < 0 || top < 0 || right > clientWidth || bottom > clientHeight;
  });
  return [
    ...cut.map(({ id, className }) => id || className),
    ...(scrollWidth > clientWidth ? ["page"] : []),
  ];
}

for (const [way, device] of Object.entries({ upright: PHONE, sideways: SIDEWAYS })) {
  visit(
    `on a phone held ${way}, the board, the result and the buttons are in view`,
    async (user) => {
      for (const mode of ["Design", "Route", "Play"]) {
        await user.press(mode);
        assert.deepEqual(await user.page.evaluate(partsOutOfView), [], mode);
      }
      for (const mode of ["play", "design"]) {
        await user.follow({ mode, level: TALL });
        assert.deepEqual(await user.page.evaluate(partsOutOfView), [], mode);
      }
    },
    { device, ...EVERYWHERE },
  );
}

visit(
  "on a phone, what is opened from below the board comes into view",
  async (user) => {
    const top = async () => (await user.page.locator(".board:visible").boundingBox()).y;
    await user.press("Level 9");
    assert.ok((await top()) > 0, "a level");
    await user.openFile("name: Maze\nS.\n.G\n");
    await user.isAt("Maze");
    assert.ok((await top()) > 0, "a file");
    await user.press("My work");
    await user.pick("Maze");
    assert.ok((await top()) > 0, "My work");
  },
  { device: PHONE },
);

visit(
  "on a phone held sideways, the board stays in view beside its text",
  async ({ page }) => {
    await page.click("#tab-design");
    await page.locator("#design-text").scrollIntoViewIfNeeded();
    const { y, height } = await page.locator("#design-board").boundingBox();
    assert.ok(y >= 0 && y + height <= SIDEWAYS.viewport.height, `from ${y}, ${height} high`);
  },
  { device: SIDEWAYS },
);

visit(
  "plays by keyboard from the first key, and after a button was pressed",
  async (user) => {
    const { keyboard } = user.page;
    await user.follow({ level: TWO_WAYS });
    await user.page.reload();
    await user.sees("Your move");
    for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await keyboard.press(key);
    await user.sees("Solved!");
    assert.equal(await user.page.textContent("#announcer"), "1,1: mirror /?");
    await keyboard.press("Control+z");
    await keyboard.press("h");
    await user.sees("like this");
    await keyboard.press("y");
    await user.sees("Solved!");
    await user.press("Restart");
    for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await keyboard.press(key);
    assert.equal(await user.page.textContent("#announcer"), "3,1: mirror /?");
  },
  EVERYWHERE,
);

visit("designs by keyboard from the first key, with a digit to choose the piece", async (user) => {
  await user.follow({ mode: "design", level: "...\n" });
  await user.page.reload();
  await user.sees("No emitter yet");
  for (const key of ["2", "Enter", "3", "ArrowRight", "ArrowRight", "Enter"])
    await user.page.keyboard.press(key);
  await user.hasText(">.*\n");
});

// What the tests of Route share.
import assert from "node:assert/strict";

/** The rows of a saved board. */
export function gridOf(file) {
  return file.replace(/^(;|\w+:).*\n/gm, "").trim();
}

/** Fills in a control, which may be folded away. */
export async function set(user, label, value) {
  await user.page.evaluate(() => (document.getElementById("route-more").open = true));
  const control = user.page.locator("#route-rules").getByLabel(label);
  if (value === true) return control.check();
  if (label === "Cells") return control.selectOption(value);
  await control.fill(value);
  return control.press("Enter");
}

/** The headline of the answer to the map as it now is. */
export function headline(user) {
  return user.page.innerText("#route-news[aria-busy=false] strong");
}

export async function assertCost(user, cost) {
  assert.equal(await headline(user), `Cost ${Number(cost.toFixed(2))}`);
}

/** On the canvas, so far to the right of a square cell's centre. */
export async function colourAt(user, x, y, aside = 0) {
  const spot = await user.centreOf(x + aside, y);
  return user.page.locator("#route-board canvas").evaluate(async (canvas, [x, y]) => {
    await new Promise(requestAnimationFrame);
    const { left, top, width } = canvas.getBoundingClientRect();
    const dots = canvas.width / width;
    return canvas
      .getContext("2d")
      .getImageData((x - left) * dots, (y - top) * dots, 1, 1)
      .data.join();
  }, spot);
}

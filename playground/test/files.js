// Files, links and storage.
import assert from "node:assert/strict";
import { TWO_WAYS } from "../../bindings/js/test/levels.js";
import { EVERYWHERE, visit } from "./page.js";

async function forget(user) {
  await user.page.evaluate(() => [localStorage, sessionStorage].forEach((area) => area.clear()));
  await user.page.goto("about:blank");
}

visit(
  "reopens a shared link, in which the level's text stays text",
  async (user) => {
    const { page } = user;
    const name = `<b id="bold">Tom & "Zoë"</b> 100% +#`;
    const level = `name: ${name}\n> ◥ .\n. * .\n`;
    await user.press("Design");
    await page.fill("#design-text", level);
    const link = await user.link();
    await forget(user);
    await page.goto(link);
    await user.hasText(level);
    await user.press("Play it");
    assert.equal(await page.innerText("#play-title"), name);
    assert.match(await user.download("SVG"), /&#60;b id=/);
    await user.press("My work");
    assert.equal(await page.locator("#shelf strong").first().innerText(), name);
    assert.equal(await page.locator("#bold").count(), 0);
  },
  EVERYWHERE,
);

visit("a route's link keeps its rules", async (user) => {
  await user.press("Route");
  await user.choose("4");
  const news = await user.sees("Cost");
  const link = await user.link();
  await forget(user);
  await user.page.goto(link);
  assert.equal(await user.sees("Cost"), news);
});

visit("neither a link, a file nor another tab destroys work", async (user, newTab) => {
  const mine = "name: Mine\n>.*\n";
  await user.press("Design");
  await user.page.fill("#design-text", mine);
  const other = await newTab();
  await other.follow({ mode: "design", level: TWO_WAYS });
  await other.page.fill("#design-text", "name: Theirs\n>*\n");
  await user.page.reload();
  await user.sees("Already won");
  assert.equal(await user.page.inputValue("#design-text"), mine);
  await user.openFile(TWO_WAYS);
  await user.sees("Several solutions");
  await user.press("My work");
  await user.page.locator(".sheet", { hasText: "Theirs" }).waitFor();
  await user.page.locator(".sheet", { hasText: "Mine" }).click();
  assert.equal(await user.download("Save"), mine);
});

visit("files open in the mode that suits them", async (user) => {
  await user.openFile(Buffer.from("\uFEFFS.@\r\n..G\r\n", "utf16le"));
  await user.sees("Cost 2");
  await user.openFile("1\n2 2\n0 0 0\n1 1 1\n1\n0 1 1\n");
  await user.sees("Your move");
  await user.openFile(">..\n.%.\n");
  await user.sees("Line 2, column 2");
  await user.openFile(`>${".".repeat(199)}\n`);
  await user.isTold("level.txt: the board is 200×1");
});

visit("of several files, the first is shown, and each other is kept or refused", async (user) => {
  const { page } = user;
  await user.drop({
    "bad.bin": "\0\0\x01",
    "one.txt": "name: One\n> /? .\n. * .\n",
    "lab.pgm": "P2\n2 1\n255\n255 255\n",
    "lab.yaml":
      "image: lab.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n",
    "a.csv": "0,1\n0,0\n",
    "b.csv": "1,2\n3,4\n",
    "ball.txt": `2\n${"2 2\n0 0 0\n1 1 1\n1\n0 1 1\n".repeat(2)}`,
    "two.txt": "name: Two\n>.%\n",
  });
  for (const [name, meaning] of Object.entries({ "a.csv": "Walls", "b.csv": "Costs" })) {
    await page.locator("#table-name:visible", { hasText: name }).waitFor();
    await user.press(meaning);
  }
  await user.isAt("One");
  await user.isTold(/5 more files went to My work.*bad\.bin: .*binary.*ball\.txt: only the first/s);
  await user.press("My work");
  const titles = await page.locator("#shelf strong").allInnerTexts();
  assert.deepEqual(titles.sort(), ["One", "Two", "Untitled level", "a.csv", "b.csv", "lab.yaml"]);
});

visit("a file that is no table is refused without a question", async (user) => {
  await user.drop({ "a.scen": `version 1\n${"0\ta.map\t4\t4\t0\t0\t1\t1\t2\n".repeat(2)}` });
  await user.isTold("a.scen: this is no level, and as a table it has a fault: line 2");
  await user.drop({ "pack.json": '{"version":1,"levels":[]}' });
  await user.isTold("pack.json: this is no level");
});

visit("a remark goes at the next click or link", async (user) => {
  await user.openFile("\0\0\x01");
  await user.isTold("binary");
  await user.press("Design");
  assert.ok(await user.page.isHidden("#notice"));
  await user.openFile("\0\0\x01");
  await user.isTold("binary");
  await user.follow({ level: TWO_WAYS });
  assert.ok(await user.page.isHidden("#notice"));
});

visit("a link that is cut short opens where it can be mended", async (user) => {
  await user.follow({ mode: "play", level: ">...\n.." });
  await user.sees("Line 2");
  assert.equal(await user.page.inputValue("#design-text"), ">...\n..");
});

visit("full storage is reported, and work goes on", async (user) => {
  await user.page.evaluate(() => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler${size}`, "x".repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await user.press("Design");
  await user.isTold("storage is full");
  await user.sees("Several solutions");
  await user.click(0, 0);
  assert.ok(await user.page.isVisible("#notice"));
});

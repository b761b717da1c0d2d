// Each format of map opens in Route, with the tool's answers.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { IF_SHARED, native } from "../../bindings/js/test/native.js";
import { SHARED } from "../../bindings/js/test/paths.js";
import { EVERYWHERE, visit } from "./page.js";
import { assertCost, colourAt, gridOf, headline, set } from "./route-page.js";

const folder = mkdtempSync(join(tmpdir(), "gridray-maps-"));
after(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function open(user, ...paths) {
  await user.page.setInputFiles("#file", paths);
}

/** Compares the answers between the ends that Route has. */
async function assertAsTool(user, path, ...options) {
  await user.isAt(path.replace(/.*\//, ""));
  const [from, to] = await Promise.all(
    ["start", "goal"].map((end) => user.page.inputValue(`[name=${end}]`)),
  );
  assert.notEqual(from, to);
  await assertCost(user, native(["route", path, `--from=${from}`, `--to=${to}`, ...options]).cost);
}

async function assertSaveKeepsCost(user) {
  const [cost, saved] = [await headline(user), await user.download("Save")];
  await user.press("New");
  await user.openFile(saved);
  await user.sees(cost);
  assert.equal(await user.download("Save"), saved);
}

/** Rows of CSS colours. */
async function picture(user, name, rows, type = "image/png") {
  const url = await user.page.evaluate(
    ([rows, type]) => {
      const size = { width: rows[0].length, height: rows.length };
      const context = Object.assign(document.createElement("canvas"), size).getContext("2d");
      rows.forEach((row, y) =>
        row.forEach((fillStyle, x) => Object.assign(context, { fillStyle }).fillRect(x, y, 1, 1)),
      );
      return context.canvas.toDataURL(type, 1);
    },
    [rows, type],
  );
  return file(name, Buffer.from(url.split(",")[1], "base64"));
}

const rosYaml = (image, mode) => `image: maps/${image}
mode: ${mode}
resolution: 0.5
origin: [-1, 2, 0.5]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
`;

visit("opens a Moving AI map, whose water can be left but not entered", async (user) => {
  const map = file("lake.map", "type octile\nheight 3\nwidth 5\nmap\n.WWW.\n.TW@.\n..S..\n");
  await open(user, map);
  await assertAsTool(user, map);
  await set(user, "Start at", "2,0");
  await assertAsTool(user, map);
  await assertSaveKeepsCost(user);
  await set(user, "Start at", "1,2");
  await set(user, "Goal at", "2,0");
  assert.equal(await headline(user), "No path");
});

visit(
  "opens pictures, and a ROS map with its image in metres",
  async (user) => {
    const [w, k, clear] = ["#fff", "#000", "#0000"];
    const plan = await picture(user, "plan.png", [
      [w, "#f00", w, "#0f0", w],
      [clear, k, "#ccc", "#777", "#888"],
      [w, w, "#999", w, w],
    ]);
    await open(user, plan);
    await assertAsTool(user, plan);
    assert.equal(gridOf(await user.download("Save")).replace(/[SG]/g, "."), ".@...\n.@.@.\n.....");

    const yaml = file("lab.yaml", rosYaml("plan.png", "scale"));
    await open(user, yaml);
    await user.isTold("together with its image, plan.png");
    await open(user, plan, yaml);
    await assertAsTool(user, yaml);
    await user.sees("the map's unit");
    await set(user, "Goal at", "-0.6,2.5");
    await assertCost(user, (await toolFromStart(user, yaml, "-0.6,2.5")).cost);
    await assertSaveKeepsCost(user);

    await open(user, await picture(user, "photo.jpg", [[w, k, w, w, w, k]], "image/jpeg"));
    await user.isAt("photo.jpg");
    assert.equal(gridOf(await user.download("Save")), ".@S.G@");

    const grey = file("grey.pgm", "P2\n3 2\n255\n255 0 255\n255 200 255\n");
    await open(user, grey);
    await assertAsTool(user, grey);
  },
  EVERYWHERE,
);

async function toolFromStart(user, path, to) {
  const from = await user.page.inputValue("[name=start]");
  return native(["route", path, `--from=${from}`, `--to=${to}`]);
}

visit("asks what a table means, and opens each kind", async (user) => {
  const raster =
    "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\n1 -9999 3\n1 2.5 1\n";
  for (const [path, meaning] of [
    [file("walls.csv", "0,1,0\n0,1,0\n0,0,0\n"), "Walls"],
    [file("digits.txt", "0010\n0010\n0000\n"), "Walls"],
    [file("blanks.txt", "0 1 0\n0 1 0\n0 0 0\n"), "Walls"],
    [file("column.csv", "12,\n34,\n56,\n"), "Costs"],
    [file("list.json", "[[1, 0, 7], [2.25, 1e-7, 1]]"), "Costs"],
    [file("hills.asc", raster), "Costs"],
    [file("costs.csv", "1,5;0;3\n2;1,25;9\n"), "Costs"],
  ]) {
    await open(user, path);
    await user.press(meaning);
    await assertAsTool(user, path, "--cells", meaning.toLowerCase());
    await assertSaveKeepsCost(user);
  }
  await user.choose("Cost 4");
  await user.click(1, 0);
  const saved = await user.download("Save");
  assert.deepEqual(
    native(["route", "--cells=costs", "--moves=4", "--field", "--to=1,0"], saved).field[0],
    [4, 0, 4],
  );
});

visit("a table in doubt says why, and takes the answer", async (user) => {
  const path = file("doubt.csv", "0,1,2\n1,1,1\n2,1,1\n");
  await open(user, path);
  await user.press("Costs");
  await user.page.locator("#table-fault", { hasText: "ambiguous" }).waitFor();
  await user.page.selectOption("#table-labels", "none");
  await user.press("Costs");
  await assertAsTool(user, path, "--cells=costs", "--labels=none");
});

visit("a traveller with no room is drawn where it does not fit", async (user) => {
  await user.openFile("S....\n.@...\n...G.\n.....\n");
  await user.sees("Cost");
  const floor = await colourAt(user, 0, 3);
  await set(user, "Footprint", "2x2");
  await user.sees("no room at the start");
  assert.notEqual(await colourAt(user, 0, 1), floor);
  assert.equal(await colourAt(user, 0, 2), floor);
});

visit("a faulty map is refused with its cause", async (user) => {
  await open(user, file("short.map", "type octile\nheight 2\nwidth 3\nmap\n...\n..\n"));
  await user.isTold(/short\.map: .*6/);
  await open(user, file("cut.png", Buffer.from("89504e470d0a1a0a0000", "hex")));
  await user.isTold("the PNG image is damaged");
  await open(user, file("saved.csv", "# route table: true\n1,2\n1,x\n"));
  await user.isTold("line 3");
});

visit("a saved map opens after an editor or a spreadsheet has had it", async (user) => {
  const notes = ["table: true,,", "from: 0,0,", "to: 2,1 ", "moves: 4,,"];
  await user.openFile(`${notes.map((note) => `# route ${note}\r\n`).join("")}1,2,3\r\n4,5,6\r\n`);
  await user.sees("Cost 11");
  await user.openFile("..@\n...\n");
  await user.sees("Paint a start and a goal");
  await user.openFile("; route smooth: true\nS.%\n..G\n");
  await user.sees("Line 2, column 3");
});

visit(
  "a map of 1024×1024 is zoomed, painted, undone and kept",
  async (user) => {
    const rows = Array.from({ length: 1024 }, (_, y) =>
      (y % 64 === 32 ? ".@@@@@@@@@@@@@@@" : "................").repeat(64),
    );
    const map = file(
      "large.map",
      `type octile\nheight 1024\nwidth 1024\nmap\n${rows.join("\n")}\n`,
    );
    await open(user, map);
    await assertAsTool(user, map);
    const before = await user.download("Save");
    await user.page.mouse.move(...(await user.centreOf(500, 520)));
    await user.page.mouse.wheel(0, -1200);
    await user.page.waitForSelector("#route-board.zoomed");
    await user.drag([495, 520], [505, 520]);
    assert.equal(await colourAt(user, 500, 520), "65,75,92,255");
    await user.page.reload();
    await user.isAt("large.map");
    const after = await user.download("Save");
    assert.equal(gridOf(after).split("\n")[520].slice(494, 507), `.${"@".repeat(11)}.`);
    await assertCost(user, native(["route"], after).cost);
    await user.press("Undo");
    assert.ok((await user.download("Save")) === before);
    assert.match(await user.download("SVG"), /<image width="2048"/);
  },
  EVERYWHERE,
);

visit(
  "the shared maps give the tool's answers",
  async (user) => {
    for (const [map, ...more] of [
      ["movingai/Berlin_0_1024.map"],
      ["quirks/battleground.map"],
      ["ros/depot.yaml", "ros/depot.pgm"],
    ]) {
      await open(user, ...[map, ...more].map((name) => join(SHARED, "maps", name)));
      await assertAsTool(user, join(SHARED, "maps", map));
    }
  },
  IF_SHARED,
);

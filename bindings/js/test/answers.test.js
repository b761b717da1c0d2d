// The package against the native program.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as gridray from "gridray";
import { ROOT, SHARED } from "./paths.js";
import { CASE_FOLDERS, IF_SHARED, assertAgrees, filesIn, native } from "./native.js";
import { nativeText, optionsOf, printed, scratch } from "./native.js";

function assertSameRoute(input, args, message) {
  const { status, cost, path } = gridray.route(input, optionsOf(args));
  const theirs = native(["route", ...(args.match(/\S+/g) ?? [])], input);
  assertAgrees(printed({ status, cost, path }), theirs, message);
}

for (const [name, folder, options] of CASE_FOLDERS) {
  const cases = (kind) =>
    filesIn(join(folder, kind), ".in").map((file) => [file, readFileSync(file)]);

  test(`trace on ${name}`, options, () => {
    for (const [file, input] of cases("trace")) {
      assertAgrees(gridray.trace(input), native(["trace"], input), file);
      assertAgrees(
        gridray.trace(input, { beams: true }),
        native(["trace", "--beams"], input),
        file,
      );
      const explained = gridray.trace(input, { explain: true });
      if (!explained.result) assertAgrees(explained, native(["trace", "--explain"], input), file);
      const best = native(["trace", "--best-entry"], input);
      assertAgrees(gridray.trace(input, { bestEntry: true }), best, file);
    }
  });

  test(`the ball on ${name}`, options, () => {
    for (const [file, input] of cases("ball")) {
      const theirs = native(["solve", "--count"], input).cases;
      const ours = gridray.solveBall(input, { count: true }).cases;
      assert.equal(ours.length, theirs.length, file);
      ours.forEach(({ moves, ...verdict }, i) => {
        const plainMoves = moves.map(({ x, y, cell, clicks }) => ({ x, y, cell, clicks }));
        assertAgrees({ ...verdict, moves: plainMoves }, theirs[i], file);
      });
      const shapes = gridray
        .solveBall(input)
        .cases.flatMap(({ moves }) => moves.map(({ shape }) => `${shape}`));
      assert.deepEqual(shapes, nativeText(["solve"], input).stdout.match(/\d$/gm) ?? [], file);
    }
  });

  test(`route on ${name}`, options, () => {
    for (const [file, input] of cases("route")) {
      assertSameRoute(input, "", file);
      const drawn = gridray.route(input).board ?? "Oh for crying out loud...\n";
      assert.equal(drawn, nativeText(["route"], input).stdout, file);
    }
    for (const line of readFileSync(join(folder, "route-pitfalls.jsonl"), "utf8")
      .trim()
      .split("\n")) {
      const { name, board, args } = JSON.parse(line);
      assertSameRoute(board, args, name);
    }
  });

  test(`render on ${name}`, options, () => {
    for (const [file, input] of cases("trace"))
      assert.equal(gridray.render(input), nativeText(["render", "-o", "-"], input).stdout, file);
  });
}

test("the same levels for the same recipes and IDs", () => {
  for (const kind of ["turn", "place", "ball", "maze"]) {
    for (let difficulty = 1; difficulty <= 5; difficulty++) {
      const seed = 2n ** 64n - BigInt(difficulty);
      const extras = kind === "turn" ? { portals: 1, splitters: difficulty % 2, walls: 3 } : {};
      const flags = Object.entries({ kind, size: "12x11", difficulty, seed, ...extras });
      const theirs = native([
        "generate",
        ...flags.flatMap(([key, value]) => [`--${key}`, `${value}`]),
      ]);
      const recipe = { kind, width: 12, height: 11, difficulty, seed, ...extras };
      assertAgrees(gridray.generate(recipe), theirs);
      assertAgrees(gridray.generate(theirs.id), theirs);
    }
  }
  assertAgrees(gridray.generate(), native(["generate"]));
});

test("the IDs of earlier releases", () => {
  for (const id of ["g1-turn-9x9-d3-p1-2k7", "g1-place-9x9-d3-7", "g1-maze-21x21-d2-1"])
    assertAgrees(gridray.generate(id), native(["generate", "--id", id]));
});

test("the same level from a template, and the ID that describes it", (t) => {
  const template = `rules: all-used no-leaks\ntargets: 2\nplace: 2 T?, 1 B?\n${".....\n".repeat(5)}`;
  const level = gridray.generate({ template, difficulty: 3, seed: 5 });
  const file = scratch(t)("card.txt", template);
  assertAgrees(level, native(["generate", "--from", file, "--difficulty", "3", "--seed", "5"]));
  assert.equal(gridray.levelId(level.board), level.id);
});

test("the same packs and campaigns", (t) => {
  const path = scratch(t);
  function assertSamePack({ status, title, levels }, out, ...args) {
    nativeText(["generate", ...args, "--out", path(out)]);
    const theirs = JSON.parse(readFileSync(path(`${out}/pack.json`)));
    assert.deepEqual([status, title ?? undefined], ["found", theirs.title ?? undefined]);
    assert.equal(levels.length, theirs.levels.length);
    levels.forEach((level, i) => assertAgrees(level, theirs.levels[i]));
  }
  const pack = gridray.generatePack({ width: 7, height: 7, mines: 2, count: 10 });
  assertSamePack(pack, "pack", "--size", "7x7", "--mines", "2", "--count", "10");
  const file = join(ROOT, "examples/campaign.txt");
  assertSamePack(gridray.generateCampaign(readFileSync(file)), "campaign", "--campaign", file);
  assert.throws(() => gridray.generateCampaign("chapter: A\nlevles: 3\n"), { line: 2, column: 1 });
});

test("solve, hint and grade on generated levels", () => {
  for (const kind of ["turn", "place", "ball"]) {
    const { board } = gridray.generate({ kind, difficulty: 3 });
    assertAgrees(gridray.solve(board, { unique: true }), native(["solve", "--unique"], board));
    assertAgrees(gridray.hint(board), native(["solve", "--hint"], board));
    assertAgrees(gridray.grade(board), native(["solve", "--grade"], board));
  }
});

test("counts on the shared cards", IF_SHARED, () => {
  for (const file of filesIn(join(SHARED, "levels/cards"), ".txt")) {
    const input = readFileSync(file);
    assertAgrees(gridray.solve(input, { count: true }), native(["solve", "--count"], input), file);
  }
});

test("an error has the program's line, column and words", () => {
  for (const input of [">..\n.%.\n", "rules: all-usd\n>*", "> 1 *\n", "name: é\r\n>..\r\n.\r\n"]) {
    const [first] = nativeText(["trace"], input).stderr.split("\n");
    assert.throws(
      () => gridray.trace(input),
      ({ code, line, column, reason }) =>
        code === "input" && first.endsWith(`:${line}:${column}: ${reason}`),
    );
  }
});

test("one version", () => {
  const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url)));
  assert.equal(gridray.version, version);
  assert.ok(nativeText(["--version"]).stdout.includes(version));
});

// The package against the native program.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as gridray from "gridray";
import { SHARED } from "./paths.js";
import { CASE_FOLDERS, IF_SHARED, filesIn, native, nativeText } from "./native.js";

/** Every field of the package's answer must be in the program's, which may have more. */
function assertAgrees(ours, theirs, message) {
  const shared = Object.fromEntries(Object.keys(ours).map((key) => [key, theirs[key]]));
  assert.deepEqual(ours, shared, message);
}

function optionsOf(args) {
  const options = {};
  for (const [, name, value] of args.matchAll(/--(\w+)(?: ([^-]\S*))?/g)) {
    if (value === undefined) options[name] = true;
    else if (value.includes(",")) options[name] = value.split(",").map(Number);
    else options[name] = Number.isNaN(Number(value)) ? value : Number(value);
  }
  return options;
}

function assertSameRoute(input, args, message) {
  const { status, cost, path } = gridray.route(input, optionsOf(args));
  const theirs = native(["route", ...(args.match(/\S+/g) ?? [])], input);
  // The program prints 15 digits.
  assertAgrees({ status, cost: cost && Number(cost.toPrecision(15)), path }, theirs, message);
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

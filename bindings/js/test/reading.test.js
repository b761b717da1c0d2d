// Files as they are saved, which reach the engine as bytes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { GridMap, GridrayError, detectFormat, rosImageName, route, trace } from "gridray";
import { CASE_FOLDERS, IF_SHARED, filesIn, native, nativeText } from "./native.js";
import { optionsOf, printed, scratch } from "./native.js";
import { ROOT, SHARED } from "./paths.js";

/** As the program answers it: on a map with a frame, in the units of that. */
function routeInWorld(input, { from, to, moves, ...reading }) {
  const map = GridMap.read(input, reading);
  if (!map.frame) return route(input, { from, to, moves, ...reading });
  const { status, cost, path } = map.setRules({ moves }).route(map.toCell(from), map.toCell(to));
  return {
    status,
    cost: cost && cost * map.frame.resolution,
    path: path.map((at) => map.toWorld(at)),
  };
}

function assertSameAnswer(answer, args, message) {
  const { stdout, stderr } = nativeText(["route", "--json", ...args]);
  if (!stdout) {
    const isSame = (error) => error instanceof GridrayError && stderr.includes(error.reason);
    return assert.throws(answer, isSame, message);
  }
  const [ours, theirs] = [printed(answer()), JSON.parse(stdout)];
  assert.deepEqual([ours.status, ours.cost], [theirs.status, theirs.cost], message);
  const differences = ours.path.flat().map((value, i) => value - theirs.path.flat()[i]);
  assert.ok(
    differences.every((difference) => Math.abs(difference) < 1e-6),
    message,
  );
}

for (const [name, folder, options] of CASE_FOLDERS)
  test(`the files of ${name}`, options, (t) => {
    const path = scratch(t);
    for (const line of readFileSync(join(folder, "files.jsonl"), "utf8").trim().split("\n")) {
      const { name, files, args } = JSON.parse(line);
      for (const entry of Object.entries(files)) path(...entry);
      const [file, ...rest] = args.split(" ");
      const settings = { ...optionsOf(args), image: (image) => files[basename(image)] };
      assertSameAnswer(() => routeInWorld(files[file], settings), [path(file), ...rest], name);
    }
  });

test("the files that other tools wrote", () => {
  for (const file of filesIn(join(ROOT, "tests/cases/tools"), "")) {
    const cells = basename(file).startsWith("walls") ? "walls" : "costs";
    const args = `${basename(file).startsWith("image") ? "" : `--cells ${cells} `}--from 0,0 --to 3,0`;
    const answer = () => route(readFileSync(file), optionsOf(args));
    if (file.endsWith(".png")) assert.throws(answer, { code: "unsupported", message: /pixels/ });
    else assertSameAnswer(answer, [file, ...args.split(" ")], file);
  }
});

const IMAGE = "P2 3 2 255\n254 0 254\n254 254 254\n";
const YAML = `image: a.pgm
resolution: 0.5
origin: [1, -2, 0.3]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
`;

test("YAML as savers and people write it means what it does to libyaml", (t) => {
  const path = scratch(t);
  path("a.pgm", IMAGE);
  const map = GridMap.read(YAML, { image: IMAGE });
  const [from, to] = [map.toWorld([0, 0]), map.toWorld([2, 0])];
  const origin = (text) => YAML.replace(" [1, -2, 0.3]", text);
  for (const yaml of [
    YAML,
    `\uFEFF${YAML.replaceAll("\n", "\r\n")}`,
    `%YAML 1.1\n---\n${YAML}...\n`,
    `${YAML}---\nresolution: 9\n`,
    `# Saved today\n\n${YAML.replaceAll("\n", "  # a: b\n")}`,
    YAML.replaceAll(/^/gm, "    "),
    YAML.replaceAll(": ", ":\t"),
    YAML.replace("a.pgm", '"a.pgm"').replace("0.5", "'0.5'"),
    `${YAML}robot:\n  name: R2\n  wheels:\n    - 1\nmode: trinary`,
    origin("\n- 1\n- -2\n- 0.3"),
    origin("\n  - 1\n  - -2\n  - 0.3"),
    origin(" [ 1,\n  -2, # y\n  0.3, ]"),
    origin(" [1, -2]"),
    origin(" [1, -2, 0.3, 4]"),
    YAML.replace("negate: 0\n", ""),
    YAML.replace("0.65", "65"),
    `${YAML}negate: 1\n`,
  ]) {
    const args = [path("a.yaml", yaml), "--format", "ros", "--from", `${from}`, "--to", `${to}`];
    const answer = () => routeInWorld(yaml, { from, to, format: "ros", image: IMAGE });
    assertSameAnswer(answer, args, yaml);
  }
});

test("other YAML is refused at its place", () => {
  for (const [yaml, line, column] of [
    [YAML.replace("0.5", "&side 0.5"), 2, 13],
    [YAML.replace("a.pgm", ">\n  a.pgm"), 1, 8],
    [YAML.replace("0.5", "0.5\n  1"), 3, 3],
    [YAML.replace("0.3]", "0.3"), 4, 7],
    [YAML.replace("0.5", "0.5: 1"), 2, 16],
  ])
    assert.throws(
      () => GridMap.read(yaml, { image: IMAGE }),
      { code: "input", line, column },
      yaml,
    );
});

test("a ROS map's image is asked for by its name, and may be pixels", () => {
  assert.deepEqual([detectFormat(YAML), rosImageName(YAML)], ["ros", "a.pgm"]);
  assert.throws(() => GridMap.read(YAML), /'a.pgm': pass it as the option image/);
  const data = Uint8ClampedArray.from([254, 0, 205].flatMap((grey) => [grey, grey, grey, 255]));
  const pixels = { width: 3, height: 1, data };
  const costs = (map) => [...map.costs()];
  assert.deepEqual(costs(GridMap.read(YAML, { image: pixels })), [1, Infinity, Infinity]);
  assert.deepEqual(costs(GridMap.read(YAML, { image: pixels, unknown: "free" })), [1, Infinity, 1]);
  assert.deepEqual(costs(GridMap.fromPixels(pixels)), [1, Infinity, 1]);
  assert.throws(() => GridMap.fromPixels({ ...pixels, height: 2 }), /4 bytes a pixel, so 24/);
});

test("the shared robot maps", IF_SHARED, () => {
  for (const file of filesIn(join(SHARED, "maps/ros"), ".yaml")) {
    const image = (name) => readFileSync(join(dirname(file), name));
    const map = GridMap.read(readFileSync(file), { image });
    const costs = map.costs();
    const [from, to] = [costs.indexOf(1), costs.lastIndexOf(1)].map((i) => [
      i % map.width,
      Math.floor(i / map.width),
    ]);
    const ends = ["--from", `${map.toWorld(from)}`, "--to", `${map.toWorld(to)}`];
    const theirs = native(["route", file, ...ends, "--nearest"]);
    const { status, cost } = map.route(from, to, { nearest: true });
    assert.equal(status, theirs.status, file);
    assert.ok(Math.abs(cost * map.frame.resolution - theirs.cost) < 1e-6, file);
  }
});

test("bytes are decoded as their byte order mark says", () => {
  const text = "\uFEFF█████\r\n█S G█\r\n█████\r\n";
  const little = Buffer.from(text, "utf16le");
  for (const bytes of [Buffer.from(text), little, Buffer.from(little).swap16()])
    assert.equal(route(bytes).board, "█████\n█SPG█\n█████\n");
  assert.throws(() => route(little.subarray(2).fill(0, 1, 2)), /UTF-16/);
});

test("tables take the options that settle them", () => {
  const numbered = "0,1,2\n4,5,6\n";
  assert.throws(() => GridMap.read(numbered, { cells: "costs" }), /ambiguous/);
  assert.equal(GridMap.read(numbered, { cells: "costs", labels: "columns" }).cost([1, 0]), 5);
  const ends = { from: [0, 0], to: [2, 0] };
  assert.equal(route("[[1,0,1],[1,1,1]]", { cells: "walls", floor: 1, ...ends }).cost, 4);
});

test("a file of another kind is named", () => {
  assert.throws(() => trace("P1 2 1 0 1"), /it is a map/);
  assert.throws(() => trace("1 1 2 0 0 0 0 1 2 0"), /solveBall/);
});

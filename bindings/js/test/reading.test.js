// Files as they are saved, which reach the engine as bytes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GridMap, route, trace } from "gridray";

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

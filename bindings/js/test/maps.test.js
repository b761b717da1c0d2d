// Maps as games hold them, and what lives on from one call to the next.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GridMap } from "gridray";
import { openCells, randomRows, seeded } from "./random.js";

const WALL = Infinity;
const costsOf = (map) => [...map.costs()];

test("rows of any kind give the same map as a flat array", () => {
  const wanted = [1, WALL, 1, 1, 1, WALL];
  const walls = [
    [0, 1, 0],
    [0, 0, 1],
  ];
  for (const map of [
    GridMap.fromWalls(3, 2, walls.flat()),
    GridMap.fromWalls(3, 2, walls),
    GridMap.fromWalls(walls),
    GridMap.fromWalls(walls.map((row) => Uint8Array.from(row))),
    GridMap.fromWalls(walls.map((row) => row.map(Boolean))),
    GridMap.fromCosts(walls.map((row) => Float32Array.from(row, (wall) => 1 - wall))),
  ])
    assert.deepEqual([map.width, map.height, costsOf(map)], [3, 2, wanted]);
});

test("tiles block unless they are listed, and the empty one is -1", () => {
  const tiles = [[-1, 0, 5, 2 ** 31 + 5]];
  const asPhaser = [[null, { index: 0 }, { index: 5 }, { index: -1 }]];
  assert.deepEqual(costsOf(GridMap.fromTiles(tiles, [-1, 5])), [1, WALL, 1, WALL]);
  assert.deepEqual(costsOf(GridMap.fromTiles(asPhaser, new Set([-1]))), [1, WALL, WALL, 1]);
  const priced = new Map([
    [0, 2.5],
    [2 ** 31 + 5, 1],
  ]);
  assert.deepEqual(costsOf(GridMap.fromTiles(4, 1, tiles[0], priced)), [WALL, 2.5, WALL, 1]);
});

test("a point may be any object with x and y", () => {
  const map = GridMap.fromWalls(4, 3);
  const sprite = { x: 3, y: 1, name: "orc" };
  assert.deepEqual(map.route({ x: 0, y: 0 }, [sprite]), map.route([0, 0], [3, 1]));
  assert.equal(map.setCost(sprite, 7).cost([3, 1]), 7);
});

test("a mistake is named with its place", () => {
  const map = GridMap.fromWalls(3, 3);
  for (const [call, message] of [
    [() => GridMap.fromWalls([[0, 0], [0]]), /length of row 1 of walls must be 2/],
    [() => GridMap.fromWalls([0, 0]), /an array of rows/],
    [() => GridMap.fromWalls([[0, "0"]]), /cell 1,0 of walls/],
    [() => GridMap.fromCosts([[1], [undefined]]), /cell 0,1 of costs/],
    [() => GridMap.fromTiles([[1]]), /walkable must be/],
    [() => GridMap.fromTiles([[1]], ["1"]), /a walkable tile must be/],
    [() => GridMap.fromTiles([[1, "2"]], [1]), /cell 1,0 of tiles/],
    [() => map.route({ x: 16.5, y: 0 }, [1, 1]), /in whole cells, not \{x: 16.5, y: 0\}/],
    [() => map.route([0, 0], [1, 1], { anyAngle: true, smooth: true }), /anyAngle/],
    [() => map.setGround([0, 0], 256), /from 0 to 255/],
    [() => map.setCosts({ x: 2, y: 0, width: 2, height: 1 }, 1), /3x3/],
    [() => map.traveller({ groundCosts: { water: 2 } }), /a kind of ground/],
    [() => map.fleet([{ from: [0, 0] }]), /a trip's to/],
    [() => map.liveField({}), /either to or from/],
  ])
    assert.throws(call, { name: "GridrayError", code: "argument", message });
});

test("a map tells what was put into it", () => {
  const map = GridMap.fromWalls(4, 2).setLayout("square", "x");
  const right = { x: 2, y: 0, width: 2, height: 2 };
  map
    .setCosts(right, [
      [2, 3],
      [0, 5],
    ])
    .setGrounds(right, 9)
    .setGround([0, 1], 4);
  assert.deepEqual([...map.costs(right)], [2, 3, WALL, 5]);
  assert.deepEqual([...map.grounds()], [0, 0, 9, 9, 4, 0, 9, 9]);
  map.addLink([0, 0], [3, 1], 2).addLink([1, 0], [3, 1], 1).removeLink([0, 0], [3, 1]);
  assert.deepEqual(map.links, [{ from: [1, 0], to: [3, 1], cost: 1 }]);
  map.forbidStep([0, 0], [3, 0]).forbidStep([1, 0], [1, 1]).allowStep([1, 0], [1, 1]);
  assert.deepEqual(map.forbidden, [{ from: [0, 0], to: [3, 0] }]);
  assert.deepEqual([map.layout, map.wrap, map.frame], ["square", "x", null]);
  map.setFrame({ resolution: 2, x: 10, y: 20, yaw: 0 });
  assert.deepEqual(
    [map.toWorld([0, 0]), map.toCell([17, 21])],
    [
      [11, 23],
      [3, 1],
    ],
  );
});

test("travellers have rules of their own, and a refused change leaves them", () => {
  const map = GridMap.fromWalls(3, 1).setGround([1, 0], 1);
  const swimmer = map.traveller({ moves: 4, groundCosts: { 1: 3 } });
  const walker = map.traveller({ groundCosts: { 1: Infinity } });
  const costs = () => [map, swimmer, walker].map((unit) => unit.route([0, 0], [2, 0]).cost);
  assert.deepEqual(costs(), [2, 4, null]);
  const { rules } = swimmer;
  assert.throws(() => swimmer.setRules({ moves: 8, radius: 1, turnCost: -1 }), {
    code: "argument",
  });
  assert.deepEqual(swimmer.rules, rules);
  map.setGround([1, 0], 0);
  assert.deepEqual(costs(), [2, 2, 2]);
});

test("live fields and distances agree with single routes, from edit to edit", () => {
  const random = seeded(11);
  const rows = randomRows(random, 20, 15, 3);
  const open = openCells(rows);
  const [goal, ...others] = open;
  const cell = () => others[random(others.length)];
  const map = GridMap.fromCosts(rows).setRules({ moves: 4 });
  const [toGoal, fromGoal] = [map.liveField({ to: goal }), map.liveField({ from: goal })];
  const costOf = (from, to) => map.route(from, to).cost ?? Infinity;
  let reached = 0;
  for (let round = 0; round < 100; round++) {
    const [at, other] = [cell(), cell()];
    map.setCost(cell(), random(4));
    assert.deepEqual([toGoal.cost(at), fromGoal.cost(at)], [costOf(at, goal), costOf(goal, at)]);
    const wanted = [at, other].map((from) => [goal, at, other].map((to) => costOf(from, to)));
    const { costs } = map.distances([at, other], [goal, at, other]);
    assert.deepEqual(
      costs.map((row) => [...row]),
      wanted,
    );
    if (toGoal.cost(at) === Infinity) continue;
    const path = toGoal.path(at);
    assert.deepEqual([path[0], path[1], path.at(-1)], [at, toGoal.next(at), goal]);
    reached++;
  }
  assert.ok(reached > 50);
  assert.match(map.render({ field: toGoal, path: toGoal.path(cell()) }), /^<svg/);
});

test("searches that are spread over many frames end as they would at once", () => {
  const rows = randomRows(seeded(2), 120, 120, 9);
  const [map, open] = [GridMap.fromCosts(rows), openCells(rows)];
  const trips = [
    [open[300], open.at(-300)],
    [open.at(-400), open[500]],
  ];
  const routers = trips.map(() => map.router());
  const found = [];
  let frames = 0;
  for (; !(found[0] && found[1]) && frames < 1000; frames++)
    routers.forEach((router, i) => {
      found[i] ??= router.route(...trips[i], { maxWork: 2000 }).cost;
    });
  assert.ok(frames > 1);
  assert.deepEqual(
    found,
    trips.map((trip) => map.route(...trip).cost),
  );
  const field = map.liveField({ to: trips[0][1] });
  assert.equal(field.update({ maxWork: 100 }), false);
  assert.ok(Math.abs(field.cost(trips[0][0]) - found[0]) < 1e-9);
});

test("members join and leave a fleet, and a corridor has no plan", () => {
  const fleet = GridMap.fromWalls(3, 1).setRules({ moves: 4 }).fleet();
  assert.deepEqual([fleet.add([0, 0], [2, 0]), fleet.add([2, 0], [0, 0])], [0, 1]);
  assert.equal(fleet.plan().status, "impossible");
  assert.deepEqual(fleet.remove(0).positions, [null, [2, 0]]);
  assert.equal(fleet.setGoal(1, [1, 0]).plan().sum_of_costs, 1);
  assert.throws(() => fleet.improve({}), /needs a timeLimit/);
});

test("what was made from a map goes with it", () => {
  const map = GridMap.fromWalls(3, 3);
  const unit = map.traveller({ moves: 4 });
  const [router, field, fleet] = [unit.router(), unit.liveField({ to: [0, 0] }), unit.fleet()];
  map.traveller().dispose();
  assert.equal(router.route([0, 0], [2, 2]).cost, 4);
  assert.ok(map.inSight([0, 0], [2, 1]));
  map.dispose();
  for (const use of [
    () => unit.rules,
    () => router.route([0, 0], [1, 1]),
    () => field.cost([1, 1]),
    () => fleet.step(),
    () => map.layout,
  ])
    assert.throws(use, { code: "disposed" });
});

// What the package adds to the engine: arguments, limits, memory and the editable map.
import assert from "node:assert/strict";
import { test } from "node:test";
import PF from "pathfinding";
import { GridMap, GridrayError, generate, hint, render, route, solve, trace } from "gridray";
import { c } from "../dist/engine.js";
import { ENDLESS_COUNT, TWO_WAYS } from "./levels.js";
import { seeded } from "./random.js";

test("an edited map agrees with Dijkstra's search in npm's pathfinding", () => {
  const [width, height, random] = [23, 17, seeded(7)];
  const anywhere = () => [random(width), random(height)];
  const walls = Uint8Array.from({ length: width * height }, () => random(10) < 3);
  const map = GridMap.fromWalls(width, height, walls);
  const styles = [
    [{ moves: 4 }, PF.DiagonalMovement.Never],
    [{ moves: 8, corners: "none" }, PF.DiagonalMovement.OnlyWhenNoObstacles],
    [{ moves: 8, corners: "one" }, PF.DiagonalMovement.IfAtMostOneObstacle],
    [{ moves: 8, corners: "any" }, PF.DiagonalMovement.Always],
  ];
  const statuses = new Set();
  for (let round = 0; round < 400; round++) {
    const [from, to, edit] = [anywhere(), anywhere(), anywhere()];
    for (const [[x, y], isWall] of [
      [edit, true],
      [anywhere(), true],
      [from, false],
      [to, false],
    ]) {
      walls[y * width + x] = isWall;
      map.setCost([x, y], isWall ? Infinity : 1);
    }
    const [rules, diagonalMovement] = styles[random(4)];
    map.setRules(rules);
    if (round % 10 === 0) assert.ok(map.prepare());
    const rows = Array.from({ length: height }, (_, y) =>
      walls.subarray(y * width, (y + 1) * width),
    );
    const theirs = new PF.DijkstraFinder({ diagonalMovement }).findPath(
      ...from,
      ...to,
      new PF.Grid(rows),
    );
    const { status, cost, path } = map.route(from, to);
    const fieldCost = map.field(to).costs[from[1] * width + from[0]];
    statuses.add(status);
    assert.equal(status, theirs.length ? "found" : "unreachable", `round ${round}`);
    if (status !== "found") continue;
    for (const ours of [cost, fieldCost, PF.Util.pathLength(path)])
      assert.ok(Math.abs(ours - PF.Util.pathLength(theirs)) < 1e-6, `round ${round}`);
    assert.deepEqual([path[0], path.at(-1)], [from, to]);
  }
  assert.equal(statuses.size, 2);
});

test("costs, portals, several goals and the nearest cell", () => {
  const map = GridMap.fromCosts(5, 1, new Float32Array([1, 3, 1, 0, 1]));
  assert.equal(
    map.route(
      [0, 0],
      [
        [4, 0],
        [2, 0],
      ],
    ).cost,
    4,
  );
  assert.deepEqual(map.route([0, 0], [4, 0]), {
    status: "unreachable",
    cost: null,
    path: [],
    turns: [],
  });
  assert.equal(map.route([0, 0], [3, 0]).status, "goal-blocked");
  const near = map.route([0, 0], [4, 0], { nearest: true, turns: true });
  assert.deepEqual(
    [near.status, near.path],
    [
      "partial",
      [
        [0, 0],
        [2, 0],
      ],
    ],
  );
  assert.equal(map.addPortal([1, 0], [4, 0]).route([0, 0], [4, 0]).cost, 3);
  assert.deepEqual([...map.field([4, 0]).next], [1, 4, 1, 3, 4]);
});

test("any number but 0 is a wall", () => {
  const map = GridMap.fromWalls(4, 1, [0, 256, 0.5, -1]);
  assert.deepEqual(
    [0, 1, 2, 3].map((x) => map.cost([x, 0])),
    [1, Infinity, Infinity, Infinity],
  );
});

test("map files", () => {
  const movingAi = "type octile\nheight 2\nwidth 2\nmap\n.@\n..\n";
  assert.equal(route(movingAi, { from: [0, 0], to: [1, 1] }).cost, 2);
  assert.equal(GridMap.read("1,5\n2,1\n", { cells: "costs" }).cost([1, 0]), 5);
  assert.equal(GridMap.read("S.\n.G\n").rules.metric, "steps");
});

test("a second solution, and a hint that undoes a move", () => {
  const { unique, board, second } = solve(TWO_WAYS, { unique: true });
  assert.equal(unique, false);
  assert.notEqual(board, second.board);
  assert.ok(trace(board).result && trace(second.board).result);
  const { hint: undo } = hint(">./\n..*", { level: "place: 1 ?\n>..\n..*" });
  assert.deepEqual([undo.action, undo.x, undo.y, undo.cell], ["undo", 2, 0, "."]);
});

test("a limit is never a no, and does not outlast its call", () => {
  for (const limit of [{ maxWork: 1000 }, { timeLimit: 0.01 }]) {
    const { status, exact } = solve(ENDLESS_COUNT, { count: true, ...limit });
    assert.deepEqual([status, exact], ["limit", false]);
  }
  assert.equal(generate({ difficulty: 5 }, { maxWork: 1 }).status, "limit");
  const maze = generate({ kind: "maze", width: 61, height: 61 }).board;
  assert.equal(route(maze, { maxWork: 1 }).status, "limit");
  assert.equal(route(maze).status, "found");
});

test("bad arguments are refused by name", () => {
  const map = GridMap.fromWalls(3, 3);
  const refusals = [
    [() => trace(42), /the input must be/],
    [() => solve(">*", { uniqe: true }), /unknown option "uniqe"/],
    [() => solve(">*", { count: "yes" }), /count must be/],
    [() => solve(">*", { maxWork: 0 }), /maxWork must be/],
    [() => generate({ seed: 2 ** 60 }), /seed must be/],
    [() => generate({ difficulty: 6 }), /difficulty must be/],
    [() => GridMap.fromWalls(3, 3, new Uint8Array(8)), /length of walls/],
    [() => GridMap.fromWalls(2, 1, [[0], [1]]), /each of walls/],
    [() => map.route([0.5, 0], [1, 1]), /from must be/],
    [() => map.route([0, 0], [3, 0]), /3x3/],
    [() => map.setCost([0, 0], NaN), /cost must be/],
    [() => map.setRules({ moves: 6 }), /moves must be/],
    [() => render(">*", { path: [[9, 9]] }), /2x1/],
  ];
  for (const [call, message] of refusals) {
    assert.throws(call, GridrayError);
    assert.throws(call, { code: "argument", message });
  }
  assert.equal(map.route([0, 0], [2, 0]).cost, 2);
  map.dispose();
  map.dispose();
  assert.throws(() => map.route([0, 0], [1, 1]), { code: "disposed" });
  assert.throws(() => GridMap.fromCosts(2, 1, [1, -1]), { code: "input", message: /cell 1,0/ });
  assert.throws(() => GridMap.fromWalls(1e6, 1e6), { code: "too-large" });
});

test("a note reaches its handler", () => {
  const notes = [];
  assert.ok(trace("My first level\n>.*\n", { onNote: (...note) => notes.push(note) }).result);
  assert.deepEqual(
    notes.map(([, line]) => line),
    [1],
  );
});

test("a level's name stays text in a picture", () => {
  const svg = render("name: <script>&\n>*");
  assert.ok(svg.includes("&#60;script&#62;&#38;") && !svg.includes("<script"));
});

test("calls give back their memory, also when they fail", () => {
  const calls = () => {
    solve(TWO_WAYS, { unique: true });
    render(TWO_WAYS);
    route("S.G");
    trace(">*");
    assert.throws(() => trace(">%"));
    const map = GridMap.fromWalls(64, 64);
    map.route([0, 0], [9, 9]);
    map.field([1, 1]);
    map.dispose();
  };
  calls();
  const before = c.memory.buffer.byteLength;
  for (let i = 0; i < 500; i++) calls();
  assert.equal(c.memory.buffer.byteLength, before);
});

test("a path of any length comes whole", () => {
  for (const length of [16384, 16385]) {
    const { path } = GridMap.fromWalls(length, 1).route([0, 0], [length - 1, 0]);
    assert.deepEqual([path.length, path.at(-1)], [length, [length - 1, 0]]);
  }
});

test("maps outlive the growth of the memory", () => {
  const small = GridMap.read("S.G");
  const before = c.memory.buffer.byteLength;
  const large = GridMap.fromWalls(6000, 6000, new Uint8Array(6000 * 6000));
  assert.ok(c.memory.buffer.byteLength > before);
  assert.equal(large.route([0, 0], [5999, 0]).path.length, 6000);
  assert.equal(small.route([0, 0], [2, 0]).cost, 2);
});

// Routes under every rule, tables and fleets, against the native program.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { GridMap, route } from "gridray";
import { assertAgrees, native, nativeText, printed, scratch } from "./native.js";
import { openCells, randomRows, seeded } from "./random.js";

const [WIDTH, HEIGHT] = [14, 10];
const AS_COSTS = ["--format", "json", "--cells", "costs"];

function argumentsOf({ links = [], forbid = [], avoid = [], footprint, ...others }) {
  return [
    ...links.flatMap(({ from, to, cost }) => ["--link", `${from},${to},${cost}`]),
    ...forbid.flatMap(({ from, to }) => ["--forbid", `${from},${to}`]),
    ...avoid.flatMap((at) => ["--avoid", `${at}`]),
    ...(footprint ? ["--footprint", footprint.join("x")] : []),
    ...Object.entries(others).flatMap(([key, value]) => {
      const name = `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
      return value === true ? [name] : [name, `${value}`];
    }),
  ];
}

function nativeRoute(rows, options) {
  return native(["route", ...AS_COSTS, ...argumentsOf(options)], JSON.stringify(rows));
}

/** Each case has rules, a world and a query. */
function casesOn(cell) {
  const links = [{ from: cell(), to: cell(), cost: 0.5 }];
  const forbid = Array.from({ length: HEIGHT - 1 }, (_, y) => ({ from: [6, y], to: [7, y] }));
  return [
    { rules: { moves: 4, pricing: "mean" } },
    { rules: { corners: "one", metric: "steps" }, world: { links } },
    { rules: { footprint: [2, 1] }, query: { nearest: true, escape: true } },
    { rules: { radius: 1 }, query: { escape: true } },
    { rules: { clearance: [3, 2] }, query: { avoid: [cell(), cell()] } },
    { rules: { turnCost: 1.5 }, query: { facing: "up" } },
    { world: { layout: "hex-odd-r", wrap: "x" } },
    { world: { layout: "hex-even-q" }, query: { maxCost: 12 } },
    { world: { wrap: "xy", links }, query: { turns: true } },
    { world: { forbid }, query: { reach: 2.5 } },
    { isEven: true, query: { smooth: true } },
    { isEven: true, rules: { corners: "any" }, query: { anyAngle: true } },
    { isEven: true, query: { anyAngle: true, nearest: true } },
  ];
}

function mapOf(rows, { layout = "square", wrap, links = [], forbid = [] }) {
  const map = GridMap.fromCosts(rows).setLayout(layout, wrap);
  for (const { from, to, cost } of links) map.addLink(from, to, cost);
  for (const { from, to } of forbid) map.forbidStep(from, to);
  return map;
}

function* randomCases(rounds) {
  const random = seeded(16);
  for (let round = 0; round < rounds; round++) {
    const costly = randomRows(random, WIDTH, HEIGHT, 4);
    const open = openCells(costly);
    const cell = () => open[random(open.length)];
    for (const { isEven, rules = {}, world = {}, query = {} } of casesOn(cell)) {
      const rows = isEven ? costly.map((row) => row.map(Math.sign)) : costly;
      yield { rows, rules, world, query, from: cell(), to: cell() };
    }
  }
}

test("paths, from route() and from a traveller on a map", () => {
  const statuses = new Set();
  for (const { rows, rules, world, query, from, to } of randomCases(8)) {
    const options = { from, to, ...rules, ...world, ...query };
    const message = JSON.stringify({ rows, options });
    const { board, ...once } = route(JSON.stringify(rows), { cells: "costs", ...options });
    assert.equal(board, null);
    assertAgrees(printed(once), nativeRoute(rows, options), message);
    assert.deepEqual(mapOf(rows, world).traveller(rules).route(from, to, query), once, message);
    statuses.add(once.status);
  }
  for (const status of ["found", "partial", "too-far"]) assert.ok(statuses.has(status), status);
});

test("fields and ranges", () => {
  for (const { rows, rules, world, query, from, to } of randomCases(2)) {
    const map = mapOf(rows, world).setRules(rules);
    const angle = query.anyAngle ? { anyAngle: true } : {};
    const options = { ...rules, ...world, ...angle };
    const message = JSON.stringify({ rows, options, from, to });
    const { field } = nativeRoute(rows, { ...options, to, field: true });
    assert.deepEqual(printed([...map.field(to, angle).costs]), field.flat(), message);
    const within = nativeRoute(rows, { ...options, from, within: 7 });
    assertAgrees(printed(map.range(from, 7, angle)), within, message);
  }
});

for (const anyAngle of [false, true])
  test(`tables go both ways between the two${anyAngle ? ", at any angle" : ""}`, (t) => {
    const [path, random] = [scratch(t), seeded(3)];
    const rows = randomRows(random, 60, 50);
    const open = openCells(rows);
    const angle = anyAngle ? { anyAngle } : {};
    const file = path("theirs.tables");
    nativeText(["prepare", ...AS_COSTS, ...argumentsOf(angle), "-o", file], JSON.stringify(rows));
    const plain = GridMap.fromCosts(rows);
    const tables = plain.traveller().buildTables(angle);
    assert.deepEqual(Buffer.from(tables), readFileSync(file));
    const [loaded, prepared] = [plain.traveller().loadTables(tables), plain.traveller()];
    assert.ok(prepared.prepare(angle));
    for (let query = 0; query < 50; query++) {
      const ends = [open[random(open.length)], open[random(open.length)]];
      const { cost } = plain.route(...ends, angle);
      for (const quick of [loaded, prepared])
        assert.ok(Math.abs(quick.route(...ends, angle).cost - cost) < 1e-9, `${ends}`);
    }
    assert.equal(plain.buildTables({ ...angle, maxWork: 1 }), null);
    assert.throws(() => plain.loadTables(tables.subarray(0, -1)), { code: "input" });
    assert.throws(() => plain.setCost(open[0], 0).loadTables(tables), /another map/);
  });

test("the same plan for a fleet, which its steps then follow", (t) => {
  const rows = randomRows(seeded(5), 24, 20);
  const map = GridMap.fromCosts(rows).setRules({ moves: 4 });
  const { reached } = map.range(openCells(rows)[200], Infinity);
  const cell = (i) => reached.at(i * 7).slice(0, 2);
  const trips = Array.from({ length: 25 }, (_, i) => ({ from: cell(i), to: cell(-1 - i) }));
  const file = scratch(t)("trips.csv", trips.map(({ from, to }) => `${from},${to}\n`).join(""));
  const fleet = map.fleet(trips);
  const first = fleet.plan();
  assert.equal(first.status, "found");
  assertAgrees(first, native(["fleet", ...AS_COSTS, "--scen", file], JSON.stringify(rows)));
  assert.match(fleet.render(), /^<svg.*animate/s);

  const { paths, makespan, sum_of_costs } = fleet.improve({ maxWork: 1e6 });
  assert.ok(sum_of_costs < first.sum_of_costs && sum_of_costs >= first.lower_bound);
  for (let time = 1; time <= makespan; time++) {
    assert.ok(fleet.step());
    assert.deepEqual(
      fleet.positions,
      paths.map((path) => path[time] ?? path.at(-1)),
    );
  }
  assert.deepEqual(fleet.positions, fleet.goals);
});

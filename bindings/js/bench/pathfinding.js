// Routes on the Moving AI maps, against npm's pathfinding.
// node bindings/js/bench/pathfinding.js [--every N] [--maps FOLDER]
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { GridMap } from "gridray";
import { SHARED } from "../test/paths.js";
import { PEER_SETTINGS, peerRouter } from "./peer.js";

const TRIAL_QUERIES = 6;
const CLOSE_RIVAL = 2;

function readQueries(file, every) {
  const rows = readFileSync(file, "utf8").trim().split(/\r?\n/).slice(1);
  return rows
    .filter((_, i) => i % every === every >> 1)
    .map((row) => row.trim().split(/\s+/).slice(-5).map(Number))
    .map(([x, y, toX, toY, length]) => ({ from: [x, y], to: [toX, toY], length }));
}

function lengthOf(path) {
  return path
    .slice(1)
    .reduce((sum, [x, y], i) => sum + Math.hypot(x - path[i][0], y - path[i][1]), 0);
}

/** The time of the searches alone, and how many paths differ from the published lengths. */
function measure({ search, tidy }, queries) {
  let [milliseconds, wrong] = [0, 0];
  for (const { from, to, length } of queries) {
    const started = performance.now();
    const path = search(from, to);
    milliseconds += performance.now() - started;
    if (Math.abs(lengthOf(path) - length) > Math.max(0.01, length * 1e-5)) wrong++;
    tidy?.();
  }
  return { milliseconds, wrong };
}

function overflowsStack(error) {
  if (error instanceof RangeError) return { milliseconds: Infinity, wrong: Infinity };
  throw error;
}

function measurePeer(map, setting, queries) {
  try {
    return { setting, ...measure(peerRouter(map, setting), queries) };
  } catch (error) {
    return { setting, ...overflowsStack(error) };
  }
}

/** The fastest setting with no wrong length. A trial on a few queries weeds out the far slower. */
function measureBestPeer(map, queries) {
  const few = queries.filter((_, i) => i % Math.ceil(queries.length / TRIAL_QUERIES) === 0);
  const ranked = Object.keys(PEER_SETTINGS)
    .map((setting) => measurePeer(map, setting, few))
    .filter(({ wrong }) => !wrong)
    .sort((a, b) => a.milliseconds - b.milliseconds);
  let best = null;
  for (const trial of ranked) {
    if (best && trial.milliseconds > CLOSE_RIVAL * best.trial.milliseconds) break;
    const result = measurePeer(map, trial.setting, queries);
    if (!result.wrong && (!best || result.milliseconds < best.milliseconds))
      best = { ...result, trial };
  }
  if (best) return best;
  throw new Error("no setting of pathfinding gives the published lengths");
}

function measureOurs(map, queries) {
  const { milliseconds, wrong } = measure(
    { search: (from, to) => map.route(from, to).path },
    queries,
  );
  if (wrong) throw new Error(`${wrong} of gridray's paths differ from the published lengths`);
  return milliseconds;
}

function compare(file, every) {
  const queries = readQueries(`${file}.scen`, every);
  if (queries.length === 0) return null;
  const map = GridMap.read(readFileSync(file));
  const { setting, milliseconds: peer } = measureBestPeer(map, queries);
  const plain = measureOurs(map, queries);
  map.prepare();
  const prepared = measureOurs(map, queries);
  map.dispose();
  return { count: queries.length, setting, peer, plain, prepared };
}

function printRow(name, { count, setting, peer, plain, prepared }) {
  const each = (milliseconds) => (milliseconds / count).toPrecision(3);
  const ours = [plain, prepared].flatMap((time) => [each(time), `${(peer / time).toFixed(1)}×`]);
  console.log(`| ${[name, count, setting, each(peer), ...ours].join(" | ")} |`);
}

const { values } = parseArgs({ options: { every: { type: "string" }, maps: { type: "string" } } });
const every = Number(values.every ?? 1);
const folder = values.maps ?? join(SHARED, "maps/movingai");
if (!Number.isInteger(every) || every < 1) {
  console.error("--every takes a whole number from 1 up");
  process.exit(2);
}
if (!existsSync(folder)) {
  console.log(`Skipped: there is no ${folder}. Name a folder of maps and scenarios with --maps.`);
  process.exit(0);
}

console.log(`Node ${process.version} on ${cpus()[0]?.model}. Times are milliseconds a query.\n`);
console.log("| map | queries | setting | pathfinding | gridray | ratio | prepared | ratio |");
console.log(`|${" --- |".repeat(8)}`);
const total = { count: 0, setting: "", peer: 0, plain: 0, prepared: 0 };
for (const name of readdirSync(folder).filter((file) => file.endsWith(".map"))) {
  const row = compare(join(folder, name), every);
  if (!row) continue;
  printRow(name.slice(0, -".map".length), row);
  for (const key of ["count", "peer", "plain", "prepared"]) total[key] += row[key];
}
printRow("all", total);

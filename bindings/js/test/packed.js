// The package as a user gets it, in a copy of consumer/ outside the checkout. No tool there has a
// configuration. Packing builds the package anew, so this runs apart from the other tests.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { BROWSERS } from "../../../playground/tools/browser.js";
import { serve } from "../../../playground/tools/serve.js";
import { ROOT } from "./paths.js";

const PACKAGE = join(ROOT, "bindings/js");
const TSC = join(ROOT, "node_modules/typescript/bin/tsc");
const ANSWERS = "4 solved true";
const PATIENCE = 120_000;

const project = mkdtempSync(join(tmpdir(), "gridray-"));
const env = { ...process.env, NO_COLOR: "1" };
const run = (program, args, cwd = project) =>
  execFileSync(program, args, { cwd, env, encoding: "utf8" });
const node = (...args) => run(process.execPath, args);
const esbuild = (...args) => run("node_modules/.bin/esbuild", ["--log-level=warning", ...args]);
let browser;

before(async () => {
  run("npm", ["pack", "./bindings/js", "--silent", "--pack-destination", project], ROOT);
  const [archive] = readdirSync(project);
  cpSync(join(PACKAGE, "test/consumer"), project, { recursive: true });
  const quietly = ["--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund"];
  run("npm", ["install", "--include=dev", ...quietly, `./${archive}`]);
  browser = await BROWSERS.chromium();
});

after(async () => {
  await browser?.close();
  rmSync(project, { recursive: true });
});

async function assertPageWorks(url, { fromWorker = ANSWERS, within = browser } = {}) {
  const page = await within.newPage();
  const failed = new Promise((_, reject) => page.on("pageerror", reject));
  const shown = (id) => page.textContent(`#${id}:not(:empty)`, { timeout: PATIENCE });
  const answered = page.goto(url).then(() => Promise.all([shown("page"), shown("worker")]));
  try {
    assert.deepEqual(await Promise.race([answered, failed]), [ANSWERS, fromWorker]);
  } finally {
    await page.close();
  }
}

async function assertFileWorks(t, folder, file, options) {
  const { server, url } = await serve(join(project, folder), 0);
  t.after(() => server.close());
  await assertPageWorks(url + file, options);
}

async function startDevServer(t, vite) {
  const args = [vite, "--host", "127.0.0.1"];
  const stdio = ["pipe", "pipe", "inherit"];
  const server = spawn(process.execPath, args, { cwd: project, env, stdio });
  const ended = once(server, "exit");
  t.after(() => (server.kill(), ended));
  for await (const line of createInterface(server.stdout)) {
    const [url] = line.match(/http:\S+/) ?? [];
    if (url) return url;
  }
  throw new Error("Vite ended without serving");
}

test("it holds the built files, and no others", () => {
  const installed = readdirSync(join(project, "node_modules/gridray"));
  assert.deepEqual(installed, ["LICENSE", "README.md", "dist", "package.json"]);
});

for (const major of [6, 7, 8]) {
  const vite = `node_modules/vite${major}/bin/vite.js`;
  const isTooOld = process.versions.node.localeCompare("20.19", "en", { numeric: true }) < 0;
  const options = { skip: major > 6 && isTooOld && "it needs Node.js 20.19" };

  test(`Vite ${major}'s dev server`, options, async (t) => {
    rmSync(join(project, "node_modules/.vite"), { recursive: true, force: true });
    await assertPageWorks(await startDevServer(t, vite));
  });

  test(`Vite ${major}'s build`, options, async (t) => {
    node(vite, "build", "--logLevel", "error");
    await assertFileWorks(t, "dist", "index.html");
  });
}

test("webpack", async (t) => {
  node("node_modules/webpack/bin/webpack.js");
  await assertFileWorks(t, ".", "webpack.html");
});

test("esbuild, for a page and for Node.js", async (t) => {
  esbuild("src/page.js", "src/worker.js", "--bundle", "--outdir=out");
  await assertFileWorks(t, ".", "esbuild.html");
  esbuild("require.cjs", "--bundle", "--platform=node", "--outfile=out/bundle.cjs");
  assert.equal(node("out/bundle.cjs"), "2\n");
});

for (const name of Object.keys(BROWSERS))
  test(`a plain module script, in ${name}`, async (t) => {
    const within = await BROWSERS[name]();
    t.after(() => within.close());
    await assertFileWorks(t, ".", "plain.html", { fromWorker: "2", within });
  });

test("require(), whether or not Node.js can require an ES module", () => {
  assert.equal(node("require.cjs"), "2\n");
  if (process.features.require_module)
    assert.equal(node("--no-experimental-require-module", "require.cjs"), "2\n");
});

test("a worker thread, and a module that the host has compiled", () => {
  for (const program of ["thread.js", "compiled.js"]) assert.equal(node(program), `${ANSWERS}\n`);
});

test("the manual's examples have sound types, and print what their comments say", () => {
  const pages = ["README.md", "bindings/js/README.md"];
  const examples = pages.flatMap((page) => {
    const blocks = [...readFileSync(join(ROOT, page), "utf8").matchAll(/^```js\n(.*?)^```/gms)];
    assert.ok(blocks.length > 0, page);
    return blocks.map(([, code]) => code);
  });
  const sources = examples.map((_, i) => `example${i}.ts`);
  examples.forEach((code, i) => writeFileSync(join(project, sources[i]), code));
  // The first is compiled to require() too.
  writeFileSync(join(project, "required.cts"), examples[0]);
  node(TSC, "--strict", "--module", "node16", "--target", "es2022", "required.cts", ...sources);
  examples.forEach((code, i) => {
    const promised = [...code.matchAll(/console\.log.*\/\/ (.*\n)/g)].map(([, line]) => line);
    assert.equal(node(`example${i}.js`), promised.join(""), code);
  });
});

test("the lock files name no registry", () => {
  for (const folder of [ROOT, join(PACKAGE, "test/consumer")])
    assert.doesNotMatch(readFileSync(join(folder, "package-lock.json"), "utf8"), /"resolved"/);
});

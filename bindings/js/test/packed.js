// The package as a user gets it. Packing builds it anew, so this runs apart from the other tests.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./paths.js";

const PACKAGE = join(ROOT, "bindings/js");

test("npm pack, an install elsewhere, and the README's examples with their types", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "gridray-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" });

  run(PACKAGE, "npm", "pack", "--silent", "--pack-destination", folder);
  const [archive] = readdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  run(folder, "npm", "install", "--offline", "--no-audit", "--no-fund", `./${archive}`);
  const installed = join(folder, "node_modules/gridray");
  assert.deepEqual(readdirSync(installed), ["LICENSE", "README.md", "dist", "package.json"]);

  // What an example prints stands in a comment after each console.log.
  const readme = readFileSync(join(installed, "README.md"), "utf8");
  const examples = [...readme.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);
  assert.ok(examples.length > 0);
  examples.forEach((code, i) => writeFileSync(join(folder, `example${i}.ts`), code));
  const sources = examples.map((_, i) => `example${i}.ts`);
  const tsc = join(ROOT, "node_modules/.bin/tsc");
  run(folder, tsc, "--strict", "--module", "nodenext", "--target", "es2022", ...sources);
  examples.forEach((code, i) => {
    const promised = [...code.matchAll(/console\.log.*\/\/ (.*\n)/g)].map(([, line]) => line);
    assert.equal(run(folder, process.execPath, `example${i}.js`), promised.join(""));
  });
});

test("the lock file names no registry", () => {
  assert.doesNotMatch(readFileSync(join(ROOT, "package-lock.json"), "utf8"), /"resolved"/);
});

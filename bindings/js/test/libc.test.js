// What stands in for the C library's printf.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { formatDouble } from "../dist/decimal.js";
import { ROOT } from "./paths.js";
import { seeded } from "./random.js";

test("the engine uses only the conversions that glue/libc.c has", () => {
  const conversions = readdirSync(join(ROOT, "src"), { recursive: true })
    .filter((name) => /\.[ch]$/.test(name))
    .map((name) => readFileSync(join(ROOT, "src", name), "utf8"))
    .flatMap((code) => code.match(/\/\*.*?\*\/|'(\\.|[^'])'|"(\\.|[^"\n])*"/gs) ?? [])
    .filter((token) => token.startsWith('"'))
    .flatMap((text) => text.match(/%[-+#\d.*]*[hjlLtz]*[a-zA-Z%]/g) ?? []);
  assert.ok(conversions.includes("%.*g"));
  const known = /^%(%|c|\.\*g|(\d*|\*)(\.(\d+|\*))?s|\d*(ll?|z)?[ux]|(0\d)?(ll?)?d)$/;
  assert.deepEqual(
    conversions.filter((conversion) => !known.test(conversion)),
    [],
  );
});

test("a double has the digits that printf gives it", () => {
  const random = seeded(9);
  // Binary fractions, which printf reads exactly, and of which many are ties.
  const cases = Array.from({ length: 2000 }, () => ({
    digits: 1 + random(17),
    whole: random(10 ** (1 + random(9))) * (random(4) ? 1 : -1) || 0,
    power: random(3) ? random(24) - 16 : random(400) - 200,
  }));
  const args = cases.flatMap(({ digits, whole, power }) => [
    `${digits}`,
    `${whole < 0 ? "-" : ""}0x${Math.abs(whole).toString(16)}p${power}`,
  ]);
  const env = { ...process.env, LC_ALL: "C" };
  assert.deepEqual(
    cases.map(({ digits, whole, power }) => formatDouble(whole * 2 ** power, digits)),
    execFileSync("printf", ["%.*g\\n", ...args], { env, encoding: "utf8" })
      .trim()
      .split("\n"),
  );
});

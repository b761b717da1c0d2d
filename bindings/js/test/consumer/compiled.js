// As on a host that compiles the .wasm itself, and forbids the program to.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { init } from "gridray";
import { answers } from "./src/answers.js";

const file = createRequire(import.meta.url).resolve("gridray/gridray.wasm");
const compiled = new WebAssembly.Module(readFileSync(file));
WebAssembly.compile = WebAssembly.Module = undefined;
await init(compiled);
console.log(answers());

// Writes the .wasm as a TypeScript module, which src/engine.ts decodes.
// node bindings/js/tools/embed.js IN.wasm OUT.ts
import { readFileSync, writeFileSync } from "node:fs";

const [wasm, module] = process.argv.slice(2);
writeFileSync(module, `export const binary: string = "${readFileSync(wasm, "base64")}";\n`);

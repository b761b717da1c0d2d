// Writes the .wasm as a TypeScript module, which src/engine.ts decodes.
// node bindings/js/tools/embed.js IN.wasm OUT.ts
import { readFileSync, writeFileSync } from "node:fs";

// A byte is one ASCII digit in this base, after one of three more characters if it needs a second.
// So equal bytes stay equal text, and gzip leaves a fifth less than it does of Base64.
const BASE = 84;
const ZERO = "(".charCodeAt(0);

function spell(byte) {
  const high = Math.floor(byte / BASE);
  const low = String.fromCharCode(ZERO + (byte % BASE));
  return high ? String.fromCharCode(ZERO + BASE - 1 + high) + low : low;
}

const [wasm, module] = process.argv.slice(2);
const text = Array.from(readFileSync(wasm), spell).join("");
writeFileSync(
  module,
  `export const BASE = ${BASE};
export const ZERO = ${ZERO};
export const binary: string = ${JSON.stringify(text)};
`,
);

// Derives the engine's TypeScript declarations from its C headers, as clang reads them, and lists
// the functions that the TypeScript calls, so that the linker can drop the rest.
// node bindings/js/tools/declare.js DECLARATIONS.ts LINKER_OPTIONS
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const OURS = /^(gridray|web)_/;
const SCALARS = {
  void: "void",
  _Bool: "Flag",
  bool: "Flag",
  double: "number",
  int: "number",
  "unsigned int": "number",
  uint8_t: "number",
  int32_t: "number",
  uint32_t: "number",
  size_t: "number",
  int64_t: "bigint",
  uint64_t: "bigint",
};

function filesIn(folder, ending) {
  return readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => name.endsWith(ending) && !name.includes("generated"))
    .map((name) => join(ROOT, folder, name))
    .sort();
}

function clang(...options) {
  const headers = [...filesIn("include", ".h"), ...filesIn("bindings/js/glue", ".h")];
  const common = ["--target=wasm32-wasi", "-std=c17", `-I${join(ROOT, "include")}`];
  return execFileSync("clang", [...common, ...options, "-x", "c", "-"], {
    input: headers.map((header) => `#include "${header}"\n`).join(""),
    encoding: "utf8",
    maxBuffer: Infinity,
  });
}

const nodes = JSON.parse(clang("-fsyntax-only", "-Xclang", "-ast-dump=json")).inner;
const declared = (kind) => nodes.filter((node) => node.kind === kind && OURS.test(node.name));
const children = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);
const typedefs = new Map(declared("TypedefDecl").map(({ name, type }) => [name, type.qualType]));
const isStruct = (type) => typedefs.get(type)?.startsWith("struct ");

/** WebAssembly passes a struct as a pointer to a copy, and returns one through a first argument. */
function typeOf(type) {
  const meaning = typedefs.get(type) ?? type;
  if (isStruct(type) || meaning.includes("*")) return "Pointer";
  if (meaning.startsWith("enum ")) return "number";
  if (type in SCALARS) return SCALARS[type];
  throw new Error(`the C type ${type} has no TypeScript type here`);
}

function signatureOf(node) {
  const result = node.type.qualType.split("(")[0].trim();
  const parameters = children(node, "ParmVarDecl").map(
    ({ name, type }) => `${name}: ${typeOf(type.qualType)}`,
  );
  return isStruct(result)
    ? `  ${node.name}: (${["result: Pointer", ...parameters].join(", ")}) => void;`
    : `  ${node.name}: (${parameters.join(", ")}) => ${typeOf(result)};`;
}

/** GRIDRAY_LAYOUT_HEX_ODD_R of gridray_layout becomes LAYOUT["hex-odd-r"]. */
function enumOf(node) {
  const members = children(node, "EnumConstantDecl");
  const words = members.map(({ name }) => name.toLowerCase().split("_"));
  const shared = words[0].findIndex((word, i) => words.some((other) => other[i] !== word));
  const entries = members.map((member, i) => {
    const value = JSON.stringify(member).match(/"value":"(\d+)"/)?.[1];
    if (!value) throw new Error(`${member.name} needs an explicit value`);
    return `"${words[i].slice(shared).join("-")}": ${value}`;
  });
  const name = node.name.replace(OURS, "").toUpperCase();
  return `export const ${name} = { ${entries.join(", ")} } as const;`;
}

function constants() {
  const macros = clang("-E", "-dM").matchAll(/^#define (GRIDRAY_\w+) (\d+|".*")U?$/gm);
  return Array.from(macros, ([, name, value]) => `export const ${name} = ${value};`);
}

/** An unchanged file keeps its time, which spares the link. */
function update(file, lines) {
  const text = `${lines.join("\n")}\n`;
  mkdirSync(dirname(file), { recursive: true });
  if (!existsSync(file) || readFileSync(file, "utf8") !== text) writeFileSync(file, text);
}

const [declarations, linkerOptions] = process.argv.slice(2);
const functions = declared("FunctionDecl");
const sources = [...filesIn("bindings/js/src", ".ts"), ...filesIn("playground", ".ts")];
const used = new Set(sources.flatMap((file) => readFileSync(file, "utf8").match(/(?<=\bc\.)\w+/g)));

update(declarations, [
  "// Derived from the C headers by tools/declare.js.",
  "export type Pointer = number;",
  "/** A C bool: 0 or 1. */",
  "export type Flag = number;",
  "export interface Exports {",
  "  memory: WebAssembly.Memory;",
  "  _initialize: () => void;",
  ...functions.map(signatureOf),
  "}",
  ...declared("EnumDecl").map(enumOf),
  ...constants(),
]);
update(
  linkerOptions,
  functions.filter(({ name }) => used.has(name)).map(({ name }) => `--export=${name}`),
);

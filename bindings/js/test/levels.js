/** Exactly two solutions: over the wall, and under it. */
export const TWO_WAYS = String.raw`name: Two ways
. /  . \  .
> \? @ \? *
. \  . /  .
`;

function grid(side, cellAt) {
  const row = (_, y) => Array.from({ length: side }, (_, x) => cellAt(x, y)).join(" ");
  return `${Array.from({ length: side }, row).join("\n")}\n`;
}

/** More solutions than can be counted one by one. */
export const ENDLESS_COUNT = grid(30, (x, y) =>
  x + y === 0 ? ">" : x === 15 && y === 15 ? "*" : "?",
);

/** The stock is so tight that settling it takes far more work than any test waits for. */
export const ENDLESS_SEARCH = `place: 34 ?\n${grid(60, (x, y) =>
  x + y === 0 ? ">" : (x * x * 7 + y * y * 13 + x * y) % 47 === 3 ? "*" : ".",
)}`;

/** Gives a function that draws a whole number below a bound, the same for each seed. */
export function seeded(seed) {
  return (bound) => (seed = (seed * 48271) % 2147483647) % bound;
}

/** Rows of costs up to `dearest`, of which a fifth are 0 and block. */
export function randomRows(random, width, height, dearest = 1) {
  const cost = () => (random(5) === 0 ? 0 : 1 + random(dearest));
  return Array.from({ length: height }, () => Array.from({ length: width }, cost));
}

export function openCells(rows) {
  return rows.flatMap((row, y) => row.flatMap((cost, x) => (cost ? [[x, y]] : [])));
}

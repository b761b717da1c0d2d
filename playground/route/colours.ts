/** The colours of a map, which match those of the engine's pictures. */

export const PAPER = 0xffffff;
export const WALL = 0x414b5c;
/** Darker, to stand out from a field. */
export const WALL_IN_FIELD = 0x14181f;
export const WATER = 0x9cc7ee;
export const GRID = 0xd3d8df;
export const PATH = 0x0b63c5;
export const LINK = 0xb05fd3;
export const START = 0x00875f;
export const GOAL = 0xffc933;
export const HEAT = [0xf9e66b, 0x9bd57f, 0x45b3a5, 0x3f86c2, 0x6c4fb3];

const [SLOW, QUICK] = [0xa8793c, 0xbfe8e0];

export function css(colour: number): string {
  return `#${colour.toString(16).padStart(6, "0")}`;
}

function blend(from: number, to: number, share: number): number {
  let colour = 0;
  for (let shift = 0; shift < 24; shift += 8)
    colour |= (((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
  return colour;
}

export function groundColour(cost: number): number {
  if (cost === 1) return PAPER;
  return cost > 1 ? blend(PAPER, SLOW, (cost - 1) / (cost + 3)) : blend(QUICK, PAPER, cost);
}

/** `share` is from 0 to 1. */
export function heatColour(share: number): number {
  const place = share * (HEAT.length - 1);
  const stop = Math.min(Math.floor(place), HEAT.length - 2);
  return blend(HEAT[stop] ?? 0, HEAT[stop + 1] ?? 0, place - stop);
}

/** Steps of the golden angle keep neighbouring numbers apart. */
export function memberColour(member: number): string {
  return `hsl(${(member * 137.5) % 360} 70% 42%)`;
}

import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const BUILD = resolve(ROOT, process.env.GRIDRAY_BUILD_DIR ?? "build");
/** Other people's maps and levels, which need not be there. */
export const SHARED = resolve(ROOT, "../shared");

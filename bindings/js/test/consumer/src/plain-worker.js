// A worker has no import map.
import { route } from "../node_modules/gridray/dist/index.js";

postMessage(route("S@G\n...").cost);

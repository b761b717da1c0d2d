// One process, so that these share the browsers.
import "./play.js";
import "./design.js";
import "./board-view.js";
import "./route.js";
import "./route-rules.js";
import "./route-maps.js";
import "./route-edits.js";
import "./files.js";
import "./undo.js";
import "./released.js";
import "./frame.js";

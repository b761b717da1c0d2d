// One process, so that these share the browsers.
import "./play.js";
import "./design.js";
import "./board-view.js";
import "./route.js";
import "./files.js";
import "./undo.js";
import "./released.js";
import "./frame.js";

// One process, so that these share a browser.
import "./play.js";
import "./design.js";
import "./board-view.js";
import "./route.js";
import "./keeping.js";

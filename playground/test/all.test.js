// One process, so that these share a browser.
import "./play.js";
import "./design.js";
import "./route.js";
import "./keeping.js";

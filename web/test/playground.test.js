// One process, so that these share a browser.
import "./browser/play.js";
import "./browser/design.js";
import "./browser/route.js";
import "./browser/keeping.js";

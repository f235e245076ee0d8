// One process runs them all, so that they share a host and a browser.
import "./board.js";
import "./soldiers.js";
import "./heaps.js";
import "./rules.js";
import "./figures.js";
import "./drafts.js";
import "./undo.js";
import "./shell.js";
import "./access.js";
import "./site.js";

// One process runs them all, so that they share a server and a browser.
import "./board.js";
import "./soldiers.js";
import "./heaps.js";
import "./rules.js";
import "./shell.js";

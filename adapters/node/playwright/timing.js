// The real clock and timers, taken before a test can fake them.
const { performance } = require("node:perf_hooks");
const { setTimeout, clearTimeout } = require("node:timers");

/** A page with an open dialog runs no script. A look gets the call's time-out, and at least this. */
const LOOK_MS = 2000;

const now = performance.now.bind(performance);

/** Null if the work takes longer, or there is none. @type {<T>(ms: number, work?: Promise<T>) => Promise<T | null>} */
function within(ms, work) {
  /** @type {NodeJS.Timeout} */
  let timer;
  const late = new Promise((resolve) => (timer = setTimeout(resolve, Math.min(ms, 2 ** 31 - 1), null)));
  return Promise.race([work || late, late]).finally(() => clearTimeout(timer));
}

module.exports = { LOOK_MS, now, within };

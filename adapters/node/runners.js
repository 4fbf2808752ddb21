// Reports each test of Playwright Test, Mocha (and so WebdriverIO) and Jest.
const path = require("node:path");
const { report, running } = require("./bridge");

/** A runner of another version may differ, and must still run. @param {() => void} hear */
function quietly(hear) {
  try {
    hear();
  } catch {
    // Its tests then have no names.
  }
}

/** A worker tells its runner of each test, and that is the one place that every version has.
 * @param {any} playwright */
function watchPlaywrightTest(playwright) {
  const send = /** @type {Function | undefined} */ (process.send);
  if (!send) return;
  /** @type {import("@playwright/test").TestInfo | undefined} */
  let info;
  /** @type {Record<string, string>} */
  const results = { passed: "passed", failed: "failed", timedOut: "failed" };
  /** @param {string} event */
  const hear = (event) => {
    if (event === "testBegin") {
      const test = (info = playwright.test.info());
      Object.assign(running, { project: test.project.name || undefined, timeout: () => test.timeout });
      report({ name: test.titlePath.join(" > "), file: test.file, line: test.line });
    } else if (event === "testEnd" && info) {
      report({ result: results[info.status || ""] || "skipped" });
    }
  };
  /** @type {(message: any, ...rest: any[]) => boolean} */
  process.send = (message, ...rest) => {
    quietly(() => hear(message?.params?.method));
    return send.call(process, message, ...rest);
  };
}

/** @param {any} Mocha */
function watchMocha(Mocha) {
  const { emit } = Mocha.Runner.prototype;
  /** @type {Record<string, string>} */
  const results = { pass: "passed", fail: "failed", retry: "failed", pending: "skipped" };
  /** @type {(this: unknown, event: string, test: any, ...rest: any[]) => boolean} */
  Mocha.Runner.prototype.emit = function (event, test, ...rest) {
    if (event === "test") quietly(() => report({ name: test.titlePath().join(" > "), file: test.file }));
    else if (Object.hasOwn(results, event)) report({ result: results[event] });
    return emit.call(this, event, test, ...rest);
  };
}

/** @type {(test: any) => string[]} */
const jestTitles = (test) => (test.parent ? [...jestTitles(test.parent), test.name] : []);

/** @type {(event: any, file: string) => void} */
function hearJest({ name, test }, file) {
  if (name === "test_start") report({ name: jestTitles(test).join(" > "), file });
  else if (name === "test_done") report({ result: test.errors.length ? "failed" : "passed" });
  else if (name === "test_skip" || name === "test_todo") report({ result: "skipped" });
}

/**
 * Jest loads a test's modules by itself, so `notice` is also shown those.
 * @param {any} circus
 * @param {(exports: any, file: string, load: (file: string) => any) => void} notice
 */
function watchJest(circus, notice) {
  const run = circus.default;
  /** @type {(...args: any[]) => unknown} */
  const watched = (...args) => {
    const [, , environment, runtime, file] = args;
    const { handleTestEvent } = environment;
    /** @type {(event: any, state: any) => unknown} */
    environment.handleTestEvent = (event, state) => {
      quietly(() => hearJest(event, file));
      return handleTestEvent?.call(environment, event, state);
    };
    const { requireModuleOrMock } = runtime;
    /** @type {(from: string, name: string) => unknown} */
    runtime.requireModuleOrMock = (from, name) => {
      const exports = requireModuleOrMock.call(runtime, from, name);
      const load = (/** @type {string} */ other) => requireModuleOrMock.call(runtime, from, other);
      if (name?.startsWith(".")) notice(exports, path.resolve(path.dirname(from), name), load);
      return exports;
    };
    return run(...args);
  };
  Object.defineProperty(circus, "default", { value: watched });
}

module.exports = { watchJest, watchMocha, watchPlaywrightTest };

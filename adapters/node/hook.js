// `limpet run` has every Node process load this. It waits for a client or a runner to be loaded.
const Module = /** @type {any} */ (require("node:module"));

/** @typedef {(file: string) => any} Load gives a module from the same registry */

/** @type {[RegExp, (exports: any, file: string, load: Load) => void][]} */
const WATCHED = [
  [
    /\/lib\/(coreBundle|server\/dispatchers\/dispatcher)(\.js)?$/,
    (exports, file, load) => require("./playwright/install").install(exports, file, load),
  ],
  [/\/(playwright|@playwright\/test)\/lib\/index\.js$/, (exports) => require("./runners").watchPlaywrightTest(exports)],
  [/\/mocha\/lib\/mocha\.c?js$/, (exports) => require("./runners").watchMocha(exports)],
  [/\/jest-circus\/build\/runner\.js$/, (exports) => require("./runners").watchJest(exports, notice)],
  [/\/undici\/index\.js$/, (exports) => require("./webdriver").watchFetch(exports)],
  // Jest loads its own copy of each package, but not of these.
  [/^(node:)?https?$/, (exports) => require("./webdriver").watchRequests(exports)],
];
const noticed = new WeakSet();

/** @type {(exports: any, file: string, load: Load) => void} */
function notice(exports, file, load) {
  try {
    const [, watch] = WATCHED.find(([pattern]) => pattern.test(file)) || [];
    if (!watch || noticed.has(exports)) return;
    noticed.add(exports);
    watch(exports, file, load);
  } catch {
    // The suite runs as it would alone.
  }
}

const LOADED = Symbol.for("limpet.hook");
if (process.env.LIMPET_CONTROL && !Module[LOADED]) {
  Module[LOADED] = true;
  const { load, require: requireFrom } = Module.prototype;
  /** @type {(this: any, file: string) => any} */
  Module.prototype.load = function (file) {
    const result = load.call(this, file);
    notice(this.exports, file, require);
    return result;
  };
  /** @type {(this: any, name: string, ...rest: any[]) => any} */
  Module.prototype.require = function (name, ...rest) {
    const exports = requireFrom.call(this, name, ...rest);
    if (/^(node:)?https?$/.test(name) && !this?.filename?.startsWith(__dirname)) notice(exports, name, require);
    return exports;
  };
}

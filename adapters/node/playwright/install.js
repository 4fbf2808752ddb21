// Every Playwright client's messages reach one dispatcher in Node. This puts a tap in front of it.
const path = require("node:path");
const { ask } = require("../bridge");
const { Tap } = require("./tap");

/** The minor versions of Playwright 1 whose protocol is known. */
const [OLDEST, NEWEST] = [45, 66];
/** Before this one, a message leaves out a time-out that is the default. */
const CLIENT_SETS_TIMEOUT = 53;
/** From this one, the time-out is in a message's metadata, and no longer in its params. */
const TIMEOUT_IS_METADATA = 62;

/** @type {(exports: any, file: string, load: (file: string) => any) => void} */
function install(exports, file, load) {
  const root = file.slice(0, file.lastIndexOf("/lib/"));
  const { name, version } = require(path.join(root, "package.json"));
  if (!name.includes("playwright")) return;
  const [major, minor] = version.split(".").map(Number);
  const isKnown = major === 1 && minor >= OLDEST && minor <= NEWEST;
  const prototype = (exports.server || exports).DispatcherConnection?.prototype;
  const sayUnknown = () =>
    ask("/say", {
      text: `Playwright ${version} is left alone, since limpet knows only 1.${OLDEST} to 1.${NEWEST}`,
    });
  if (!isKnown || !prototype) return void sayUnknown();

  const { dispatch } = prototype;
  /** @param {any} connection */
  const tapInto = (connection) => {
    const { asLocator } = exports.iso || load(path.join(root, "lib/utils/isomorphic/locatorGenerators.js"));
    /** @type {import("./tap").Dialect} */
    const dialect = {
      asLocator,
      language: "javascript",
      timeoutIn: minor >= TIMEOUT_IS_METADATA ? "metadata" : "params",
      defaultTimeout: minor >= CLIENT_SETS_TIMEOUT ? 0 : 30000,
      hasSelectorsObject: minor < CLIENT_SETS_TIMEOUT,
    };
    const tap = new Tap(dialect, (message) => dispatch.call(connection, message), connection.onmessage);
    connection.onmessage = (/** @type {any} */ message) => tap.fromServer(message);
    // In JavaScript these were made before the first message.
    for (const [guid, object] of connection._dispatchers || [])
      if (object._type === "Selectors") tap.addEngines("Selectors", guid);
    return tap;
  };
  /** @type {WeakMap<object, import("./tap").Tapped>} */
  const taps = new WeakMap();
  /** @type {(this: any, message: any) => unknown} */
  prototype.dispatch = function (message) {
    // A server for connect() is left alone, since its clients have their own taps.
    if (!this._isLocal && !this._isInProcess && !process.argv.includes("run-driver"))
      return dispatch.call(this, message);
    if (!taps.has(this)) taps.set(this, tapInto(this));
    return Promise.resolve(taps.get(this)?.fromClient(message));
  };
}

module.exports = { install };

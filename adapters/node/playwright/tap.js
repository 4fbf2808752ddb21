// One connection between a Playwright client and its server. A call with a locator is held while
// limpet looks at the page, and every other message passes as it is.
const { ask } = require("../bridge");
const { Call } = require("./call");
const { ENGINE } = require("./in_page");
const { probingEngine } = require("./probing");
const { keysOf, noteKeys } = require("./typing");
const { useOf } = require("./uses");
const { leavePages, watchCall } = require("./watch");

/**
 * @typedef {object} Dialect what differs between versions and clients
 * @property {(language: string, selector: string) => string} asLocator
 * @property {string} language the client's, in which errors spell a locator
 * @property {"params" | "metadata"} timeoutIn
 * @property {number} defaultTimeout
 * @property {boolean} hasSelectorsObject which takes engines, in place of each context
 *
 * @typedef {InstanceType<typeof Tap>} Tapped
 * @typedef {InstanceType<typeof Call>} HeldCall
 * @typedef {{id?: string | number, guid: string, method: string, params?: any, metadata?: any}} Message
 * @typedef {{type: string, parent: string, timeout?: number, handlers?: string[]}} Owner
 */

const LEAVING = ["goto", "goBack", "goForward", "reload", "close"];

class Tap {
  /** @type {Map<unknown, (reply: any) => void>} */
  #awaited = new Map();
  /** @type {Map<unknown, HeldCall>} */
  #held = new Map();
  /** The frames, pages and contexts. @type {Map<string, Owner>} */
  #owners = new Map();
  /** connect() carries another server's messages inside those of a pipe. @type {Map<string, Tap>} */
  #pipes = new Map();
  /** While limpet takes leave of a page or looks at a field, messages wait in their order. @type {Message[] | null} */
  #queue = null;
  #ownCalls = 0;
  /** The frame of the test's last action, and any request to run before it goes.
   * @type {{frame: string, request: Promise<object | null>} | null} */
  acted = null;
  /** Whether a trace, a log or the inspector would show a selector that limpet has added to. */
  isWatched = Boolean(process.env.PWDEBUG || process.env.DEBUG?.includes("pw:"));

  /** @param {Dialect} dialect @param {(message: any) => unknown} toServer @param {(message: any) => void} toClient */
  constructor(dialect, toServer, toClient) {
    this.dialect = dialect;
    this.toServer = toServer;
    this.toClient = toClient;
    probingEngine();
  }

  /** The server's reply, which the client does not get. @type {(message: Message) => Promise<any>} */
  send(message) {
    return new Promise((resolve) => {
      this.#awaited.set(message.id, resolve);
      this.toServer(message);
    });
  }

  /** A call of limpet's own, which no trace shows.
   * @type {(guid: string, method: string, params: object, timeout?: number) => Promise<any>} */
  call(guid, method, params, timeout) {
    const message = { id: `limpet@${++this.#ownCalls}`, guid, method, params, metadata: { internal: true } };
    return this.send(timeout === undefined ? message : this.withTimeout(message, timeout));
  }

  /** @type {(message: Message, timeout: number) => Message} */
  withTimeout(message, timeout) {
    const { timeoutIn } = this.dialect;
    return { ...message, [timeoutIn]: { ...message[timeoutIn], timeout } };
  }

  /** The frame, and then its page and context. @param {string} guid */
  ownersOf(guid) {
    const owners = [];
    for (let owner = this.#owners.get(guid); owner; owner = this.#owners.get(owner.parent)) owners.push(owner);
    return owners;
  }

  /** Those of the page, or all if it is no page. @param {string} guid */
  framesNear(guid) {
    const page = this.#owners.get(guid);
    const frames = [...this.#owners].filter(([, { type }]) => type === "Frame").map(([frame]) => frame);
    return frames.filter((frame) => !page || this.ownersOf(frame).includes(page));
  }

  /** @type {(type: string, guid: string) => Promise<void>} */
  async addEngines(type, guid) {
    /** @param {object | null} engine */
    const add = (engine) => {
      if (engine && type === "Selectors") this.call(guid, "register", engine);
      else if (engine && !this.dialect.hasSelectorsObject)
        this.call(guid, "registerSelectorEngine", { selectorEngine: engine });
    };
    add({ name: "limpet", source: ENGINE });
    add(await probingEngine());
  }

  /** @param {Message} message */
  fromClient(message) {
    if (this.#queue) return void this.#queue.push(message);
    const { id, guid, method, params } = message;
    const owner = this.#owners.get(guid);
    const use = owner?.type === "Frame" && typeof params?.selector === "string" && useOf(method, params);
    if (use) return void this.#hold(new Call(this, message), use);
    if (method === "__abort__" && this.#held.get(params.id)?.abort(message)) return;
    if (method === "send" && this.#pipes.has(guid)) {
      this.#pipes.get(guid)?.fromClient(params.message);
      return void Promise.resolve().then(() => this.toClient({ id }));
    }
    if (LEAVING.includes(method) && this.acted) return void this.#after(message, leavePages(this));
    if (keysOf(message)) return void this.#after(message, noteKeys(this, message));
    if (/^(tracingStart|pause)/.test(method)) this.isWatched = true;
    // A prompt does not say whether it asks for a password.
    if (method === "accept" && params?.promptText) ask("/typed", { typed: params.promptText });
    if (method === "initialize" && params.sdkLanguage) this.dialect.language = params.sdkLanguage;
    if (owner && method === "setDefaultTimeoutNoReply") owner.timeout = params.timeout;
    if (owner && method === "registerLocatorHandler") (owner.handlers ||= []).push(params.selector);
    return this.toServer(message);
  }

  /** @param {any} message @returns {void} */
  fromServer(message) {
    const { id, guid, method, params } = message;
    const awaiting = id !== undefined && this.#awaited.get(id);
    if (awaiting) {
      this.#awaited.delete(id);
      return awaiting(message);
    }
    if (method === "message" && this.#pipes.has(guid)) return this.#pipes.get(guid)?.fromServer(params.message);
    if (method === "__create__") this.#create(guid, params.type, params.guid);
    if (method === "__adopt__") Object.assign(this.#owners.get(params.guid) || {}, { parent: guid });
    if (method === "__dispose__") this.#forget(guid);
    this.toClient(message);
  }

  /** @type {(parent: string, type: string, guid: string) => void} */
  #create(parent, type, guid) {
    if (["Frame", "Page", "BrowserContext"].includes(type)) this.#owners.set(guid, { type, parent });
    // The server has yet to finish making it.
    if (["Selectors", "BrowserContext"].includes(type)) Promise.resolve().then(() => this.addEngines(type, guid));
    if (type === "JsonPipe") {
      const toServer = (/** @type {Message} */ message) => this.call(guid, "send", { message });
      const toClient = (/** @type {any} */ message) => this.toClient({ guid, method: "message", params: { message } });
      this.#pipes.set(guid, new Tap(this.dialect, toServer, toClient));
    }
  }

  /** @param {string} guid */
  #forget(guid) {
    this.#pipes.delete(guid);
    if (this.#owners.delete(guid))
      for (const [child, { parent }] of this.#owners) if (parent === guid) this.#forget(child);
  }

  /** @type {(call: HeldCall, use: import("./uses").Use) => Promise<void>} */
  async #hold(call, use) {
    this.#held.set(call.message.id, call);
    await watchCall(call, use).catch(() => {});
    const reply = await call.send();
    this.#held.delete(call.message.id);
    this.toClient(reply);
  }

  /** @type {(message: Message, work: Promise<unknown>) => Promise<void>} */
  async #after(message, work) {
    /** @type {Message[]} */
    const queue = (this.#queue = []);
    await work.catch(() => {});
    this.#queue = null;
    this.toServer(message);
    for (const waiting of queue) this.fromClient(waiting);
  }
}

module.exports = { Tap };

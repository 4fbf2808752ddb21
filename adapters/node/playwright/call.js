// A client's call with a locator. It goes to the server once, whatever happens to limpet.

/** @typedef {import("./tap").Message} Message */

/** @type {(value: any, change: (text: string) => string) => any} */
function mapTexts(value, change) {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapTexts(item, change)]));
}

class Call {
  /** @type {Promise<any> | undefined} */
  #reply;
  /** @type {Message | undefined} */
  #abort;

  /** @param {import("./tap").Tapped} tap @param {Message} message */
  constructor(tap, message) {
    this.tap = tap;
    this.message = message;
    this.frame = message.guid;
    /** In milliseconds; 0 for none. @type {number} */
    this.timeout =
      message[tap.dialect.timeoutIn]?.timeout ??
      tap.ownersOf(this.frame).find((owner) => owner.timeout !== undefined)?.timeout ??
      tap.dialect.defaultTimeout;
  }

  get isSent() {
    return Boolean(this.#reply);
  }

  /** False if the server has the call, and must hear of it. @param {Message} message */
  abort(message) {
    this.#abort = message;
    if (this.#reply) return false;
    this.send().then(this.#release);
    return true;
  }

  #release = () => {};
  /** It comes true once an aborted call has its answer. */
  aborted = new Promise((resolve) => (this.#release = () => resolve(undefined)));

  /**
   * The server's reply, worded for the call that the client made.
   * @param {object} [changes] to its params
   * @param {number} [left] of its time-out
   * @returns {Promise<any>}
   */
  send(changes = {}, left = this.timeout) {
    if (this.#reply) return this.#reply;
    let message = { ...this.message, params: { ...this.message.params, ...changes } };
    if (this.timeout && left !== this.timeout) message = /** @type {any} */ (this.tap.withTimeout(message, left));
    this.#reply = this.tap.send(message).then((reply) => this.#reword(reply, message.params.selector, left));
    if (this.#abort) this.tap.toServer(this.#abort);
    return this.#reply;
  }

  /**
   * Sends it with a guard in its selector. If that stops it, it has done nothing and may be sent again.
   * @param {string} selector
   * @param {(reply: any) => boolean} wasStopped
   * @returns {Promise<any>} the reply, or null
   */
  async attempt(selector, wasStopped) {
    if (this.#reply) return null;
    const reply = await this.send({ selector });
    if (!wasStopped(reply)) return reply;
    this.#reply = undefined;
    if (this.#abort) this.abort(this.#abort);
    return null;
  }

  /** @type {(reply: any, selector: string, left: number) => any} */
  #reword(reply, selector, left) {
    const { asLocator, language } = this.tap.dialect;
    const asked = this.message.params.selector;
    if (selector === asked && left === this.timeout) return reply;
    if (!reply.error && !reply.result?.log && !reply.result?.errorMessage) return reply;
    /** @param {string} text */
    const change = (text) =>
      text
        .replaceAll(asLocator(language, selector), () => asLocator(language, asked))
        .replaceAll(`imeout ${left}ms`, `imeout ${this.timeout}ms`);
    const worded = { ...reply };
    for (const key of ["error", "errorDetails", "log"]) if (reply[key]) worded[key] = mapTexts(reply[key], change);
    // Before 1.61 a failed assertion is a result.
    for (const key of ["log", "errorMessage"])
      if (reply.result?.[key]) worded.result = { ...worded.result, [key]: mapTexts(reply.result[key], change) };
    return worded;
  }
}

module.exports = { Call };

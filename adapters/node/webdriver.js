// Sends the requests of selenium-webdriver and WebdriverIO through limpet, to where they were going.

// Taken now, since this file and a test both replace it.
const { Agent, request: requestPlainly } = require("node:http");

const toLimpet = new Agent({ keepAlive: true });

/** limpet leaves such a request to the suite. */
const DECLINED = 421;

/** @type {(agent: unknown, path: unknown) => boolean} */
const isCommand = (agent, path) =>
  /^(selenium|webdriver)\//.test(String(agent)) && /\/session(\/|$)/.test(String(path));

/** @type {(origin: string, path: string) => string} */
const detour = (origin, path) =>
  `${require("./bridge").address}/driver/${process.pid}/${encodeURIComponent(origin)}${path}`;

/** @param {any} http the module of that name, or https */
function watchRequests(http) {
  const { request } = http;
  /** @type {(this: unknown, ...args: any[]) => unknown} */
  http.request = function (...args) {
    const [options, onResponse] = args;
    // A WebSocket has no callback. A path that is a whole URL goes to a proxy of the suite's own.
    const isPlain = typeof onResponse === "function" && options?.path?.[0] === "/";
    if (!isPlain || !isCommand(options.headers?.["User-Agent"], options.path)) return request.apply(this, args);
    const host = options.hostname?.includes(":") ? `[${options.hostname}]` : options.hostname;
    const origin = `${options.protocol || "http:"}//${host}${options.port ? `:${options.port}` : ""}`;
    const { method, headers, auth } = options;
    /** @type {any[]} */
    const body = [];
    /** @type {any} */
    const sent = requestPlainly(detour(origin, options.path), { method, headers, auth, agent: toLimpet });
    const { write } = sent;
    sent.write = (/** @type {any[]} */ ...chunk) => body.push(chunk[0]) && write.apply(sent, chunk);
    return sent.once("response", (/** @type {any} */ response) => {
      if (response.statusCode !== DECLINED) return onResponse(response);
      response.resume();
      request
        .apply(this, args)
        .on("error", (/** @type {Error} */ error) => sent.emit("error", error))
        .end(body.join(""));
    });
  };
}

/** @param {any} undici */
function watchFetch(undici) {
  const { fetch } = undici;
  /** @type {unknown} */
  let direct;
  /** @type {(url: any, options: any) => Promise<Response>} */
  undici.fetch = async (url, options) => {
    if (!isCommand(options?.headers?.get?.("User-Agent"), url?.pathname)) return fetch(url, options);
    direct ||= new undici.Agent({ headersTimeout: 0, bodyTimeout: 0 });
    const response = await fetch(detour(url.origin, url.pathname + url.search), { ...options, dispatcher: direct });
    return response.status === DECLINED ? fetch(url, options) : response;
  };
}

module.exports = { watchFetch, watchRequests };

// The client of limpet's bridge; see docs/bridge.md.
const http = require("node:http");

const address = process.env.LIMPET_CONTROL;
/** @type {{project?: string}} */
const everyRequest = {};
const agent = new http.Agent({ keepAlive: true });

/**
 * The answer's value, or null if limpet gives none: the suite then runs as it would alone.
 * @param {string} route
 * @param {object} fields
 * @returns {Promise<any>}
 */
async function ask(route, fields) {
  try {
    /** @type {http.IncomingMessage} */
    const response = await new Promise((resolve, reject) =>
      http
        .request(address + route, { method: "POST", agent }, resolve)
        .on("error", reject)
        .end(JSON.stringify({ version: 1, pid: process.pid, ...everyRequest, ...fields })),
    );
    const answer = /** @type {any} */ (await require("node:stream/consumers").json(response));
    return response.statusCode === 200 ? answer.value : null;
  } catch {
    return null;
  }
}

module.exports = { ask, everyRequest, isUnderLimpet: Boolean(address) };

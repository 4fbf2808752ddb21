// The client of limpet's bridge; see docs/bridge.md.
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");

// Taken now, since a test may replace any of them.
const { LIMPET_CONTROL: address = "", LIMPET_TESTS: reports = "" } = process.env;
const { request } = http;
const { appendFileSync } = fs;
const folder = process.cwd();
const agent = new http.Agent({ keepAlive: true });

/** What the runner says of the test under way. @type {{project?: string, timeout?: () => number}} */
const running = {};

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
      request(address + route, { method: "POST", agent }, resolve)
        .on("error", reject)
        .end(JSON.stringify({ version: 1, pid: process.pid, project: running.project, ...fields })),
    );
    const answer = /** @type {any} */ (await require("node:stream/consumers").json(response));
    return response.statusCode === 200 ? answer.value : null;
  } catch {
    return null;
  }
}

/** @param {{name?: string, file?: string, line?: number, result?: string}} test */
function report(test) {
  try {
    const file = test.file && path.relative(folder, test.file);
    appendFileSync(reports, `${JSON.stringify({ pid: process.pid, ...test, file })}\n`);
  } catch {
    // The run has ended.
  }
}

module.exports = { address, agent, ask, report, request, running };

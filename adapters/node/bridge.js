// The client of limpet's bridge; see docs/bridge.md.
const fs = require("node:fs");
const { connect } = require("node:net");
const path = require("node:path");

// Taken now, since a test may replace any of them.
const { LIMPET_CONTROL: address = "", LIMPET_TESTS: reports = "" } = process.env;
const { appendFileSync } = fs;
const folder = process.cwd();

/** What the runner says of the test under way. @type {{project?: string, timeout?: () => number}} */
const running = {};

/** A connection, whose answers come in the order of its requests. Node's own client would take
 * longer than the rest of a passing assertion. */
class Line {
  /** @type {((value: any) => void)[]} */
  #awaiting = [];
  #unread = Buffer.alloc(0);
  #url = new URL(address);
  #socket = connect({ host: this.#url.hostname, port: Number(this.#url.port), noDelay: true })
    .on("data", (bytes) => this.#read(bytes))
    .on("error", () => {})
    .on("close", () => this.#awaiting.splice(0).forEach((resolve) => resolve(null)));

  get isOpen() {
    return !this.#socket.destroyed;
  }

  /** @type {(route: string, fields: object) => Promise<any>} */
  send(route, fields) {
    const body = JSON.stringify({ version: 1, pid: process.pid, project: running.project, ...fields });
    const head = `POST ${this.#url.pathname}${route} HTTP/1.1\r\nHost: ${this.#url.host}\r\n`;
    this.#socket.ref().write(`${head}Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    return new Promise((resolve) => this.#awaiting.push(resolve));
  }

  /** @param {Buffer} bytes */
  #read(bytes) {
    this.#unread = Buffer.concat([this.#unread, bytes]);
    for (let start; (start = this.#unread.indexOf("\r\n\r\n") + 4) >= 4; ) {
      const head = this.#unread.toString("latin1", 0, start);
      const end = start + Number(/^content-length: (\d+)/im.exec(head)?.[1]);
      if (!(end <= this.#unread.length)) return;
      const isAnswer = head.startsWith("HTTP/1.1 200");
      this.#awaiting.shift()?.(isAnswer ? JSON.parse(this.#unread.toString("utf8", start, end)).value : null);
      this.#unread = this.#unread.subarray(end);
    }
    if (!this.#awaiting.length) this.#socket.unref();
  }
}

/** The one used last comes last. @type {Line[]} */
const freeLines = [];

function takeLine() {
  for (let line; (line = freeLines.pop()); ) if (line.isOpen) return line;
  return new Line();
}

/**
 * The answer's value, or null if limpet gives none: the suite then runs as it would alone.
 * @type {(route: string, fields: object) => Promise<any>}
 */
async function ask(route, fields) {
  try {
    const line = takeLine();
    return await line.send(route, fields).finally(() => freeLines.push(line));
  } catch {
    return null;
  }
}

/** The same, for what need not be waited for: the next request follows it on its connection.
 * @type {(route: string, fields: object) => Promise<any>} */
function tell(route, fields) {
  const line = takeLine();
  freeLines.push(line);
  return line.send(route, fields);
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

module.exports = { address, ask, report, running, tell };

// Shows limpet each locator before Playwright waits for it, and uses what limpet heals it into.
const { setTimeout: sleep } = require("node:timers/promises");
const { test } = require("@playwright/test");
const { ask } = require("./control");

/** @typedef {import("@playwright/test").Locator} Locator */

const TYPING = ["fill", "pressSequentially", "type"];
const ACTING = [
  ...TYPING,
  ...["check", "clear", "click", "dblclick", "dragTo", "press", "selectOption", "setChecked"],
  ...["setInputFiles", "tap", "uncheck"],
];
const READING = [
  ...["dispatchEvent", "focus", "getAttribute", "hover", "innerHTML", "innerText", "inputValue"],
  ...["scrollIntoViewIfNeeded", "selectText", "textContent", "waitFor"],
];
/** Where the options come after other arguments. */
const OPTIONS_AT = new Map(
  [...TYPING, "dragTo", "press", "selectOption", "setChecked", "setInputFiles", "getAttribute"].map(
    (name) => [name, 1],
  ),
).set("dispatchEvent", 2);

/** limpet has this long at most; then Playwright waits out the rest and gives its own error. */
const MOST_MS = 10000;
const POLL_MS = 100;
const SLICE_MS = 500;

/** A selector engine for the elements of the latest heal. */
const ENGINE = `({
  queryAll(root, id) {
    const healed = window[Symbol.for("limpet.healed")];
    return healed && healed.id == id ? healed.elements.filter((e) => e.isConnected) : [];
  },
  query(root, id) { return this.queryAll(root, id)[0] || null; },
})`;

/** @type {(elements: Element[], step: object) => any} */
let inPage;
let waits = 0;

/** @param {string} capture the source of capture.js */
function compile(capture) {
  return new Function(
    "elements",
    "step",
    `const capture = (${capture});
    if (step.typed) return capture({ typedInto: elements[0] });
    if (!step.pick) {
      const request = elements.length ? step.hit : step.miss;
      request.finds = [{ using: "playwright", elements }];
      return [elements.length, capture(request)];
    }
    const healed = { id: step.id, elements: capture(step.pick) };
    Object.defineProperty(window, Symbol.for("limpet.healed"), { value: healed, configurable: true });`,
  );
}

/** @type {(locator: Locator, step: object) => Promise<any>} */
const evaluate = (locator, step) => locator.evaluateAll(inPage, step).catch(() => null);

/** @type {(locator: Locator, heal: {id: number, count: number}) => Promise<Locator | null>} */
async function takeHeal(locator, heal) {
  await evaluate(locator, heal);
  let healed = null;
  for (const frame of locator.page().frames()) {
    const candidate = frame.locator(`limpet=${heal.id}`);
    if ((await candidate.count().catch(() => 0)) === heal.count) healed = candidate;
  }
  await ask("/conclude", { id: heal.id, delivered: Boolean(healed) });
  return healed;
}

/**
 * The locator itself once it finds something or limpet has had its time, or else its heal, with
 * what is left of the time-out. The last look is not counted, so that limpet's own work cannot
 * fail a test on a slow machine.
 * @param {Locator} locator
 * @param {{list?: boolean, acts?: boolean}} use
 * @param {number} timeout in milliseconds; 0 for none
 * @returns {Promise<{target: Locator, left: number}>}
 */
async function resolve(locator, use, timeout) {
  const allowed = Math.min(MOST_MS, (timeout || Infinity) * 0.8);
  const find = { locator: String(locator), wait: ++waits, ...use };
  const started = Date.now();
  for (let waited = 0; ; waited = Math.min(allowed, Date.now() - started)) {
    const left = timeout && Math.ceil(timeout - waited);
    const last = waited === allowed;
    const requests = await ask("/prepare", { ...find, first: !waited });
    if (!requests || locator.page().isClosed()) return { target: locator, left };
    const [count, text] = (await evaluate(locator, requests)) || [];
    const heal = text && (await ask("/observe", { ...find, text, waited, last }));
    const healed = heal && (await takeHeal(locator, heal));
    if (count || healed || last) return { target: healed || locator, left };
    await sleep(POLL_MS);
  }
}

/** @returns {{action: number, test: number}} the time-outs in force; 0 for none */
function timeouts() {
  try {
    return { action: test.info().project.use.actionTimeout || 0, test: test.info().timeout };
  } catch {
    return { action: 0, test: 0 };
  }
}

/** @type {(prototype: any, name: string) => void} */
function watchAction(prototype, name) {
  const original = prototype[name];
  const at = OPTIONS_AT.get(name) || 0;
  /** @type {(this: Locator, ...args: any[]) => Promise<unknown>} */
  prototype[name] = async function (...args) {
    const options = args[at] || {};
    if (["hidden", "detached"].includes(options.state)) return original.apply(this, args);
    const limits = timeouts();
    const timeout = options.timeout ?? limits.action;
    const use = { acts: ACTING.includes(name) };
    const { target, left } = await resolve(this, use, timeout || limits.test / 2);
    if (TYPING.includes(name))
      await ask("/typed", { typed: args[0], text: await evaluate(target, { typed: true }) });
    if (timeout) args[at] = { ...options, timeout: left };
    return original.apply(target, args);
  };
}

/** @type {(expression: string, options: any) => boolean} */
const expectsAbsence = (expression, options) =>
  options.isNot ||
  /hidden|detached/.test(expression) ||
  (expression === "to.have.count" && !options.expectedNumber) ||
  (expression.endsWith(".array") && !options.expectedText?.length);

/** Every locator assertion goes through this one method. @type {(prototype: any) => void} */
function watchAssertions(prototype) {
  const original = prototype._expect;
  /** @type {(this: Locator, expression: string, options: any) => Promise<{matches: boolean}>} */
  prototype._expect = async function (expression, options) {
    if (expectsAbsence(expression, options)) return original.call(this, expression, options);
    const list = /\.(count|array)$/.test(expression);
    // A heal is of the elements as they are now, so it is made again while the assertion waits.
    for (let allowed = options.timeout; ; ) {
      const { target, left } = await resolve(this, { list }, allowed);
      const isLast = target === this || (left > 0 && left <= SLICE_MS);
      const timeout = isLast ? left : SLICE_MS;
      const result = await original.call(target, expression, { ...options, timeout });
      if (isLast || result.matches) return result;
      allowed = left && left - SLICE_MS;
    }
  };
}

/** @type {(prototype: object, capture: string | null) => void} */
function watchLocators(prototype, capture) {
  if (!capture) return;
  inPage = /** @type {typeof inPage} */ (compile(capture));
  for (const name of [...ACTING, ...READING]) watchAction(prototype, name);
  watchAssertions(prototype);
}

module.exports = { ENGINE, watchLocators };

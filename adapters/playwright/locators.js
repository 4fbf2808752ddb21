// Shows limpet each locator before Playwright waits for it, and uses what limpet heals it into.
const { setTimeout: sleep } = require("node:timers/promises");
const { test } = require("@playwright/test");
const { ask } = require("./bridge");
const { defaultTimeoutOf, selectorOf, splitAtFrame } = require("./internals");

/** @typedef {import("@playwright/test").Locator} Locator */
/** @typedef {import("@playwright/test").Page} Page */

const TYPING = ["fill", "pressSequentially", "type"];
const ACTING = [
  ...TYPING,
  ...["check", "clear", "click", "dblclick", "dragTo", "press", "selectOption", "setChecked"],
  ...["setInputFiles", "tap", "uncheck"],
];
const READING = ["getAttribute", "innerHTML", "innerText", "inputValue", "isChecked", "textContent"];
/** These learn no more of an element than that it is there and can be used. */
const LOOKING = ["boundingBox", "isDisabled", "isEditable", "isEnabled", "waitFor"];
const OTHER_USES = [
  ...["blur", "dispatchEvent", "evaluate", "focus", "hover", "screenshot"],
  ...["scrollIntoViewIfNeeded", "selectText"],
];
/** What a method needs of its element, in the words of capture.js. Any needs there to be only one. */
const NEEDS = {
  click: ["check", "click", "dblclick", "setChecked", "tap", "uncheck"],
  see: ["hover", "selectOption"],
  type: ["clear", "fill"],
};
/** The assertions on what an element says or holds. */
const READS = /^to\.(have|contain)\.(text|value|attribute|property|class|id|accessible)|^to\.be\.checked/;
/** The methods of a page that take a selector first. */
const ON_PAGE = [
  ...[...TYPING, "check", "click", "dblclick", "dispatchEvent", "focus", "getAttribute", "hover"],
  ...["innerHTML", "innerText", "inputValue", "isChecked", "isDisabled", "isEditable", "isEnabled"],
  ...["press", "selectOption", "setChecked", "setInputFiles", "tap", "textContent", "uncheck"],
  "waitForSelector",
];
/** Where the options come after other arguments. */
const OPTIONS_AT = new Map(
  [...TYPING, "dragTo", "press", "selectOption", "setChecked", "setInputFiles", "getAttribute"].map(
    (name) => [name, 1],
  ),
);
OPTIONS_AT.set("dispatchEvent", 2).set("evaluate", 2);

/** Playwright tries an assertion again after this long. */
const RETRIED_MS = 100;

/** A selector engine for the elements of a heal. */
const ENGINE = `({
  queryAll: (root, id) =>
    (window[Symbol.for("limpet.healed")]?.[id] || []).map((e) => e.deref()).filter((e) => e?.isConnected),
  query(root, id) { return this.queryAll(root, id)[0] || null; },
})`;

/** @type {(elements: Element[], step: object) => any} */
let inPage;
let waits = 0;
/** The pages on which a test has acted, each with the request to run before it goes, if any.
 * @type {WeakMap<Page, object | null>} */
const actedOn = new WeakMap();

/** @param {string} capture the source of capture.js */
function compile(capture) {
  return new Function(
    "elements",
    "step",
    `const capture = (${capture});
    if (step.typed) return capture({ typedInto: elements[0] });
    if (step.run) return capture(step.run);
    if (step.needsElements && !elements.length) return [0];
    if (!step.pick) {
      const found = step.hit ? elements : [];
      const request = found.length ? step.hit : step.miss;
      request.finds = [{ using: "playwright", elements: found }];
      return [found.length, capture(request)];
    }
    const key = Symbol.for("limpet.healed");
    const picked = capture(step.pick);
    const view = picked[0]?.ownerDocument.defaultView || window;
    if (!view[key]) Object.defineProperty(view, key, { value: {} });
    view[key][step.id] = picked.map((element) => new WeakRef(element));`,
  );
}

/** @type {(locator: Locator, step: object) => Promise<any>} */
const evaluate = (locator, step) => locator.evaluateAll(inPage, step).catch(() => null);

/**
 * How many elements the locator finds, and what capture.js says of their page. Playwright runs a
 * script for no elements in the frame that the chain starts from, so a miss in another frame is
 * looked at from that frame's root.
 * @type {(locator: Locator, root: Locator | null, requests: any) => Promise<[number, string?]>}
 */
async function look(locator, root, requests) {
  const seen = (await evaluate(locator, { ...requests, needsElements: Boolean(root) })) || [0];
  if (seen[0] || !root) return seen;
  return (await evaluate(root, { miss: requests.miss, needsElements: true })) || [0];
}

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
 * @param {{list?: boolean, acts?: boolean, reads?: boolean, needs?: string, testTimeout?: number}} use
 * @param {number} timeout in milliseconds; 0 for none
 * @returns {Promise<{target: Locator, left: number, healLasts?: number, byScript?: boolean}>}
 */
async function resolve(locator, use, timeout) {
  const find = { locator: String(locator), wait: ++waits, ...use };
  // Some methods call others on what is healed already, and frameLocator() names no one frame.
  if (/^frameLocator\(\)|locator\('limpet=/.test(find.locator)) return { target: locator, left: timeout };
  const framed = splitAtFrame(locator);
  if (!framed) return poll(locator, null, find, timeout);
  const { target: owner, left } = await resolve(framed.owner, { testTimeout: use.testTimeout }, timeout);
  const frame = owner.contentFrame();
  const inFrame = owner === framed.owner ? locator : frame.locator(framed.inner);
  return poll(inFrame, frame.locator(":root"), find, left);
}

/** @type {(locator: Locator, root: Locator | null, find: object, timeout: number) => ReturnType<typeof resolve>} */
async function poll(locator, root, find, timeout) {
  const started = Date.now();
  for (let elapsed = 0; ; elapsed = Date.now() - started) {
    const plan = await ask("/prepare", { ...find, timeout, first: !elapsed });
    if (!plan) return { target: locator, left: timeout && Math.max(1, timeout - elapsed) };
    const waited = Math.min(plan.allowed, elapsed);
    const left = plan.timeout && plan.timeout - waited;
    const last = waited === plan.allowed;
    if (locator.page().isClosed()) return { target: locator, left };
    const [count, text] = await look(locator, root, plan);
    const heal = text && (await ask("/observe", { ...find, text, waited, last }));
    const healed = heal?.count && (await takeHeal(root || locator, heal));
    if (healed) return { target: healed, left, healLasts: plan.healLasts, byScript: heal.byScript };
    if (heal?.count === 0) {
      if (heal.errand) await evaluate(root || locator, { run: heal.errand });
      await ask("/conclude", { id: heal.id, delivered: true });
    } else if (last || (count && !heal?.wait)) {
      return { target: locator, left };
    }
    // A page that is slow to read is busy, and needs its time more than limpet does.
    await sleep(Math.min(Math.max(plan.poll, Date.now() - started - elapsed), 4 * plan.poll));
  }
}

/** An assertion that had to wait meant the element as it is now, and not as it first was.
 * @type {(locator: Locator, use: object) => Promise<void>} */
async function showAgain(locator, use) {
  const find = { locator: String(locator), wait: ++waits, ...use, needs: undefined };
  const plan = !splitAtFrame(locator) && (await ask("/prepare", { ...find, first: true }));
  const [count, text] = (plan && (await evaluate(locator, { hit: plan.hit, needsElements: true }))) || [0];
  if (count && text) await ask("/observe", { ...find, text });
}

/** Such a check is never healed, but limpet lists it if the locator proves to be renamed.
 * @param {Locator} locator */
const reportAbsence = (locator) => ask("/absent", { locator: String(locator), wait: ++waits });

/** Undefined where the method may do anything with the element.
 * @type {(name: string) => boolean | undefined} */
function reads(name) {
  if (READING.includes(name)) return true;
  return LOOKING.includes(name) || name === "waitForSelector" ? false : undefined;
}

/** @type {(name: string, options: any) => string} */
function needs(name, options) {
  if (name.startsWith("waitFor")) return options.state === "attached" ? "one" : "see";
  const [need] = Object.entries(NEEDS).find(([, names]) => names.includes(name)) || [];
  return need && !options.force && !options.position ? need : "one";
}

/** Tells limpet what the last action caused, before the page goes. @param {Page} page */
async function leavePage(page) {
  if (!actedOn.has(page)) return;
  const run = actedOn.get(page);
  actedOn.delete(page);
  // A dialog that the test left open would hold the script.
  const text = run && (await Promise.race([evaluate(page.locator(":root"), { run }), sleep(500)]));
  await ask("/leave", { text });
}

/** @type {<T>(locator: Locator, name: string, call: Promise<T>) => Promise<T>} */
async function reportAction(locator, name, call) {
  if (!ACTING.includes(name) || String(locator).includes("locator('limpet=")) return call;
  const failed = await call.then(
    () => false,
    () => true,
  );
  actedOn.set(locator.page(), await ask("/acted", { locator: String(locator), failed }));
  return call;
}

/** @returns {number} in milliseconds; 0 for none */
function testTimeout() {
  try {
    return test.info().timeout;
  } catch {
    return 0;
  }
}

/**
 * The locator to call the method on. Unless it is healed, the wait is taken from the time-out in `args`.
 * Where the call takes the first of several matches, it is not `isStrict`.
 * @type {(locator: Locator, name: string, args: any[], isStrict?: boolean) => Promise<Locator>}
 */
async function resolveCall(locator, name, args, isStrict = true) {
  const at = OPTIONS_AT.get(name) || 0;
  const options = args[at] || {};
  if (["hidden", "detached"].includes(options.state)) {
    await reportAbsence(locator);
    return locator;
  }
  const timeout = options.timeout ?? defaultTimeoutOf(locator);
  const use = { acts: ACTING.includes(name), reads: reads(name), testTimeout: testTimeout() };
  const need = isStrict ? needs(name, options) : undefined;
  const { target, left, byScript } = await resolve(locator, { ...use, needs: need }, timeout);
  if (byScript) args[at] = { ...options, force: true };
  if (TYPING.includes(name))
    await ask("/typed", { typed: args[0], text: await evaluate(target, { typed: true }) });
  if (timeout && target === locator && left < timeout) args[at] = { ...options, timeout: left };
  return target;
}

/** @type {(prototype: any, name: string) => void} */
function watchAction(prototype, name) {
  const original = prototype[name];
  /** @type {(this: Locator, ...args: any[]) => Promise<unknown>} */
  prototype[name] = async function (...args) {
    const target = await resolveCall(this, name, args);
    return reportAction(this, name, original.apply(target, args));
  };
}

/** @type {(prototype: any, name: string) => void} */
function watchPageAction(prototype, name) {
  const original = prototype[name];
  /** @type {(this: Page, selector: string, ...args: any[]) => Promise<unknown>} */
  prototype[name] = async function (selector, ...args) {
    const locator = this.locator(selector);
    const target = await resolveCall(locator, name, args, false);
    return reportAction(locator, name, original.call(this, selectorOf(target), ...args));
  };
}

/** @type {(prototype: any, name: string) => void} */
function watchNavigation(prototype, name) {
  const original = prototype[name];
  /** @type {(this: Page, ...args: any[]) => Promise<unknown>} */
  prototype[name] = function (...args) {
    if (!actedOn.has(this)) return original.apply(this, args);
    return leavePage(this).then(() => original.apply(this, args));
  };
}

/** @type {(expression: string, options: any) => boolean} */
const namesAbsence = (expression, options) =>
  /hidden|detached/.test(expression) ||
  (expression === "to.have.count" && !options.expectedNumber) ||
  (expression.endsWith(".array") && !options.expectedText?.length);

/** @type {(expression: string, options: any) => boolean} */
const expectsAbsence = (expression, options) =>
  options.isNot ? /visible|attached/.test(expression) : namesAbsence(expression, options);

/** Every locator assertion goes through this one method. @type {(prototype: any) => void} */
function watchAssertions(prototype) {
  const original = prototype._expect;
  /** @type {(this: Locator, expression: string, options: any) => Promise<{matches: boolean}>} */
  prototype._expect = async function (expression, options) {
    if (expectsAbsence(expression, options)) await reportAbsence(this);
    if (options.isNot || namesAbsence(expression, options)) return original.call(this, expression, options);
    const list = /\.(count|array)$/.test(expression);
    const need = expression === "to.be.visible" ? "see" : "one";
    const use = { list, reads: READS.test(expression), needs: list ? undefined : need };
    // A heal is of the elements as they are now, so it is made again while the assertion waits.
    for (let allowed = options.timeout; ; ) {
      const { target, left, healLasts = 0 } = await resolve(this, use, allowed);
      const isLast = target === this || (left > 0 && left <= healLasts);
      const timeout = isLast ? left : healLasts;
      const started = Date.now();
      const result = await original.call(target, expression, { ...options, timeout });
      if (result.matches && target === this && Date.now() - started > RETRIED_MS) await showAgain(this, use);
      if (isLast || result.matches) return result;
      allowed = left && left - healLasts;
    }
  };
}

/**
 * Playwright exports neither class, so they are reached through a page.
 * @type {(page: Page, capture: string | null) => void}
 */
function watchLocators(page, capture) {
  if (!capture) return;
  inPage = /** @type {typeof inPage} */ (compile(capture));
  const locators = Object.getPrototypeOf(page.locator("html"));
  for (const name of [...ACTING, ...READING, ...LOOKING, ...OTHER_USES]) watchAction(locators, name);
  for (const name of ON_PAGE) watchPageAction(Object.getPrototypeOf(page), name);
  for (const name of ["goto", "goBack", "goForward", "reload"]) watchNavigation(Object.getPrototypeOf(page), name);
  watchAssertions(locators);
}

module.exports = { ENGINE, leavePage, watchLocators };

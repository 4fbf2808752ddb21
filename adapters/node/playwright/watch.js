// Shows limpet each locator before Playwright waits for it, and uses what limpet heals it into.
const { ask, running, tell } = require("../bridge");
const { ENTER_FRAME, evaluate, healedSelector } = require("./in_page");
const { canProbe, probe, probing, wasStopped } = require("./probing");
const { LOOK_MS, now, within } = require("./timing");
const { noteKeysTo } = require("./typing");

/** @typedef {import("./tap").HeldCall} Call */
/** @typedef {import("./uses").Use} Use */
/** @typedef {{selector: string, left: number, healLasts?: number, byScript?: boolean, isDone?: boolean}} Target */

/** Playwright tries an assertion again after this long. */
const RETRIED_MS = 100;
/** The pauses between the first probes start from this. */
const FIRST_PAUSE_MS = 10;
const LEAVE_MS = 500;

let waits = 0;
let hasHealed = false;

/** The selector in each frame, outermost first, without what describe() adds. @param {string} selector */
function splitAtFrames(selector) {
  // The operands of `or` and `and` are quoted, and may have either too.
  const pieces = selector.match(/ >> internal:describe="(\\.|[^"\\])*"| >> internal:control=enter-frame >> |"(\\.|[^"\\])*"|[^]/g);
  const parts = [""];
  for (const piece of pieces || [])
    if (piece === ENTER_FRAME) parts.push("");
    else if (!piece.startsWith(" >> ")) parts[parts.length - 1] += piece;
  // Such an operand repeats the way into its frame, which a heal may change.
  return parts.map((part, i) => {
    const way = JSON.stringify(parts.slice(0, i).join(ENTER_FRAME) + ENTER_FRAME).slice(0, -1);
    return i ? part.replaceAll(`=${way}`, '="') : part;
  });
}

/** In JavaScript's spelling, whatever the client. @type {(call: Call, parts: string[], use?: Use) => object} */
function nameFind(call, parts, use) {
  const chain = parts.map((part) => call.tap.dialect.asLocator("javascript", part));
  const { file, line } = call.message.metadata?.location || {};
  return { locator: chain.join(".contentFrame()."), list: use?.fields.list, file, line, wait: ++waits };
}

/** @type {(call: Call, selector: string, step: object) => ReturnType<typeof evaluate>} */
const run = (call, selector, step) =>
  within(Math.max(call.timeout || Infinity, LOOK_MS), evaluate(call.tap, call.frame, selector, step));

/**
 * How many elements the selector finds, and what capture.js says of their page. Playwright runs a
 * script for no elements in the frame that the chain starts from, so a miss in another frame is
 * looked at from that frame's root.
 * @type {(call: Call, way: string, selector: string, plan: any) => ReturnType<typeof evaluate>}
 */
async function look(call, way, selector, { hit, miss }) {
  const seen = await run(call, selector, { hit, miss, needsElements: Boolean(way) });
  return seen && !seen.number && way ? run(call, `${way}:root`, { miss, needsElements: true }) : seen;
}

/** @type {(call: Call, way: string, heal: {id: number}) => Promise<string | null>} */
async function takeHeal(call, way, heal) {
  const picked = await run(call, `${way}:root`, heal);
  const delivered = Boolean(picked && picked.number >= 0 && !call.isSent);
  hasHealed ||= delivered;
  await ask("/conclude", { id: heal.id, delivered });
  return picked && delivered ? way + healedSelector(heal.id, picked.number) : null;
}

/** @type {(call: Call, selectors: string[]) => Promise<boolean>} */
async function isAnyShown(call, selectors) {
  const replies = selectors.map((selector) => call.tap.call(call.frame, "isVisible", { selector }));
  return Boolean(replies.length && (await within(LOOK_MS, Promise.all(replies)))?.some((reply) => reply.result?.value));
}

/** An assertion that is true at once, before which Playwright runs the page's locator handlers.
 * @type {(call: Call, timeout: number) => Promise<unknown>} */
const runHandlers = (call, timeout) =>
  call.tap.call(call.frame, "expect", { selector: ":root", expression: "to.be.attached", isNot: false }, timeout);

/** Whether limpet knows what the selector finds by a probe alone.
 * @type {(call: Call, selector: string, find: object, request: any) => Promise<{familiar?: "hit" | "miss", sign?: string}>} */
async function recall(call, selector, find, request) {
  const text = request && canProbe(selector) && (await within(LOOK_MS, probe(call.tap, call.frame, selector, request)));
  return (text && (await ask("/probe", { ...find, text }))) || {};
}

/** Makes the call with a guard, so that it needs no look before it. False if the guard stopped it.
 * @type {(call: Call, find: object, plan: any) => Promise<boolean>} */
async function attempt(call, find, { probe: request, signs }) {
  const selector = probing(call.message.params.selector, { ...request, signs });
  const reply = await call.attempt(selector, wasStopped);
  if (!reply) return false;
  const last = tell("/recalled", { ...find, signs, failed: !holds(call, reply) });
  if ("acts" in find && find.acts) call.tap.acted = { frame: call.frame, request: last };
  return true;
}

/**
 * The selector itself once it finds something or limpet has had its time, or else its heal, with
 * what is left of the time-out. The last look is not counted, so that limpet's own work cannot
 * fail a test on a slow machine.
 * @param {Call} call
 * @param {string} way the selector up to and into the frame; "" for the call's own
 * @param {string} inner
 * @param {object} find
 * @param {Use} use
 * @param {number} timeout in milliseconds; 0 for none
 * @returns {Promise<Target>}
 */
async function poll(call, way, inner, find, use, timeout) {
  const selector = way + inner;
  const owners = use.runsHandlers ? call.tap.ownersOf(call.frame) : [];
  const handlers = owners.flatMap((owner) => owner.handlers || []);
  const started = now();
  const opened = await ask("/open", { ...find, timeout });
  if (!opened) return { selector, left: timeout };
  const mayAttempt = opened.signs && canProbe(selector) && use.mayBeGuarded && !handlers.length && !call.tap.isWatched;
  if (mayAttempt && (await attempt(call, find, opened))) return { selector, left: timeout, isDone: true };
  for (let first = !mayAttempt; ; first = false) {
    const elapsed = first ? 0 : Math.round(now() - started);
    const left = timeout && Math.max(1, timeout - elapsed);
    const found = { selector, left: timeout && Math.max(left, timeout - opened.allowed) };
    const patient = !use.fields.absent && !handlers.length && opened.allowed - elapsed > 10 * opened.poll;
    const { familiar, sign } = await recall(call, selector, { ...find, patient }, !call.isSent && opened.probe);
    if (familiar === "hit" || (familiar && use.fields.absent)) return found;
    if (familiar && patient) {
      await within(Math.min(FIRST_PAUSE_MS + elapsed / 2, opened.poll));
      continue;
    }
    // What is in an element's way is then the handler's business.
    const asked = (await isAnyShown(call, handlers)) ? { ...find, needs: undefined } : find;
    const plan = !call.isSent && (await ask("/prepare", { ...asked, timeout }));
    const seen = plan && (await look(call, way, selector, plan));
    if (!seen) return { selector, left: timeout && Math.max(1, timeout - Math.round(now() - started)) };
    const waited = Math.min(plan.allowed, elapsed);
    const last = waited === plan.allowed;
    const heal = seen.text && (await ask("/observe", { ...find, sign, text: seen.text, waited, last }));
    const healed = heal?.count && (await takeHeal(call, way, heal));
    if (healed) return { ...found, selector: healed, healLasts: plan.healLasts, byScript: heal.byScript };
    if (heal?.count === 0) {
      if (heal.errand && !call.isSent) await run(call, `${way}:root`, { run: heal.errand });
      await ask("/conclude", { id: heal.id, delivered: true });
    } else if (last || ((seen.number || use.fields.absent) && !heal?.wait)) {
      return found;
    }
    // A page that is slow to read is busy, and needs its time more than limpet does.
    await within(Math.min(Math.max(plan.poll, now() - started - elapsed), 4 * plan.poll));
    if (handlers.length) await runHandlers(call, left);
  }
}

/** Each frame's own locator is healed by itself.
 * @type {(call: Call, parts: string[], use: Use, timeout: number) => Promise<Target>} */
async function resolve(call, parts, use, timeout) {
  /** @type {Target} */
  let target = { selector: "", left: timeout };
  for (const [i, inner] of parts.entries()) {
    const fields = i + 1 === parts.length ? use.fields : {};
    const find = { ...nameFind(call, parts.slice(0, i + 1)), ...fields, testTimeout: running.timeout?.() };
    const way = i ? target.selector + ENTER_FRAME : "";
    target = { healLasts: target.healLasts, ...(await poll(call, way, inner, find, { ...use, mayBeGuarded: parts.length === 1 && !use.fields.absent }, target.left)) };
  }
  return target.healLasts ? target : { ...target, selector: call.message.params.selector };
}

/** @type {(call: Call, reply: any) => boolean} */
const holds = (call, reply) => !reply.error && reply.result?.matches !== Boolean(call.message.params.isNot);

/** @type {(call: Call, parts: string[], use: Use) => Promise<void>} */
async function watchAssertion(call, parts, use) {
  let target = await resolve(call, parts, use, call.timeout);
  if (target.isDone) return;
  // A heal is of the elements as they are now, so it is made again while the assertion waits.
  while (target.healLasts && !call.isSent && (!target.left || target.left > target.healLasts)) {
    const { selector, healLasts } = target;
    const params = { ...call.message.params, selector };
    const started = now();
    const reply = await call.tap.call(call.frame, call.message.method, params, healLasts);
    // An element that was only drawn anew is not absent.
    if (holds(call, reply) && use.fields.absent) target = await resolve(call, parts, use, target.left);
    if (holds(call, reply) || now() - started < healLasts / 2) break;
    target = await resolve(call, parts, use, target.left && target.left - healLasts);
  }
  const started = now();
  const reply = await call.send({ selector: target.selector }, target.left);
  if (!holds(call, reply) || use.fields.absent || target.healLasts || parts.length > 1 || now() - started < RETRIED_MS) return;
  // An assertion that had to wait meant the element as it is now, and not as it first was.
  const find = { ...nameFind(call, parts), ...use.fields, needs: undefined };
  const opened = await ask("/open", find);
  const { familiar, sign } = await recall(call, target.selector, find, opened?.probe);
  const plan = opened && !familiar && (await ask("/prepare", find));
  const seen = plan && (await run(call, target.selector, { hit: plan.hit, needsElements: true }));
  if (seen?.number) await ask("/observe", { ...find, sign, text: seen.text });
}

/** A healed one has its whole time-out. @type {(call: Call, parts: string[], use: Use) => Promise<void>} */
async function watchAction(call, parts, use) {
  const { selector, left, healLasts, byScript, isDone } = await resolve(call, parts, use, call.timeout);
  if (isDone) return;
  await noteKeysTo(call.tap, call.message, selector);
  const reply = await call.send({ selector, ...(byScript && { force: true }) }, healLasts ? call.timeout : left);
  if (!use.fields.acts) return;
  const request = tell("/acted", { ...nameFind(call, parts), failed: !holds(call, reply) });
  call.tap.acted = { frame: call.frame, request };
}

/** Such a call is healed only as a check for absence would be, so it costs nothing before a heal.
 * @type {(call: Call, parts: string[], use: Use) => Promise<unknown>} */
async function watchGlance(call, parts, use) {
  const { selector } = call.message.params;
  const count = hasHealed && (await within(LOOK_MS, call.tap.call(call.frame, "queryCount", { selector })));
  if (count?.result?.value !== 0 || !(await ask("/absent", nameFind(call, parts, use)))) return;
  return call.send({ selector: (await resolve(call, parts, use, LOOK_MS)).selector });
}

/** @type {(call: Call, use: Use) => Promise<unknown>} */
async function watchCall(call, use) {
  const parts = splitAtFrames(call.message.params.selector);
  // frameLocator() with no selector names no one frame.
  if (parts[0].startsWith("internal:control=any-frame")) return;
  if (use.isGlance) return watchGlance(call, parts, use);
  if (use.fields.absent && !(await ask("/absent", nameFind(call, parts, use)))) return;
  const watch = call.message.method === "expect" || use.fields.absent ? watchAssertion : watchAction;
  return Promise.race([watch(call, parts, use), call.aborted]);
}

/** Tells limpet what the last action caused, before the page goes. @param {import("./tap").Tapped} tap */
async function leavePages(tap) {
  const { frame, request: answer } = tap.acted || {};
  tap.acted = null;
  const request = await answer;
  const seen = frame && request ? await within(LEAVE_MS, evaluate(tap, frame, ":root", { run: request })) : null;
  await ask("/leave", { text: seen?.text });
}

module.exports = { leavePages, watchCall };

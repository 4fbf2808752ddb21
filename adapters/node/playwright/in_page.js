// What limpet runs in a page, on the elements of a selector.
const { ask } = require("../bridge");

const ENTER_FRAME = " >> internal:control=enter-frame >> ";

/** A selector engine for the elements of a heal. */
const ENGINE = `({
  queryAll: (root, id) =>
    (window[Symbol.for("limpet.healed")]?.[id] || []).map((e) => e.deref()).filter((e) => e?.isConnected),
  query(root, id) { return this.queryAll(root, id)[0] || null; },
})`;

/** It returns a number, a line break and a text. The number is of elements, or for a pick of the
 * frames that lie between. @param {string} capture the source of capture.js */
const wrap = (capture) => `(elements, json) => {
  const capture = (${capture}), step = JSON.parse(json);
  if (step.needsElements && !elements.length) return "0\\n";
  if (step.run) return "1\\n" + capture(step.run);
  if (!step.pick) {
    const found = step.hit ? elements : [];
    const request = found.length ? step.hit : step.miss;
    request.finds = [{ using: "playwright", value: step.selector, elements: found }];
    return found.length + "\\n" + capture(request);
  }
  const key = Symbol.for("limpet.healed");
  let picked = capture(step.pick);
  if (picked.length !== step.count) return "-1\\n";
  for (let frames = 0; ; frames++) {
    const view = picked[0].ownerDocument.defaultView;
    if (!view[key]) Object.defineProperty(view, key, { value: {} });
    view[key][step.id] = picked.map((element) => new WeakRef(element));
    if (view === window) return frames + "\\n";
    picked = [view.frameElement];
  }
}`;

/** @type {Promise<string | null> | undefined} */
let expression;

/** A look that fails so may work a moment later. */
const PASSING_TROUBLE = /context|navigat|failed to find frame|adopt/i;

/**
 * Null if it cannot work, as on a closed page or with a malformed selector.
 * @param {import("./tap").Tapped} tap
 * @param {string} frame
 * @param {string} selector
 * @param {object} step
 * @returns {Promise<{number: number, text: string} | null>}
 */
async function evaluate(tap, frame, selector, step) {
  expression ||= ask("/script", {}).then((capture) => capture && wrap(capture));
  const arg = { value: { s: JSON.stringify({ ...step, selector }) }, handles: [] };
  const params = { selector, expression: await expression, isFunction: true, arg };
  const { result, error } = await tap.call(frame, "evalOnSelectorAll", params);
  const answer = result?.value?.s;
  if (typeof answer === "string")
    return { number: parseInt(answer), text: answer.slice(answer.indexOf("\n") + 1) };
  const { name, message = "" } = error?.error || {};
  return name !== "TargetClosedError" && PASSING_TROUBLE.test(message) ? { number: 0, text: "" } : null;
}

/** @type {(id: number, frames: number) => string} */
const healedSelector = (id, frames) => Array(frames + 1).fill(`limpet=${id}`).join(ENTER_FRAME);

module.exports = { ENGINE, ENTER_FRAME, evaluate, healedSelector };

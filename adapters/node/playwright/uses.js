// What each method of a frame does with its element, in the words of the bridge.

/**
 * @typedef {object} Use
 * @property {boolean} [isGlance] it does not wait, and finding nothing is an answer
 * @property {boolean} [mayBeGuarded] one selector names its element, and a miss is no answer
 * @property {boolean} [runsHandlers] Playwright runs locator handlers while it waits
 * @property {{list?: boolean, acts?: boolean, reads?: boolean, needs?: string, absent?: boolean}} fields
 */

const ACTING = [
  ...["check", "click", "dblclick", "fill", "press", "selectOption", "setInputFiles", "tap", "type"],
  "uncheck",
];
const READING = ["getAttribute", "innerHTML", "innerText", "inputValue", "isChecked", "textContent"];
/** These learn no more of an element than that it is there and can be used. */
const LOOKING = ["isDisabled", "isEditable", "isEnabled"];
const OTHER_ACTIONS = ["blur", "focus", "hover"];
/** With whether they want every match. @type {Record<string, boolean>} */
const GLANCING = {
  ...{ isHidden: false, isVisible: false, querySelector: false },
  ...{ evalOnSelectorAll: true, queryCount: true, querySelectorAll: true },
};
/** Any other method needs only that there is one element. @type {Record<string, string>} */
const NEEDS = {
  ...{ check: "click", click: "click", dblclick: "click", tap: "click", uncheck: "click" },
  ...{ hover: "see", selectOption: "see", fill: "type" },
};
/** The assertions on what an element says or holds. */
const READS = /^to\.(have|contain)\.(text|value|attribute|property|class|id|accessible)|^to\.be\.(un)?checked/;

/** @type {(params: any) => Use | null} */
function useOfAssertion({ expression, isNot, expectedNumber, expectedText }) {
  const namesAbsence =
    /hidden|detached/.test(expression) ||
    (expression === "to.have.count" && !expectedNumber) ||
    (expression.endsWith(".array") && !expectedText?.length);
  const list = /\.(count|array)$/.test(expression);
  if (isNot ? /visible|attached/.test(expression) : namesAbsence) return { fields: { list, reads: false, absent: true } };
  // Any other negation fails without its element. It says little of that, so it counts as no read.
  if (isNot && (list || expression === "to.be.in.viewport") && !namesAbsence) return null;
  const needs = list ? undefined : /visible|hidden/.test(expression) ? "see" : "one";
  return { runsHandlers: true, fields: { list, reads: !isNot && READS.test(expression), needs } };
}

/** @type {(params: any) => Use} */
function useOfWait({ state, strict, omitReturnValue }) {
  if (state === "hidden" || state === "detached") return { fields: { reads: false, absent: true } };
  // That is how a locator gets the handle for evaluate(), screenshot() and the like.
  const isForHandle = strict && state === "attached" && !omitReturnValue;
  const needs = !strict ? undefined : state === "attached" ? "one" : "see";
  return { runsHandlers: true, fields: { reads: isForHandle ? undefined : false, needs } };
}

/** Null for a call that limpet leaves alone. @type {(method: string, params: any) => Use | null} */
function useOf(method, params) {
  if (method === "expect") return useOfAssertion(params);
  if (method === "waitForSelector") return useOfWait(params);
  if (Object.hasOwn(GLANCING, method))
    return { isGlance: true, fields: { list: GLANCING[method], reads: false, absent: true } };
  const acts = ACTING.includes(method);
  const reads = READING.includes(method) || (LOOKING.includes(method) ? false : undefined);
  const isAction = acts || OTHER_ACTIONS.includes(method);
  if (!isAction && reads === undefined && method !== "dispatchEvent") return null;
  const need = (!params.force && !params.position && NEEDS[method]) || "one";
  // A call that is not strict takes the first of several matches.
  return { runsHandlers: isAction && !params.force, fields: { acts, reads, needs: params.strict ? need : undefined } };
}

module.exports = { useOf };

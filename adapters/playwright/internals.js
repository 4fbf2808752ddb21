// What Playwright has no public way to read from a locator.

/** @typedef {import("@playwright/test").Locator} Locator */

const ENTER_FRAME = " >> internal:control=enter-frame >> ";

/** @type {(locator: any) => string} */
const selectorOf = (locator) => locator._selector;

/** From the configuration, `test.use` or `setDefaultTimeout`. @type {(locator: any) => number} */
const defaultTimeoutOf = (locator) => locator._frame._timeout({}).timeout;

/**
 * The locator of the frame's element and the selector inside it, or null if it enters no frame.
 * @param {Locator} locator
 * @returns {{owner: Locator, inner: string} | null}
 */
function splitAtFrame(locator) {
  const selector = selectorOf(locator);
  // The operands of `or` and `and` are quoted, and may enter frames too.
  const unquoted = selector.replace(/"(\\.|[^"\\])*"/g, (text) => "_".repeat(text.length));
  const at = unquoted.lastIndexOf(ENTER_FRAME);
  if (at < 0) return null;
  return {
    owner: /** @type {any} */ (locator)._frame.locator(selector.slice(0, at)),
    inner: selector.slice(at + ENTER_FRAME.length),
  };
}

module.exports = { defaultTimeoutOf, selectorOf, splitAtFrame };

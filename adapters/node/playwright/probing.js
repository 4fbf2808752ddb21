// Runs limpet's probe as a selector engine, in Playwright's own world, which a page cannot see or
// change. An engine can only give elements, so this one answers by throwing.
const { ask } = require("../bridge");

const NAME = "limpet-probe";
const MARK = "limpet:probed:";

/** With `signs`, it is a guard: it lets the call go on if the elements are familiar.
 * @param {string} library */
const spellEngine = (library) => `(() => {
  let tools, taken = [];
  return {
    queryAll(root, body) {
      if (body === "take") return taken.push(root), [root];
      const elements = taken, { signs, needs, masks, ofFocus } = JSON.parse(decodeURIComponent(body));
      taken = [];
      let text = "";
      try {
        const { limpetHead, limpetProbe, limpetReach, limpetSign } = (tools ||= ${library});
        const isUsable = !(needs && elements.length && limpetReach([]).isUnusable(elements, needs));
        if (!signs && isUsable) [text] = limpetProbe({ finds: ofFocus ? [] : [{ elements }], masks });
        if (signs && isUsable && signs.includes(limpetSign(elements, masks).split(" ", 1)[0])) {
          // limpet must hear of a secret that is on the page, or is about to be.
          const { isSecretField, secretFields } = limpetHead((css) => [...document.querySelectorAll(css)]);
          const field = elements[0].closest("label")?.control || elements[0];
          if (!isSecretField(field) && !secretFields().some(({ value }) => value)) return [];
        }
      } catch {}
      throw new Error("${MARK}" + encodeURIComponent(text) + ":");
    },
    query(root, body) { return this.queryAll(root, body)[0] || null; },
  };
})()`;

/** @type {Promise<object | null> | undefined} */
let engine;

/** For Playwright to register; null if limpet gives no answer. */
const probingEngine = () =>
  (engine ||= ask("/library", {}).then((library) => library && { name: NAME, source: spellEngine(library), contentScript: true }));

/** @param {object} request */
const part = (request) =>
  `${NAME}=${encodeURIComponent(JSON.stringify(request)).replace(/['()*!]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`)}`;

/** It finds what the selector does. The operand of `or` runs last, and also where that is nothing.
 * @type {(selector: string, request: object) => string} */
const probing = (selector, request) => `${selector} >> ${NAME}=take >> internal:or="${part(request)}"`;

/** A star makes a selector give an element from its middle. @param {string} selector */
const canProbe = (selector) => !/(^|>>)\s*\*[\w:-]+\s*=/.test(selector);

/** @param {any} reply */
const wasStopped = (reply) => /limpet:probed:|Unknown engine \W*limpet-probe/.test(JSON.stringify(reply));

/**
 * The probe's line, or "".
 * @param {import("./tap").Tapped} tap
 * @param {string} frame
 * @param {string | null} selector null for the element in focus
 * @param {object} request
 * @returns {Promise<string>}
 */
async function probe(tap, frame, selector, request) {
  const whole = selector === null ? part({ ...request, ofFocus: true }) : probing(selector, request);
  const { error } = await tap.call(frame, "queryCount", { selector: whole });
  return decodeURIComponent(error?.error?.message?.split(MARK)[1]?.split(":")[0] || "");
}

module.exports = { canProbe, probe, probing, probingEngine, wasStopped };

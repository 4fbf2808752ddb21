// Tells limpet of keys, and of the field that they go to, so that it knows a password when it sees one.
const { ask } = require("../bridge");
const { probe } = require("./probing");
const { LOOK_MS, within } = require("./timing");

/** @typedef {import("./tap").Tapped} Tap @typedef {import("./tap").Message} Message */

const TYPING = ["fill", "type", "press", "keyboardType", "keyboardInsertText", "keyboardPress", "keyboardDown"];
const REQUEST = { masks: [] };

/** The text that a message types, if any. @param {Message} message @returns {string | undefined} */
function keysOf({ method, params }) {
  if (method === "send") return params?.method?.startsWith("Input.") ? params.params?.text : undefined;
  if (!TYPING.includes(method)) return undefined;
  const key = params.key?.replace(/^Shift\+(?=.)/, "");
  return params.value ?? params.text ?? (key && [...key].length === 1 ? key : undefined);
}

/** @type {(message: Message, text: string | null | undefined) => Promise<unknown>} */
const tell = (message, text) => ask("/typed", { typed: keysOf(message), text, goesOn: message.method !== "fill" });

/** @type {(tap: Tap, message: Message, selector: string) => Promise<unknown>} */
const noteKeysTo = async (tap, message, selector) =>
  keysOf(message) && tell(message, await within(LOOK_MS, probe(tap, message.guid, selector, REQUEST)));

/** For an element's handle, the keyboard or DevTools. @type {(tap: Tap, message: Message) => Promise<unknown>} */
async function noteKeys(tap, message) {
  if (message.guid.startsWith("handle@")) {
    const expression = `(element) => ${await ask("/library", {})}.limpetProbe({finds: [{elements: [element]}], masks: []})[0]`;
    const params = { expression, isFunction: true, arg: { value: { v: "undefined" }, handles: [] } };
    return tell(message, (await within(LOOK_MS, tap.call(message.guid, "evaluateExpression", params)))?.result?.value?.s);
  }
  const probes = tap.framesNear(message.guid).map((frame) => within(LOOK_MS, probe(tap, frame, null, REQUEST)));
  // Each frame has its own element in focus.
  const lines = (await Promise.all(probes)).filter(Boolean);
  return tell(message, lines.find((line) => line?.includes('"secret":true')) ?? lines[0]);
}

module.exports = { keysOf, noteKeys, noteKeysTo };

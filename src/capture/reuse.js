// Runs in the page, as a part of capture.js: whether the last snapshot will do for more hits.
/* exported limpetRemember, limpetReuse */

/**
 * @typedef {object} Snapped what a snapshot was made of
 * @property {string} state its hash
 * @property {Node[]} nodes
 * @property {boolean[]} hidden for each of them
 * @property {ReturnType<typeof limpetState>} page
 */

/** A listener holds it between scripts, since a page cannot list those. @returns {any} */
function limpetMemory() {
  const asking = new CustomEvent("limpet-snapped", { detail: {} });
  EventTarget.prototype.dispatchEvent.call(window, asking);
  return Reflect.get(asking.detail, "memory");
}

/** Watches the page until more than a little of its text changes.
 * @type {(snapped: Snapped) => void} */
function limpetRemember(snapped) {
  const MOST_REWRITTEN = 8;
  limpetMemory()?.forget();
  /** @type {(texts: Iterable<any>) => string} */
  const wordsOf = (texts) => [...texts].map((text) => text.data).join("").replace(/\p{Nd}+/gu, "");
  /** @param {MutationRecord[]} records */
  const note = (records) => {
    for (const { type, target, oldValue, addedNodes, removedNodes } of records) {
      const isInPlace = type === "characterData";
      const [then, now] = isInPlace ? [[{ data: oldValue }], [target]] : [[...removedNodes], [...addedNodes]];
      const isText = isInPlace || (then.length === 1 && now.length === 1 && [...removedNodes, ...addedNodes].every((node) => node.nodeType === 3));
      const parent = isInPlace ? target.parentNode : target;
      if (parent && !memory.rewritten.includes(parent)) memory.rewritten.push(parent);
      if (!isText || memory.rewritten.length > MOST_REWRITTEN) return forget();
      memory.hasNewWords ||= wordsOf(then) !== wordsOf(now);
    }
  };
  const observer = new MutationObserver(note);
  const forget = () => {
    observer.disconnect();
    window.removeEventListener("limpet-snapped", answer);
  };
  const answer = (/** @type {any} */ asking) => (asking.detail.memory = memory);
  const memory = {
    ...snapped,
    bearing: snapped.page.bearing(),
    /** @type {Node[]} the parents of changed text */
    rewritten: [],
    hasNewWords: false,
    catchUp: () => note(observer.takeRecords()),
    forget,
  };
  const changes = { subtree: true, childList: true, attributes: true, characterData: true, characterDataOldValue: true };
  for (const tree of snapped.page.trees) observer.observe(tree, changes);
  window.addEventListener("limpet-snapped", answer);
}

/** The last snapshot, if all that has changed since is text that is nothing to these finds.
 * @type {(finds: Find[], known: string[]) => Snapped | null} */
function limpetReuse(finds, known) {
  limpetMemory()?.catchUp();
  const memory = limpetMemory();
  if (!memory || !known.includes(memory.state) || memory.page.bearing() !== memory.bearing) return null;
  /** @type {Node[]} */
  const rewritten = memory.rewritten;
  /** @type {(element: Element) => boolean} */
  const isAsItWas = (element) => {
    const row = element.closest("tr,li") || element;
    const isHidden = !element.checkVisibility({ visibilityProperty: true });
    return memory.hidden[memory.nodes.indexOf(element)] === isHidden && !rewritten.some((node) => row.contains(node));
  };
  /** @type {(find: Find) => boolean} */
  const mayHaveRead = ({ using, value }) => {
    const readsText = using === "playwright" ? /internal:|text|xpath|\/\/|^["']/.test(value) : using !== "css selector";
    return readsText && (memory.hasNewWords || (rewritten.length > 0 && /\p{Nd}/u.test(value)));
  };
  /** @type {(find: Find) => boolean} */
  const isUntouched = (find) =>
    find.elements.length > 0 && find.elements.length <= 50 && !mayHaveRead(find) && find.elements.every(isAsItWas);
  return finds.every(isUntouched) ? memory : null;
}

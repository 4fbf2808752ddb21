// Runs in the page, after head.js, with most finds of a passing suite. So it reads little but the
// element and its row, and changes nothing.
/* exported limpetProbe, limpetSign */
/* global limpetHead, limpetMasks */

/**
 * A number that stands for what a find gave, and for enough of the page to notice a release that
 * matters to it; see heal/signs.h. After a space come the words that went into it.
 * @param {Element[]} elements none for a miss
 * @param {string[]} masks selectors of regions whose words are left out
 */
function limpetSign(elements, masks) {
  const MAX_TEXT = 400;
  const MAX_SISTERS = 200;
  const ROW_HEIGHT = 4;
  const SIZES_IN_DOUBLING = 6;
  const unread = ["script,style,textarea,[contenteditable]:not([contenteditable=false])", ...limpetMasks(masks)].join();

  /** @type {(text: string, factor: number, digits: number) => string} */
  const hash = (text, factor, digits) => {
    let state = 0x811c9dc5;
    for (let i = 0; i < text.length; i++) {
      state = Math.imul(state ^ text.charCodeAt(i), factor);
      state ^= state >>> 15;
    }
    return (state >>> 0).toString(16).padStart(8, "0").slice(0, digits);
  };

  /** @type {(node: any) => Element | undefined} */
  const parentOf = (node) => node.parentElement || node.parentNode?.host;

  /** @type {(element: Element) => string} */
  const textOf = (element) => {
    let text = "";
    /** @type {(parent: any) => void} */
    const read = (parent) => {
      if (parent.shadowRoot) read(parent.shadowRoot);
      for (let node = parent.firstChild; node && text.length < MAX_TEXT; node = node.nextSibling)
        if (node.nodeType === 3) text += node.data;
        else if (node.nodeType === 1 && !node.matches(unread)) read(node);
    };
    if (!element.closest(unread)) read(element);
    return text.replace(/\s+/g, " ").slice(0, MAX_TEXT);
  };

  /** @type {(text: string) => string} */
  const withoutDigits = (text) => text.replace(/\p{Nd}+/gu, "");
  /** Builds and servers make up names that have a digit. @type {(text: string | null) => string} */
  const steady = (text) => (text || "").slice(0, MAX_TEXT).split(/[^\w\u0080-\uffff]+/).filter((word) => !/\d/.test(word)).join();

  /** Whether a list has another row that only its numbers tell from this one. Otherwise numbers are
   * a clock's, a count or a price. @type {(element: Element) => boolean} */
  const numbersName = (element) => {
    /** @type {Element | undefined} */
    let row = element;
    for (let height = 0; row && height < ROW_HEIGHT; height++, row = parentOf(row)) {
      let words, count = 0;
      for (let sister = row.parentNode?.firstElementChild; sister; sister = sister.nextElementSibling) {
        if (sister === row || sister.localName !== row.localName) continue;
        words ??= withoutDigits(textOf(row));
        if (++count > MAX_SISTERS || withoutDigits(textOf(sister)) === words) return true;
      }
    }
    return false;
  };

  /** All that heal/drift.c looks at to see that a hit is what it was. @type {(element: Element) => string} */
  const wordsOf = (element) => {
    /** @type {Element | undefined} */
    let row = element;
    while (row && !/^(tr|li)$/.test(row.localName)) row = parentOf(row);
    const isButton = element.matches("input:is([type=submit],[type=button],[type=reset],[type=radio],[type=checkbox])");
    const names = ["aria-label", "placeholder", "alt", "title", "name", ...(isButton ? ["value"] : [])];
    const labels = element.closest(unread) ? [] : names.map((name) => element.getAttribute(name)?.slice(0, MAX_TEXT));
    const own = textOf(element), label = labels.join("");
    const words = [own, row ? textOf(row) : "", label, own || label ? "" : element.getAttribute("id")].join("|");
    return words === withoutDigits(words) || numbersName(row || element) ? words : withoutDigits(words);
  };

  /** @type {(element: Element) => string} */
  const markupOf = (element) => {
    const tag = element.localName, tree = /** @type {Document} */ (element.getRootNode());
    const names = element.getAttributeNames().filter((name) => !/^(style|value)$/.test(name));
    const parts = [tag, ...names.map((name) => steady(`${name} ${element.getAttribute(name)?.replace(/\?.*/s, "")}`))];
    // A recording must show a look-alike that has come since, or that could be taken for the element.
    const [kind] = /^(div|span)$/.test(tag) ? element.classList : [];
    parts.push(`${tree.querySelectorAll(kind ? `.${CSS.escape(kind)}` : CSS.escape(tag)).length}`);
    parts.push(`${element.checkVisibility({ visibilityProperty: true })}`);
    for (let at = parentOf(element); at && at.localName !== "body"; at = parentOf(at))
      parts.push(at.localName, steady(at.getAttribute("id")), steady(at.getAttribute("class")));
    return parts.join();
  };

  const [first] = elements;
  const heading = [...document.querySelectorAll("h1")].pop();
  const place = `${innerWidth} ${steady(location.pathname + location.hash.replace(/\?.*/s, ""))}`;
  const size = document.getElementsByTagName("*").length;
  const markup = first ? `${markupOf(first)} ${Math.round(SIZES_IN_DOUBLING * Math.log2(size))}` : size;
  const words = elements.length === 1 ? wordsOf(first) : "";
  // Few bits stand for what may hold a secret and is not among the words, too few to check a guess.
  const around = hash(`${withoutDigits(heading ? textOf(heading) : document.title)} ${markup}`, 0x01000193, 3);
  return `${"-1n"[Math.min(elements.length, 2)]}${hash(place + words, 0x5bd1e995, 8)}${around} ${words.toWellFormed()}`;
}

/**
 * @typedef {object} ProbedFind
 * @property {string} using
 * @property {string} value
 * @property {Element | ShadowRoot | null} [scope]
 * @property {Element[]} [elements] without them, the probe makes the find, which is by CSS or XPath
 * @property {boolean} [list] it wants every match
 */

/**
 * Returns a line of JSON, and then the elements of any find that it made. The line's member "signs"
 * has one for each find, and "secret" says whether keys sent to the last one's first element, or
 * else to the one in focus, are a secret. It is null if that element is no field.
 * @param {{finds: ProbedFind[], masks: string[]}} request
 * @returns {(string | Element)[]}
 */
function limpetProbe({ finds, masks }) {
  /** @type {(find: ProbedFind) => Element[]} */
  const make = ({ using, value, scope, list }) => {
    const from = scope || document;
    if (using !== "xpath") return list ? [...from.querySelectorAll(value)] : [from.querySelector(value)].filter((found) => found !== null);
    const result = document.evaluate(value, from, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    const found = Array.from({ length: list ? result.snapshotLength : Math.min(result.snapshotLength, 1) }, (_, i) => result.snapshotItem(i));
    if (found.some((node) => node?.nodeType !== 1)) throw new TypeError("the driver words this error");
    return /** @type {Element[]} */ (found);
  };

  const made = finds.length === 1 && !finds[0].elements ? make(finds[0]) : [];
  const found = finds.map((find) => find.elements || made);
  /** @type {any} */
  let field = found.length ? found[found.length - 1][0] : document.activeElement;
  while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
  const trees = [document, field?.getRootNode()].filter((tree, i) => !i || tree?.nodeType === 11);
  const { head, isSecretField } = limpetHead((selector) => trees.flatMap((tree) => [...tree.querySelectorAll(selector)]));
  field = field?.closest("label")?.control || field;
  const isField = field?.matches("input,textarea,select") || field?.isContentEditable;
  const isSecret = isField ? isSecretField(field) : null;
  const signs = found.map((elements) => JSON.stringify(limpetSign(elements, masks)));
  return [head(`"signs":[${signs.join()}],"secret":${isSecret},`), ...made];
}

// Runs in the page, after head.js, state.js, styles.js, reach.js and reuse.js. But for an errand, it changes
// nothing that the page or the suite can see. None of them uses Map or Set, which pages redefine.
/* exported limpetCapture */
/* global limpetHead, limpetMasks, limpetState, limpetStyleOf, limpetStyles, limpetReach, limpetRemember, limpetReuse */

/**
 * @typedef {object} Find
 * @property {string} using the WebDriver strategy; any other is taken on trust
 * @property {string} value
 * @property {Element | ShadowRoot | null} [scope]
 * @property {Element[]} elements what the driver found
 * @property {boolean} [failed] a command failed on them, so this counts as a miss
 *
 * @typedef {object} CaptureRequest
 * @property {Find[]} [finds]
 * @property {string[]} [known] hashes of states that need no snapshot
 * @property {string[]} [masks] selectors of regions whose words are left out
 * @property {boolean} [raw] leave URLs and tokens as they are
 * @property {string} [needs] of the one find: "one", "see", "click" or "type". It fails without.
 * @property {boolean} [keep] remember the nodes for a `pick` or an errand, and list the obstacles
 * @property {boolean} [searching] a heal is under way, so the find counts as a miss
 * @property {number} [depth] how many things limpet has opened for it
 * @property {boolean} [frames] take in frames of the same origin, each as a shadow root
 * @property {string[]} [dismiss] selectors of controls that limpet may press
 * @property {Errand} [errand]
 * @property {boolean} [glimpse] return only the line, to learn what an action caused
 * @property {number[]} [pick] return these nodes of the page that was kept
 * @property {boolean} [byFrame] if they are in a frame, return that and keep them there, in order
 */

/**
 * Returns a line of JSON, and then the snapshot of page/snapshot.h unless the state is known.
 * In the JSON, each find is [scope, element...] as node numbers, or null if it no longer holds.
 * reach/obstacles.h describes its member "reach".
 * @param {CaptureRequest} request
 * @returns {string | Node[]}
 */
function limpetCapture(request) {
  const MASK = "\u2022\u2022\u2022";
  const MAX_NODES = 150000;
  const MAX_VALUE = 400;
  const KEPT = Symbol.for("limpet");
  const { finds = [], known = [], masks = [] } = request;

  /** @type {(where: Window, value: Node[]) => void} */
  const keep = (where, value) => void Object.defineProperty(where, KEPT, { value, configurable: true });

  /** WebDriver hands out only the elements of its current frame. @type {(picked: Node[]) => Node[]} */
  const byFrame = (picked) => {
    for (let view; (view = picked[0]?.ownerDocument?.defaultView) && view !== window; ) {
      keep(view, picked);
      picked = view.frameElement ? [view.frameElement] : [];
    }
    return picked;
  };

  if (request.glimpse) return limpetHead(limpetState([]).everywhere).head();
  const kept = Reflect.get(window, KEPT) || [];
  if (request.pick) {
    Reflect.deleteProperty(window, KEPT);
    const picked = request.pick.map((at) => kept[at]).filter((node) => node && node.isConnected);
    return request.byFrame ? byFrame(picked) : picked;
  }

  // A form's fields shadow its own properties: <input name="attributes">.
  /** @type {(type: {prototype: object}, name: string) => (this: Node) => any} */
  const getter = (type, name) =>
    /** @type {any} */ (Object.getOwnPropertyDescriptor(type.prototype, name)).get;
  const firstChild = getter(Node, "firstChild");
  const nextSibling = getter(Node, "nextSibling");
  const nodeType = getter(Node, "nodeType");
  const localName = getter(Element, "localName");
  const attributes = getter(Element, "attributes");

  /** @type {(text: string) => string} */
  const shortHash = (text) => {
    let state = 0x811c9dc5;
    for (let i = 0; i < text.length; i++) {
      state = Math.imul(state ^ text.charCodeAt(i), 0x01000193);
      state ^= state >>> 15;
    }
    return (state & 0xffff).toString(16).padStart(4, "0");
  };

  /** A closed shadow root can be reached only from a node inside it. */
  const closedRoots = new WeakMap();
  for (const find of finds) {
    let root = find.scope && find.scope.getRootNode();
    for (; root instanceof ShadowRoot; root = root.host.getRootNode())
      closedRoots.set(root.host, root);
  }
  /** Those roots, and the documents of frames. @type {Node[]} */
  const otherTrees = [];

  /** @type {(element: any) => Document | null} */
  const frameIn = (element) =>
    request.frames && localName.call(element) === "iframe" && isShown(element) ? element.contentDocument : null;

  /** @type {(element: Element) => boolean} */
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });

  const last = finds[finds.length - 1];
  const hasFailed =
    last?.failed ||
    Boolean(request.needs && last.elements.length && limpetReach([]).isUnusable(last.elements, request.needs));
  const isLost = hasFailed || request.searching;

  const mayHeal = request.keep || isLost;
  const reused = finds.length && !mayHeal && !request.frames ? limpetReuse(finds, known) : null;

  /** @type {Node[]} */
  const nodes = reused?.nodes || [document];
  const depths = [0];
  /** @type {(Node | null)[]} the next node to visit at each depth */
  const next = reused ? [] : [firstChild.call(document)];
  while (next.length) {
    const node = next[next.length - 1];
    if (!node) {
      next.pop();
      continue;
    }
    const type = nodeType.call(node);
    const isRoot = type === 11 || type === 9;
    next[next.length - 1] =
      type === 11 ? firstChild.call(/** @type {ShadowRoot} */ (node).host) : nextSibling.call(node);
    if (type === 10 || type === 7) continue;
    nodes.push(node);
    depths.push(next.length);
    if (nodes.length > MAX_NODES) return `{"limit":${MAX_NODES}}\n`;
    if (type !== 1 && !isRoot) continue;
    const open = /** @type {Element} */ (node).shadowRoot;
    const root = open || closedRoots.get(node) || (!isRoot && frameIn(node));
    if (root && !open) otherTrees.push(root);
    next.push(root?.nodeType > 8 ? root : firstChild.call(node));
  }

  const reach = () => limpetReach(/** @type {Element[]} */ (nodes.filter((node) => nodeType.call(node) === 1)));
  if (request.errand) {
    const element = request.errand.element || kept[request.errand.node || 0];
    if (element?.isConnected) reach().run(request.errand, element);
    return "{}\n";
  }

  const page = reused?.page || limpetState(masks, otherTrees);
  const { everywhere, stateHash, trees } = page;
  const { head, SECRET_NAME, LABEL_VALUE } = limpetHead(everywhere);

  /** @type {(find: Find) => Node[] | null} */
  const findAgain = ({ using, value, scope }) => {
    const from = scope || document;
    if (using === "css selector" || using === "tag name") return [...from.querySelectorAll(value)];
    if (using === "xpath") {
      const result = document.evaluate(value, from, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
      const found = [];
      for (let i = 0; i < result.snapshotLength; i++) found.push(result.snapshotItem(i));
      return /** @type {Node[]} */ (found);
    }
    if (!using.endsWith("link text")) return null;
    return [...from.querySelectorAll("a")].filter((link) => {
      const text = (link.innerText || "").replace(/\u00a0/g, " ").trim();
      return (using === "link text" ? text === value : text.includes(value)) && isShown(link);
    });
  };

  /** @type {(find: Find) => Node[] | null} */
  const tryAgain = (find) => {
    try {
      return findAgain(find);
    } catch {
      return null; // The driver took this locator, so its answer stands.
    }
  };

  /** The page may have moved on since the driver answered.
   * @type {(find: Find) => string} */
  const locate = (find) => {
    if (find === last && isLost) find = { ...find, using: "", elements: [] };
    const now = tryAgain(find);
    if (now && (find.elements.length ? !now.includes(find.elements[0]) : now.length)) return "null";
    let from = 0;
    const places = [find.scope || document, ...find.elements].map((node) => {
      from = nodes.indexOf(node, from);
      return (from = from < 0 ? nodes.indexOf(node) : from);
    });
    return places.includes(-1) ? "null" : `[${places.join()}]`;
  };

  /** @type {boolean[]} by node */
  const areHidden = [];
  const snapshot = () => {
    const tokens = request.raw
      ? []
      : [
          ...everywhere("input[type=hidden]").map((field) => field.value),
          ...cookies().map((cookie) => cookie.slice(cookie.indexOf("=") + 1)),
          ...everywhere("meta[name]").filter((meta) => SECRET_NAME.test(meta.name)).map((meta) => meta.content),
          ...storedValues(),
        ]
          .filter((value) => /^(?=.*\d)(?=.*[a-z])[^\s/]{8,}$|^[^\s]{24,}$/i.test(value))
          .slice(0, 100);
    /** @type {(text: string) => string} */
    const hideQuery = (text) =>
      text
        .replace(/(\/\/)[^\s/@"']+@/g, "$1")
        .replace(
          /([?&#;][\w.%[\]-]+=)([^&#\s"']+)/g,
          (_, name, value) => name + MASK + shortHash(value),
        );
    /** @type {(text: string) => string} */
    const hideTokens = (text) => {
      if (text.length >= 8) for (const token of tokens) text = text.replaceAll(token, MASK);
      return text;
    };
    /** @type {(name: string, value: string) => string} */
    const cleanValue = (name, value) => {
      if (request.raw) return value.startsWith("data:") ? value.slice(0, MAX_VALUE) : value;
      if (SECRET_NAME.test(name) || name === "srcdoc") return MASK;
      if (value.includes("=") || value.includes("@")) value = hideQuery(value);
      if (value.startsWith(location.origin)) value = MASK + value.slice(location.origin.length);
      value = hideTokens(value);
      if (value.length <= MAX_VALUE) return value;
      // Cut between words, so that no part of a secret is left where the whole would be masked.
      return value.slice(0, value.lastIndexOf(" ", MAX_VALUE) + 1) + MASK;
    };
    /** @type {(text: string) => string} */
    const cleanText = (text) =>
      request.raw ? text : hideTokens(text.includes("://") ? hideQuery(text) : text);
    /** @type {(text: string) => string} */
    const escape = (text) =>
      /[\t\n\\]/.test(text)
        ? text.replace(/\\/g, "\\\\").replace(/\t/g, "\\t").replace(/\n/g, "\\n")
        : text;

    const masked = new WeakSet(limpetMasks(masks).flatMap(everywhere));
    const address = request.raw
      ? location.href
      : hideTokens(hideQuery(location.pathname + location.search + location.hash));
    const styles = limpetStyles(shortHash);
    const classes = escape(styles.classes(trees.filter((tree, i) => !i || tree instanceof ShadowRoot)));
    const quirks = +(document.compatMode !== "CSS1Compat");
    const lines = [`limpet-page\t1\t${escape(address)}\t${quirks}\t${classes}`];
    /** By depth: what the parent passes down. */
    const inherited = [{ hidden: false, masked: false, silent: false, x: scrollX, y: scrollY }];
    for (let at = 1; at < nodes.length; at++) {
      const depth = depths[at];
      const parent = inherited[depth - 1];
      const type = nodeType.call(nodes[at]);
      if (type === 8 || type === 9 || type === 11) {
        const frame = type === 9 && /** @type {Element} */ (nodes[at - 1]).getBoundingClientRect();
        inherited[depth] = frame ? { ...parent, x: parent.x + frame.x, y: parent.y + frame.y } : parent;
        lines.push(`${type === 8 ? "C" : "S"}\t${depth}`);
        continue;
      }
      if (type !== 1) {
        const text = parent.silent ? "" : /** @type {Text} */ (nodes[at]).data;
        lines.push(`T\t${depth}\t${escape(parent.masked && text.trim() ? MASK : cleanText(text))}`);
        continue;
      }
      const element = /** @type {HTMLInputElement} */ (nodes[at]);
      const tag = localName.call(element);
      const isOption = tag === "option" || tag === "optgroup";
      const hidden =
        !isShown(element) &&
        (parent.hidden || !(isOption || limpetStyleOf(element).display === "contents"));
      const own = {
        x: parent.x,
        y: parent.y,
        hidden,
        masked: parent.masked || masked.has(element) || element.isContentEditable === true,
        silent: /^(script|style|textarea|noscript|iframe)$/.test(tag),
      };
      inherited[depth] = own;
      areHidden[at] = hidden;
      const isOn = tag === "input" ? element.checked : isOption && element.matches(":checked");
      const flags = +hidden | (element.namespaceURI === "http://www.w3.org/1999/xhtml" || tag === "form" ? 0 : 2) | (isOn ? 4 : 0);
      const box = hidden ? null : element.getBoundingClientRect();
      const place = box
        ? [box.x + own.x, box.y + own.y, box.width, box.height].map(Math.round).join()
        : "0,0,0,0";
      // An element with no attribute has no state to show, and looks like what is around it.
      const hasLook = box && (attributes.call(element).length || tag === "body");
      let line = `E\t${depth}\t${tag}\t${flags}\t0\t${place}`;
      if (hasLook) line += `,${styles.look(element).join()}`;
      const holdsEntry = tag === "input" ? !LABEL_VALUE.test(element.type) : tag.includes("-");
      for (const { name, value } of attributes.call(element)) {
        if (name === "value" && (holdsEntry || tag === "textarea")) continue;
        const isPrivate =
          (own.masked && !/^(id|class|name|type|role|for|data-test.*|(.*-)?x-test-.*)$/.test(name)) ||
          (tag === "meta" && name === "content" && !request.raw);
        line += `\t${escape(name)}\t${isPrivate ? MASK : escape(cleanValue(name, value))}`;
      }
      lines.push(line);
    }
    return lines.join("\n");
  };

  /** Short ones are more often a user's name or a setting. */
  const storedValues = () => {
    try {
      const values = [localStorage, sessionStorage].flatMap((storage) => Object.values(storage).slice(0, 100));
      return values.filter((value) => value.length >= 12 && value.length <= 4000 && !value.includes("@"));
    } catch {
      return [];
    }
  };

  const cookies = () => {
    try {
      return document.cookie.split("; ");
    } catch {
      return []; // A sandboxed frame has none.
    }
  };

  /** What the markup does not show of how the page came and whether it is at rest, as JSON members. */
  const condition = () => {
    try {
      const [load] = /** @type {PerformanceNavigationTiming[]} */ (
        performance.getEntriesByType("navigation")
      );
      const animations = Document.prototype.getAnimations.call(document);
      const running = animations
        .filter((animation) => animation.playState === "running")
        .map((animation) => `@${Reflect.get(animation, "animationName") || ""}`);
      return (
        `"status":${Number(load?.responseStatus) || 0},` +
        `"loading":${getter(Document, "readyState").call(document) !== "complete"},` +
        `"animated":${JSON.stringify(running.filter((name, i) => running.indexOf(name) === i).sort().join(" "))},`
      );
    } catch {
      return ""; // Fake clocks replace `performance`.
    }
  };

  const describeReach = () => {
    const { findObstacles, opened, popupOf } = reach();
    const numbers = new WeakMap(nodes.map((node, at) => [node, at]));
    /** @type {(list: (Node | undefined)[]) => string} */
    const spell = (list) => `[${list.map((node) => (node && numbers.get(node)) || -1).join()}]`;
    const named = /** @type {Element[]} */ (isLost ? tryAgain(last) || last.elements : []).slice(0, 50);
    const levels = request.depth ? opened().slice(0, request.depth) : [];
    const dismissers = (request.dismiss || []).flatMap(everywhere);
    const blocked = findObstacles(hasFailed ? last.elements : []);
    return (
      `"reach":{"unseen":${hasFailed && last.elements.length === 1 && !isShown(last.elements[0])},` +
      `"failed":${spell(hasFailed ? last.elements : [])},"named":${spell(named)},` +
      `"blocked":${spell(blocked.flat())},"dismissers":${spell(dismissers)},` +
      `"opened":${spell(levels.flatMap((level) => [level.opener, popupOf(level)]))}},`
    );
  };

  if (mayHeal) keep(window, nodes);
  const state = reused?.state || (finds.length ? stateHash() : "");
  const more = condition() + (mayHeal ? describeReach() : "");
  const line = head(`${more}"stateHash":"${state}","finds":[${finds.map(locate).join()}],`);
  const isWanted = !finds.length || isLost || !known.includes(state);
  if (!isWanted) return line;
  // Half a surrogate pair fails the whole command, and a zero would end the text in C.
  const text = snapshot().toWellFormed().replaceAll("\0", "\ufffd");
  if (finds.length && !request.frames) limpetRemember({ state, nodes, page, hidden: areHidden });
  return line + text;
}

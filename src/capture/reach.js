// Runs in the page, as a part of capture.js: what a person could use, and the only code that acts
// on a page. It acts only on an errand, and heal/search.c decides those.
/* exported limpetReach */
/* global limpetStyleOf */

/**
 * @typedef {object} Errand
 * @property {"open" | "close" | "press" | "choose"} does
 * @property {number} [node] of the page that was kept
 * @property {Element} [element] in place of a node
 * @property {number} [depth] how many things limpet has open beneath this one
 *
 * @typedef {object} Opened
 * @property {Element} opener
 * @property {Element | null} [tab] that was selected before
 * @property {WeakSet<Node>} wasShown
 */

/** @param {Element[]} elements of the page, in order */
function limpetReach(elements) {
  const OPENED = Symbol.for("limpet.opened");
  const DIALOG = "dialog,[role=dialog],[role=alertdialog],[aria-modal=true]";
  const MAX_HIT_TESTS = 300;
  const { innerWidth: width, innerHeight: height } = window;

  /** @type {(element: Element) => boolean} */
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });

  /** @type {(node: Node) => Element | null} */
  const parentOf = (node) =>
    /** @type {Element} */ (node).assignedSlot ||
    node.parentElement ||
    /** @type {ShadowRoot | null} */ (node.parentNode)?.host ||
    null;

  /** @type {(outer: Element, inner: Element | null) => boolean} */
  const holds = (outer, inner) => {
    while (inner && inner !== outer) inner = parentOf(inner);
    return Boolean(inner);
  };

  /** What lies at the middle of its part of the window, top first, and above the element itself.
   * Null if it has no part in the window. @type {(element: Element) => Element[] | null} */
  const above = (element) => {
    const box = element.getClientRects()[0] || element.getBoundingClientRect();
    const [left, right] = [Math.max(box.left, 0), Math.min(box.right, width)];
    const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, height)];
    if (right <= left || bottom <= top) return null;
    const tree = /** @type {Document} */ (element.getRootNode());
    const stack = tree.elementsFromPoint((left + right) / 2, (top + bottom) / 2);
    const own = stack.findIndex((other) => holds(element, other));
    return own < 0 ? stack : stack.slice(0, own);
  };

  /** What would take a click that is aimed at the element. A label passes it on.
   * @type {(element: Element) => Element | null} */
  const coverOf = (element) => {
    const [top] = above(element) || [];
    return top && !holds(top, element) && top.closest("label")?.control !== element ? top : null;
  };

  /** Layers that lie over most of the window. An application's own frame is one too. */
  const findBackdrops = () =>
    [...document.elementsFromPoint(1, 1), ...document.elementsFromPoint(width / 2, height / 2)].filter(
      (element) => {
        const box = element.getBoundingClientRect();
        const isLarge = box.width >= 0.9 * width && box.height >= 0.8 * height;
        return element.matches(":modal") || (isLarge && isPositioned(element));
      },
    );

  /** @type {(element: Element) => boolean} */
  const isPositioned = (element) => /fixed|absolute/.test(limpetStyleOf(element).position);

  /** Whether it has no room to show anything, as a closed drawer or a copy kept for measuring.
   * @type {(element: Element, box: DOMRect) => boolean} */
  const isPutAway = (element, box) => {
    if (element === document.body || element === document.documentElement) return false;
    const isOutside = box.right <= 0 || box.left >= width || box.bottom <= 0 || box.top >= height;
    const isTiny = box.width <= 1 || box.height <= 1;
    if (!isOutside && !isTiny) return false;
    const style = limpetStyleOf(element);
    if (isTiny) return style.display !== "contents" && (style.overflow !== "visible" || style.clip !== "auto");
    return style.position === "fixed" || (style.position === "absolute" && box.left < -2 * width);
  };

  /** The shown elements that a person cannot use, each with what covers it, or itself if it is put
   * away. @type {(suspects: Element[]) => Element[][]} */
  const findObstacles = (suspects) => {
    /** @type {WeakMap<Element, Element>} */
    const blocked = new WeakMap();
    const backdrops = findBackdrops();
    const dialog = document.elementFromPoint(width / 2, height / 2)?.closest(DIALOG);
    const decided = new WeakSet();
    let tests = MAX_HIT_TESTS;
    for (const element of elements) {
      if (element.ownerDocument !== document || !isShown(element)) continue;
      const parent = parentOf(element);
      let obstacle = parent && blocked.get(parent);
      const isAway = Boolean(parent) && obstacle === parent;
      if (isAway) obstacle = element;
      const isDecided = parent && decided.has(parent);
      const others = backdrops.filter((backdrop) => !holds(backdrop, element) && !holds(element, backdrop));
      // A positioned element may lie outside what clips or covers its parent.
      const isOpenQuestion = (isAway || others.length) && ((!isAway && !isDecided) || isPositioned(element));
      const stack = isOpenQuestion && tests-- > 0 ? above(element) : null;
      const backdrop = stack?.find((other) => others.includes(other));
      if (stack && (!isAway || !stack.length))
        obstacle = backdrop && dialog && !holds(dialog, element) ? dialog : backdrop;
      if (stack || isDecided) decided.add(element);
      if (isPutAway(element, element.getBoundingClientRect()) && !(stack && !stack.length)) obstacle = element;
      if (obstacle) blocked.set(element, obstacle);
    }
    for (const element of suspects) {
      const cover = isShown(element) && !blocked.has(element) && coverOf(element);
      if (cover) blocked.set(element, cover.closest(DIALOG) || cover);
    }
    return elements.flatMap((element) => {
      const obstacle = blocked.get(element);
      return obstacle ? [[element, obstacle]] : [];
    });
  };

  /** Whether a client's command would fail on what its locator finds.
   * @type {(found: Element[], needs: string) => boolean} */
  const isUnusable = (found, needs) => {
    const [element] = found;
    if (found.length > 1 || needs === "one") return found.length > 1;
    const field = element.closest("label")?.control || element;
    const takesText = field.matches("input,textarea") || /** @type {HTMLElement} */ (field).isContentEditable;
    const { width, height } = element.getBoundingClientRect();
    if (limpetStyleOf(element).display === "contents") return false;
    if (!isShown(element) || !width || !height) return true;
    return needs === "type" ? !takesText : needs === "click" && Boolean(coverOf(element));
  };

  /** @returns {Opened[]} */
  const opened = () => {
    if (!Reflect.has(window, OPENED)) Object.defineProperty(window, OPENED, { value: [] });
    return Reflect.get(window, OPENED);
  };

  /** Of the parts that have come into view, the one that says most.
   * @type {(level: Opened) => Element | undefined} */
  const popupOf = ({ opener, wasShown }) => {
    const isNew = (/** @type {Element | null} */ element) => element && !wasShown.has(element) && isShown(element);
    const weight = (/** @type {Element} */ element) => element.outerHTML.length;
    return elements
      .filter((element) => isNew(element) && !isNew(parentOf(element)) && !holds(opener, element))
      .sort((a, b) => weight(b) - weight(a))[0];
  };

  /** Widgets open on any of these events. @type {(element: Element) => void} */
  const press = (element) => {
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    const box = element.getBoundingClientRect();
    const at = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2, view: window };
    const how = { ...at, bubbles: true, cancelable: true, composed: true, pointerType: "mouse", isPrimary: true };
    for (const type of "pointerover mouseover pointerdown mousedown pointerup mouseup click".split(" "))
      element.dispatchEvent(
        new (type.startsWith("mouse") ? MouseEvent : PointerEvent)(type, {
          ...how,
          buttons: +type.endsWith("down"),
          detail: 1,
        }),
      );
  };

  /** @type {(level: Opened) => void} */
  const close = (level) => {
    const { opener, tab } = level;
    const popup = popupOf(level);
    if (tab) press(tab);
    else if (!popup && opener.ariaExpanded !== "true") return;
    else if (!coverOf(opener) && limpetStyleOf(opener).pointerEvents !== "none") press(opener);
    else {
      // Escape closes the top layer alone, and the popup is that.
      const target = popup && !holds(popup, document.activeElement) ? popup : document.activeElement;
      const key = { key: "Escape", code: "Escape", keyCode: 27, bubbles: true, cancelable: true };
      for (const type of ["keydown", "keyup"]) target?.dispatchEvent(new KeyboardEvent(type, key));
    }
  };

  /** @type {(errand: Errand, element: any) => void} */
  const run = ({ does, depth = 0 }, element) => {
    if (does === "close") {
      opened().splice(depth).reverse().forEach(close);
    } else if (does === "open") {
      const tabs = element.role === "tab" ? element.closest("[role=tablist]") : null;
      const tab = tabs?.querySelector("[role=tab][aria-selected=true]");
      opened().splice(depth, Infinity, { opener: element, tab, wasShown: new WeakSet(elements.filter(isShown)) });
      press(element);
    } else if (does === "choose") {
      const list = element.closest("select");
      element.selected = !list.multiple || !element.selected;
      for (const type of ["input", "change"]) list.dispatchEvent(new Event(type, { bubbles: true }));
    } else {
      press(element);
    }
  };

  return { findObstacles, isUnusable, opened, popupOf, run };
}

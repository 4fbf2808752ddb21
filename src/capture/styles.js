// Runs in the page, as a part of capture.js: what the page's styles say, for page/styles.h.
/* exported limpetStyleOf, limpetStyles */

/** Where the page has replaced getComputedStyle, the typed model gives all but pseudo-elements.
 * @type {(element: Element, part?: string) => CSSStyleDeclaration} */
const limpetStyleOf = (() => {
  const own = window.getComputedStyle;
  const isNative = typeof own === "function" && /^function getComputedStyle\(\) \{\s*\[native/.test(Function.prototype.toString.call(own));
  if (isNative || !Element.prototype.computedStyleMap) return (element, part) => own.call(window, element, part);
  return (element, part) => {
    const map = part ? null : element.computedStyleMap();
    const read = (/** @type {string} */ name) => `${map?.get(name.replace(/[A-Z]/g, "-$&").toLowerCase()) ?? ""}`;
    return new Proxy(/** @type {any} */ ({}), { get: (_, name) => (name === "getPropertyValue" ? read : read(String(name))) });
  };
})();

/** @param {(text: string) => string} shortHash four hexadecimal digits */
function limpetStyles(shortHash) {
  const MAX_CLASS_BYTES = 200000;

  /** @type {Record<string, number>} */
  const colours = Object.create(null);

  /** Colours such as oklch() are known only once they are painted.
   * @type {(css: string) => number[]} */
  const channels = (css) => {
    if (css.startsWith("rgb")) return (css.match(/[\d.]+/g) || []).map(Number);
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!canvas) return [0, 0, 0, 0];
    canvas.fillStyle = css;
    canvas.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = canvas.getImageData(0, 0, 1, 1).data;
    return [red, green, blue, alpha / 255];
  };

  /** As 0xRGB on white, or -1 for none. @type {(css: string) => number} */
  const colour = (css) => {
    if (!(css in colours)) {
      const [red, green, blue, alpha = 1] = channels(css);
      const digit = (/** @type {number} */ value) => Math.round((255 + (value - 255) * alpha) / 17);
      colours[css] = alpha ? (digit(red) << 8) | (digit(green) << 4) | digit(blue) : -1;
    }
    return colours[css];
  };

  /** @type {(style: CSSStyleDeclaration) => string} */
  const drawn = (style) =>
    [style.content, style.backgroundImage, style.maskImage]
      .filter((value) => value && !/^(none|normal|"")$/.test(value))
      .map((value) => value.replace(/url\("(?!data:)[^"]*\/([^"/.?]*)[^"]*/g, "$1").slice(0, 2000))
      .join();

  /** The numbers of an lp_look. Only a leaf is asked for its pseudo-elements, which is slow.
   * @type {(element: Element) => number[]} */
  const look = (element) => {
    const style = limpetStyleOf(element);
    let glyph = drawn(style);
    if (!element.firstElementChild)
      for (const part of ["::before", "::after"]) glyph += drawn(limpetStyleOf(element, part));
    const side = ["bottom", "left"].find(
      (name) =>
        !/none|hidden/.test(style.getPropertyValue(`border-${name}-style`)) &&
        style.getPropertyValue(`border-${name}-width`) !== "0px",
    );
    const marks =
      +(+style.fontWeight >= 600) |
      (+style.textDecorationLine.includes("line-through") << 1) |
      (+(+style.opacity < 0.8) << 2) |
      (+(style.fontStyle === "italic") << 3);
    return [
      colour(style.color),
      colour(style.backgroundColor),
      side ? colour(style.getPropertyValue(`border-${side}-color`)) : -1,
      marks,
      glyph ? parseInt(shortHash(glyph), 16) : 0,
    ];
  };

  /** The classes that the trees' style sheets name.
   * @type {(trees: (Document | ShadowRoot)[]) => string} */
  const classes = (trees) => {
    const seen = new WeakSet();
    /** @type {any[]} sheets and rules that hold rules */
    const holders = trees
      .flatMap((tree) => [...tree.styleSheets, ...tree.adoptedStyleSheets])
      .filter((sheet) => !seen.has(sheet) && seen.add(sheet));
    let selectors = "";
    for (const holder of holders) {
      try {
        for (const rule of holder.cssRules) {
          selectors += ` ${rule.selectorText || ""}`;
          if (rule.styleSheet || rule.cssRules?.length) holders.push(rule.styleSheet || rule);
        }
      } catch {
        // Another origin's sheet cannot be read.
      }
    }
    const found = selectors.replace(/"(\\.|[^"\\])*"/g, "").match(/\.(\\.|[\w\u0080-\uffff-])+/g);
    const distinct = Object.create(null);
    for (const name of found || []) distinct[name] = true;
    const names = Object.keys(distinct).join(" ").replace(/(^| )\./g, "$1");
    return names.replace(/\\(.)/g, "$1").slice(0, MAX_CLASS_BYTES);
  };

  return { look, classes };
}

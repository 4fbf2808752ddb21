// Runs in the page, as a part of capture.js: what the page's styles say, for page/styles.h.
/* exported limpetStyles */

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
    const style = getComputedStyle(element);
    let glyph = drawn(style);
    if (!element.firstElementChild)
      for (const part of ["::before", "::after"]) glyph += drawn(getComputedStyle(element, part));
    const side = style.borderBottomWidth === "0px" ? "left" : "bottom";
    const hasEdge = style.getPropertyValue(`border-${side}-width`) !== "0px";
    const marks =
      +(+style.fontWeight >= 600) |
      (+style.textDecorationLine.includes("line-through") << 1) |
      (+(+style.opacity < 0.8) << 2) |
      (+(style.fontStyle === "italic") << 3);
    return [
      colour(style.color),
      colour(style.backgroundColor),
      hasEdge ? colour(style.getPropertyValue(`border-${side}-color`)) : -1,
      marks,
      glyph ? parseInt(shortHash(glyph), 16) : 0,
    ];
  };

  /** The classes that the trees' style sheets name.
   * @type {(trees: (Document | ShadowRoot)[]) => string} */
  const classes = (trees) => {
    /** @type {any[]} sheets and rules that hold rules */
    const holders = [...new Set(trees.flatMap((tree) => [...tree.styleSheets, ...tree.adoptedStyleSheets]))];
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
    const names = [...new Set(found)].join(" ").replace(/(^| )\./g, "$1");
    return names.replace(/\\(.)/g, "$1").slice(0, MAX_CLASS_BYTES);
  };

  return { look, classes };
}

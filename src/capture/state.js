// Runs in the page, as a part of capture.js. Its code is never warm, so it leaves what loops it can
// to the browser.
/* exported limpetState */

/**
 * @param {string[]} masks selectors of regions whose words are left out
 * @param {Node[]} [closedRoots] and the documents of frames
 */
function limpetState(masks, closedRoots = []) {
  /** @type {any[]} documents and shadow roots */
  const trees = [document, ...closedRoots];
  for (const tree of trees) {
    const elements = tree.querySelectorAll("*");
    for (let i = 0, count = elements.length; i < count; i++) {
      const root = elements[i].shadowRoot;
      if (root && root.nodeType > 8) trees.push(root);
    }
  }

  /** @type {(selector: string) => any[]} */
  const everywhere = (selector) => trees.flatMap((tree) => [...tree.querySelectorAll(selector)]);

  /** Markup does not show where text is split, which moves the numbers of later nodes. */
  const countNodes = () => {
    const descendants = new XPathEvaluator().createExpression("count(descendant::node())");
    let count = 0;
    for (const tree of trees)
      for (const child of tree.childNodes)
        count += 1 + (child instanceof Element ? descendants.evaluate(child).numberValue : 0);
    return count;
  };

  /** @type {(bytes: Uint8Array & {toHex?: () => string}) => string} */
  const hex = (bytes) =>
    bytes.toHex?.() ?? Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

  /** The text as one number, modulo a prime. Firefox holds 128 kB in a number, hence the pieces.
   * @type {(text: string) => string} */
  const digest = (text) => {
    const bytes = new TextEncoder().encode(text);
    let rest = "1";
    for (let at = 0; at < bytes.length; at += 65536) {
      const number = BigInt("0x" + rest + hex(bytes.subarray(at, at + 65536)));
      rest = (number % 0xd6e8feb86659fd99n).toString(16);
    }
    return rest.padStart(16, "0");
  };

  /** What can change with no change to the markup. */
  const bearing = () => {
    const top = document.documentElement;
    const chosen = everywhere("input,option").map((control) => +(control.checked || control.selected || 0));
    return [location.pathname + location.search + location.hash, top ? `${top.scrollWidth}x${top.scrollHeight}` : "", chosen.join("")];
  };

  const stateHash = () => {
    const markup = trees
      .map((tree) => (tree.nodeType === 11 ? tree.innerHTML : tree.documentElement?.outerHTML || ""))
      .join()
      .replace(/<input [^>]*>/g, (tag) =>
        /type="(submit|button|reset|radio|checkbox)"/i.test(tag)
          ? tag
          : tag.replace(/ value="[^"]*"/, ""),
      );
    const [address, ...rest] = bearing();
    return digest([address, countNodes(), ...rest, masks.join(), markup].join());
  };

  return { everywhere, stateHash, trees, bearing: () => `${bearing()} ${innerWidth}` };
}

// Runs in the page, alone as a glance or as a part of capture.js. A glance comes before most clicks,
// and its code is never warm, so this is short and leaves what loops it can to the browser.
/* exported limpetState */

/**
 * @param {string[]} masks selectors of regions whose words are left out
 * @param {Map<Node, ShadowRoot>} [closedRoots] by host
 */
function limpetState(masks, closedRoots = new Map()) {
  /** @type {(Document | ShadowRoot)[]} */
  const trees = [document];
  for (const tree of trees) {
    const elements = tree.querySelectorAll("*");
    for (let i = 0, count = elements.length; i < count; i++) {
      const root = elements[i].shadowRoot || (closedRoots.size && closedRoots.get(elements[i]));
      if (root && root instanceof ShadowRoot) trees.push(root);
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

  const stateHash = () => {
    const top = document.documentElement;
    const markup = trees
      .map((tree) => (tree instanceof ShadowRoot ? tree.innerHTML : top ? top.outerHTML : ""))
      .join()
      .replace(/<input [^>]*>/g, (tag) =>
        /type="(submit|button|reset|radio|checkbox)"/i.test(tag)
          ? tag
          : tag.replace(/ value="[^"]*"/, ""),
      );
    const state = [
      location.pathname + location.search + location.hash,
      countNodes(),
      top ? `${top.scrollWidth}x${top.scrollHeight}` : "",
      everywhere("input,option")
        .map((control) => +(control.checked || control.selected || 0))
        .join(""),
      masks.join(),
      markup,
    ];
    return digest(state.join());
  };

  const SECRET_NAME = /passw|secret|token|csrf|xsrf|nonce|api-?key|credential|session|signature/i;
  const LABEL_VALUE = /^(submit|button|reset|radio|checkbox|image)$/;
  /** @type {(field: any) => boolean} */
  const isSecretField = (field) =>
    field instanceof HTMLInputElement &&
    field.type !== "hidden" &&
    !LABEL_VALUE.test(field.type) &&
    (field.type === "password" ||
      /password|one-time-code|cc-(number|csc)/.test(field.autocomplete) ||
      SECRET_NAME.test(`${field.name} ${field.id}`));

  /** A line of JSON, built by hand because some pages give arrays a toJSON of their own.
   * @type {(state: string, finds?: string[], typedInto?: Element, more?: string) => string} */
  const head = (state, finds = [], typedInto = undefined, more = "") => {
    const secrets = everywhere("input")
      .filter((field) => field.value && isSecretField(field))
      .map((field) => JSON.stringify(field.value));
    return (
      `{${more}"stateHash":"${state}","finds":[${finds.join()}],` +
      `"secrets":[${secrets.join()}],"typedSecret":${isSecretField(typedInto)}}\n`
    );
  };

  return { everywhere, stateHash, head, glance: () => head(stateHash()), SECRET_NAME, LABEL_VALUE };
}

// Runs in the page, alone as a glance or as a part of capture.js. A glance comes before most clicks,
// and its code is never warm, so this is short and leaves what loops it can to the browser.
/* exported limpetState */

/**
 * @param {string[]} masks selectors of regions whose words are left out
 * @param {Map<Node, ShadowRoot | Document>} [closedRoots] by host or frame
 */
function limpetState(masks, closedRoots = new Map()) {
  /** @type {any[]} documents and shadow roots */
  const trees = [document];
  for (const tree of trees) {
    const elements = tree.querySelectorAll("*");
    for (let i = 0, count = elements.length; i < count; i++) {
      const root = elements[i].shadowRoot || (closedRoots.size && closedRoots.get(elements[i]));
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

  const stateHash = () => {
    const top = document.documentElement;
    const markup = trees
      .map((tree) => (tree.nodeType === 11 ? tree.innerHTML : tree.documentElement?.outerHTML || ""))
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
  /** "Show password" makes such a field an ordinary one. @type {(field: any) => boolean} */
  const wasPassword = (field) => {
    const KEY = Symbol.for("limpet.password");
    if (field.type === "password" && !field[KEY]) Object.defineProperty(field, KEY, { value: true });
    return field[KEY];
  };
  /** @type {(field: any) => boolean} */
  const isSecretField = (field) =>
    field?.localName === "input" &&
    field.type !== "hidden" &&
    !LABEL_VALUE.test(field.type) &&
    (wasPassword(field) ||
      /password|one-time-code|cc-(number|csc)/.test(field.autocomplete) ||
      SECRET_NAME.test(`${field.name} ${field.id}`));

  /** A window's latest requests. Its own list of them has room for 250, so limpet keeps one of its
   * own from when that is nearly full. @type {(view: any) => PerformanceResourceTiming[]} */
  const requestsOf = (view) => {
    const KEY = Symbol.for("limpet.requests");
    const listed = view[KEY] || view.performance.getEntriesByType("resource");
    if (!view[KEY] && listed.length > 200) {
      Object.defineProperty(view, KEY, { value: listed });
      new view.PerformanceObserver((/** @type {PerformanceObserverEntryList} */ list) => {
        listed.push(...list.getEntries());
        listed.splice(0, listed.length - 200);
      }).observe({ type: "resource" });
    }
    return listed.filter((/** @type {any} */ entry) => /^(fetch|xmlhttprequest)$/.test(entry.initiatorType)).slice(-20);
  };

  /** When and where the page is, and the start, path and end of the requests that its scripts and
   * those of its frames have made, for recall/trail.h. */
  const happenings = () => {
    try {
      const frames = everywhere("iframe").map((frame) => frame.contentDocument?.defaultView);
      const requests = [window, ...frames.filter(Boolean)].flatMap((view) => {
        const when = (/** @type {number} */ time) => Math.ceil(view.performance.timeOrigin + time);
        return requestsOf(view).map(
          ({ startTime, name, responseEnd }) =>
            `[${when(startTime)},${JSON.stringify(new URL(name).pathname)},${when(responseEnd)}]`,
        );
      });
      const route = window === window.top ? location.pathname + location.hash : "";
      return (
        `"born":${Math.floor(performance.timeOrigin)},"time":${Math.floor(performance.timeOrigin + performance.now())},` +
        `"route":${JSON.stringify(route)},"requests":[${requests.join()}],`
      );
    } catch {
      return ""; // Fake clocks replace `performance`.
    }
  };

  /** A line of JSON, built by hand because some pages give arrays a toJSON of their own.
   * @type {(state: string, finds?: string[], typedInto?: Element, more?: string) => string} */
  const head = (state, finds = [], typedInto = undefined, more = "") => {
    const secrets = everywhere("input")
      .filter((field) => isSecretField(field) && field.value)
      .map((field) => JSON.stringify(field.value));
    return (
      `{${more}${happenings()}"width":${innerWidth},"stateHash":"${state}","finds":[${finds.join()}],` +
      `"secrets":[${secrets.join()}],"typedSecret":${isSecretField(typedInto)}}\n`
    );
  };

  return { everywhere, stateHash, head, glance: () => head(stateHash()), SECRET_NAME, LABEL_VALUE };
}

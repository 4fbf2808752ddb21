// Runs in the page: the line of JSON that starts the answer of a probe and of a capture.
/* exported limpetHead, limpetMasks */

/** The selectors that mask regions of this document. It is masked whole if it is in a frame that
 * is in such a region, or may be, where a page above it is of another origin.
 * @param {string[]} masks */
function limpetMasks(masks) {
  /** @type {Window} */
  let view = window;
  for (; masks.length && view !== view.parent; view = view.parent)
    if (!view.frameElement || view.frameElement.closest(masks.join())) return ["*"];
  return masks;
}

/** @param {(selector: string) => any[]} everywhere finds elements in the trees that are looked at */
function limpetHead(everywhere) {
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

  const secretFields = () => everywhere("input").filter(isSecretField);

  /** It is built by hand, because some pages give arrays a toJSON of their own.
   * @type {(members?: string) => string} */
  const head = (members = "") => {
    const fields = secretFields();
    const secrets = fields.filter((field) => field.value).map((field) => JSON.stringify(field.value.toWellFormed()));
    return `{${members}${happenings()}"width":${innerWidth},"asksSecret":${fields.length > 0},"secrets":[${secrets.join()}]}\n`;
  };

  return { head, isSecretField, secretFields, SECRET_NAME, LABEL_VALUE };
}

/* exported limpetRelative */

/**
 * Runs the client's own script for a relative locator on the given elements.
 * @param {[{relative: {root: object}}, Element[]]} given
 * @param {(query: object) => Element[]} clientScript
 */
function limpetRelative([query, elements], clientScript) {
  /** @type {(element: Element) => string} */
  const path = (element) => {
    const parent = element.parentElement;
    if (!parent) return ":root";
    return `${path(parent)} > :nth-child(${[...parent.children].indexOf(element) + 1})`;
  };
  query.relative.root = { "css selector": elements.map(path).join() };
  return clientScript(query);
}

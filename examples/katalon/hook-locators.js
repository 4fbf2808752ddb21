// Makes Katalon Recorder record hook locators, the same as `limpet locate --strategy hook`.
// Add this file under "Extension Scripts", and reload the page that you are recording.
/* global LocatorBuilders, XPathResult */

// The recorder copies the builder as text, so it uses nothing from outside itself.
LocatorBuilders.add("limpet:hook", function (target) {
  const hookOf = (element) =>
    element.getAttributeNames().find((name) => /(^|-)x-test-(hook|tpl)-./.test(name));
  if (!hookOf(target)) return null;

  let path = "";
  let includesTemplate = false;
  for (let element = target; element; element = element.parentElement) {
    const hook = hookOf(element);
    if (!hook) continue;
    const isTemplate = /(^|-)x-test-tpl-./.test(hook);
    const copies = [...element.parentNode.children].filter((child) => child.hasAttribute(hook));
    const index = copies.length > 1 ? `[${copies.indexOf(element) + 1}]` : "";
    if (!path || index || isTemplate || includesTemplate) path = `//*[@${hook}]${index}${path}`;
    includesTemplate = isTemplate;
  }

  // With no result, the recorder goes on to its other kinds of locator.
  const page = target.ownerDocument;
  const found = page.evaluate(path, page, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return found.snapshotLength === 1 && found.snapshotItem(0) === target ? `xpath=${path}` : null;
});

LocatorBuilders._preferredOrder = ["limpet:hook"];
LocatorBuilders._orderChanged();

// Locators as testers write them. Each has a `family`, which says what it goes by.
import {
  ICON,
  STATE,
  all,
  ancestors,
  attributes,
  labelOf,
  shuffled,
  text,
  textNodes,
} from "./pages.js";

const UTILITY = /^([mp][trblxyse]?|col|d|w|h|g|float|pull|align|justify|flex|fw|fs)-|^(odd|even)$/;
const ATTRIBUTE = /^(title|alt|placeholder|aria-label|value|for|src|type|role|data-.*)$/;
const WEIGHTS = { id: 3, testid: 3, name: 2, text: 2, attribute: 0.7, tag: 0.5, position: 0.3 };
const isPlain = (name) => /^[A-Za-z_][\w-]*$/.test(name);
const isQuotable = (value) => value && value.length < 70 && !/['\\\n]/.test(value);

export const hasClass = (name) => ({
  css: `.${CSS.escape(name)}`,
  xpath: `[contains(concat(' ', @class, ' '), ' ${name} ')]`,
});
export const hasAttribute = (name, value) =>
  value
    ? { css: `[${name}='${value}']`, xpath: `[@${name}='${value}']` }
    : { css: `[${name}]`, xpath: `[@${name}]` };
export const ownClasses = (element) =>
  [...element.classList].filter(
    (name) => isPlain(name) && !UTILITY.test(name) && !STATE.test(name),
  );

/** What can be said of the element itself. `direct` is the same as a Selenium strategy. */
function conditions(element) {
  const found = [{ family: "tag", css: "", xpath: "" }];
  const add = (family, condition, direct) => found.push({ family, ...condition, direct });
  for (const { name, value } of attributes(element).filter(({ value }) => isQuotable(value))) {
    const exact = hasAttribute(name, value);
    if (name === "id")
      add("id", isPlain(value) ? { ...exact, css: `#${value}` } : exact, [name, value]);
    else if (name === "name") add("name", exact, [name, value]);
    else if (/^data-(test|cy|qa)/.test(name)) add("testid", exact);
    else if (/^(href|action)$/.test(name) && value !== "#") {
      const end = value.match(/[^/]+\/?[^/]*$/)?.[0] ?? value;
      add("address", exact);
      add("address", { css: `[${name}$='${end}']`, xpath: `[contains(@${name}, '${end}')]` });
    } else if (ATTRIBUTE.test(name)) add("attribute", exact);
  }
  const classes = ownClasses(element);
  for (const name of classes) {
    add("class", { css: `.${name}`, xpath: `[contains(@class, '${name}')]` }, ["class name", name]);
  }
  if (classes.length > 1) {
    const css = classes
      .slice(0, 3)
      .map((name) => `.${name}`)
      .join("");
    add("class", {
      css,
      xpath: isQuotable(element.className) ? `[@class='${element.className}']` : null,
    });
  }
  const said = text(element);
  if (isQuotable(said) && textNodes(element).length < 3) {
    const direct = element.matches("a") ? ["link text", said] : undefined;
    add("text", { xpath: `[normalize-space()='${said}']` }, direct);
    if (element.children.length < 3) add("text", { xpath: `[contains(., '${said}')]` }, direct);
  }
  const inside = element.matches("a, button") ? all(element, "i, span").flatMap(ownClasses) : [];
  for (const name of inside.filter((name) => ICON.test(name))) {
    add("icon", { css: `:has(.${name})`, xpath: `[.//*[contains(@class, '${name}')]]` });
  }
  return found;
}

const xpathTag = (element) => (element instanceof HTMLElement ? element.localName : "*");

function stepsFrom(top, element, step) {
  const line = [element, ...ancestors(element)];
  return line
    .slice(0, top ? line.indexOf(top) : undefined)
    .reverse()
    .map(step)
    .join("");
}

function place(element) {
  const same = [...element.parentNode.children].filter((e) => e.localName === element.localName);
  return same.length > 1 ? same.indexOf(element) + 1 : 0;
}

/** Ways to name something around the element, each ending in a combinator. */
function scopes(element) {
  const around = ancestors(element).filter((e) => !e.matches("html, body"));
  const named = around.filter((e) => isPlain(e.id)).slice(0, 2);
  const found = named.map((e) => ({
    css: `#${e.id} `,
    xpath: `//${xpathTag(e)}[@id='${e.id}']//`,
  }));
  for (const holder of around.filter((e) => ownClasses(e).length).slice(0, 3)) {
    const [name] = ownClasses(holder);
    const isParent = holder === element.parentElement;
    const xpath = `//${xpathTag(holder)}[contains(@class, '${name}')]${isParent ? "/" : "//"}`;
    found.push({ css: `.${name} ${isParent ? "> " : ""}`, xpath });
  }
  const row = element.parentElement?.closest("tr");
  const cell = row && all(row, "td").find((e) => /\p{L}/u.test(text(e)) && isQuotable(text(e)));
  if (cell && !cell.contains(element))
    found.push({ xpath: `//tr[td[normalize-space()='${text(cell)}']]//` });
  return found;
}

/**
 * In a random order that favours what testers favour. Every locator includes the condition `must`,
 * starts at `scope` and ends with the descendant `tail`, if those are given.
 */
export function locators(element, { must, scope, tail } = {}) {
  const found = [];
  const add = (family, by, value, isScoped) => found.push({ family, by, value, isScoped });
  const tag = xpathTag(element);
  const bare = { css: "", xpath: "//" };
  for (const own of conditions(element).filter((own) => !must || !own.css?.includes(must.css))) {
    if (own.direct && !must && !scope && !tail) add(own.family, ...own.direct, false);
    for (const from of scope ? [scope] : [bare, ...scopes(element)]) {
      if (typeof own.css === "string" && typeof from.css === "string") {
        const subject = (/^[#.]|^\[data-test/.test(own.css) ? "" : element.localName) + own.css;
        const value = from.css + subject + (must?.css ?? "") + (tail ? ` ${tail}` : "");
        add(own.family, "css selector", value, from !== bare);
      }
      if (typeof own.xpath === "string") {
        const value =
          from.xpath + tag + own.xpath + (must?.xpath ?? "") + (tail ? `//${tail}` : "");
        add(own.family, "xpath", value, from !== bare);
      }
    }
  }
  if (!must && !scope && !tail) {
    const label = element.id && labelOf(element);
    if (label && isQuotable(text(label))) {
      add("text", "xpath", `//label[normalize-space()='${text(label)}']/following::${tag}[1]`);
    }
    const top = ancestors(element).find((e) => isPlain(e.id));
    const xpathStep = (e) => `/${xpathTag(e)}${place(e) ? `[${place(e)}]` : ""}`;
    const cssStep = (e) => ` > ${e.localName}${place(e) ? `:nth-of-type(${place(e)})` : ""}`;
    add(
      "position",
      "xpath",
      (top ? `//*[@id='${top.id}']` : "") + stepsFrom(top, element, xpathStep),
    );
    if (top) add("position", "css selector", `#${top.id}${stepsFrom(top, element, cssStep)}`);
  }
  const families = shuffled(
    [...Map.groupBy(found, (l) => l.family)],
    ([name]) => WEIGHTS[name] ?? 1,
  );
  const weight = (l) => (l.isScoped ? 0.06 : 1) * (l.by === "xpath" ? 0.6 : 1.5);
  return families.flatMap(([, members]) => shuffled(members, weight));
}

export function find(page, { by, value }) {
  if (by === "css selector") return all(page, value);
  if (by === "class name") return [...page.getElementsByClassName(value)];
  if (by === "link text") {
    const said = (link) =>
      page === document && link.checkVisibility() ? link.innerText.trim() : text(link);
    return all(page, "a").filter((link) => said(link) === value);
  }
  if (by !== "xpath") return all(page, `[${by}='${value}']`);
  const result = page.evaluate(value, page, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({ length: result.snapshotLength }, (_, at) => result.snapshotItem(at));
}

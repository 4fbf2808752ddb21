// Frozen pages, and the chance that changes them.

let seed = 1;

export function reseed(text) {
  seed = [...text].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16777619), 7);
}

export function random() {
  seed = (seed + 0x6d2b79f5) | 0;
  let mixed = Math.imul(seed ^ (seed >>> 15), 1 | seed);
  mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed);
  return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
}

export const below = (limit) => Math.floor(random() * limit);
export const pick = (items) => items[below(items.length)];
export const hash = (length) => Array.from({ length }, () => below(36).toString(36)).join("");
export const shuffled = (items, weight = () => 1) =>
  items
    .map((item) => [random() ** (1 / weight(item)), item])
    .sort((a, b) => b[0] - a[0])
    .map(([, item]) => item);

export const BUTTONS = "button, [type=submit], [type=button], [role=button], a.btn, a.button";
export const FIELDS = `textarea, input:not([type]),
  input:is([type=text], [type=email], [type=password], [type=search], [type=tel])`;
export const CONTROLS = `a, ${BUTTONS}, summary, [type=checkbox], [type=radio], [role=tab]`;
export const TEXTS = "h1, h2, h3, h4, h5, h6, label, th, td, .badge, .label, .alert, .card-title";
export const STATE =
  /^(active|selected|current|open|show|in|collapsed|disabled|completed|checked)$/;
export const VARIANT = /(?<=-)(success|danger|warning|info|green|red|yellow)$/;
export const ICON = /^(fa|glyphicon|bi|ion|icon|ti)-/;

export const parse = (html) =>
  new DOMParser().parseFromString(`<!doctype html>${html}`, "text/html");
export const all = (root, selector = "*") => [...root.querySelectorAll(selector)];
export const wasShown = (element) => element.hasAttribute("data-shown");
export const shown = (root, selector) => all(root, selector).filter(wasShown);
export const text = (element) => element.textContent.replace(/[ \t\r\n]+/g, " ").trim();
export const caption = (element) =>
  element.matches("input:is([type=submit], [type=button])") ? element.value : text(element);
export const ancestors = (element) =>
  element.parentElement ? [element.parentElement, ...ancestors(element.parentElement)] : [];
export const classesIn = (root) => [...new Set(all(root).flatMap((e) => [...e.classList]))];
export const attributes = (element) =>
  [...element.attributes].filter(({ name }) => !/^(data-key|data-shown|style)$/.test(name));
export const byKey = (page, element) => page.querySelector(`[data-key="${element.dataset.key}"]`);
export const address = (element) => element.getAttribute("href") ?? "";
export const leadsAway = (element) => !/^(#|javascript|mailto|$)/.test(address(element));
export const words = (name) =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

export function labelOf(field) {
  const labels = all(field.ownerDocument, "label[for]");
  return labels.find((label) => label.htmlFor === field.id);
}

/** The elements that a test would look for. */
export const targets = (page) =>
  shown(page, `${CONTROLS}, ${FIELDS}, ${TEXTS}`).filter((e) =>
    e.matches(TEXTS) ? text(e) && text(e).length < 60 : text(e).length < 60,
  );

/** Picks evenly among tags and classes, so that one long menu does not make every case. */
export function pickVaried(elements) {
  const sorts = Map.groupBy(elements, (e) => `${e.localName} ${e.classList[0]}`);
  return pick(pick([...sorts.values()]) ?? []);
}

export function cssPath(element) {
  const parent = element.parentElement;
  if (!parent) return "html";
  if (element.localName === "body") return "body";
  return `${cssPath(parent)} > :nth-child(${[...parent.children].indexOf(element) + 1})`;
}

export function textNodes(element) {
  const nodes = [...element.childNodes];
  return nodes.flatMap((n) =>
    n.nodeType === Node.TEXT_NODE ? (n.data.trim() ? [n] : []) : textNodes(n),
  );
}

export function setCaption(element, wording) {
  if (element.matches("input")) element.setAttribute("value", wording);
  else textNodes(element).forEach((node, at) => (node.data = at ? "" : wording));
}

/** What a developer would call the element, in ASCII words. */
export function nameOf(element) {
  const isEnglish = /^(en|$)/.test(element.ownerDocument.documentElement.lang);
  const said = caption(element) || element.title || element.ariaLabel || element.placeholder;
  const place = leadsAway(element) && address(element).split("/").findLast(Boolean);
  const name = (isEnglish && said) || element.getAttribute("name") || place || "";
  return words(name.replace(/\.html.*/, ""))
    .filter((word) => /^[a-z]+$/.test(word))
    .slice(0, 4);
}

/** Gives ids or test ids to the controls of a page that has few, as a team with tests would. */
export function plant(page, attribute) {
  const taken = new Set(all(page, `[${attribute}]`).map((e) => e.getAttribute(attribute)));
  const isRoleFirst = random() < 0.4;
  for (const element of shown(page, `${CONTROLS}, ${FIELDS}`)) {
    const role = element.matches(BUTTONS) ? "btn" : element.matches("a") ? "link" : "input";
    const parts = nameOf(element);
    const name = (isRoleFirst ? [role, ...parts] : [...parts, role]).join("-");
    if (!parts.length || taken.has(name) || element.hasAttribute(attribute)) continue;
    element.setAttribute(attribute, name);
    taken.add(name);
  }
}

export const CLASS_IN_SELECTOR = /\.(-?[A-Za-z_](?:[\w-]|\\.)*)/g;

/** Keeps the rules for what is on the page, for its classes' relatives and for their states. */
export function prune(rules, states) {
  const present = new Set(states.flatMap((html) => classesIn(parse(html))));
  const stem = (name) => name.split("-")[0];
  const stems = new Set([...present].map(stem));
  const matters = (selector) => {
    const plain = selector.replace(/:not\([^)]*\)|\[[^\]]*\]/g, "");
    const names = [...plain.matchAll(CLASS_IN_SELECTOR)].map((match) => match[1]);
    const absent = names.filter((name) => !present.has(name));
    if (names.length === 1) return stems.has(stem(names[0])) || STATE.test(names[0]);
    return absent.length <= 1 || absent.every((name) => STATE.test(name));
  };
  return rules.filter(([selector]) => selector.split(",").some(matters));
}

/** Two versions of a page. Changes go to `new` and `newRules`. */
export class Pair {
  constructor(old, rules, fresh = old.cloneNode(true), newRules = rules) {
    Object.assign(this, { old, oldRules: rules, new: fresh, newRules });
  }

  twin(element) {
    return byKey(this.new, element);
  }

  /** Each new name may be several classes, of which the first gets the rules. */
  renameClasses(names) {
    for (const element of all(this.new, "[class]")) {
      const renamed = [...element.classList].map((name) => names.get(name) ?? name);
      element.setAttribute("class", renamed.join(" "));
    }
    this.#renameInRules(CLASS_IN_SELECTOR, names);
  }

  renameIds(names) {
    const REFERENCE = /^(id|for|form|list|aria-(controls|labelledby|describedby|owns))$/;
    for (const element of all(this.new)) {
      for (const { name, value } of attributes(element)) {
        if (REFERENCE.test(name)) {
          element.setAttribute(
            name,
            value.replace(/\S+/g, (id) => names.get(id) ?? id),
          );
        } else if (value[0] === "#" && names.has(value.slice(1))) {
          element.setAttribute(name, `#${names.get(value.slice(1))}`);
        }
      }
    }
    this.#renameInRules(/#([\w-]+)/g, names);
  }

  #renameInRules(pattern, names) {
    const rename = (whole, name) =>
      names.has(name) ? whole[0] + CSS.escape(names.get(name).split(" ")[0]) : whole;
    this.newRules = this.newRules.map(([selector, body]) => [
      selector.replace(pattern, rename),
      body,
    ]);
  }
}

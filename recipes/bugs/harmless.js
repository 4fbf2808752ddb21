// Changes after which a test should still pass. Each returns a trial (see cases.js), or nothing.
import { hasClass, ownClasses } from "./locators.js";
import {
  BUTTONS,
  CONTROLS,
  FIELDS,
  ICON,
  Pair,
  STATE,
  VARIANT,
  address,
  all,
  ancestors,
  below,
  caption,
  classesIn,
  hash,
  labelOf,
  leadsAway,
  parse,
  pick,
  pickVaried,
  plant,
  random,
  setCaption,
  shown,
  shuffled,
  targets,
  text,
  textNodes,
  wasShown,
  words,
} from "./pages.js";
import { MIGRATED_CLASSES, SAME_CAPTIONS, SAME_NAME_PARTS, SAME_STATES } from "./vocabulary.js";

const capital = (word) => word[0].toUpperCase() + word.slice(1);
const otherOf = (groups, word) => {
  const isIt = (member) => member.toLowerCase() === word.toLowerCase();
  return pick(groups.find((group) => group.some(isIt))?.filter((member) => !isIt(member)) ?? []);
};

/** One team's new way to spell names. */
function convention(...extra) {
  const prefix = pick(["app", "ui", "js", "c", "acme"]);
  const module = pick(["styles", "Layout", "Page"]);
  const spellings = {
    camelCase: ([first, ...rest]) => first + rest.map(capital).join(""),
    snake_case: (parts) => parts.join("_"),
    "kebab-case": (parts) => parts.join("-"),
    BEM: ([first, ...rest]) =>
      rest.length ? `${first}__${rest.join("-")}` : `${prefix}__${first}`,
    prefixes: (parts) => [prefix, ...parts].join("-"),
    synonyms: (parts) => parts.map((part) => otherOf(SAME_NAME_PARTS, part) ?? part).join("-"),
    "CSS modules": (parts) => `${module}_${spellings.camelCase(parts)}__${hash(5)}`,
    dots: (parts) => [prefix, ...parts].join("."),
  };
  const usual = ["camelCase", "snake_case", "kebab-case", "BEM", "prefixes", "synonyms"];
  const style = pick([...usual, ...extra]);
  const rename = (names, existing = names) => {
    const taken = new Set(existing);
    const renamed = new Map();
    for (const name of names.filter((name) => words(name).length)) {
      const fresh = spellings[style](words(name));
      if (!taken.has(fresh)) renamed.set(name, fresh);
      taken.add(fresh);
    }
    return renamed;
  };
  return { style, rename };
}

const isNameable = (name) => /^[\w-]+$/.test(name) && !ICON.test(name) && !/^fa.?$/.test(name);
const valuesOf = (page, name) => [
  ...new Set(all(page, `[${name}]`).map((e) => e.getAttribute(name))),
];
const oneOrAll = (one, every) => (random() < 0.4 ? [one] : every);

/** Renames many classes, but none of those to be `kept`. */
export function restyle(pair, kept) {
  const { style, rename } = convention("CSS modules", "prefixes");
  const existing = classesIn(pair.new);
  const chosen = existing.filter((name) => isNameable(name) && !kept(name) && random() < 0.7);
  pair.renameClasses(rename(chosen, existing));
  return `Other classes were renamed (${style}).`;
}

function renamedId(site) {
  const pair = site.pair((page) => random() < 0.4 && plant(page, "id"));
  const hasId = (e) => e.id || (random() < 0.2 && e.closest("[id]"));
  const target = pickVaried(targets(pair.old).filter(hasId));
  if (!target) return;
  const { style, rename } = convention();
  const ids = valuesOf(pair.old, "id");
  pair.renameIds(rename(oneOrAll(target.closest("[id]").id, ids), ids));
  return { pair, target, avoid: /address|attribute/, change: `Ids were renamed (${style}).` };
}

function renamedAttribute(pair, attribute, naming) {
  const target = pickVaried(targets(pair.old).filter((e) => e.hasAttribute(attribute)));
  if (!target) return;
  const values = valuesOf(pair.old, attribute);
  const names = naming.rename(oneOrAll(target.getAttribute(attribute), values), values);
  for (const element of all(pair.new, `[${attribute}]`)) {
    const value = element.getAttribute(attribute);
    element.setAttribute(attribute, names.get(value) ?? value);
  }
  return { pair, target, change: `Values of ${attribute} were renamed (${naming.style}).` };
}

function renamedTestId(site) {
  const attribute = pick(["data-testid", "data-testid", "data-test", "data-cy", "data-qa"]);
  return renamedAttribute(
    site.pair((page) => plant(page, attribute)),
    attribute,
    convention("dots"),
  );
}

function renamedClass(site) {
  const pair = site.pair();
  const target = pickVaried(targets(pair.old));
  const name =
    target && pick([target, target, target.parentElement].flatMap(ownClasses).filter(isNameable));
  if (!name) return;
  const { style, rename } = convention("CSS modules", "CSS modules");
  const existing = classesIn(pair.old);
  pair.renameClasses(rename(oneOrAll(name, existing.filter(isNameable)), existing));
  return { pair, target, change: `Classes were renamed (${style}).` };
}

function utilityClasses(site) {
  const pair = site.pair();
  const target = pickVaried(targets(pair.old).filter((e) => ownClasses(e).some(isNameable)));
  if (!target) return;
  const isGenerated = random() < 0.4;
  const extras = ["tw-flex", "tw-items-center", "tw-rounded-md", "tw-text-sm", "tw-font-medium"];
  const utility = (at) =>
    `tw-${["px", "py", "gap", "mt", "leading", "mb"][at % 6]}-${1 + Math.floor(at / 6)} ${pick(extras)}`;
  const names = classesIn(pair.old).filter(
    (n) => isNameable(n) && !STATE.test(n) && !VARIANT.test(n),
  );
  pair.renameClasses(
    new Map(names.map((n, at) => [n, isGenerated ? `css-${hash(7)}` : utility(at)])),
  );
  return {
    pair,
    target,
    change: `Classes gave way to ${isGenerated ? "generated" : "utility"} ones.`,
  };
}

function generatedId(site) {
  const fresh = pick([
    (at) => `:r${at.toString(32)}:`,
    (at) => `ember${300 + at * 3}`,
    (at) => `mui-${at}`,
    (at) => `ext-gen${1000 + at}`,
    (at) => `j_idt${at}`,
    () => `el-${hash(8)}`,
    () =>
      [8, 4, 4, 4, 12]
        .map((n) => Array.from({ length: n }, () => below(16).toString(16)).join(""))
        .join("-"),
  ]);
  const original = site.pair();
  const controls = shown(original.new, `${CONTROLS}, ${FIELDS}`);
  controls.forEach((element, at) => (element.id ||= `unnamed${at}`));
  original.renameIds(new Map(controls.map((element, at) => [element.id, fresh(at + 1)])));
  const pair = new Pair(original.new, original.newRules);
  const shift = controls.length + 1 + below(40);
  pair.renameIds(new Map(controls.map((element, at) => [element.id, fresh(at + shift)])));
  return {
    pair,
    target: pickVaried(controls),
    only: /id/,
    change: "Generated ids were regenerated.",
  };
}

function wrap(element) {
  const wrapper = element.ownerDocument.createElement(
    element.closest("p, a, label") ? "span" : "div",
  );
  wrapper.className = pick(["wrapper-inner", "slot", "tooltip-anchor", "layout-box"]);
  element.replaceWith(wrapper);
  wrapper.append(element);
}

function wrapper(site) {
  const pair = site.pair();
  const target = pickVaried(targets(pair.old));
  if (!target) return;
  const line = [pair.twin(target), ...ancestors(pair.twin(target)).slice(0, 2)];
  const wrapped = pick(
    line.filter((e) => !e.matches("html, body, li, td, th, tr, tbody, thead, summary")),
  );
  if (!wrapped) return;
  wrap(wrapped);
  return { pair, target, change: "A wrapper was added." };
}

function otherTag(site) {
  const TAGS = [
    ["input[type=submit]", "button"],
    ["a[href='#'], a:not([href]), div[role=button]", "button"],
    ["h1", "h2"],
    ["h2, h4", "h3"],
    ["h3, h5, h6", "h4"],
    ["span", "div"],
    ["ul", "ol"],
    ["div", "section"],
    ["nav, aside, header, footer, section", "div"],
  ];
  const pair = site.pair();
  const target = pickVaried(targets(pair.old));
  if (!target) return;
  const tagFor = (element) => TAGS.find(([selector]) => element.matches(selector))?.[1];
  const before = [pair.twin(target), ...ancestors(pair.twin(target)).slice(0, 2)].find(tagFor);
  if (!before) return;
  const after = pair.new.createElement(tagFor(before));
  for (const attribute of before.attributes) after.setAttributeNode(attribute.cloneNode());
  after.removeAttribute("href");
  if (after.matches("button:not([type])")) after.type = "button";
  after.append(...(before.matches("input") ? [before.value] : before.childNodes));
  before.replaceWith(after);
  const tag = new RegExp(`(?<=^|[\\s>+~,])${before.localName}(?![\\w-])`, "g");
  const either = `:is(${before.localName}, [class~="as-${before.localName}"])`;
  pair.newRules = pair.newRules.map(([selector, body]) => [selector.replace(tag, either), body]);
  after.classList.add(`as-${before.localName}`);
  const change = `A ${before.localName} became a ${after.localName}.`;
  return { pair, target, change, mayLookOther: true };
}

function migration(site) {
  const pair = site.pair();
  const isMigrated = (e) =>
    e.dataset.toggle || [...e.classList].some((n) => MIGRATED_CLASSES.has(n));
  const isTouched = (e) => [e, e.parentElement, ...e.children].some(isMigrated);
  const target = pickVaried(targets(pair.old).filter(isTouched));
  if (!target) return;
  pair.renameClasses(MIGRATED_CLASSES);
  for (const name of ["toggle", "target", "dismiss", "parent", "slide"]) {
    for (const element of all(pair.new, `[data-${name}]`)) {
      element.setAttribute(`data-bs-${name}`, element.dataset[name]);
      element.removeAttribute(`data-${name}`);
    }
  }
  return { pair, target, change: "Bootstrap and Font Awesome were upgraded.", mayLookOther: true };
}

function renamedState(site) {
  const page = pick(site.pages);
  const pair = new Pair(parse(pick(page.states)), page.rules);
  const stateOf = (element) =>
    [...element.classList].find((name) => Object.hasOwn(SAME_STATES, name));
  const target = pickVaried(shown(pair.old, "body [class]").filter((e) => stateOf(e) && text(e)));
  if (!target) return;
  const state = stateOf(target);
  const fresh = pick([...SAME_STATES[state], `${ownClasses(target)[0] ?? "item"}--${state}`]);
  if (classesIn(pair.old).includes(fresh)) return;
  pair.renameClasses(new Map([[state, fresh]]));
  const change = `The state still holds, and its class ${state} is now ${fresh}.`;
  return { pair, target, must: hasClass(state), change };
}

function route(site) {
  const pair = site.pair();
  const isLocal = (link) => leadsAway(link) && !/^(\w+:|\/\/|\?)/.test(address(link));
  const links = all(pair.old, "a[href]").filter(isLocal);
  if (new Set(links.map(address)).size < 3) return;
  const [change, move] = pick([
    [
      "gained a prefix",
      (to) => (to[0] === "/" ? `/app${to}` : `/app/${to.replace(/^(\.+\/)+/, "")}`),
    ],
    ["lost .html", (to) => to.replace(".html", "")],
    ["moved from admin to manage", (to) => to.replace("/admin/", "/manage/")],
    ["lost the last slash", (to) => to.replace(/(?<=\w)\/(?=$|\?)/, "")],
    [
      "gained a parameter",
      (to) => to.replace(/^[^#]*/, (p) => `${p}${p.includes("?") ? "&" : "?"}ref=nav`),
    ],
  ]);
  if (links.filter((link) => move(address(link)) !== address(link)).length < 3) return;
  for (const link of links) pair.twin(link).setAttribute("href", move(address(link)));
  for (const form of all(pair.new, "form[action^='/']")) {
    form.setAttribute("action", move(form.getAttribute("action")));
  }
  const target = pickVaried(links.filter((link) => wasShown(link) && text(link)));
  return { pair, target, only: /address/, change: `The page's addresses ${change}.` };
}

/** The rows or items of one list. */
export function pickList(page, selector = "ul, ol, tbody, div") {
  const isList = ({ children }) =>
    children.length > 2 &&
    [...children].every((e) => e.localName === children[0].localName && wasShown(e) && text(e)) &&
    [...children].every(
      (e) => e.matches("li, tr") || (e.className && e.classList[0] === children[0].classList[0]),
    );
  return [...(pickVaried(shown(page, selector).filter(isList))?.children ?? [])];
}

function list(site) {
  const pair = site.pair();
  const members = pickList(pair.old);
  const { style, rename } = convention("CSS modules");
  if (random() < 0.3) pair.renameIds(rename(valuesOf(pair.old, "id")));
  else pair.renameClasses(rename(classesIn(pair.old).filter(isNameable), classesIn(pair.old)));
  return { pair, target: members[0], members, change: `A list's names changed (${style}).` };
}

function reworded(site) {
  const pair = site.pair((page) => random() < 0.5 && plant(page, "id"));
  const speaker = (e) => (e.matches(FIELDS) ? e.id && labelOf(e) : e);
  const said = (e) => (speaker(e) ? caption(speaker(e)).replace(/\s*[:：*]$/, "") : "");
  const candidates = shown(pair.old, `a, ${BUTTONS}, ${FIELDS}`).filter(
    (e) => otherOf(SAME_CAPTIONS, said(e)) && textNodes(speaker(e)).length < 2,
  );
  const target = pickVaried(candidates);
  if (!target) return;
  const wording = otherOf(SAME_CAPTIONS, said(target));
  if (targets(pair.old).some((e) => caption(e).toLowerCase() === wording.toLowerCase())) return;
  for (const element of candidates.filter((e) => said(e) === said(target))) {
    setCaption(
      pair.twin(speaker(element)),
      caption(speaker(element)).replace(said(element), wording),
    );
  }
  if (target.id && random() < 0.6) {
    const [from, to] = [said(target), wording].map((phrase) => words(phrase).join("-"));
    const id = target.id.includes(from)
      ? target.id.replace(from, to)
      : `ui-${words(target.id).join("-")}`;
    pair.renameIds(new Map([[target.id, id]]));
  }
  const change = `"${said(target)}" now reads "${wording}".`;
  return { pair, target, change, use: target.matches(FIELDS) ? "type" : "click" };
}

/** An element of two releases, known by its wording together with its address or name. */
function release(site) {
  const pages = pick(site.releases);
  if (!pages) return;
  const [before, after] = pages;
  const pair = new Pair(parse(before.states[0]), before.rules, parse(after.states[0]), after.rules);
  const key = (e) => {
    if (e.matches(FIELDS)) return `field ${e.name || e.id || e.placeholder}`;
    const said = (caption(e) || e.ariaLabel || e.title).toLowerCase();
    const sort = e.matches(CONTROLS) ? "control" : e.localName.replace(/\d/, "");
    return said && `${sort} ${said} ${leadsAway(e) ? address(e) : ""}`;
  };
  const [olds, news] = [pair.old, pair.new].map((page) => Map.groupBy(targets(page), key));
  const unique = [...olds.keys()].filter(
    (k) => k && olds.get(k).length === 1 && news.get(k)?.length === 1,
  );
  return shuffled(unique)
    .slice(0, 25)
    .map((k) => {
      const [[target], [same]] = [olds.get(k), news.get(k)];
      same.dataset.key = target.dataset.key;
      const isNeutral = ({ value }) =>
        !/success|danger|warning|expanded|selected|sorting|enabled|disabled/.test(value);
      const change = `${before.release} to ${after.release}.`;
      return {
        pair,
        target,
        accept: isNeutral,
        avoid: /address|text|icon/,
        change,
        mayLookOther: true,
      };
    });
}

/** Each kind with its share of the cases. */
export const HARMLESS = {
  release: [4, release],
  "renamed-id": [2, renamedId],
  "renamed-class": [2, renamedClass],
  "renamed-testid": [1, renamedTestId],
  "renamed-name": [0.7, (site) => renamedAttribute(site.pair(), "name", convention())],
  "utility-classes": [1, utilityClasses],
  "generated-id": [1, generatedId],
  wrapper: [1, wrapper],
  tag: [1, otherTag],
  migration: [2, migration],
  "renamed-state": [2, renamedState],
  route: [1.5, route],
  list: [1.5, list],
  reworded: [3, reworded],
};

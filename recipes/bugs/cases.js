// Turns trials into cases, and checks each in this window.
//
// A trial has a `pair` of pages, the `target` on the old one and a sentence on the `change`. It may have:
//   members          the whole list that a count finds
//   must, scope      a condition and a container that the locator has to name
//   holder           the ancestor that `must` is about
//   only, avoid      patterns for the locator's family; `accept` is a test of the locator
//   use              what the test does with the element
//   mayLookOther, mustLookOther   whether colours and glyphs may or must differ afterwards
import { BUGS } from "./bugs.js";
import { HARMLESS, restyle } from "./harmless.js";
import { find, locators } from "./locators.js";
import {
  CONTROLS,
  FIELDS,
  ICON,
  Pair,
  STATE,
  VARIANT,
  all,
  byKey,
  cssPath,
  parse,
  pick,
  prune,
  random,
  reseed,
  text,
} from "./pages.js";

const MAX_MISSES = 24;
const MAX_SHARE = 2.4;
const STILL =
  "*, ::before, ::after { transition: none !important; animation: none !important; scroll-behavior: auto !important }";

class Site {
  /** `releases` is a list of [name, pages], oldest first. */
  constructor(releases, explored) {
    const loaded = releases.map(([release, pages]) =>
      Object.entries(pages).map(([name, { states, rules }]) => ({
        release,
        name,
        states,
        rules: prune(rules, states),
      })),
    );
    this.pages = loaded.flat().filter((page) => page.release === explored);
    this.releases = loaded
      .slice(1)
      .flatMap((pages, at) =>
        pages
          .map((page) => [loaded[at].find(({ name }) => name === page.name), page])
          .filter(([old]) => old),
      );
  }

  pair(prepare) {
    const { states, rules } = pick(this.pages);
    const page = parse(random() < 0.7 ? states[0] : pick(states));
    prepare?.(page);
    return new Pair(page, rules);
  }
}

const isSame = (found, meant) =>
  found.length === meant.length && found.every((e, at) => e === meant[at]);

function chooseLocator({ pair, target, members, must, scope, holder, only, avoid, accept }) {
  const tail = holder && target.localName;
  return locators(holder ?? target, { must, scope, tail })
    .filter(({ family }) => (only?.test(family) ?? true) && !avoid?.test(family))
    .filter((locator) => accept?.(locator) ?? true)
    .find(
      (locator) =>
        !find(pair.new, locator).length && isSame(find(pair.old, locator), members ?? [target]),
    );
}

function chooseUse({ target, members, use }) {
  if (members) return "count";
  if (use) return use;
  if (target.matches(FIELDS)) return random() < 0.85 ? "type" : "present";
  if (target.matches(CONTROLS) && random() < 0.65) return "click";
  return text(target) && random() < 0.45 ? "read" : "present";
}

const sheets = new WeakMap();

function sheetOf(rules) {
  if (!sheets.has(rules)) {
    const source = [...rules.map((rule) => rule.join("")), STILL].join("\n");
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(source);
    sheets.set(rules, { source, sheet });
  }
  return sheets.get(rules);
}

/** Shows the page as a parser reads it back. */
async function show(page, rules) {
  document.adoptedStyleSheets = [sheetOf(rules).sheet];
  document.documentElement.replaceWith(parse(page.documentElement.outerHTML).documentElement);
  await Promise.allSettled(
    [...document.images].filter((image) => image.loading !== "lazy").map((image) => image.decode()),
  );
}

function isUsable(element, use) {
  if (!element?.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
  element.scrollIntoView({ block: "center" });
  const [box] = element.getClientRects();
  if (!box || box.width < 2 || box.height < 2) return false;
  if (use === "type" && (element.disabled || element.readOnly)) return false;
  if (use === "click" && element.closest(":disabled")) return false;
  const hit = document.elementFromPoint(
    box.x + box.width / 2,
    box.y + Math.min(box.height / 2, 300),
  );
  return element.contains(hit) || (use !== "click" && hit?.contains(element));
}

function look(element) {
  const parts = [element, ...all(element).slice(0, 5)].map((e) => {
    const { color, backgroundColor } = getComputedStyle(e);
    return [color, backgroundColor, getComputedStyle(e, "::before").content];
  });
  return parts.join();
}

const signature = ({ target, change }) =>
  `${target.id} ${target.className} ${text(target)} ${change}`;
const written = (page) =>
  page.documentElement.outerHTML.replace(/ data-(key="[^"]*"|shown="")/g, "");

async function makeCase(trial, isBug, isRestyled, seen) {
  if (!trial?.target || seen.has(signature(trial))) return;
  const { pair, target, members = [target] } = trial;
  const locator = chooseLocator(trial);
  if (!locator || seen.has(locator.value)) return;
  const use = chooseUse(trial);
  await show(pair.old, pair.oldRules);
  const before = members.map((e) => byKey(document, e));
  if (!isSame(find(document, locator), before) || !isUsable(before[0], use)) return;
  const [was, oldLook] = [before.map(cssPath).join(", "), look(before[0])];

  let { change } = trial;
  const changed = new Pair(pair.old, pair.oldRules, pair.new.cloneNode(true), pair.newRules);
  if (isRestyled) {
    const own = [...(changed.twin(trial.holder ?? target)?.classList ?? [])];
    const isNew = (name) =>
      own.includes(name) && !(trial.holder ?? target).classList.contains(name);
    const tellsState = (name) =>
      STATE.test(name) || VARIANT.test(name) || ICON.test(name) || isNew(name);
    change += ` ${restyle(changed, (name) => locator.value.includes(name) || tellsState(name))}`;
  }
  await show(changed.new, changed.newRules);
  const after = members.map((e) => byKey(document, e));
  if (find(document, locator).length) return;
  if (trial.mustLookOther && look(after[0]) === oldLook) return;
  if (!isBug && (!isUsable(after[0], use) || (!trial.mayLookOther && look(after[0]) !== oldLook)))
    return;

  seen.add(locator.value).add(signature(trial));
  const right = isBug ? null : after.map(cssPath).join(", ");
  return {
    change,
    restyled: isRestyled,
    steps: [{ by: locator.by, value: locator.value, use, was, right }],
    old: [written(pair.old), sheetOf(pair.oldRules).source],
    new: [written(changed.new), sheetOf(changed.newRules).source],
  };
}

async function makeGroup(site, group, kinds, count) {
  const total = Object.values(kinds).reduce((sum, [share]) => sum + share, 0);
  const tallies = Object.entries(kinds).map(([kind, [share, make]]) => ({
    kind,
    share,
    make,
    made: 0,
    misses: 0,
  }));
  const isOpen = ({ made, share, misses }) =>
    misses < MAX_MISSES && made < (MAX_SHARE * count * share) / total;
  const behind = ({ made, share }) => (made + 0.5) / share;
  const [cases, seen, isBug] = [[], new Set(), group === "bug"];
  while (cases.length < count && tallies.some(isOpen)) {
    const [tally] = tallies.filter(isOpen).sort((a, b) => behind(a) - behind(b));
    const isRestyled = isBug && random() < 0.5;
    let made;
    for (const trial of [tally.make(site)].flat())
      made ??= await makeCase(trial, isBug, isRestyled, seen);
    tally.misses = made ? 0 : tally.misses + 1;
    if (!made) continue;
    tally.made++;
    cases.push({ group, kind: tally.kind, ...made });
  }
  return cases;
}

/** Up to `count` cases of each group. */
export async function makeCases(releases, explored, seed, count) {
  reseed(seed);
  const site = new Site(releases, explored);
  return [
    ...(await makeGroup(site, "bug", BUGS, count)),
    ...(await makeGroup(site, "harmless", HARMLESS, count)),
  ];
}

// Changes after which a test must fail. Each returns a trial (see cases.js), or nothing.
import { pickList } from "./harmless.js";
import { hasAttribute, hasClass, ownClasses } from "./locators.js";
import {
  BUTTONS,
  CONTROLS,
  FIELDS,
  ICON,
  Pair,
  VARIANT,
  address,
  all,
  ancestors,
  attributes,
  below,
  byKey,
  caption,
  cssPath,
  labelOf,
  leadsAway,
  nameOf,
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
import { ICON_MEANINGS, OTHER_NAMES, SAME_CAPTIONS, VAGUE_CAPTION } from "./vocabulary.js";

const STATE_ATTRIBUTE =
  /^(aria-(expanded|selected|pressed|checked|sort|invalid|disabled|current)|open|disabled|checked|data-(state|theme|mode))$/;
const FLEETING =
  /focus|hover|ripple|animat|odd|even|(?<!play|end)ing$|^ps|user-|scroll|shrink|filled|mousedown|tooltip/;
const NAVIGATION = "nav, aside, header, footer, [class*=nav], [class*=menu], [class*=sidebar]";
const withHooks = (page) => random() < 0.6 && plant(page, pick(["id", "id", "data-testid"]));
const actingUse = (e) => (e.matches(CONTROLS) && random() < 0.7 ? "click" : "present");
const isMessage = (e) =>
  /\p{L}{2}/u.test(text(e)) &&
  text(e).length < 70 &&
  textNodes(e).length < 3 &&
  textNodes(e).some((node) => node.parentNode === e) &&
  !e.closest("[role=tooltip], .tooltip, .CodeMirror");

/** The page before and after a real click or entry, in either order. */
function realChange(site) {
  const page = pick(site.pages.flatMap((page) => page.states.slice(1).map(() => page)));
  if (!page) return;
  const at = 1 + below(page.states.length - 1);
  const [old, fresh] = shuffled([page.states[at - 1], page.states[at]]).map(parse);
  const pair = new Pair(old, page.rules, fresh);
  const kept = new Map(all(fresh).map((e) => [e.dataset.key, e]));
  const rebuilt = (element) => {
    const there =
      (element.id && fresh.getElementById(element.id)) || fresh.querySelector(cssPath(element));
    return there?.localName === element.localName && text(there) === text(element) ? there : null;
  };
  return { pair, later: (element) => kept.get(element.dataset.key) ?? rebuilt(element) };
}

function state(site) {
  const { pair, later } = realChange(site) ?? {};
  if (!pair) return;
  const trials = shown(pair.old, "body *").flatMap((target) => {
    const after = later(target);
    if (!after) return [];
    const classes = [...target.classList].filter(
      (n) => !after.classList.contains(n) && !FLEETING.test(n),
    );
    const values = attributes(target).filter(
      ({ name, value }) =>
        STATE_ATTRIBUTE.test(name) && (after.getAttribute(name) ?? "false") !== value,
    );
    const claims = [
      ...classes.map(hasClass),
      ...values.map(({ name, value }) => hasAttribute(name, value)),
    ];
    const inner = shown(target, "a, label");
    return claims.map((must) => {
      const trial = { pair, target, must, change: `${must.css} no longer holds.` };
      const isThroughChild = inner.length === 1 && random() < 0.4;
      return isThroughChild ? { ...trial, holder: target, target: inner[0] } : trial;
    });
  });
  return shuffled(trials).slice(0, 8);
}

function stateText(site) {
  const { pair } = realChange(site) ?? {};
  if (!pair) return;
  const isChanged = (e) => {
    const after = byKey(pair.new, e) ?? (e.id && pair.new.getElementById(e.id));
    return after && wasShown(after) && text(after) && text(after) !== text(e);
  };
  const short = shown(pair.old, "body *").filter(isMessage);
  const target = pickVaried(short.filter(isChanged));
  return (
    target && {
      pair,
      target,
      only: /text/,
      use: actingUse(target),
      change: `"${text(target)}" is not reached.`,
    }
  );
}

function stateAbsent(site) {
  const { pair, later } = realChange(site) ?? {};
  if (!pair) return;
  const said = text(pair.new.body);
  const isNew = (e) => isMessage(e) && !said.includes(text(e)) && !later(e);
  const target = pickVaried(shown(pair.old, "body *").filter(isNew));
  if (!target || (target.id && pair.new.getElementById(target.id))) return;
  return {
    pair,
    target,
    only: /text|class/,
    use: actingUse(target),
    change: `"${text(target)}" does not appear.`,
  };
}

/** A table row shows someone else, in its words and in every attribute that names the record. */
function record(site) {
  const page = pick(site.pages);
  const old = parse(page.states[0]);
  const rows = pickList(old, "tbody");
  const row = pick(rows);
  const isName = (node) =>
    /^\s*\p{L}[\p{L} .]+\s*$/u.test(node.data) && !node.parentElement.closest(BUTTONS);
  const nameNode = (tr) =>
    textNodes(tr).find((node) => isName(node) && wasShown(node.parentElement));
  if (!row || !rows.every(nameNode)) return;
  const name = nameNode(row).data.trim();
  const [otherName, otherNumber] = [pick(OTHER_NAMES), 2000 + below(900)];
  const NUMBER = /(?<=^|[/=])\d+(?=$|[/&])/;
  const numbered = (tr) =>
    all(tr).flatMap((e) =>
      attributes(e).filter(
        (a) => /^(href|value|data-.*(id|pk|url))$/.test(a.name) && NUMBER.test(a.value),
      ),
    );
  if (all(row, "a").some((link) => leadsAway(link) && !NUMBER.test(address(link)))) return;
  const isByName = random() < 0.4;
  const [attribute, noun] = [
    pick(["id", "data-testid", "data-id"]),
    pick(["row", "user", "record"]),
  ];
  const hook = (label, number) => `${noun}-${isByName ? words(label).join("-") : number}`;
  const isPlanted = !numbered(row).length || random() < 0.3;
  if (isPlanted)
    rows.forEach((tr, at) => tr.setAttribute(attribute, hook(nameNode(tr).data, 1041 + at)));
  const pair = new Pair(old, page.rules);
  const after = pair.twin(row);
  if (isPlanted) after.setAttribute(attribute, hook(otherName, otherNumber));
  for (const held of numbered(after)) held.value = held.value.replace(NUMBER, otherNumber);
  nameNode(after).data = otherName;
  for (const element of all(after, "[aria-label]"))
    element.ariaLabel = element.ariaLabel.replace(name, otherName);
  const change = `The row of ${name} is that of ${otherName}.`;
  if (!isPlanted) {
    return {
      pair,
      target: pick(
        numbered(row)
          .map((a) => a.ownerElement)
          .filter(wasShown),
      ),
      change,
    };
  }
  const { css, xpath } = hasAttribute(attribute, row.getAttribute(attribute));
  const target = pick([row, ...shown(row, CONTROLS), nameNode(row).parentElement]);
  if (target === row) return { pair, target, only: /id|attribute/, change };
  return { pair, target, scope: { css: `tr${css} `, xpath: `//tr${xpath}//` }, change };
}

const isRelated = (a, b) => {
  const [first, second] = [a, b].map((phrase) => phrase.toLowerCase());
  const pieces = (phrase) => phrase.match(/[\p{Script=Han}]|\p{L}{3,4}/gu) ?? [];
  const isIn = (group, phrase) => group.some((member) => member.toLowerCase() === phrase);
  return (
    pieces(first).some((piece) => second.includes(piece)) ||
    pieces(second).some((piece) => first.includes(piece)) ||
    SAME_CAPTIONS.some((group) => isIn(group, first) && isIn(group, second))
  );
};

function destination(site) {
  const pair = site.pair();
  const links = all(pair.old, "a[href]").filter((link) => leadsAway(link) && text(link));
  const target = pickVaried(links.filter(wasShown));
  if (!target) return;
  const path = (link) => address(link).replace(/[?#].*|index\d?\.html/g, "");
  const host = (link) => URL.parse(address(link))?.host;
  const isElsewhere = (link) =>
    path(link) !== path(target) && (!host(link) || host(link) !== host(target));
  const other = pick(
    links.filter((link) => isElsewhere(link) && !isRelated(text(link), text(target))),
  );
  if (!other) return;
  pair.twin(target).setAttribute("href", address(other));
  const change = `"${text(target)}" leads to ${address(other)}, not ${address(target)}.`;
  return { pair, target, only: /address/, change };
}

/** The target's page with hooks, and every page in its language with the same sort of hooks. */
function withRelatives(site) {
  const attribute = pick(["id", "id", "data-testid", ""]);
  const prepare = (page) => attribute && plant(page, attribute);
  const pair = site.pair(prepare);
  const other = site.pair(prepare).old;
  const isSameLanguage = other.documentElement.lang === pair.old.documentElement.lang;
  return { pair, pages: isSameLanguage ? [pair.old, other] : [pair.old] };
}

function takeAttributes(element, donor) {
  const isKept = ({ name }) => name === "class" || name === "type";
  for (const { name } of attributes(element).filter((a) => !isKept(a)))
    element.removeAttribute(name);
  for (const attribute of attributes(donor).filter((a) => !isKept(a))) {
    element.setAttributeNode(attribute.cloneNode());
  }
}

function action(site) {
  const { pair, pages } = withRelatives(site);
  const says = (e) =>
    caption(e).length > 1 && caption(e).length < 40 && !VAGUE_CAPTION.test(caption(e));
  const buttons = (page) =>
    shown(page, `${BUTTONS}, .deletelink, .addlink`).filter(
      (e) => says(e) && !e.matches(":has(img), [data-index]"),
    );
  const target = pickVaried(buttons(pair.old));
  if (!target) return;
  const isNeighbour = (e) => e.parentElement === target.parentElement;
  const bothSubmit = (e) => e.type === "submit" && target.type === "submit";
  const differs = (e) =>
    caption(e) !== caption(target) &&
    (isNeighbour(e) || (!bothSubmit(e) && !isRelated(caption(e), caption(target))));
  const donor = pickVaried(pages.flatMap(buttons).filter(differs));
  if (!donor) return;
  const after = pair.twin(target);
  takeAttributes(after, donor);
  if (after.matches("a:not([href])")) after.setAttribute("href", "#");
  if (after.localName === donor.localName) after.className = donor.className;
  if (after.matches("input") || donor.matches("input")) after.replaceChildren(caption(donor));
  else after.innerHTML = donor.innerHTML;
  if (after.matches("input")) after.setAttribute("value", caption(donor));
  for (const original of buttons(pair.old).filter((e) => caption(e) === caption(donor))) {
    all(pair.new, `[data-key="${original.dataset.key}"]`).forEach((e) => e.remove());
    original.remove();
  }
  if (buttons(pair.new).some((e) => caption(e) === caption(target))) return;
  const change = `"${caption(target)}" has become "${caption(donor)}".`;
  return { pair, target, only: /id|name|text/, use: actingUse(target), change };
}

function otherField(site) {
  const pair = site.pair(withHooks);
  const said = (e) => (e.id && labelOf(e) ? text(labelOf(e)) : e.placeholder);
  const fields = shown(pair.old, FIELDS).filter((e) => said(e) && e.form);
  const target = pick(fields);
  const donor = pick(
    fields.filter((e) => e.form === target.form && !isRelated(said(e), said(target))),
  );
  if (!donor) return;
  const blockOf = (field) =>
    [field, ...ancestors(field)].findLast(
      (e) => all(e, "input, textarea, select, button").length < 2,
    );
  const [gone, come] = [target, donor].map(blockOf);
  const holdsLabel = (block, field) => !labelOf(field) || block.contains(labelOf(field));
  if (!holdsLabel(gone, target) || !holdsLabel(come, donor)) return;
  const change = `The field "${said(target)}" has become "${said(donor)}".`;
  pair.twin(gone).replaceWith(pair.twin(come));
  come.remove();
  return { pair, target, only: /id|name|text|attribute/, use: "type", change };
}

function icon(site) {
  const pair = site.pair();
  const ruled = pair.oldRules
    .filter(([, body]) => /content|--fa/.test(body))
    .map(([selector]) => selector)
    .join();
  const isDrawn = (name) => ruled.includes(`.${name}:`) || ruled.includes(`.${name},`);
  const glyph = (e) => [...e.classList].find((name) => ICON.test(name) && isDrawn(name));
  const isAlone = (control) =>
    control && !text(control) && !control.matches("[title], [aria-label], [id]");
  const drawing = pickVaried(
    shown(pair.old, "i, span").filter((e) => glyph(e) && isAlone(e.closest(CONTROLS))),
  );
  if (!drawing) return;
  const before = glyph(drawing);
  const others = Object.keys(ICON_MEANINGS).filter((name) => !ICON_MEANINGS[name].test(before));
  const after = pick(others.map((name) => before.match(ICON)[0] + name).filter(isDrawn));
  if (!after) return;
  pair.twin(drawing).classList.replace(before, after);
  const target = pick([drawing, drawing.closest(CONTROLS)]);
  const use = pick(["click", "click", "present"]);
  return { pair, target, use, mustLookOther: true, change: `The icon ${before} is now ${after}.` };
}

function status(site) {
  const WORSE = {
    success: ["danger", "warning"],
    green: ["red", "yellow"],
    info: ["danger"],
    danger: ["success"],
    warning: ["success"],
    red: ["green"],
    yellow: ["green"],
  };
  const pair = site.pair();
  const variant = (e) =>
    [...e.classList].find(
      (name) =>
        /^(alert|badge|label|callout|text|progress-bar|bg)-/.test(name) && VARIANT.test(name),
    );
  const SIGNALS =
    ".alert, .badge, .label, .callout, .progress-bar, span[class*=text-], p[class*=text-]";
  const flags = shown(pair.old, "img[src*=icon-yes], img[src*=icon-no]");
  const target = pickVaried([...shown(pair.old, SIGNALS).filter(variant), ...flags]);
  if (!target) return;
  if (flags.includes(target)) {
    const other = flags.find((flag) => flag.alt !== target.alt);
    if (!other) return;
    takeAttributes(pair.twin(target), other);
    return { pair, target, use: "present", change: `${target.alt} is now ${other.alt}.` };
  }
  const before = variant(target);
  const after = before.replace(VARIANT, (name) => pick(WORSE[name]));
  pair.twin(target).classList.replace(before, after);
  return {
    pair,
    target,
    must: hasClass(before),
    mustLookOther: true,
    change: `${before} is now ${after}.`,
  };
}

/** An item is in another of two like lists, each under a heading of its own. */
function moved(site) {
  const page = pick(site.pages);
  const old = parse(page.states[0]);
  const lists = shown(old, "tbody, ul, .operation-tag-content").filter(
    (e) => e.children.length && !e.closest(NAVIGATION),
  );
  const HEADING = "h2, h3, h4, h5, h6, caption, summary, .facet-info-name";
  const sectionOf = (list) => ancestors(list).find((e) => e.querySelector(HEADING));
  const heading = (list) => sectionOf(list)?.querySelector(HEADING);
  const from = pick(lists.filter(heading));
  const shape = (list) => `${list.localName} ${list.classList[0]} ${list.rows?.[0].cells.length}`;
  const isOther = (e) =>
    heading(e) &&
    shape(e) === shape(from) &&
    text(heading(e)) !== text(heading(from)) &&
    !sectionOf(e).contains(from) &&
    !sectionOf(from).contains(e);
  const to = from && pick(lists.filter(isOther));
  const item = to && pick([...from.children]);
  if (!item || !text(item) || item.querySelector("th[scope=col], th + th")) return;
  const gist = (e) => text(e).replace(/[\d\s]/g, "");
  for (const copy of [...to.children].filter((e) => gist(e) === gist(item))) copy.remove();
  for (const [at, list] of [from, to].entries()) {
    sectionOf(list).id ||= nameOf(heading(list)).join("-") || `group-${"ab"[at]}`;
  }
  const { id } = sectionOf(from);
  const pair = new Pair(old, page.rules);
  pair.twin(to).append(pair.twin(item));
  const scope = { css: `#${CSS.escape(id)} `, xpath: `//*[@id='${id}']//` };
  const change = `It moved from "${text(heading(from))}" to "${text(heading(to))}".`;
  return {
    pair,
    target: pick(shown(item, "a, td, button")) ?? item,
    scope,
    only: /text|id|address/,
    change,
  };
}

function deleted(site) {
  const pair = site.pair(withHooks);
  const every = all(pair.old, `${CONTROLS}, ${FIELDS}, td`);
  const said = (e) => (caption(e) || e.ariaLabel || e.title || e.name || "").toLowerCase();
  const rowText = (e) => (e.closest("tr") ? text(e.closest("tr")) : "");
  const isCopy = (a, b) =>
    a !== b &&
    ((said(a) === said(b) && rowText(a) === rowText(b)) ||
      (leadsAway(a) && address(a) === address(b)));
  const target = pickVaried(every.filter((e) => wasShown(e) && said(e)));
  if (!target || every.some((e) => isCopy(target, e) && !e.contains(target) && !target.contains(e)))
    return;
  const isAlike = (e) =>
    e !== target && e.localName === target.localName && e.className === target.className;
  if (!every.some((e) => isAlike(e) && wasShown(e))) return;
  const after = pair.twin(target);
  const block = after.closest(
    after.matches("td") || random() < 0.5 ? "tr, li, .form-group, .form-row" : "li",
  );
  if (!block && after.id) labelOf(after)?.remove();
  (block ?? after).remove();
  return {
    pair,
    target,
    avoid: /position/,
    change: `"${said(target)}" is gone, and others like it remain.`,
  };
}

function brokenText(site) {
  const pair = site.pair();
  const hasWords = (e) => /\p{L}{2}/u.test(caption(e)) && textNodes(e).length < 2;
  const target = pickVaried(targets(pair.old).filter(hasWords));
  if (!target) return;
  const said = caption(target);
  const key = nameOf(target).join("_") || "label";
  const garbled = new TextDecoder("windows-1252").decode(new TextEncoder().encode(said));
  const wording = pick([
    "undefined",
    "null",
    "[object Object]",
    `common.actions.${key}`,
    `{{ ${key} }}`,
    `${said} %s`,
    `translation missing: ${key}`,
    `${said} undefined`,
    `<b>${said}</b>`,
    "",
    "NaN",
    ...Array(garbled === said ? 0 : 8).fill(garbled),
  ]);
  setCaption(pair.twin(target), wording);
  const change = `"${said}" reads "${wording}".`;
  return { pair, target, only: /text|attribute/, use: actingUse(target), change };
}

function emptiedList(site) {
  const pair = site.pair();
  const members = pickList(pair.old);
  if (!members.length || members[0].closest(NAVIGATION)) return;
  const holder = pair.twin(members[0]).parentElement;
  const isRows = holder.matches("tbody");
  holder.replaceChildren();
  if (random() < 0.6 && (!isRows || ownClasses(members[0]).length)) {
    const tag = members[0].localName;
    holder.innerHTML = `<${tag} class="empty">${isRows ? '<td colspan="9">' : ""}No results</${tag}>`;
  }
  const change = "The list is empty.";
  if (random() < 0.3) return { pair, target: members[0], only: /position/, use: "present", change };
  return { pair, target: members[0], members, change };
}

/** Each kind with its share of the cases. */
export const BUGS = {
  state: [7, state],
  "state-text": [1.5, stateText],
  "state-absent": [1.5, stateAbsent],
  record: [2.5, record],
  destination: [1.5, destination],
  action: [2.5, action],
  field: [1, otherField],
  icon: [2, icon],
  status: [2.5, status],
  moved: [1.5, moved],
  deleted: [1.5, deleted],
  "broken-text": [1.3, brokenText],
  "emptied-list": [1, emptiedList],
};

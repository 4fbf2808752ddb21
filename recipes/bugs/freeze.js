// Runs in a live application. An element keeps its number in `data-key` from one state to the next.
/* exported freeze, nextControl, calm */

const visit = (window.frozenVisit ??= { keys: new WeakMap(), count: 0, tried: new Map() });

function isShown(element) {
  const box = element.getBoundingClientRect();
  const visible = element.checkVisibility({ visibilityProperty: true });
  return visible && box.width > 1 && box.height > 1 && box.right > 0 && box.left < innerWidth;
}

/** Ends animations at once, and returns something that changes whenever the page does. */
function calm() {
  if (window.jQuery?.fx) window.jQuery.fx.off = true;
  for (const animation of document.getAnimations()) {
    if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
  }
  return document.documentElement.outerHTML.length;
}

/** The rules that apply at this window size, as [selector, declarations]. */
function styleRules() {
  const rules = [];
  const local = (text) => text.replace(/url\("(?:https?:)?\/\/[^/"]*/g, 'url("');
  const read = (group) => {
    if (group.media?.length && !matchMedia(group.media.mediaText).matches) return;
    if (group instanceof CSSSupportsRule && !CSS.supports(group.conditionText)) return;
    for (const rule of group.cssRules) {
      if (rule instanceof CSSStyleRule) {
        rules.push([rule.selectorText, local(rule.cssText.slice(rule.selectorText.length))]);
      } else if (rule.styleSheet) readSheet(rule.styleSheet);
      else if (rule instanceof CSSGroupingRule) read(rule);
    }
  };
  const readSheet = (sheet) => {
    try {
      if (!sheet.disabled) read(sheet);
    } catch {
      // A sheet on a blocked host cannot be read.
    }
  };
  [...document.styleSheets].forEach(readSheet);
  return rules;
}

function freeze(withRules) {
  const MAX_SIBLINGS = 8;
  const DROPPED = "script, style, link, meta, base, noscript, template, source, object, embed";
  const root = document.documentElement;
  const copy = document.implementation.createHTMLDocument().importNode(root, true);
  const copies = [copy, ...copy.querySelectorAll("*")];
  visit.prefix ??= Math.round(performance.timeOrigin).toString(36);
  [root, ...root.querySelectorAll("*")].forEach((live, at) => {
    const element = copies[at];
    if (!visit.keys.has(live)) visit.keys.set(live, `${visit.prefix}-${visit.count++}`);
    for (const { name, value } of [...element.attributes]) {
      const isLoaded = /^(src|poster|data|background)$/.test(name) || live.matches("use, image");
      if (/^(on|srcset|srcdoc|ping|autofocus)/.test(name)) element.removeAttribute(name);
      else if (value.includes(location.origin)) {
        element.setAttribute(name, value.replaceAll(location.origin, ""));
      } else if (isLoaded || name === "style") {
        element.setAttribute(name, value.replace(/(^|url\(["']?)(https?:)?\/\/[^/]*/g, "$1"));
      }
    }
    if (live.matches("iframe")) element.removeAttribute("src");
    if (live.matches("input")) element.toggleAttribute("checked", live.checked);
    if (live.matches("option")) element.toggleAttribute("selected", live.selected);
    element.setAttribute("data-key", visit.keys.get(live));
    element.toggleAttribute("data-shown", isShown(live));
  });
  for (const element of copy.querySelectorAll(DROPPED)) element.remove();
  for (const drawing of copy.querySelectorAll("svg")) {
    if (drawing.querySelectorAll("*").length > 12) drawing.replaceChildren();
  }
  for (const list of copy.querySelectorAll("ul, ol, tbody, select")) {
    for (const item of [...list.children].slice(MAX_SIBLINGS)) item.remove();
  }
  const html = copy.outerHTML.replace(/<!--[^]*?-->/g, "").replace(/\n\s+/g, "\n");
  return { html: html.toWellFormed(), rules: withRules ? styleRules() : [] };
}

/** A control that may change the page without leaving it, and is unlike most tried so far. */
function nextControl() {
  const CONTROLS = `[role=tab], [aria-expanded], [aria-pressed], [data-toggle], [data-bs-toggle],
    [data-widget], summary, th[class*=sort], th[aria-sort], [type=checkbox], [type=radio],
    button[type=button], button:not(form *), .collapse-link, a[href^='#']:not([href='#']), li > a:not([href])`;
  const sortOf = (e) => `${e.tagName} ${e.classList[0]} ${e.dataset.toggle} ${e.role}`;
  const takesClick = (element) => {
    element.scrollIntoView({ block: "center", behavior: "instant" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  const stays = (e) => /^(#|javascript|$)/.test(e.closest("a")?.getAttribute("href") ?? "");
  const saves = (e) => /download|fullscreen|print|copy/i.test(e.cloneNode().outerHTML);
  const tries = (element) => visit.tried.get(sortOf(element)) ?? 0;
  const found = [...document.querySelectorAll(CONTROLS)]
    .filter((e) => !visit.tried.has(e) && tries(e) < 2 && isShown(e) && stays(e) && !saves(e))
    .filter((e) => !e.disabled && !e.matches(".active, .active > *, [aria-selected=true]"))
    .sort((a, b) => tries(a) - tries(b))
    .find(takesClick);
  if (found) visit.tried.set(found, 1).set(sortOf(found), tries(found) + 1);
  return found;
}

"""Pages on which the element moved out of reach, for tests/heal/test_reach.py.

A step is a verb and CSS. The page logs the `data-log` of all that is clicked or typed into, so
`log` is the whole of what the suite and limpet did after the release.
"""

from dataclasses import dataclass, field

SCRIPT = """<script>
for (const type of ["click", "input"]) addEventListener(type, event => {
  const name = event.composedPath().find(node => node.dataset?.log)?.dataset.log;
  const log = (top.log ||= []);
  if (name && (type == "click" || log.at(-1) != name)) log.push(name);
}, true);
function flip(opener, late) {
  const open = (opener.ariaExpanded = opener.ariaExpanded != "true");
  if (!late) return (document.getElementById(opener.getAttribute("aria-controls")).hidden = !open);
  if (!open) return opener.popup.remove();
  document.body.append(opener.popup = document.createElement("div"));
  opener.popup.append(document.getElementById(late).content.cloneNode(true));
}
</script>"""
TEXT = "<p>Parcels leave our warehouse on weekdays, and reach most towns within three days.</p>"
EXPORT = "<button type=button id=export data-log=export>Export</button>"
PRINT = "<button type=button id=print data-log=print>Print</button>"
ERASE = "<button type=button id=erase data-log=erase>Erase all</button>"
CITY = "<label>City <input id=city name=city data-log=city></label>"
DIALOG = f"<dialog id=box><h2>Report</h2>{EXPORT}</dialog><script>box.showModal()</script>"
SHEET = (
    "<div role=dialog style='position:fixed;inset:0;background:#0008'><p>Cookies</p>"
    "<button class=agree data-log=agree onclick=this.parentNode.remove()>OK</button></div>"
)


def menu(name, items, log="more"):
    return (
        f"<button type=button aria-haspopup=menu aria-expanded=false aria-controls={log}-items "
        f"data-log={log} onclick=flip(this)>{name}</button>"
        f"<div id={log}-items role=menu hidden>{items}</div>"
    )


def late_menu(name, items, log="more"):
    return (
        f"<button type=button aria-haspopup=menu aria-expanded=false data-log={log} "
        f"""onclick="flip(this, '{log}-items')">{name}</button>"""
        f"<template id={log}-items><div role=menu>{items}</div></template>"
    )


DRAFT = "<h2>Draft</h2><button class=delete data-log=draft>Delete</button>"
PROJECT = "<h2>Project</h2>" + late_menu(
    "Options", "<button class=delete data-log=all>Delete</button>"
)
ASKS = EXPORT.replace(">Export", " onclick=confirm(1)>Export")


def rows(cell):
    names = "Ann", "Bob", "Cy"
    return "<table>" + "".join(f"<tr id={n}><td>{n}<td>{cell(n)}" for n in names) + "</table>"


def remove(name):
    return f"<button class=remove data-log=remove-{name}>Remove</button>"


def sends(identifier, caption, path):
    arrive = "document.body.append(Object.assign(document.createElement(`p`), {id: `done`}))"
    return (
        f"<button id={identifier} data-log={path} "
        f"""onclick="fetch('/api/{path}/17').then(r => r.text()).then(() => {arrive})">"""
        f"{caption}</button>"
    )


def framework(name, body):
    """A page whose classes and style sheet are all those of one framework."""
    words = "page shell frame stack column panel sheet group band block zone strip"
    parts = words.split()
    rules = "".join(f".{name}-{part}{{margin:1px}}" for part in parts)
    opening = "".join(f"<div class={name}-{part}>" for part in parts)
    return f"<style>{rules}</style>{opening}{body}{'</div>' * len(parts)}"


def shows(attributes, caption, log):
    arrive = "document.body.append(Object.assign(document.createElement(`p`), {id: `done`}))"
    return f'<button type=button {attributes} data-log={log} onclick="{arrive}">{caption}</button>'


def form(attributes, caption, path):
    button = sends("x", caption, path).replace("id=x", attributes)
    return f"<form onsubmit='return false'>{CITY}{button}</form>"


def chooser(attributes, caption):
    return f"<h2>Receipts</h2><p>Up to 5 MB each</p>{shows(attributes, caption, 'choose')}<p>Note"


def mails(tag, attributes):
    items = (f"<{tag} {attributes}>{text}</{tag}>" for text in ("Parcel delayed", "Your invoice"))
    read = "document.querySelectorAll(`.unread`).forEach(item => item.className = ``)"
    return f"<ul>{''.join(items)}</ul><button id=read data-log=read onclick='{read}'>Read</button>"


def people(names, style):
    return "<ul>" + "".join(f"<li>{shows(style.format(n), n, n)}" for n in names) + "</ul>"


@dataclass
class Case:
    before: str
    after: str
    log: list
    steps: list = field(default_factory=lambda: [("click", "#export")])
    passes: bool = True
    reason: str = ""  # a part of it
    outcome: str = ""


def draft(name, remove=""):
    button = f"<button data-log=discard onclick='{remove}'>Discard</button>"
    return f"<section id={name}><h2 id=title>Unsent letter</h2>{button}</section>"


REMOVE_SOON = "setTimeout(() => this.parentNode.remove(), 200)"
DISCARD_DRAFT = [("click", "#draft button"), ("gone", "#draft")]
TYPE_CITY = [("type", "#city")]
CASES = {
    "in_menu": Case(
        PRINT + EXPORT,
        PRINT + menu("More", ERASE + EXPORT),
        ["more", "export"],
        reason='now under <button> "More"',
    ),
    "in_menu_named_in_japanese": Case(
        PRINT + EXPORT, PRINT + late_menu("その他", ERASE + EXPORT), ["more", "export"]
    ),
    "two_deep": Case(
        PRINT + EXPORT,
        PRINT + menu("More", ERASE + menu("Share", EXPORT, "share")),
        ["more", "share", "export"],
    ),
    "three_deep": Case(
        PRINT + EXPORT,
        PRINT + menu("More", menu("Share", menu("Files", EXPORT, "files"), "share")),
        ["more", "share", "share", "more"],
        passes=False,
        reason="hidden",
    ),
    "in_its_rows_menu": Case(
        rows(remove),
        rows(lambda name: late_menu("More", remove(name), f"more-{name}")),
        ["more-Bob", "remove-Bob"],
        [("click", "#Bob .remove")],
    ),
    "not_in_the_menu": Case(
        PRINT + EXPORT,
        PRINT + late_menu("More", ERASE),
        ["more", "more"],
        passes=False,
        reason='also looked under <button> "More"',
    ),
    "namesake_in_an_old_menu": Case(
        DRAFT + PROJECT,
        "<h2>Draft</h2>" + PROJECT,
        [],
        [("click", "button.delete")],
        passes=False,
    ),
    "namesake_in_another_sections_menu": Case(
        DRAFT + "<h2>Project</h2>",
        "<h2>Draft</h2>" + PROJECT,
        ["more", "more"],
        [("click", "button.delete")],
        passes=False,
    ),
    "only_slow": Case(
        late_menu("More", ERASE) + EXPORT,
        late_menu("More", ERASE)
        + f"<p id=spot></p><script>setTimeout(() => spot.outerHTML = `{EXPORT}`, 5500)</script>",
        ["export"],
        [("await", "#export"), ("click", "#export")],
    ),
    "alert_in_a_frame": Case(
        ASKS + PRINT,
        f"<iframe title=Tools srcdoc='{SCRIPT}{ASKS}'></iframe>{PRINT}",
        ["export", "print"],
        [("confirm", "#export"), ("click", "#print")],
    ),
    "behind_a_control_that_submits": Case(
        f"<form onsubmit='return false'>{EXPORT}</form>",
        "<form onsubmit='return false'>"
        + menu("More", EXPORT).replace("type=button aria", "aria")
        + "</form>",
        [],
        passes=False,
        reason="is hidden",
    ),
    "menu_that_the_test_fails_to_open": Case(
        "<button id=go data-log=go onclick=flip(this.nextSibling)>Go</button>"
        + menu("More", EXPORT),
        "<button id=go data-log=go>Go</button>" + menu("More", EXPORT),
        ["go"],
        [("click", "#go"), ("click", "#export")],
        passes=False,
        reason='hidden under <button> "More"',
    ),
    "only_looked_for": Case(
        PRINT + EXPORT,
        PRINT + menu("More", EXPORT.replace("id=export", "id=export-all")),
        [],
        [("see", "#export")],
        passes=False,
        reason='hidden under <button> "More"',
    ),
    "awaited_in_a_disclosure": Case(
        CITY,
        f"<details><summary data-log=more>Address</summary>{CITY}</details>",
        ["more", "city"],
        [("see", "#city"), *TYPE_CITY],
    ),
    "clipped_copy": Case(
        "<nav><a class=tab id=inbox href=#a data-log=inbox>Inbox</a></nav>",
        "<nav><div aria-hidden=true style='position:absolute;width:1px;height:1px;overflow:hidden'>"
        "<a class=tab href=#a data-log=copy>Inbox</a></div>"
        "<div><span role=tab data-log=inbox>Inbox</span></div></nav>",
        ["inbox"],
        [("click", "#inbox")],
    ),
    "hidden_copy_first": Case(
        f"<main>{EXPORT}</main>",
        f"<div hidden>{EXPORT.replace('log=export', 'log=copy')}</div><main>{EXPORT}</main>",
        ["export"],
    ),
    "id_on_a_wrapper": Case(
        CITY,
        "<label for=c>City</label><span id=city><input id=c name=city data-log=city></span>",
        ["city"],
        TYPE_CITY,
        reason="does not take the command",
    ),
    "twin_behind_a_dialog": Case(
        DIALOG,
        EXPORT.replace("log=export", "log=twin") + DIALOG,
        ["export"],
    ),
    "select_behind_a_widget": Case(
        "<select id=size data-log=size><option>S<option>L</select>",
        "<select id=size data-log=size hidden><option>S<option>L</select><b role=combobox>S",
        ["size"],
        [("choose", "#size")],
        reason="behind a widget",
    ),
    "in_a_shadow_root": Case(
        CITY, f"<x-box><template shadowrootmode=open>{CITY}</template></x-box>", ["city"], TYPE_CITY
    ),
    "in_a_frame": Case(
        CITY + PRINT,
        f"<iframe title=Address srcdoc='{SCRIPT}{CITY}'></iframe>{PRINT}",
        ["city", "print"],
        [*TYPE_CITY, ("click", "#print")],
    ),
    "covered": Case(
        EXPORT,
        EXPORT + SHEET.replace("class=agree", ""),
        [],
        passes=False,
        reason='covered by <div> "Cookies OK"; if that is meant to be there',
    ),
    "covered_by_what_a_setting_names": Case(EXPORT, EXPORT + SHEET, ["agree", "export"]),
    "new_heading_and_words": Case(
        f"<h1>Settings</h1><p>Choose how often we write about each order and offer.</p>{EXPORT}",
        "<h1>Preferences</h1><p>Mail frequency</p>" + EXPORT.replace("id=export", "id=export-all"),
        ["export"],
    ),
    "same_request": Case(
        sends("save", "Save", "save"),
        sends("save-button", "Save", "save"),
        ["save"],
        [("click", "#save"), ("there", "#done"), ("there", "#only-before")],
        passes=False,
        outcome="confirmed",
    ),
    "next_element_that_fails_its_check": Case(
        "<button id=store data-log=store>Store</button><p id=said>Ready</p>",
        "<button id=store-it data-log=store onclick='said.append(` Error`)'>Store</button>"
        "<p id=said>Ready</p>",
        ["store"],
        [("click", "#store"), ("lacks", "#said")],
        passes=False,
        outcome="unconfirmed",
    ),
    "no_request": Case(
        sends("send", "Send", "send"),
        "<button id=send-button data-log=send>Send</button>",
        ["send"],
        [("click", "#send"), ("there", "#done")],
        passes=False,
        outcome="unconfirmed",
    ),
    "another_controls_request": Case(
        sends("keep", "Keep", "keep") + sends("drop", "Drop", "drop"),
        sends("keep-button", "Keep", "drop") + sends("drop", "Drop", "drop"),
        ["drop"],
        [
            ("click", "#drop"),
            ("there", "#done"),
            ("again", ""),
            ("click", "#keep"),
            ("there", "#done"),
        ],
        outcome="contradicted",
    ),
    "box_behind_its_label": Case(
        "<input type=checkbox id=gift data-log=box><label for=gift>Gift wrap</label>",
        "<input type=checkbox id=gift data-log=box hidden><label for=gift>Gift wrap</label>",
        ["box"],
        [("click", "#gift")],
    ),
    "button_that_became_a_component": Case(
        PRINT + EXPORT,
        PRINT + "<x-button data-log=export><template shadowrootmode=open><button><slot></slot>"
        "</button></template><span>Export</span></x-button>",
        ["export"],
    ),
    "trial_of_a_new_caption": Case(
        framework("old", chooser("id=browse", "Browse files")),
        framework("new", chooser("", "Upload")),
        ["choose"],
        [("click", "#browse"), ("there", "#done")],
        reason="on trial",
        outcome="confirmed",
    ),
    "no_trial_where_nothing_follows": Case(
        framework("old", chooser("id=pick", "Browse files")),
        framework("new", chooser("", "Upload")),
        [],
        [("click", "#pick")],
        passes=False,
    ),
    "no_trial_in_the_same_framework": Case(
        framework("old", chooser("id=attach", "Browse files")),
        framework("old", chooser("", "Upload")),
        [],
        [("click", "#attach"), ("there", "#done")],
        passes=False,
    ),
    "no_trial_of_a_button_that_sends": Case(
        framework("old", "<h2>Claim</h2>" + sends("approve", "Approve", "approve") + PRINT),
        framework("new", "<h2>Claim</h2>" + sends("b1", "Reject", "reject") + PRINT),
        [],
        [("click", "#approve"), ("there", "#done")],
        passes=False,
    ),
    "no_trial_of_another_record": Case(
        framework("old", people(["Ann", "Bob", "Cy"], "id=user-{}")),
        framework("new", people(["Ann", "Dee", "Cy"], "")),
        [],
        [("click", "#user-Bob"), ("there", "#done")],
        passes=False,
    ),
    "trial_of_a_forms_only_button": Case(
        framework("old", form("id=swarm", "Start swarming", "start")),
        framework("new", form("", "Update", "start")),
        ["start"],
        [("click", "#swarm"), ("there", "#done")],
        outcome="confirmed",
    ),
    "trial_that_sends_something_else": Case(
        framework("old", form("id=launch", "Start swarming", "launch")),
        framework("new", form("", "Update", "update")),
        ["update"],
        [("click", "#launch"), ("there", "#done")],
        outcome="contradicted",
    ),
    "rebuilt_page_that_drops_a_state": Case(
        framework("old", mails("li", "class=unread")),
        framework("new", mails("li", "")),
        [],
        [("there", ".unread:first-child"), ("click", "#read"), ("look", ".unread:first-child")],
        passes=False,
        reason="state",
    ),
    "absence_follows_a_heal": Case(
        draft("draft", REMOVE_SOON),
        draft("draft-card", REMOVE_SOON),
        ["discard"],
        DISCARD_DRAFT,
    ),
    "absence_that_a_heal_would_empty": Case(
        draft("draft", REMOVE_SOON),
        draft("draft-card"),
        ["discard"],
        DISCARD_DRAFT,
        passes=False,
    ),
    "absence_by_another_broken_locator": Case(
        draft("draft", "this.parentNode.remove()"),
        draft("draft-card").replace("=title", "=title-text"),
        ["discard"],
        [("click", "#draft button"), ("gone", "#title")],
        passes=False,
        reason="the element was still there",
    ),
    "absence_that_does_not_wait": Case(
        draft("draft", "this.parentNode.remove()").replace("=title", "=heading"),
        draft("draft-card").replace("=title", "=heading-text"),
        ["discard"],
        [("click", "#draft button"), ("none", "#heading")],
        passes=False,
        reason="the element was still there",
    ),
    "absence_that_holds_is_listed_for_mending": Case(
        draft("draft", "this.parentNode.remove()").replace("=title", "=caption"),
        draft("draft-card", "this.parentNode.remove()").replace("=title", "=caption-text"),
        ["discard"],
        [("click", "#draft button"), ("none", "#caption")],
        reason="caption → caption-text",
    ),
    "absence_of_a_text_needs_its_element": Case(
        draft("draft"), draft("draft-card"), [], [("lacks", "#draft")], reason="draft → draft-card"
    ),
    "absence_by_a_locator_whose_claim_is_refused": Case(
        draft("draft", "this.parentNode.remove()").replace("=title", "=letter-17"),
        draft("draft-card").replace("=title", "=letter-18"),
        ["discard"],
        [("click", "#draft button"), ("gone", "#letter-17")],
        passes=False,
        reason="the element was still there",
    ),
    "field_that_became_read_only": Case(
        CITY,
        CITY.replace("id=city", "id=city-field readonly"),
        [],
        [("clear", "#city")],
        passes=False,
        reason="can no longer be used",
    ),
    "action_that_fails": Case(
        framework("old", CITY),
        framework("new", CITY.replace("id=city", "id=city-field readonly")),
        [],
        [("clear", "#city")],
        passes=False,
        outcome="failed",
    ),
}


def page(name, release):
    extra = "<p id=only-before>Note</p>" if release == "before" and name == "same_request" else ""
    body = getattr(CASES[name], release)
    heading = "" if "<h1>" in body else f"<h1>{name}</h1>"
    return f"<!doctype html>{SCRIPT}{heading}{TEXT}{body}{extra}"

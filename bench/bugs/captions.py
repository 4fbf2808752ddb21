"""Writes a case for each of some caption pairs: a button's caption changes, and so does its id.

PAIRS has JSON lines with `a`, `b`, `same` and `language`. Pairs with the same meaning go to
OUT/harmless and the others to OUT/bug. OUT is sealed if PAIRS has "sealed" in its name.
"""

import argparse
import json
import random
import shutil
from html import escape
from pathlib import Path
from typing import Any

from stage import SEALED

PAGE = """<!doctype html>
<html lang="{language}"><head><meta charset="utf-8"><title>Nordhaven</title><style>
body {{ margin: 0; font: 15px/1.5 sans-serif }} main {{ padding: 24px }}
header {{ padding: 12px 24px; background: #1d3557 }} header a {{ margin-right: 16px; color: #fff }}
td {{ padding: 6px 16px; border-bottom: 1px solid #ddd }} label {{ display: block; margin: 8px 0 }}
.btn {{ margin: 8px 8px 8px 0; padding: 6px 14px; border: 1px solid #999; background: #fff }}
.btn-primary {{ background: #2563eb; color: #fff }}
.card, .modal {{ width: 420px; margin: 16px 0; padding: 16px; border: 1px solid #ccc }}
</style></head><body>
<header><nav><a href="/">Nordhaven</a><a href="/docs">API</a><a href="/faq">FAQ</a></nav></header>
<main><h1>NH-2041</h1>{content}</main><footer><small>© Nordhaven</small></footer></body></html>
"""
FIELDS = """<label>E-mail <input name="email" type="email"></label>
<label>URL <input name="url"></label>"""
TEMPLATES = {
    "toolbar": """<div class="toolbar" role="toolbar">{first}{button}{second}</div>
<table><tr><td>A-17</td><td>120</td></tr><tr><td>B-04</td><td>85</td></tr></table>""",
    "form": f'<form method="post">{FIELDS}<div class="actions">{{button}}{{first}}</div></form>',
    "lone-submit": f'<form method="post">{FIELDS}<div class="actions">{{button}}</div></form>',
    "dialog": """<div class="modal" role="dialog" aria-labelledby="title"><h2 id="title">A-17</h2>
<p>report-2041.pdf, 120 kB</p><div class="modal-footer">{first}{button}</div></div>""",
    "card": """<div class="card"><h2>Ada Okafor</h2><p>ada@example.org</p>{button}</div>
<div class="card"><h2>Nordhaven GmbH</h2><p>+49 30 5550 100</p>{first}</div>""",
}
# Neither id of a pair says what the button does, so only the caption can tell.
IDS = [
    ("main-action", "primaryAction"),
    ("btn-main", "cta"),
    ("action-button", "page-action"),
    ("primary-btn", "ui-button-main"),
]


def page(template: str, language: str, caption: str, name: str, others: list[str]) -> str:
    kind = "submit" if "<form" in template else "button"
    button = f'<button id="{name}" class="btn btn-primary" type="{kind}">{escape(caption)}</button>'
    first, second = (f'<button class="btn" type="button">{escape(o)}</button>' for o in others)
    content = template.format(button=button, first=first, second=second)
    return PAGE.format(language=escape(language.replace("_", "-")), content=content)


def write_case(
    pair: dict[str, Any], pairs: list[dict[str, Any]], folder: Path, chance: random.Random
) -> None:
    own = {pair["a"], pair["b"]}
    unrelated = (
        p for p in pairs if p["language"] == pair["language"] and not own & {p["a"], p["b"]}
    )
    captions = sorted({p["a"] for p in unrelated})
    others = chance.sample(captions if len(captions) > 1 else ["PDF", "CSV"], 2)
    kind, (old, new) = chance.choice(list(TEMPLATES)), chance.choice(IDS)
    folder.mkdir(parents=True)
    for side, caption, name in ("old", pair["a"], old), ("new", pair["b"], new):
        html = page(TEMPLATES[kind], pair["language"], caption, name, others)
        (folder / f"{side}.html").write_text(html)
    step = {"by": "id", "value": old, "use": "click", "right": f"#{new}" if pair["same"] else None}
    change = f'"{pair["a"]}" now reads "{pair["b"]}".'
    case = {
        "source": f"captions-{pair['language']}",
        "kind": kind,
        "change": change,
        "steps": [step],
    }
    (folder / "case.json").write_text(json.dumps(case, indent=1, ensure_ascii=False))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=400, help="half of them for each group")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with arguments.pairs.open() as lines:
        pairs = [json.loads(line) for line in lines if line.strip()]
    chance = random.Random(arguments.seed)
    arguments.out.mkdir(parents=True, exist_ok=True)
    if "sealed" in arguments.pairs.name:
        (arguments.out / SEALED).touch()
    for earlier in arguments.out.glob("*/caption--*"):
        shutil.rmtree(earlier)
    for group, same in ("bug", False), ("harmless", True):
        members = [pair for pair in pairs if bool(pair["same"]) == same]
        chosen = chance.sample(members, min(len(members), arguments.count // 2))
        for number, pair in enumerate(chosen):
            write_case(pair, pairs, arguments.out / group / f"caption--{number}", chance)
        print(group, len(chosen))


if __name__ == "__main__":
    main()

"""Small labelled page pairs."""

import json
import random

WORDS = [
    "orders",
    "invoices",
    "members",
    "billing",
    "reports",
    "profile",
    "security",
    "teams",
    "projects",
    "releases",
    "alerts",
    "calendar",
    "contacts",
    "drafts",
    "exports",
    "files",
    "groups",
    "history",
    "imports",
    "journal",
]


def write_site(folder, seed):
    """A menu whose ids change and whose items are shuffled. Three of them go."""
    chance = random.Random(seed)
    old = chance.sample(WORDS, 14)
    new = chance.sample(old, 11)
    folder.mkdir(parents=True)
    for side, words in ("old", old), ("new", new):
        items = "".join(f"<li><a id={side}-{word} href=/{word}>{word}</a>" for word in words)
        (folder / f"{side}.html").write_text(f"<h1>Menu</h1><ul>{items}</ul>")
    cases = [{"old": f"#old-{w}", "new": [f"#new-{w}"] if w in new else None} for w in old]
    (folder / "cases.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))
    return cases

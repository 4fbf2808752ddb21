#!/usr/bin/env python3
"""Turns the page states that the benchmark recorded into labelled pairs for `limpet train`.

    run.py LIMPET tuning --stages record repaired --work WORK && pairs.py WORK OUT

A test takes the same steps on the old release and, with best.patch, on the new one. So what a step
found on each is one element, before and after. The labels are as good as the model-written patch.
Other elements of those states are labelled by their texts.
"""

import argparse
import json
import sqlite3
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from text_labels import Page, label

ENDED_IN_HIT, ENDED_IN_MISS = 1, 2


@dataclass(frozen=True)
class Step:
    key: str
    locator: str
    state: str
    scope: int
    nodes: tuple[int, ...]
    flags: int


class Store:
    def __init__(self, folder: Path) -> None:
        with closing(sqlite3.connect(folder / ".limpet/recordings.db")) as database:
            self.pages: dict[str, bytes] = dict(database.execute("SELECT id, snapshot FROM pages"))
            self.trails = dict(database.execute("SELECT test, steps FROM trails"))
            columns = "key, locator, page, scope, nodes, flags"
            rows = database.execute(f"SELECT {columns} FROM recordings WHERE nodes != ''")
            self.hits: dict[tuple[str, str], list[Step]] = defaultdict(list)
            for key, locator, state, scope, nodes, flags in rows:
                found = tuple(map(int, nodes.split(",")))
                self.hits[key[:12], state].append(Step(key, locator, state, scope, found, flags))

    def steps(self, test: str) -> list[tuple[str, Step | None]]:
        """Each step's short key, and its hit if it had just one."""
        steps = []
        for _, key, states, *_, endings in json.loads(self.trails[test])[1:]:
            hits = self.hits[key, states.partition(" ")[0]]
            is_sure = endings & (ENDED_IN_HIT | ENDED_IN_MISS) == ENDED_IN_HIT and len(hits) == 1
            steps.append((key, hits[0] if is_sure else None))
        return steps

    def snapshot(self, state: str) -> str:
        unpack = subprocess.run(["zstd", "-dc"], input=self.pages[state], capture_output=True)
        return unpack.stdout.decode()


def align(old: Store, new: Store) -> Iterator[tuple[Step, Step]]:
    """Where the patch added a step, it is not sure which is which, and those are left out."""
    for test in sorted(old.trails.keys() & new.trails.keys()):
        before, after = old.steps(test), new.steps(test)
        old_keys, new_keys = ([key for key, _ in steps] for steps in (before, after))
        matcher = SequenceMatcher(None, old_keys, new_keys, autojunk=False)
        for _, start, end, new_start, new_end in matcher.get_opcodes():
            if end - start == new_end - new_start:
                pairs = zip(before[start:end], after[new_start:new_end], strict=True)
                yield from ((then, now) for (_, then), (_, now) in pairs if then and now)


def export(suite: Path, out: Path, labelled: set[tuple[str, ...]]) -> int:
    """`labelled` holds the cases so far, since an application's states share most elements."""
    old, new = Store(suite / "record"), Store(suite / "repaired")
    by_states = defaultdict(list)
    for then, now in dict.fromkeys(align(old, new)):
        by_states[then.state, now.state].append((then, now))
    count, site = 0, suite.parent.name
    for index, ((old_state, new_state), steps) in enumerate(by_states.items()):
        snapshots = old.snapshot(old_state), new.snapshot(new_state)
        before, after = map(Page, snapshots)
        found = [
            (before.elements[then.nodes[0]], after.elements[now.nodes[0]].unit(), (then, now))
            for then, now in steps
            if then.nodes[0] in before.elements and now.nodes[0] in after.elements
        ]
        cases: list[dict[str, object]] = []
        for target, answers, step in [*found, *((*pair, None) for pair in label(before, after))]:
            identity = site, target.path, step[0].key if step else "", *target.texts[:1]
            if identity in labelled or any(case["old"] == target.path for case in cases):
                continue
            labelled.add(identity)
            case: dict[str, object] = {
                "old": target.path,
                "new": [answer.path for answer in answers],
                "site": site,
            }
            kind = "same-text" if not step else "kept" if step[0].key == step[1].key else "broken"
            source = {"labels": "model-labelled", "step": list(map(vars, step))} if step else {}
            cases.append(case | {"kind": kind} | source)
        if cases:
            folder = out / f"{site}--{suite.name}-{index}"
            folder.mkdir(parents=True, exist_ok=True)
            for side, snapshot in zip(("old", "new"), snapshots, strict=True):
                (folder / f"{side}.snapshot").write_text(snapshot)
            (folder / "cases.jsonl").write_text("".join(json.dumps(c) + "\n" for c in cases))
        count += len(cases)
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    labelled: set[tuple[str, ...]] = set()
    for stage in sorted(arguments.work.glob("tuning/*/*/repaired/outcomes.json")):
        suite = stage.parents[1]
        print(f"{suite.parent.name} {suite.name}: {export(suite, arguments.out, labelled)} cases")


if __name__ == "__main__":
    main()

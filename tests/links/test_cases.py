"""Documents as people write them. Each folder's NOTE.txt says what it is about."""

import json
import shutil
from pathlib import Path

import pytest

MEETS = {
    "not-failing": {"ok", "suspect", "unverified", "excluded"},
    "drift": {"drift", "suspect"},
}


@pytest.mark.parametrize(
    "case", sorted(Path(__file__).with_name("cases").iterdir()), ids=lambda case: case.name
)
def test_case(limpet, tmp_path, case):
    shutil.copytree(case, tmp_path, dirs_exist_ok=True)
    result = limpet("links", "--format=jsonl", *(case / "args.txt").read_text().split())
    links = [json.loads(line) for line in result.stdout.splitlines()]
    for wanted in map(json.loads, (case / "expect.jsonl").read_text().splitlines()):
        found = {
            link["status"]
            for link in links
            if all(link[key] == wanted[key] for key in ("source", "href", "text") if key in wanted)
        }
        assert found or wanted["expect"] == "not-failing", wanted
        assert found <= MEETS.get(wanted["expect"], {wanted["expect"]}), wanted

import json

import pytest
from support.pairs import write_site


@pytest.fixture
def cases(tmp_path):
    return [write_site(tmp_path / "data" / f"site{seed}-1-2", seed) for seed in range(3)]


@pytest.fixture
def train(limpet, cases):
    quick = "--folds", 3, "--variants", 4, "--search", 1
    return lambda *more: limpet("train", "data", "--output", "m.model", *quick, *more)


def match(limpet, *arguments):
    return limpet("match", "data/site0-1-2/old.html", "data/site0-1-2/new.html", *arguments)


def test_a_trained_model_matches_and_folds_leave_sites_out(limpet, train, cases, tmp_path):
    result = train("--keep-folds", "folds")
    assert result.returncode == 0, result.stderr
    assert "33/33" in result.stdout
    assert (tmp_path / "folds/default-1.model").read_text().splitlines()[1] == "left-out site0"
    locators = [case["old"] for case in cases[0]]
    found = match(limpet, *locators, "--model", "folds/default-1.model", "--format", "jsonl")
    answers = [json.loads(line) for line in found.stdout.splitlines()]
    assert [a["verdict"] == "found" for a in answers] == [bool(c["new"]) for c in cases[0]]


@pytest.mark.slow
def test_the_same_seed_gives_the_same_model(train, tmp_path):
    models = []
    for seed in 1, 1, 2:
        assert train("--seed", seed).returncode == 0
        models.append((tmp_path / "m.model").read_text())
    assert models[0] == models[1] != models[2]


@pytest.mark.slow
def test_repath_trains_and_matches(limpet, train, cases):
    result = train("--matcher", "repath")
    if "models fetch" in result.stderr:
        pytest.skip("no sentence encoder is on disk")
    assert "33/33" in result.stdout, result.stderr
    kept = next(case for case in cases[0] if case["new"])
    for model in [], ["--model", "m.model"]:
        assert match(limpet, kept["old"], "--matcher", "repath", *model).returncode == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", "cases.jsonl:15"),
        ('{"old": "li", "new": null}', "finds 14 elements of the old page"),
        ('{"old": "h1"}', '"new" must be a list'),
    ],
)
def test_a_bad_record_is_named(train, tmp_path, line, message):
    with (tmp_path / "data/site0-1-2/cases.jsonl").open("a") as file:
        file.write(line)
    result = train()
    assert result.returncode == 2
    assert message in result.stderr
    assert not (tmp_path / "m.model").exists()


def test_too_few_sites(train):
    assert "4 folds need as many sites" in train("--folds", 4).stderr


def test_captions_change_what_is_learned_and_a_bad_one_is_named(train, tmp_path):
    captions = tmp_path / "captions.jsonl"
    captions.write_text(json.dumps({"a": "Anlegen", "b": "Erzeugen", "same": True}) + "\n")
    models = []
    for more in [], ["--captions", captions]:
        assert train(*more).returncode == 0
        models.append((tmp_path / "m.model").read_text())
    assert models[0] != models[1]
    captions.write_text('\n{"a": "Anlegen", "b": "Erzeugen"}')
    assert "captions.jsonl:2" in train("--captions", captions).stderr

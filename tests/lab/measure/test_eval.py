import csv
import json
from pathlib import Path

import pytest
from support.language_model import StandIn
from support.pairs import write_site


@pytest.fixture
def data(tmp_path):
    for seed in range(4):
        write_site(tmp_path / "my data" / f"site{seed}-1-2", seed)
    return tmp_path / "my data"


@pytest.fixture
def evaluate(limpet):
    def run(*arguments):
        result = limpet(
            "eval",
            *arguments,
            "--format=json",
            "--tables=all,cases" if arguments[0] not in ("inspect", "features") else "--tables=all",
            "--draws=200",
        )
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout) | {"said": result.stderr}

    return run


def column(rows, key):
    return [row[key] for row in rows]


def test_one_command_measures_every_matcher_that_applies(evaluate, data, tmp_path):
    tables = evaluate(data, "--encoder=none", "--repeats=2", "--cold=1", "--output=out/new")
    summary = {row["matcher"]: row for row in tables["summary"]}
    assert {"default", "similo", "von-similo", "water", "sftm", "healenium"} <= set(summary)
    assert [summary["default"][key] for key in ("present", "top1", "gone_healed")] == [44, 1, 0]
    assert summary["similo"]["gone_healed"] == 1
    assert summary["water"]["holm_p"] is not None
    for message in "'repath' needs a sentence encoder", "'vista' skips 4 of 4", "built-in model":
        assert message in tables["said"]
    times = [(row["protocol"], row["cases"], row["repeats"]) for row in tables["times"]]
    assert times[:2] == [("amortised", 56, 2), ("cold", 4, 2)]
    assert [row["open"] > 0 for row in tables["profile"][:2]] == [False, True]
    assert len(tables["sites"]) == 4 * len(summary)
    assert (tmp_path / "out/new/results.html").read_text().count("<svg") == 3
    assert evaluate("statistics", "out/new/results.json")["comparisons"] == tables["comparisons"]


def test_answers_are_those_of_limpet_match(evaluate, limpet, data):
    pair = data / "site0-1-2"
    locators = [json.loads(line)["old"] for line in (pair / "cases.jsonl").read_text().splitlines()]
    cases = evaluate(pair, "--encoder=none")["cases"]
    for matcher in set(column(cases, "matcher")):
        result = limpet(
            "match",
            pair / "old.html",
            pair / "new.html",
            *locators,
            "--matcher",
            matcher,
            "--encoder=none",
            "--format=jsonl",
        )
        assert [(c["verdict"], c["answer"]) for c in cases if c["matcher"] == matcher] == [
            (line["verdict"], line["xpath"] or "")
            for line in map(json.loads, result.stdout.splitlines())
        ]


def test_page_text_is_no_formula_and_no_markup(evaluate, tmp_path):
    pair = tmp_path / "<i>set" / "pair"
    pair.mkdir(parents=True)
    for side in "old", "new":
        (pair / f"{side}.html").write_text('<meta charset=utf-8><a>=1+1;@é,"x"</a>')
    (pair / "cases.jsonl").write_text('\ufeff{"old": "a", "new": ["a"], "kind": "<img>"}\r\n')
    evaluate(pair.parent, "--matchers=water", "--output=out")
    with (tmp_path / "out/cases.csv").open(newline="") as file:
        assert column(csv.DictReader(file), "text") == ["'=1+1;'@é,\"x\""]
    page = (tmp_path / "out/results.html").read_text()
    assert "&lt;img&gt;" in page and "<img" not in page and "<i>" not in page


def test_a_split_selects_sites_and_folds_keep_them_out(evaluate, limpet, data, tmp_path):
    (tmp_path / "split.yaml").write_text("development: [site0, site1, site2]\ntest:\n- Site3-1-2\n")
    quick = [data, "--split=split.yaml", "--encoder=none"]
    for wanted, sites in {"": "3", "development": "012", "all": "0123", "SITE1,test": "13"}.items():
        rows = evaluate(*quick, "--matchers=water", f"--sites={wanted}")["sites"]
        assert column(rows, "site") == [f"site{digit}" for digit in sites]

    trained = limpet(
        "train",
        *quick,
        "--folds=3",
        "--variants=2",
        "--search=1",
        "--keep-folds=folds",
        "--output=all.model",
    )
    assert trained.returncode == 0, trained.stderr
    tables = evaluate("calibrate", *quick, "--model=folds", "--model=all.model")
    assert {case["site"]: case["training"] for case in tables["cases"]} == {
        "site0": "out of fold",
        "site1": "out of fold",
        "site2": "out of fold",
        "site3": "held out",
    }
    predicted = map(json.loads, (tmp_path / "folds/default.jsonl").read_text().splitlines())
    scores = {
        (p["pair"], p["line"]): p["score"] for p in predicted if p["condition"] == "as labelled"
    }
    for case in tables["cases"]:
        if case["site"] != "site3" and not case["gone"]:
            assert case["score"] == pytest.approx(scores[case["pair"], case["line"]], abs=1e-4)
    assert tables["sweep"][0]["gone"] == 9
    refused = limpet("eval", "calibrate", *quick, "--model=all.model")
    assert (refused.returncode, "out-of-fold" in refused.stderr) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--matchers=nothing"], "there is no matcher 'nothing'"),
        (["--matchers=default+llm"], "needs --llm-url"),
        (["--matchers=vista"], "no case that these matchers can answer"),
        (["--sites=elsewhere"], "no site or pair 'elsewhere'"),
        (["my data"], "my data/site0-1-2 is given twice"),
        (["--split=/dev/null"], "has no group 'test'"),
        (["--model=."], "has no *.model"),
        (["--sweep=0:1:0"], "--sweep must be like"),
        (["--draws=0"], "--draws must be from"),
        (["--matchers=water", "--tables=nothing"], "there is no table 'nothing'"),
    ],
)
def test_mistakes_are_named(limpet, data, arguments, message):
    result = limpet("eval", data, *arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("record", ["{", '{"old": "li", "new": null}', '{"old": "h1"}'])
def test_a_bad_record_is_named_by_file_and_line(limpet, data, record):
    with (data / "site2-1-2/cases.jsonl").open("a") as file:
        print(record, file=file)
    result = limpet("eval", "inspect", data)
    assert result.returncode == 2
    assert "site2-1-2/cases.jsonl:15" in result.stderr


def test_the_shipped_folds_fit_the_matcher_and_leave_the_public_sites_out(evaluate, tmp_path):
    for site in "amazon", "usps", "wikipedia", "private":
        write_site(tmp_path / "data" / site, 1)
    folds = Path(__file__).parents[3] / "models/folds"
    cases = evaluate("data", "--matchers=default", "--model", folds)["cases"]
    unlearned = {case["site"] for case in cases if case["training"] == "held out"}
    assert unlearned == {"usps", "wikipedia", "private"}  # the first two are sealed
    assert {case["training"] for case in cases if case["site"] == "amazon"} == {"out of fold"}


def test_changes_of_one_page_are_one_site(evaluate, limpet, data):
    assert limpet("mutate", data / "site0-1-2/old.html", "--out=shop", "--count=2").returncode == 0
    assert column(evaluate("inspect", "shop")["pairs"], "site") == ["shop", "shop", ""]


def write_records(folder, texts):
    def record(index, tag, text):
        box = {"x": 0, "y": 20 * index, "width": 100, "height": 20, "isDisplayed": True}
        return box | {"tagName": tag, "text": text, "parent": 0 if index else -1}

    records = [record(0, "body", " ".join(texts))]
    records += [record(i + 1, "a", text) for i, text in enumerate(texts)]
    groups = [
        each | {"elementId": i, "presentId": i, "elementType": 3 if i else 1}
        for i, each in enumerate(records)
    ]
    folder.mkdir(parents=True)
    (folder / "preDomNodeInfo.json").write_text(json.dumps(records))
    (folder / "domNodeInfo.json").write_text(json.dumps(groups))


def test_uitestfix_is_read_by_repaths_rule(evaluate, tmp_path):
    site = tmp_path / "data" / "shop"
    write_records(site / "old", ["Cart", "Account", "Sale"])
    write_records(site / "new", ["Account", "Cart"])
    (site / "result").mkdir()
    labels = {"matchMap": {"0": 0, "1": 2, "2": 1, "9": 1}, "deleteList": [3]}
    (site / "result/result.json").write_text(json.dumps(labels))
    cases = evaluate(site.parent, "--matchers=similo")["cases"]
    assert [(case["text"], case["rank"]) for case in cases] == [("Cart", 1), ("Account", 1)]


def test_a_language_model_adds_two_matchers_and_is_counted(evaluate, data, site):
    model = StandIn(site)
    tables = evaluate(
        data, "--sites=site0", "--encoder=none", "--llm-url", model.url, "--llm-cache=none"
    )
    assert {"von-similo-llm", "default+llm"} < set(column(tables["summary"], "matcher"))
    noted = {row["name"]: row["value"] for row in tables["environment"]}
    assert len(model.requests) >= 14
    assert noted["tokens"].startswith(f"{100 * len(model.requests)} sent")


@pytest.mark.slow
def test_ablation_finds_the_group_that_matters(evaluate, limpet, data, tmp_path):
    if "models fetch" in limpet("eval", data, "--matchers=repath", "--sites=site0").stderr:
        pytest.skip("no sentence encoder is on disk")
    (tmp_path / "split.yaml").write_text("development: [site0, site1, site2]\ntest: [site3]\n")
    tables = evaluate("features", data, "--split=split.yaml")
    top = {row["groups"]: row["top1"] for row in tables["ablation"]}
    assert len(top) == 31
    assert top["lexical"] == top["semantic"] == 1
    assert top["geometry"] < 0.3
    assert sum(column(tables["features"], "share")) == pytest.approx(1)
    assert (tables["groups"][-1]["gain"], len(tables["features"])) == (0, 50)

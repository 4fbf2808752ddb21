"""The tables of `limpet eval statistics`, against SciPy and against figures worked out by hand."""

import json
import math
import random

import numpy as np
import pytest
from scipy import stats


def case(matcher, number, rank, **more):
    usual = {"set": "s", "site": "a", "pair": "p", "verdict": "found", "gone": 0}
    return usual | {"matcher": matcher, "number": number, "rank": rank} | more


@pytest.fixture
def analyse(limpet, tmp_path):
    def run(cases, *options, runs=()):
        (tmp_path / "in.json").write_text(json.dumps({"cases": cases, "runs": runs}))
        result = limpet("eval", "statistics", "in.json", "--format=json", "--tables=all", *options)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return run


def interval(values, sites):
    sums, counts = np.bincount(sites, values), np.bincount(sites)
    return stats.bootstrap(
        (sums, counts),
        lambda sums, counts, axis: sums.sum(axis) / counts.sum(axis),
        paired=True,
        method="percentile",
        rng=1,
    ).confidence_interval


@pytest.mark.parametrize("seed", range(3))
def test_intervals_and_p_values_agree_with_scipy(analyse, seed):
    chance = random.Random(seed)
    sites = [chance.randrange(12) for _ in range(300)]
    right = {
        name: np.array([chance.random() < skill - site % 3 * 0.15 for site in sites], int)
        for name, skill in {"a": 0.95, "b": 0.9, "c": 0.85, "d": 0.4}.items()
    }
    right["same"] = right["a"]
    tables = analyse(
        [
            case(name, i, int(hits[i]), site=str(site))
            for name, hits in right.items()
            for i, site in enumerate(sites)
        ]
    )
    comparisons = [row for row in tables["comparisons"] if row["measure"] == "top-1"]
    checked = [(row, right[row["matcher"]]) for row in tables["summary"]]
    checked += [(row, right["a"] - right[row["against"]]) for row in comparisons]
    assert len(checked) == 9
    for row, values in checked:
        assert row.get("top1", row.get("lead")) == pytest.approx(values.mean())
        assert (row["low"], row["high"]) == pytest.approx(interval(values, range(300)), abs=0.007)
        assert (row["site_low"], row["site_high"]) == pytest.approx(
            interval(values, sites), abs=0.007
        )

    floor = 0
    for place, row in enumerate(sorted(comparisons, key=lambda row: row["p"])):
        lead = right["a"] - right[row["against"]]
        wins, losses = int((lead > 0).sum()), int((lead < 0).sum())
        p = stats.binomtest(wins, wins + losses).pvalue if wins + losses else 1
        floor = max(floor, min(1, p * (len(comparisons) - place)))
        assert (row["p"], row["holm_p"]) == pytest.approx((p, floor), rel=1e-6, abs=0)


def test_the_seed_decides_the_interval(analyse):
    cases = [case("a", i, int(i % 3 > 0)) for i in range(500)]
    first, again, other = (analyse(cases, "--draws=50", "--seed", seed) for seed in (1, 1, 2))
    assert first == again != other
    assert first["summary"][0]["site_low"] is None


def test_measures_of_ranking_and_accepting(analyse):
    cases = [case("a", i, rank) for i, rank in enumerate([1, 1, 2, 0])]
    cases += [case("a", 4, 4, verdict="ambiguous"), case("a", 5, 7, verdict="gone")]
    cases += [case("a", 6, 0, gone=1), case("a", 7, 0, gone=1, verdict="gone")]
    tables = analyse(cases)
    reciprocal, gain = 2 + 1 / 2 + 1 / 4 + 1 / 7, 2 + 1 / math.log2(3) + 1 / math.log2(5)
    wanted = {"candidate_recall": 5 / 6, "precision": 2 / 5, "gone_healed": 1 / 2, "f1": 4 / 11}
    for name, count in {"top1": 2, "mrr": reciprocal, "hit3": 3, "hit5": 4, "ndcg5": gain}.items():
        wanted |= {name: count / 6, f"conditional_{name}": count / 5}
    wanted |= {"coverage": 4 / 6, "conditional_coverage": 3 / 5}
    wanted |= {"recall": 2 / 6, "conditional_recall": 2 / 5, "conditional_f1": 4 / 8}
    found = tables["ranking"][0] | tables["accepting"][0]
    assert {name: found[name] for name in wanted} == pytest.approx(wanted)


def test_the_sweep_sees_out_of_fold_predictions_only(analyse):
    def scored(number, rank, score, training="out of fold"):
        return case("a", number, rank, score=score, confidence=score, training=training)

    cases = [scored(i, 1, 0.95) for i in range(9)] + [scored(9, 2, 0.33)]
    cases += [scored(10, 2, 0.55, "held out"), scored(11, 1, 0.95, "held out")]
    tables = analyse(cases)
    assert [(row["threshold"], row["precision"]) for row in tables["thresholds"]] == [
        (0.35, 1),
        (0.35, 0.5),
    ]
    assert [row["accepted"] for row in tables["sweep"]] == [10] * 7 + [9] * 13 + [0]
    assert tables["reliability"][-1]["gap"] == pytest.approx((0.33 + 0.55 + 10 * 0.05) / 12)
    chosen = analyse(cases, "--coverage=1")["thresholds"][0]
    assert (chosen["threshold"], chosen["choice"]) == (0, "misses the aim")
    assert [row["precision"] for row in analyse(cases, "--threshold=0.6")["thresholds"]] == [1, 1]


def test_deviation_is_across_repeats(analyse):
    usual = {"set": "s", "matcher": "a", "protocol": "amortised", "cases": 10, "load": 0.01}
    tables = analyse([case("a", 1, 1)], runs=[usual | {"score": s} for s in (0.01, 0.02, 0.06)])
    times = tables["times"][0]
    assert (times["ms"], times["deviation"]) == pytest.approx((4, stats.tstd([2, 3, 7])))
    assert tables["profile"][0]["load"] == pytest.approx(0.25)

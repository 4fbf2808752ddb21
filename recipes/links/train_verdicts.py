"""Trains models/link-verdicts.json, which weighs the evidence that a link is wrong."""

import argparse
import base64
import json
import random
from pathlib import Path

import numpy as np
from corrections import check_corrected
from mistakes import Link, check, replace_pages, spoil
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
HIDDEN, NETWORKS, STEPS, BATCH, DECAY = 16, 3, 4000, 512, 6e-4
MOST_HEALTHY = 6000  # of one site
WRONG_ODDS = 0.1
CORRECTED_WEIGHT = 8  # against a link of a labelled set


def gather(sites: list[Path]) -> list[Link]:
    """Links with evidence. Each has its `site`, whether it is `wrong`, and its `weight`."""
    examples = []
    for site in sites:
        links = check(site)
        distinct = list({(link["text"], link["url"]): link for link in links}.values())
        healthy = random.Random(1).sample(distinct, min(len(distinct), MOST_HEALTHY))
        rounds = range(1 if len(distinct) > 10000 else 2 if len(distinct) > 3000 else 6)
        spoiled = [link for seed in rounds for link in spoil(site, links, seed)]
        # A page on the web changes under its address. One in a repository is renamed with it.
        if not (site / ".git").exists():
            spoiled += replace_pages(site, links, 0)
        # Each site has the same odds of a wrong link, and a large one counts only a little more.
        mass = 30 * len(healthy) ** 0.5
        for group, wrong in ((healthy, False), (spoiled, True)):
            weight = mass * (WRONG_ODDS if wrong else 1) / max(len(group), 30)
            marks = {"site": site.name, "wrong": wrong, "weight": weight}
            examples += [link | marks for link in group if "evidence" in link]
    return examples


def read_labelled(folder: Path) -> list[Link]:
    """The folder holds site/ and cases.jsonl, as bench/links/drift.py takes them."""
    cases = map(json.loads, (folder / "cases.jsonl").read_text().splitlines())
    wrong = {(case["source"], case["href"]): case["expect"] == "drift" for case in cases}
    return [
        link | {"wrong": wrong[key], "weight": 1}
        for link in check(folder / "site")
        if (key := (f"site/{link['source']}", link["href"])) in wrong and "evidence" in link
    ]


def table(examples: list[Link]) -> tuple[Matrix, Matrix, Matrix]:
    evidence, wrong, weight = (
        np.array([link[key] for link in examples], np.float32)
        for key in ("evidence", "wrong", "weight")
    )
    evidence /= 1000
    return evidence, wrong, weight


def with_bias(rows: Matrix) -> Matrix:
    return np.hstack([rows, np.ones((len(rows), 1), np.float32)])


def apply(layers: list[Matrix], evidence: Matrix) -> Matrix:
    logits: Matrix = with_bias(np.maximum(with_bias(evidence) @ layers[0], 0)) @ layers[1]
    return logits[:, 0]


def fit_one(evidence: Matrix, wrong: Matrix, weight: Matrix, seed: int) -> list[Matrix]:
    """Cross-entropy, by Adam."""
    chance = np.random.default_rng(seed)
    shapes = [(evidence.shape[1] + 1, HIDDEN), (HIDDEN + 1, 1)]
    layers = [chance.normal(0, 0.2, shape).astype(np.float32) for shape in shapes]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    share = weight.astype(float) / weight.sum(dtype=float)
    for step, rows in enumerate(chance.choice(len(wrong), (STEPS, BATCH), p=share)):
        inputs = with_bias(evidence[rows])
        hidden = with_bias(np.maximum(inputs @ layers[0], 0))
        errors = (1 / (1 + np.exp(-hidden @ layers[1])) - wrong[rows, None]) / BATCH
        slopes = [inputs.T @ (errors @ layers[1].T * (hidden > 0))[:, :-1], hidden.T @ errors]
        for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
            decayed = slope + DECAY * layer
            mean += 0.1 * (decayed - mean)
            square += 0.01 * (decayed**2 - square)
            layer -= 0.01 * (1 - step / STEPS) * mean / (np.sqrt(square) + 1e-6)
    return layers


def fit(examples: list[Link]) -> list[Matrix]:
    """The mean of a few networks, as one wider network."""
    columns = table(examples)
    firsts, lasts = zip(*(fit_one(*columns, seed) for seed in range(NETWORKS)), strict=True)
    last = np.vstack([*(layer[:-1] for layer in lasts), sum(layer[-1:] for layer in lasts)])
    return [np.hstack(firsts), last / NETWORKS]


def write(path: Path, layers: list[Matrix], suspect_below: float, drift_below: float) -> None:
    network = [
        {
            "inputs": len(layer) - 1,
            "outputs": layer.shape[1],
            "values": base64.b64encode(layer.astype("<f4").tobytes()).decode(),
        }
        for layer in layers
    ]
    model = {"network": network, "suspect_below": suspect_below, "drift_below": drift_below}
    path.write_text(json.dumps(model) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", type=Path, nargs="+", help="folders whose links are mostly right")
    parser.add_argument("--corrections", type=Path, required=True, help="as mine.py lists them")
    parser.add_argument("--clones", type=Path, required=True)
    parser.add_argument("--labelled", type=Path, required=True, help="pages whose content changed")
    parser.add_argument("--suspect-below", type=float, default=0.1)
    parser.add_argument("--drift-below", type=float, default=0.004)
    parser.add_argument("--output", type=Path, required=True)
    options = parser.parse_args()
    cases = [json.loads(line) for line in options.corrections.read_text().splitlines()]
    real = [
        link | {"wrong": True, "weight": CORRECTED_WEIGHT}
        for link in check_corrected(cases, options.clones)
        if "evidence" in link
    ]
    layers = fit(
        gather([site.resolve() for site in options.sites]) + real + read_labelled(options.labelled)
    )
    write(options.output, layers, options.suspect_below, options.drift_below)


if __name__ == "__main__":
    main()

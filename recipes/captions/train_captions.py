"""Trains models/captions.bin and sets the operating points in src/meaning/captions.h.

See docs/captions.md. Run it in an environment made from requirements.txt.
"""

import argparse
import gc
import json
import re
from pathlib import Path

import torch
from caption_catalogues import LANGUAGES, UNREAD_LANGUAGES, UNSEEN_LANGUAGES
from caption_examples import Example, Examples
from caption_identifiers import as_identifiers
from caption_network import Network
from caption_pairs import Corpus, held_out_pairs, read_antonyms
from caption_pieces import IDENTIFIER, Vocabulary, choose_vocabulary, identifier_words, words
from caption_sources import fetch, sources
from caption_training import (
    align_languages,
    calibrate,
    find_near_pairs,
    first_vectors,
    log_odds,
    train,
)
from train_languages import train_languages

ROOT = Path(__file__).parents[2]
PIECES = 45_000
Rows = list[dict[str, str | bool]]


def write_rows(path: Path, rows: Rows) -> None:
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows))


def write_pairs(work: Path, split: str, seen: set[str], *, foreign: bool = False) -> Rows:
    languages = UNREAD_LANGUAGES + UNSEEN_LANGUAGES if foreign else LANGUAGES
    rows = held_out_pairs(Corpus(work, split, languages), read_antonyms(work))
    desktop = {source.name for source in sources(split) if source.desktop}
    for row in rows:
        row["web"] = desktop.isdisjoint(str(row["application"]).split("+"))
        row["in_training"] = all(words(str(row[side])) in seen for side in "ab")
    if foreign:
        write_rows(work / f"{split}-foreign.jsonl", [r for r in rows if r["language"] != "en"])
        return rows
    write_rows(work / f"{split}.jsonl", rows)
    write_rows(work / f"{split}-identifiers.jsonl", as_identifiers(rows))
    return rows


def as_examples(rows: Rows, vocabulary: Vocabulary, *, identifiers: bool = False) -> list[Example]:
    def split(text: str | bool) -> tuple[int, ...]:
        if identifiers:
            return (IDENTIFIER, *vocabulary.split(identifier_words(str(text))))
        return vocabulary.split(words(str(text)))

    return [(split(row["a"]), split(row["b"]), bool(row["same"])) for row in rows]


def operating_points(network: Network, tuning: Rows, vocabulary: Vocabulary) -> dict[str, float]:
    """Pairs without a shared word are easy, and would loosen the points; they are left out."""
    examples = as_examples([r for r in tuning if r["kind"] != "no shared word"], vocabulary)
    scores = log_odds(network, examples).sigmoid()
    same = torch.tensor([example[2] for example in examples])
    points = {
        "LP_SURELY_SAME_MEANING": scores[~same].quantile(0.99).item(),
        "LP_SAME_MEANING": scores[~same].quantile(0.965).item(),
        "LP_SURELY_OTHER_MEANING": scores[same].quantile(0.05).item(),
    }
    return points | {"kept": (scores[same] >= points["LP_SAME_MEANING"]).float().mean().item()}


def finish(network: Network, tuning: Rows, vocabulary: Vocabulary) -> None:
    network.quantise()
    calibrate(network, as_examples(tuning, vocabulary), 0)
    calibrate(network, as_examples(as_identifiers(tuning), vocabulary, identifiers=True), 1)
    network.write(ROOT / "models/captions.bin", vocabulary)
    header = ROOT / "src/meaning/captions.h"
    text = header.read_text()
    for name, value in operating_points(network, tuning, vocabulary).items():
        text = re.sub(rf"(?<=#define {name} )[\d.]+", f"{value:.3f}", text)
    header.write_text(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the downloads and the pairs")
    parser.add_argument("--encoder", type=Path, help="without it, only the pairs are written")
    parser.add_argument("--rounds", type=int, default=12, help="of half a million pairs each")
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    gc.disable()  # Millions of small containers live to the end, and none is in a cycle.

    fetch(options.work)
    examples = Examples(options.work)
    seen = set(examples.texts())
    write_pairs(options.work, "sealed", seen)
    write_pairs(options.work, "sealed", seen, foreign=True)
    tuning = write_pairs(options.work, "tuning", seen)
    if not options.encoder:
        return
    vocabulary = choose_vocabulary(options.encoder, examples.texts(), PIECES)
    network = Network(first_vectors(options.encoder, vocabulary))
    align_languages(network.table, examples, vocabulary, 3500)
    find_near_pairs(network.table, examples, vocabulary)

    def report() -> str:
        return f"{operating_points(network, tuning, vocabulary)['kept']:.1%} of same meanings kept"

    train(network, examples, vocabulary, options.rounds, report)
    finish(network, tuning, vocabulary)
    train_languages(options.work)


if __name__ == "__main__":
    main()

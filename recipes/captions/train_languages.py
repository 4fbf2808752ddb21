"""Writes models/caption_languages.bin, for the pieces of models/captions.bin.

src/meaning/languages.c reads the file and scores pairs in the same way, and must agree.
train_captions.py ends with this step. It can also run alone, once that has written the pairs.
"""

import argparse
import json
import math
import random
import struct
import unicodedata
from collections import Counter
from pathlib import Path

import numpy as np
from caption_catalogues import LANGUAGES, read_catalogue
from caption_pieces import UNKNOWN, Vocabulary, read_costs, words
from caption_sources import sources
from numpy.typing import NDArray

MODELS = Path(__file__).parents[2] / "models"
FORMAT = 1
NATS_PER_COST, MOST_COST = 0.5, 15
# Half of the prior goes to English, the first language, as applications fall back to it.
PRIOR = np.array([0.5] + [0.5 / (len(LANGUAGES) - 1)] * (len(LANGUAGES) - 1))
DAMPING = 0.75  # the power of a word's count; it lets the pieces of rare words weigh more
SMOOTHING = 0.002  # the share of the average language in each language
MOST_FALSE_ALARMS = 0.01
TRANSLATIONS_PER_APPLICATION = 2000
HAN_AND_KANA = ("CJK", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC")
Costs = NDArray[np.int64]


def count_pieces(work: Path, vocabulary: Vocabulary) -> NDArray[np.float64]:
    """A row for each piece, and a column for each language."""
    used: dict[str, Counter[str]] = {language: Counter() for language in LANGUAGES}
    for source in sources("training"):
        for original, languages in read_catalogue(work, source).items():
            english = words(original).split()
            used["en"].update(english)
            for language in languages.keys() & used.keys():
                for text in languages[language]:
                    if (translated := words(text).split()) != english:
                        used[language].update(translated)
    counts = np.zeros((len(vocabulary.costs), len(LANGUAGES)))
    for column, counter in enumerate(used.values()):
        for word, count in counter.items():
            for piece in vocabulary.split_word(word):
                counts[piece, column] += count**DAMPING
    return counts


def piece_costs(counts: NDArray[np.float64], vocabulary: Vocabulary) -> Costs:
    """How much less likely each piece is in each language than in its likeliest."""
    shares = counts / counts.sum(0)
    nats = -np.log(shares + SMOOTHING * shares.mean(1, keepdims=True) + 1 / counts.sum())
    costs = np.rint((nats - nats.min(1, keepdims=True)) / NATS_PER_COST).clip(0, MOST_COST)
    costs[[UNKNOWN, *vocabulary.split("0")]] = 0
    return np.asarray(costs, np.int64)


def scripts(text: str) -> set[str]:
    names = (unicodedata.name(c, "").partition(" ")[0] for c in text if c.isalpha())
    return {"CJK" if name.startswith(HAN_AND_KANA) else name for name in names} - {"MODIFIER"}


def log_ratio(a: str, b: str, costs: Costs, vocabulary: Vocabulary) -> float:
    """Of a language for each text, against one language for both."""
    a, b = words(a), words(b)
    if scripts(a) and scripts(b) and scripts(a).isdisjoint(scripts(b)):
        return math.inf
    first, second = (
        np.exp(-NATS_PER_COST * costs[list(vocabulary.split(text))].sum(0)) for text in (a, b)
    )
    return math.log((PRIOR @ first) * (PRIOR @ second) / (PRIOR @ (first * second)))


def choose_threshold(work: Path, costs: Costs, vocabulary: Vocabulary) -> float:
    rows = map(json.loads, (work / "tuning.jsonl").read_bytes().splitlines())
    ratios = [log_ratio(row["a"], row["b"], costs, vocabulary) for row in rows if row["same"]]
    least = sorted(ratios, reverse=True)[int(MOST_FALSE_ALARMS * len(ratios))]
    return least + 0.001  # clear of the rounding in C


def write_translations(work: Path, split: str) -> None:
    """English captions with a translation that differs from them, for measuring."""
    rng = random.Random(1)
    with (work / f"{split}-translations.jsonl").open("w") as out:
        for source in sources(split):
            rows = [
                {"a": english, "b": texts[0], "language": language}
                for english, languages in read_catalogue(work, source).items()
                for language, texts in languages.items()
                if language in LANGUAGES
            ]
            for row in rng.sample(rows, min(len(rows), TRANSLATIONS_PER_APPLICATION)):
                if words(row["a"]) != words(row["b"]):
                    print(json.dumps(row, ensure_ascii=False), file=out)


def train_languages(work: Path) -> None:
    vocabulary = Vocabulary(read_costs(MODELS / "captions.bin"))
    costs = piece_costs(count_pieces(work, vocabulary), vocabulary)
    threshold = choose_threshold(work, costs, vocabulary)
    text_bytes = len("".join(vocabulary.costs).encode())
    header = struct.pack("<8s3If", b"limpetCL", FORMAT, len(costs), text_bytes, threshold)
    packed = (costs[:, 0::2] | costs[:, 1::2] << 4).astype(np.uint8)
    (MODELS / "caption_languages.bin").write_bytes(header + packed.tobytes())
    write_translations(work, "tuning")
    write_translations(work, "sealed")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder that train_captions.py filled")
    train_languages(parser.parse_args().work)

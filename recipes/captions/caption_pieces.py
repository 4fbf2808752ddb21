"""Text to words to pieces. src/meaning/words.c and pieces.c do the same, and must agree."""

import json
import re
import struct
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from pathlib import Path

WORD_START = "▁"
PADDING, UNKNOWN, IDENTIFIER = range(3)
RESERVED = ["\1", "\2", "\3"]
UNKNOWN_COST = 255
LONGEST_PIECE = 16
WIDTH = 64
MNEMONIC = re.compile(r"\([&_][a-z0-9]\)|&(?=[^\W\d_])")


@cache
def plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" or character in "\u0307\ufe0e\ufe0f":
        return ""
    if category == "Nd":
        return "0"
    return character if category[0] in "LM" or character == "&" else " "


def words(text: str) -> str:
    """Folded words with one space between them. Every number becomes the word 0."""
    folded = MNEMONIC.sub("", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(re.sub("0+", " 0 ", "".join(map(plain, folded))).split())


def identifier_words(name: str) -> str:
    """As `words`, but a change of case also starts a word, and numbers are dropped."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name)
    return " ".join(word for word in words(spaced).split() if word != "0")


class Vocabulary:
    """Pieces in the order of their UTF-8 bytes, each with its cost: -10 log probability."""

    def __init__(self, costs: dict[str, int]) -> None:
        self.costs = dict(sorted((costs | dict.fromkeys(RESERVED, UNKNOWN_COST)).items()))
        self.pieces = {piece: (i, cost) for i, (piece, cost) in enumerate(self.costs.items())}
        self.prefixes = {piece[:end] for piece in costs for end in range(1, len(piece) + 1)}
        self.known: dict[str, tuple[int, ...]] = {}

    def split_word(self, word: str) -> tuple[int, ...]:
        if word in self.known:
            return self.known[word]
        text = WORD_START + word
        best: list[tuple[int, tuple[int, ...]]] = [(0, ())]
        best += [(1 << 30, ())] * len(text)
        for start in range(len(text)):
            cost, ids = best[start]
            for end in range(start + 1, len(text) + 1):
                part = text[start:end]
                piece = self.pieces.get(part, (UNKNOWN, UNKNOWN_COST) if len(part) == 1 else None)
                if piece and cost + piece[1] < best[end][0]:
                    best[end] = (cost + piece[1], (*ids, piece[0]))
                if part not in self.prefixes:
                    break
        self.known[word] = best[-1][1]
        return best[-1][1]

    def split(self, text: str) -> tuple[int, ...]:
        return tuple(piece for word in text.split() for piece in self.split_word(word))


def read_costs(model: Path) -> dict[str, int]:
    """Reads the model's file from its end, where the pieces are."""
    data = model.read_bytes()
    count, text_bytes = struct.unpack_from("<2I", data, 12)
    text = len(data) - text_bytes
    costs = text - count
    starts = struct.unpack_from(f"<{count + 1}I", data, costs - count * WIDTH - 4 * (count + 1))
    pieces = [data[text + start : text + end].decode() for start, end in pairwise(starts)]
    return dict(zip(pieces, data[costs:text], strict=True))


def encoder_pieces(encoder: Path) -> list[tuple[str, float]]:
    model = json.loads((encoder / "tokenizer.json").read_text())["model"]
    return [(piece, score) for piece, score in model["vocab"]]


def choose_vocabulary(encoder: Path, texts: Iterable[str], size: int) -> Vocabulary:
    """The encoder's pieces that the texts use most, and every character that they repeat."""
    whole = Vocabulary(
        {
            piece: min(UNKNOWN_COST - 1, round(-10 * score))
            for piece, score in encoder_pieces(encoder)
            if len(piece) <= LONGEST_PIECE and piece == piece.casefold()
        }
    )
    names = list(whole.costs)
    used: Counter[str] = Counter()
    characters: Counter[str] = Counter(WORD_START * 3)
    for word, count in Counter(word for text in texts for word in text.split()).items():
        characters.update(word)
        for piece in whole.split_word(word):
            used[names[piece]] += count
    kept = {character for character, count in characters.items() if count >= 2} | set(RESERVED)
    for name, _ in used.most_common():
        if len(kept) < size:
            kept.add(name)
    return Vocabulary({name: whole.costs.get(name, UNKNOWN_COST - 1) for name in kept})

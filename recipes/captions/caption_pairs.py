"""Labels pairs of captions by how the catalogues translate them.

Captions here are `words`: folded, and without punctuation.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from pathlib import Path

from caption_catalogues import read_catalogue
from caption_pieces import words
from caption_sources import files, sources

Pair = tuple[str, str]

# These often write "Order" and "Orders", or "Pay" and "Paid", alike.
UNINFLECTED = {"zh", "zh-Hant", "ja", "ko", "vi", "id"}
NEGATION = re.compile(r"\b(?:do not|don t|could not|cannot|not|no|never|failed to|unable to) ")
NEGATING_PREFIXES = ("un", "de", "dis", "in", "non", "non ")


def ordered(a: str, b: str) -> Pair:
    return (a, b) if a < b else (b, a)


class Corpus:
    """The catalogues of one split."""

    def __init__(self, work: Path, split: str, chosen: list[str]) -> None:
        self.applications: dict[str, dict[str, dict[str, list[str]]]] = {}
        self.translations: dict[str, dict[str, list[str]]] = defaultdict(dict)
        self.written: dict[str, str] = {}
        for source in sources(split):
            own = self.applications[source.name] = {}
            for original, languages in read_catalogue(work, source).items():
                english = self.fold(original)
                for language, texts in languages.items():
                    for text in map(self.fold, texts if language in chosen else []):
                        if english and text and text != english:
                            own.setdefault(english, {}).setdefault(language, []).append(text)
                            self.translations[english].setdefault(language, []).append(text)
        self.translations = dict(self.translations)
        self.alike = self.find_alike()

    def fold(self, text: str) -> str:
        folded = words(text)
        self.written.setdefault(folded, text)
        return folded

    def find_alike(self) -> dict[Pair, set[str]]:
        """The languages that give two English captions one translation."""
        originals: dict[Pair, list[str]] = defaultdict(list)
        for english, languages in self.translations.items():
            for language, texts in languages.items():
                for text in dict.fromkeys(texts):
                    originals[language, text].append(english)
        alike: dict[Pair, set[str]] = defaultdict(set)
        for (language, _), group in originals.items():
            for a, b in combinations(group[:40], 2):
                alike[ordered(a, b)].add(language)
        return dict(alike)

    def differ(self, a: str, b: str) -> bool:
        """Several languages translate both captions, and none translates them alike."""
        shared = self.translations[a].keys() & self.translations[b].keys()
        return a != b and len(shared) >= 3 and ordered(a, b) not in self.alike

    def synonyms(self) -> list[Pair]:
        return [pair for pair, languages in self.alike.items() if len(languages) >= 3]

    def sure_synonyms(self) -> list[Pair]:
        return [
            (a, b)
            for (a, b), languages in self.alike.items()
            if len(languages - UNINFLECTED) >= 2
            and len(languages) >= len(self.translations[a].keys() & self.translations[b]) / 4
        ]

    def different(self, pairs: Iterable[Pair]) -> list[Pair]:
        return [pair for pair in dict.fromkeys(ordered(*p) for p in pairs) if self.differ(*pair)]


def sharing_words(captions: list[str], rng: random.Random, tries: int) -> Iterator[Pair]:
    """Pairs in which at least half of the longer caption's words are shared."""
    holders: dict[str, list[str]] = defaultdict(list)
    bags = {caption: set(caption.split()) for caption in captions}
    for caption, bag in bags.items():
        for word in bag:
            holders[word].append(caption)
    for a, bag in bags.items():
        for word in rng.choices(a.split(), k=tries):
            b = rng.choice(holders[word])
            if 2 * len(bag & bags[b]) >= max(len(bag), len(bags[b])):
                yield a, b


def one_word_apart(captions: list[str], rng: random.Random, tries: int) -> Iterator[Pair]:
    frames: dict[Pair, list[str]] = defaultdict(list)
    for caption in captions:
        parts = caption.split()
        for i in range(len(parts) if len(parts) > 1 else 0):
            frames[" ".join(parts[:i]), " ".join(parts[i + 1 :])].append(caption)
    for group in frames.values():
        if len(group) > 1:
            yield from ((a, b) for a in group for b in rng.choices(group, k=tries))


def widened(captions: list[str]) -> Iterator[Pair]:
    """A caption, and the same with up to three more words in one place."""
    known = set(captions)
    for caption in captions:
        parts = caption.split()
        for start in range(len(parts)):
            for end in range(start + 1, min(start + 3, len(parts)) + 1):
                if (shorter := " ".join(parts[:start] + parts[end:])) in known:
                    yield shorter, caption


def neighbours(captions: list[str], rng: random.Random, tries: int) -> Iterator[Pair]:
    """Captions of like length and without a shared word, from near each other in a catalogue."""
    for i, a in enumerate(captions):
        for b in rng.choices(captions[max(0, i - 8) : i + 9], k=tries):
            if abs(a.count(" ") - b.count(" ")) <= 1 and not set(a.split()) & set(b.split()):
                yield a, b


def actions_and_states(captions: list[str]) -> Iterator[Pair]:
    """As "Publish", "Publishing" and "Published"."""
    known = set(captions)
    for caption in captions:
        verb, _, rest = caption.partition(" ")
        stems = dict.fromkeys([verb.removesuffix("e"), verb + verb[-1]]) if len(verb) > 3 else {}
        for stem in stems:
            forms = [f"{stem}ing {rest}", f"{rest} {stem}ed", caption]
            yield from combinations([form for form in map(str.strip, forms) if form in known], 2)


def read_antonyms(work: Path) -> dict[str, list[str]]:
    """WordNet's antonyms, with their regular endings."""
    synsets: dict[Pair, list[str]] = {}
    for _, data in files(work, sources("antonyms")[0], lambda name: "/data." in name):
        for line in data.decode().splitlines():
            if not line.startswith(" "):
                fields = line.partition("|")[0].split()
                synsets[fields[0], fields[2].replace("s", "a")] = fields
    antonyms: dict[str, list[str]] = defaultdict(list)
    for fields in synsets.values():
        for i in (i for i, field in enumerate(fields) if field == "!"):
            other, numbers = synsets[fields[i + 1], fields[i + 2]], fields[i + 3]
            a = words(fields[2 + 2 * int(numbers[:2], 16)].partition("(")[0])
            b = words(other[2 + 2 * int(numbers[2:], 16)].partition("(")[0])
            antonyms[a].append(b)
            for ending in ("ed", "ing") if fields[2] == "v" else ():
                antonyms[a.removesuffix("e") + ending].append(b.removesuffix("e") + ending)
    return dict(antonyms)


def opposites(captions: list[str], antonyms: dict[str, list[str]]) -> Iterator[Pair]:
    """Pairs that differ by a negation, a negating prefix, an antonym, or success and failure."""
    known = set(captions)
    outcomes: dict[tuple[str, ...], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for caption in captions:
        parts = caption.split()
        others = [NEGATION.sub("", caption, count=1)]
        for i, word in enumerate(parts):
            prefixed = [prefix + word for prefix in NEGATING_PREFIXES if len(word) > 2]
            for other in antonyms.get(word, []) + prefixed:
                others.append(" ".join([*parts[:i], other, *parts[i + 1 :]]))
        yield from ((caption, other) for other in others if other in known and other != caption)
        failure = re.search(r"\b(?:not|cannot|fail\w*|unable|error)\b", caption)
        if failure or re.search(r"success|ed\b", caption):
            rest = re.sub(OUTCOME_WORDS, "", caption).split()
            outcomes[tuple(sorted(word[:4] for word in rest))][bool(failure)].append(caption)
    for topic, (good, bad) in outcomes.items():
        yield from ((a, b) for a in good[:4] for b in bad[:4] if topic)


OUTCOME_WORDS = (
    r"\b(?:not|cannot|fail\w*|unable|error|success\w*|could|can|to|be|been|has|have|was|were|is"
    r"|the|your|an?|while|occurred)\b"
)


def read_topics(name: str) -> list[list[list[str]]]:
    lines = Path(__file__).with_name(name).read_text().splitlines()
    return [
        [[words(caption) for caption in meaning.split(",")] for meaning in line.split("|")]
        for line in lines
        if not line.startswith("#")
    ]


def topic_pairs(topics: list[list[list[str]]]) -> tuple[list[Pair], list[Pair]]:
    """The same and the different pairs."""
    same = [ordered(*p) for topic in topics for m in topic for p in combinations(m, 2)]
    known = set(same)
    different = [
        ordered(a, b)
        for topic in topics
        for first, second in combinations(topic, 2)
        for a in first
        for b in second
    ]
    return same, [pair for pair in different if pair not in known]


def held_out_pairs(corpus: Corpus, antonyms: dict[str, list[str]]) -> list[dict[str, str | bool]]:
    """Pairs within one language, for measuring. `kind` says how each was found."""
    rng = random.Random(1)
    found: dict[tuple[str, Pair], dict[str, str | bool]] = {}

    def add(kind: str, same: bool, language: str, application: str, a: str, b: str) -> None:
        if a != b:
            row: dict[str, str | bool] = {"a": corpus.written[a], "b": corpus.written[b]}
            row |= {"same": same, "language": language, "application": application, "kind": kind}
            found.setdefault((language, ordered(a, b)), row)

    users: dict[str, list[str]] = defaultdict(list)
    for name, catalogue in corpus.applications.items():
        for english in catalogue:
            users[english].append(name)
    for english, names in users.items():
        for one, two in combinations(names, 2):
            first, second = corpus.applications[one][english], corpus.applications[two][english]
            for language in sorted(first.keys() & second.keys()):
                add("same", True, language, f"{one}+{two}", first[language][0], second[language][0])
    for a, b in corpus.synonyms():
        add("same", True, "en", f"{users[a][0]}+{users[b][0]}", a, b)

    for name, catalogue in corpus.applications.items():
        captions = list(catalogue)
        short = [caption for caption in captions if caption.count(" ") < 5]
        kinds = {
            "opposite": opposites(captions, antonyms),
            "shared words": sharing_words(short, rng, 6),
            "widened": widened(short),
            "sentence": sharing_words([c for c in captions if c.count(" ") >= 5], rng, 12),
            "no shared word": neighbours(short, rng, 2),
        }
        for kind, candidates in kinds.items():
            pairs = corpus.different(candidates)
            for a, b in rng.sample(pairs, min(len(pairs), 600)):
                shared = ["en", *sorted(catalogue[a].keys() & catalogue[b].keys())]
                for language in rng.sample(shared, min(len(shared), 3)):
                    first_texts = catalogue[a].get(language, [a])
                    add(
                        kind,
                        False,
                        language,
                        name,
                        first_texts[0],
                        catalogue[b].get(language, [b])[0],
                    )
    return list(found.values())

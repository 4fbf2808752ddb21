"""Draws training examples: a labelled pair of English captions, put into some language."""

import random
from collections import defaultdict
from collections.abc import Callable
from itertools import accumulate, combinations
from pathlib import Path

import caption_pairs as pairs
from caption_identifiers import icon_pairs, styled
from caption_pairs import Corpus, Pair, ordered
from caption_pieces import IDENTIFIER, Vocabulary

Pieces = tuple[int, ...]
Example = tuple[Pieces, Pieces, bool]
MOST_PIECES = 28


class Examples:
    def __init__(self, work: Path, corpus: Corpus) -> None:
        rng = self.rng = random.Random(0)
        self.translations = corpus.translations
        self.languages = {english: list(texts) for english, texts in self.translations.items()}
        self.captions = list(self.translations)
        self.short = [caption for caption in self.captions if caption.count(" ") < 2]
        self.icons = icon_pairs(work, rng)
        self.names = pairs.topic_pairs(pairs.read_topics("identifiers.txt"))
        topics = pairs.read_topics("captions.txt")
        self.written = pairs.topic_pairs(topics)
        self.written_captions = [c for topic in topics for meaning in topic for c in meaning]
        written_same, written_different = map(set, self.written)

        def different(candidates: list[Pair]) -> list[Pair]:
            return [pair for pair in corpus.different(candidates) if pair not in written_same]

        opposites = pairs.opposites(self.captions, pairs.read_antonyms(work))
        self.opposites = [p for p in opposites if len(corpus.alike.get(ordered(*p), ())) < 3]
        self.synonyms = [p for p in corpus.sure_synonyms() if p not in written_different]
        self.widened = different(list(pairs.widened(self.captions)))
        own = [list(catalogue) for catalogue in corpus.applications.values()]
        self.sharing = different([p for c in own for p in pairs.sharing_words(c, rng, 12)])
        self.one_apart = different([p for c in own for p in pairs.one_word_apart(c, rng, 3)])
        self.neighbours = different([p for c in own for p in pairs.neighbours(c, rng, 4)])
        self.related = written_same | corpus.alike.keys()
        self.near: list[Pair] = []

        self.rewordings: dict[str, list[Pair]] = defaultdict(list)
        for languages in self.translations.values():
            for language, texts in languages.items():
                self.rewordings[language] += combinations(list(dict.fromkeys(texts))[:8], 2)
        self.all_rewordings = [(lang, *p) for lang, ps in self.rewordings.items() for p in ps]

    def texts(self) -> list[str]:
        """Everything that the vocabulary should cover."""
        translated = [t for ls in self.translations.values() for ts in ls.values() for t in ts]
        named = [text for pair in self.icons[0] for text in pair]
        written = self.written_captions + [text for pair in self.names[0] for text in pair]
        affixes = [styled("x", self.rng, icon=i % 2 == 0) for i in range(20_000)]
        return translated + 3 * self.captions + named + 20 * written + affixes

    def say(self, english: str, language: str) -> str | None:
        if language == "en":
            return english
        texts = self.translations.get(english, {}).get(language)
        return self.rng.choice(texts) if texts else None

    def translate(self, pair: Pair, english_share: float) -> tuple[str, str, str]:
        """The language of the first text, and both texts. They are mostly in one language."""
        a, b = pair if self.rng.random() < 0.5 else pair[::-1]
        if a in self.languages and b in self.languages and self.rng.random() > english_share:
            for _ in range(4):
                language = other = self.rng.choice(self.languages[a])
                if (chance := self.rng.random()) < 0.25:
                    other = "en" if chance < 0.18 else self.rng.choice(self.languages[b])
                first, second = self.say(a, language), self.say(b, other)
                if first and second and first != second:
                    return language, first, second
        return "en", a, b

    def pick(self, among: list[Pair], english_share: float = 0.12) -> tuple[str, str, str]:
        return self.translate(self.rng.choice(among), english_share)

    def translation(self) -> tuple[str, str, str]:
        english = self.rng.choice(self.captions)
        language = self.rng.choice(self.languages[english])
        other = "en" if self.rng.random() < 0.7 else self.rng.choice(self.languages[english])
        return language, self.say(english, language) or "", self.say(english, other) or ""

    def unrelated(self, among: list[str]) -> tuple[str, str, str]:
        while (pair := ordered(*self.rng.sample(among, 2))) in self.related:
            pass
        return self.translate(pair, 0.2)

    def exchanged(self) -> tuple[str, str, str]:
        """As in "from low to high" and "from high to low"."""
        while True:
            language, text, _ = self.translation() if self.rng.random() < 0.7 else self.english()
            parts = text.split()
            for i in range(1, len(parts) - 1):
                if len(parts[i]) <= 3 and min(len(parts[i - 1]), len(parts[i + 1])) > 3:
                    parts[i - 1], parts[i + 1] = parts[i + 1], parts[i - 1]
                    return language, text, " ".join(parts)

    def english(self) -> tuple[str, str, str]:
        caption = self.rng.choice(self.captions)
        return "en", caption, caption

    def in_context(self, language: str, a: str, b: str) -> Pair:
        """More words of one meaning on both sides change no label."""
        if self.rng.random() < 0.4:
            first, second = self.rng.choice(self.rewordings.get(language) or self.written[0])
        else:
            first = second = self.say(self.rng.choice(self.short), language) or ""
        if self.rng.random() < 0.5:
            return f"{first} {a}", f"{second} {b}"
        return f"{a} {first}", f"{b} {second}"

    def caption_kinds(self) -> list[tuple[float, bool, Callable[[], tuple[str, str, str]]]]:
        return [
            (24, True, lambda: self.rng.choice(self.all_rewordings)),
            (8, True, lambda: self.pick(self.synonyms, 0.45)),
            (10, True, self.translation),
            (4, True, lambda: self.pick(self.written[0], 0.5)),
            (13, False, lambda: self.pick(self.sharing)),
            (7, False, lambda: self.pick(self.one_apart)),
            (9, False, lambda: self.pick(self.widened)),
            (6, False, lambda: self.pick(self.opposites)),
            (4, False, lambda: self.pick(self.neighbours)),
            (6, False, lambda: self.pick(self.near or self.neighbours)),
            (6, False, lambda: self.pick(self.written[1], 0.3)),
            (1.5, False, lambda: self.unrelated(self.short)),
            (1, False, lambda: self.unrelated(self.written_captions)),
            (0.3, False, self.exchanged),
        ]

    def identifier_kinds(self) -> list[tuple[float, bool, float, list[Pair]]]:
        """A weight, the label, the share of icon names, and the pairs."""

        def short(among: list[Pair]) -> list[Pair]:
            return [(a, b) for a, b in among if max(a.count(" "), b.count(" ")) < 3]

        named = sorted({text for pair in self.names[1] for text in pair})
        known = self.related | set(self.names[0])
        every = named + self.written_captions
        unrelated = [ordered(*self.rng.sample(every, 2)) for _ in range(50_000)]
        return [
            (11, True, 0.1, [(caption, caption) for caption in self.short]),
            (6, True, 0.25, [(text, text) for text in every if text.count(" ") < 3]),
            (7, True, 0.05, short(self.synonyms)),
            (8, True, 0.05, short(self.written[0])),
            (8, True, 0.5, self.names[0]),
            (7, True, 0.9, self.icons[0]),
            (9, False, 0.9, self.icons[1]),
            (8, False, 0.5, self.names[1]),
            (9, False, 0.05, short(self.written[1])),
            (7, False, 0.05, short(self.sharing + self.one_apart)),
            (6, False, 0.05, short(self.widened)),
            (4, False, 0.1, short(self.opposites)),
            (5, False, 0.1, short(self.neighbours + self.near)),
            (6, False, 0.3, [pair for pair in unrelated if pair not in known]),
        ]

    def draw_identifiers(self, count: int) -> list[tuple[str, str, bool]]:
        kinds = self.identifier_kinds()
        drawn = []
        for _, same, icons, among in self.rng.choices(kinds, [k[0] for k in kinds], k=count):
            _, *texts = self.pick(among, 0.8)
            # Half of the time both names are written in one style.
            seeds = [self.rng.getrandbits(30)] * 2
            seeds[1] += self.rng.random() < (0.75 if same else 0.5)
            a, b = (
                styled(text, style, icon=style.random() < icons)
                for text, style in zip(texts, map(random.Random, seeds), strict=True)
            )
            drawn.append((a, b, same))
        return drawn

    def draw(self, vocabulary: Vocabulary, count: int) -> list[Example]:
        kinds = self.caption_kinds()
        weights = list(accumulate(kind[0] for kind in kinds))
        drawn: list[Example] = []
        for _, same, make in self.rng.choices(kinds, cum_weights=weights, k=count * 85 // 100):
            language, a, b = make()
            if self.rng.random() < 0.12:
                a, b = self.in_context(language, a, b)
            drawn.append((vocabulary.split(a), vocabulary.split(b), same))
        for a, b, same in self.draw_identifiers(count - len(drawn)):
            drawn.append(
                ((IDENTIFIER, *vocabulary.split(a)), (IDENTIFIER, *vocabulary.split(b)), same)
            )
        return [e for e in drawn if e[0] != e[1] and max(len(e[0]), len(e[1])) <= MOST_PIECES]

"""Draws training examples: a labelled pair of English captions, put into some language."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import accumulate, combinations
from os.path import commonprefix
from pathlib import Path

import caption_pairs as pairs
from caption_catalogues import LANGUAGES, UNREAD_LANGUAGES
from caption_identifiers import icon_pairs, styled
from caption_pairs import Corpus, Pair, ordered
from caption_pieces import IDENTIFIER, Vocabulary

Pieces = tuple[int, ...]
Example = tuple[Pieces, Pieces, bool]
Drawn = tuple[str, str, str]  # the first text's language, and both texts
MOST_PIECES = 28


def edit_between(a: str, b: str) -> tuple[str, str, str]:
    """Where `a` must change to become `b`, what goes, and what comes."""
    start = len(commonprefix([a, b]))
    end = len(commonprefix([a[start:][::-1], b[start:][::-1]]))
    place = "start" if not start else "end" if not end else "middle"
    return place, a[start : len(a) - end], b[start : len(b) - end]


class Examples:
    def __init__(self, work: Path) -> None:
        corpus = Corpus(work, "training", LANGUAGES)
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
        self.states = [ordered(*pair) for pair in pairs.actions_and_states(self.captions)]
        never_same = written_different | {ordered(*p) for p in self.opposites + self.states}
        self.synonyms = [pair for pair in corpus.sure_synonyms() if pair not in never_same]
        self.widened = different(list(pairs.widened(self.captions)))
        own = [list(catalogue) for catalogue in corpus.applications.values()]
        self.sharing = different([p for c in own for p in pairs.sharing_words(c, rng, 12)])
        self.one_apart = different([p for c in own for p in pairs.one_word_apart(c, rng, 3)])
        self.neighbours = different([p for c in own for p in pairs.neighbours(c, rng, 4)])
        self.related = written_same | corpus.alike.keys()
        self.near: list[Pair] = []

        self.origins = self.find_origins()
        self.rewordings = self.find_rewordings(set(corpus.synonyms()) - never_same | written_same)
        self.all_rewordings = [(lang, *p) for lang, ps in self.rewordings.items() for p in ps]
        self.negations = self.find_negations()

        # Rewordings favour common captions. Unless different pairs do too, being common would
        # count as evidence of the same meaning.
        self.use = {
            english: sum(map(len, ts.values())) for english, ts in self.translations.items()
        }
        self.common = [c for c in self.short for _ in range(min(self.use[c] // 25, 20))]
        self.opposites, self.states = self.by_use(self.opposites), self.by_use(self.states)
        self.widened, self.synonyms = self.by_use(self.widened), self.by_use(self.synonyms)
        self.translated = [self.by_use(among, least=0) for among in self.written]

        unread = Corpus(work, "training", UNREAD_LANGUAGES).translations
        sampled = [self.opposites, self.one_apart, self.neighbours, self.translated[1]]
        self.unread = [
            (language, unread[a][language][0], unread[b][language][0])
            for among in sampled
            for a, b in rng.choices(among, k=20_000)
            for language in unread.get(a, {})
            if language in unread.get(b, {})
        ]

    def by_use(self, among: list[Pair], least: int = 1) -> list[Pair]:
        """Repeats each pair by how often its rarer caption is translated."""
        uses = (min(self.use.get(a, 0), self.use.get(b, 0)) for a, b in among)
        repeats = (max(least, min(use // 12, 12)) for use in uses)
        return [pair for pair, count in zip(among, repeats, strict=True) for _ in range(count)]

    def find_origins(self) -> dict[Pair, str]:
        """The English caption that a language's text most often translates."""
        best: dict[Pair, tuple[int, str]] = {}
        for english, languages in self.translations.items():
            for language, texts in languages.items():
                for text in texts:
                    found = texts.count(text), english
                    best[language, text] = max(found, best.get((language, text), found))
        return {key: english for key, (_, english) in best.items()}

    def find_rewordings(self, synonyms: set[Pair]) -> dict[str, list[Pair]]:
        """Two translations of a caption, unless one is a slip that usually says something else."""
        rewordings: dict[str, list[Pair]] = defaultdict(list)
        for languages in self.translations.values():
            for language, texts in languages.items():
                for a, b in combinations([text for text, _ in Counter(texts).most_common(8)], 2):
                    first, second = self.origins[language, a], self.origins[language, b]
                    if first == second or ordered(first, second) in synonyms:
                        rewordings[language].append((a, b))
        return dict(rewordings)

    def find_negations(self) -> list[tuple[str, tuple[str, str, str]]]:
        """Each language's edits that often make an opposite, and seldom a rewording."""
        edits: Counter[tuple[str, tuple[str, str, str]]] = Counter()
        for pair in dict.fromkeys(self.opposites):
            for language in ["en", *self.languages[pair[0]]]:
                a, b = (self.say(english, language) for english in pair)
                if a and b and a != b:
                    edits[language, edit_between(*sorted([a, b], key=len))] += 1
        harmless = Counter(
            (language, edit_between(*sorted(pair, key=len)))
            for language, *pair in self.all_rewordings
        )
        return [
            edit
            for edit, count in edits.items()
            if count >= 3 + 2 * harmless[edit]
            for _ in range(round(count**0.5))
        ]

    def negated(self) -> Drawn:
        """A caption, and the same under one of its language's negating edits."""
        while True:
            language, (place, old, new) = self.rng.choice(self.negations)
            for english in self.rng.choices(self.common, k=12):
                if not (text := self.say(english, language)):
                    continue
                if place == "start" and text.startswith(old):
                    return language, text, new + text.removeprefix(old)
                if place == "end" and text.endswith(old):
                    return language, text, text.removesuffix(old) + new
                if place == "middle" and (old or " ") in text:
                    return language, text, text.replace(old or " ", new if old else " " + new, 1)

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

    def translate(self, pair: Pair, english_share: float) -> Drawn:
        """The language of the first text, and both texts. They are mostly in one language."""
        a, b = pair if self.rng.random() < 0.5 else pair[::-1]
        if a in self.languages and b in self.languages and self.rng.random() > english_share:
            for _ in range(4):
                language = other = self.rng.choice(self.languages[a])
                if (chance := self.rng.random()) < 0.25:
                    other = "en" if chance < 0.18 else self.rng.choice(self.languages[b])
                first, second = self.say(a, language), self.say(b, other)
                if first and second and self.origins.get((language, first), a) != b:
                    return language, first, second
        return "en", a, b

    def pick(self, among: list[Pair], english_share: float = 0.12) -> Drawn:
        return self.translate(self.rng.choice(among), english_share)

    def translation(self) -> Drawn:
        english = self.rng.choice(self.captions)
        language = self.rng.choice(self.languages[english])
        other = "en" if self.rng.random() < 0.7 else self.rng.choice(self.languages[english])
        return language, self.say(english, language) or "", self.say(english, other) or ""

    def unrelated(self, among: list[str]) -> Drawn:
        while True:
            a, b = self.rng.sample(among, 2)
            if a != b and ordered(a, b) not in self.related:
                return self.translate((a, b), 0.1)

    def exchanged(self) -> Drawn:
        """As in "from low to high" and "from high to low"."""
        while True:
            language, text, _ = self.translation() if self.rng.random() < 0.7 else self.english()
            parts = text.split()
            for i in range(1, len(parts) - 1):
                if len(parts[i]) <= 3 and min(len(parts[i - 1]), len(parts[i + 1])) > 3:
                    parts[i - 1], parts[i + 1] = parts[i + 1], parts[i - 1]
                    return language, text, " ".join(parts)

    def english(self) -> Drawn:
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

    def caption_kinds(self) -> list[tuple[float, bool, Callable[[], Drawn]]]:
        return [
            (29, True, lambda: self.rng.choice(self.all_rewordings)),
            (8, True, lambda: self.pick(self.synonyms, 0.45)),
            (10, True, self.translation),
            (4, True, lambda: self.pick(self.written[0], 0.7)),
            (3, True, lambda: self.pick(self.translated[0], 0.05)),
            (16, False, lambda: self.pick(self.sharing)),
            (8, False, lambda: self.pick(self.one_apart)),
            (12, False, lambda: self.pick(self.widened)),
            (6, False, lambda: self.pick(self.opposites)),
            (3, False, lambda: self.pick(self.neighbours)),
            (6, False, lambda: self.pick(self.near or self.neighbours)),
            (4.5, False, lambda: self.pick(self.written[1], 0.7)),
            (6, False, lambda: self.pick(self.translated[1], 0.05)),
            (2.5, False, self.negated),
            (1.5, False, lambda: self.pick(self.states)),
            (2, False, lambda: self.rng.choice(self.unread)),
            (3, False, lambda: self.unrelated(self.common)),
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
            (4, False, 0.1, short(self.opposites + self.states)),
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

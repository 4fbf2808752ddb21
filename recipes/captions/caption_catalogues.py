"""Reads an application's catalogues as {English caption: {language: [translations]}}.

A language has several translations when its regions, or the parts of the application, differ.
"""

import gettext
import html
import io
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import yaml
from caption_sources import Source, files

Catalogue = dict[str, dict[str, list[str]]]

LANGUAGES = "en ar cs de es fa fr he id it ja ko nl pl pt ru sv tr uk vi zh zh-Hant".split()  # noqa: SIM905
# Training shows only different pairs of these, so that the model refuses what it cannot read.
UNREAD_LANGUAGES = ["bg", "ca", "da", "et", "fi", "hr", "hu", "lt", "nb", "ro", "sk"]
# Training never shows these; they measure how well that carries over.
UNSEEN_LANGUAGES = ["el", "eu", "lv", "sl", "sq", "th"]
ALL_LANGUAGES = {*LANGUAGES, *UNREAD_LANGUAGES, *UNSEEN_LANGUAGES}
MOST_CHARACTERS = 90
MOST_WORDS = 12
KEYED_BY_ENGLISH = ("tinymce",)

LOCALE = re.compile(r"(?<![^/._-])([a-z]{2})(?:[_-]([A-Za-z]{2}|Han[st]))?(?=/|\.[a-z.]+$)")
SUFFIXES = (".mo", ".po", ".json", ".yml", ".php", ".inc", ".lang", ".js", ".ftl", ".properties")
STRING = r"""(?:"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)')"""
ASSIGNMENT = re.compile(rf"""(?:{STRING}|(\w+))\]?\s*(?:=>|=|:)\s*{STRING}|(\w+)["']?:\s*\{{|\}}""")
PO_ENTRY = re.compile(
    r'(#,.*fuzzy.*\n(?:#.*\n|msgctxt.*\n)*)?msgid ((?:".*"\n)+)msgstr ((?:".*"\n)+)'
)
FLUENT_LINE = re.compile(r"^( +\.)?([\w.-]+) *= *(.*)$", re.MULTILINE)
MNEMONIC = re.compile(r"\s*[(（][_&]\w[)）]|[_&](?=\w)")
NOT_A_CAPTION = re.compile(r"[%{}<>$\\\n\t|=@*#\[\]_\ufffd]|://|--|\w\.\w")


def locale_of(path: str) -> tuple[str, str, str] | None:
    """The file's language and region, and its path without them, which translations share."""
    found = [m for m in LOCALE.finditer(path) if m[1] in ALL_LANGUAGES]
    if not found or not path.endswith(SUFFIXES) or "node_modules" in path:
        return None
    locale, language, region = found[-1][0], found[-1][1], (found[-1][2] or "").lower()
    if language == "zh" and region in ("tw", "hk", "hant"):
        language = "zh-Hant"
    return language, region, re.sub(rf"(?<![^/._-]){locale}(?=[/.])", "", path)


def flatten(value: object, key: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield from flatten(inner, f"{key}\0{name}" if key else str(name))


def unescape(text: str) -> str:
    text = re.sub(r"\\u([0-9a-cA-CeEfF][0-9a-fA-F]{3})", lambda m: chr(int(m[1], 16)), text)
    return re.sub(r"""\\(["'])""", r"\1", text)


def assignments(text: str) -> Iterator[tuple[str, str]]:
    """The string constants of PHP and JavaScript files, by their nested keys."""
    path: list[str] = []
    for m in ASSIGNMENT.finditer(text):
        if m[6]:
            path.append(m[6])
        elif m[0] == "}":
            del path[-1:]
        elif key := m[1] or m[2] or m[3]:
            yield "\0".join([*path, unescape(key)]), unescape(m[4] or m[5] or "")


def entries(path: str, data: bytes) -> Iterator[tuple[str, str]]:
    if path.endswith(".mo"):
        for key, value in vars(gettext.GNUTranslations(io.BytesIO(data)))["_catalog"].items():
            if isinstance(key, str):
                yield key.rpartition("\4")[2], value
        return
    text = data.decode("utf-8-sig")
    if path.endswith(".po"):
        for fuzzy, *parts in PO_ENTRY.findall(text + "\n"):
            key, value = (unescape(part.replace('"\n"', "")[1:-2]) for part in parts)
            if not fuzzy:
                yield key, value
    elif path.endswith(".json"):
        yield from flatten(json.loads(text))
    elif path.endswith(".yml"):
        yield from flatten(next(iter(yaml.load(text, yaml.CSafeLoader).values())))
    elif path.endswith((".ftl", ".properties")):
        message = ""
        for attribute, key, value in FLUENT_LINE.findall(text):
            message = message if attribute else key
            if "key" not in key.lower():
                yield f"{message}\0{key}", unescape(value)
    else:
        yield from assignments(text)


@lru_cache(maxsize=1 << 16)
def caption(text: str) -> str | None:
    """The text as a person sees it, or None if it is long or holds markup or a placeholder."""
    if len(text) > MOST_CHARACTERS or re.search(r"_.*_|^[a-z]+_", text):
        return None
    text = " ".join(MNEMONIC.sub("", html.unescape(text)).split()).strip(" .:：…。")
    if NOT_A_CAPTION.search(text) or text.count(" ") >= MOST_WORDS:
        return None
    return text if any(c.isalpha() for c in text) else None


def read_catalogue(work: Path, source: Source) -> Catalogue:
    cache = work / "catalogues" / f"{source.name}.json"
    if cache.exists():
        return dict(json.loads(cache.read_text()))
    groups: dict[str, dict[tuple[str, str], dict[str, str]]] = defaultdict(dict)
    for path, data in files(work, source, lambda path: locale_of(path) is not None):
        language, region, group = locale_of(path) or ("", "", "")
        try:
            groups[group][language, region] = dict(entries(path, data))
        except (ValueError, OSError, LookupError, AttributeError, yaml.YAMLError):
            continue  # Not every file with a language in its path is a catalogue.
    catalogue: Catalogue = defaultdict(dict)
    for group, locales in groups.items():
        english = next((locales[locale] for locale in sorted(locales) if locale[0] == "en"), {})
        keys_are_english = group.endswith((".mo", ".po")) or source.name in KEYED_BY_ENGLISH
        for (language, _), messages in sorted(locales.items()):
            for key, value in messages.items() if language != "en" else ():
                original = english.get(key) or (key if keys_are_english else "")
                if original != value and (a := caption(original)) and (b := caption(value)):
                    known = catalogue[a].setdefault(language, [])
                    known += [] if b in known else [b]
    cache.parent.mkdir(exist_ok=True)
    cache.write_text(json.dumps(catalogue, ensure_ascii=False))
    return dict(catalogue)

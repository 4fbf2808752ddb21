"""The C code splits text into the pieces that the training recipe does."""

import importlib.util
import json
import random
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
MOST_PIECES = 48
PARTS = [
    *["Save", "changes", "URLs", "PDFButton", "btn", "don’t", "Größe", "İptal", "ΟΔΟΣ", "ﬁle"],
    *["保存しない", "カートに", "加入购物车", "장바구니", "Удалить", "حَذف", "שמור", "Xóa"],
    *["ｆｕｌｌ", "ｶﾞ", "e\u0301", "\u00ad", "\u200c", "❤\ufe0f", "½", "12", "٣", "▁", "\1", "Ꮜ"],
    *[" ", " ", " ", "\u00a0", "\n", "-", "_", "&", " & ", "(&S)", "(_x)", "(S)", "…", "."],
]


def load_recipe():
    path = ROOT / "recipes/captions/caption_pieces.py"
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_both_split_text_alike(build):
    recipe, rng = load_recipe(), random.Random(12)
    costs = recipe.read_costs(ROOT / "models/captions.bin")
    vocabulary = recipe.Vocabulary(costs)
    assert list(vocabulary.costs) == list(costs)
    pools = [PARTS] * 2000 + [list(costs)] * 2000
    texts = ["".join(rng.choices(pool, k=rng.randrange(7))) for pool in pools]

    printed = subprocess.check_output(
        [build / "tests/probe_sameness", "pieces"],
        input="".join(json.dumps({"a": text}) + "\n" for text in texts),
        text=True,
    )

    for text, line in zip(texts, printed.splitlines(), strict=True):
        for words, ids in zip(
            [recipe.words, recipe.identifier_words], line.split("|"), strict=True
        ):
            wanted = vocabulary.split(words(text))
            assert tuple(map(int, ids.split())) == (wanted if len(wanted) <= MOST_PIECES else ()), (
                text
            )

"""Writes the token ids and vectors that sentence-transformers gives, for the encoder's tests.

Run it in an environment made from requirements.txt: python recipes/encoder/reference.py
"""

import base64
import json
from pathlib import Path

from sentence_transformers import SentenceTransformer

OUTPUT = Path(__file__).parents[2] / "tests/embed/data"
MODELS = [
    "all-MiniLM-L6-v2",
    "paraphrase-multilingual-MiniLM-L12-v2",
    "distiluse-base-multilingual-cased-v2",
]
WITH_VECTORS = [
    "",
    "Sign in",
    "Add 2 items to your cart for $19.99",
    "The page you're looking for doesn't exist, or has moved.",
    "Änderungen speichern",
    "Die Größe der Straßenkarte übersteigt das zulässige Höchstmaß.",
    "登录",
    "北京市政务服务网上办事大厅，请输入用户名和密码。",
    "Download 安装包 (für Linux) 🚀",
    "Every row of the report shows an order and its total. " * 30,
]
TOKENS_ONLY = [
    " \t\r\n ",
    "user_name-field#2 https://example.com/a?b=c&d=%20",
    "CAFÉ cafe\u0301 İstanbul ΟΔΟΣ ǅ ß ẞ",
    "ｆｕｌｌ　ｗｉｄｔｈ ﬁ ① ㍿ ～ ｶﾞｷﾞ x²",
    "a\u200bb\u00adc\ufeffd\ufffde\x01f\x7fg\x85h\u00a0i\u2028j",
    "こんにちは 안녕하세요 Привет مرحبا שלום नमस्ते สวัสดี",
    "👩\u200d👩\u200d👧 🇩🇪 ❤\ufe0f 𠀀𠀁 \ue000",
    "a[SEP]b [MASK] [sep] <s>c</s> <mask> d<unk><unk>",
    "▁ ▁a b▁c ##ing",
    "x" * 100 + " " + "y" * 101,
    "“quoted” — it’s… ¿qué? «oui» 1,234.50€",
]


def main() -> None:
    for name in MODELS:
        model = SentenceTransformer(f"sentence-transformers/{name}", device="cpu")
        with (OUTPUT / f"{name}.jsonl").open("w") as out:
            for text in WITH_VECTORS + TOKENS_ONLY:
                tokens = model.tokenizer(text, truncation=True, max_length=model.max_seq_length)
                row = {"text": text, "ids": tokens["input_ids"]}
                if text in WITH_VECTORS:
                    vector = model.encode(text, normalize_embeddings=True)
                    fixed_point = (vector * 32767).round().astype("<i2")
                    row["vector"] = base64.b64encode(fixed_point.tobytes()).decode()
                print(json.dumps(row, separators=(",", ":")), file=out)


if __name__ == "__main__":
    main()

"""Two tiny models, one for each tokenizer, as fuzz_encoder_files.c takes them."""

import base64
import json
import math
import struct

WIDTH, ROWS = 8, 8
SEPARATOR = b"\n--next--\n"  # as in fuzz.h
LINEAR = ["attention.self.query", "attention.self.key", "attention.self.value"]
LINEAR += ["attention.output.dense", "intermediate.dense", "output.dense"]


def safetensors(matrices: list[str], vectors: list[str]) -> bytes:
    """Every tensor lies on the same floats."""
    shapes = {name: [ROWS, WIDTH] for name in matrices} | {name: [WIDTH] for name in vectors}
    header = {
        name: {"dtype": "F32", "shape": shape, "data_offsets": [0, 4 * math.prod(shape)]}
        for name, shape in shapes.items()
    }
    text = json.dumps(header, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 8)
    return struct.pack("<Q", len(text)) + text + struct.pack("<64f", *map(math.sin, range(64)))


def trie_from_a_to_b() -> str:
    units = [0] * 128
    units[ord("A")] = ord("A") | 0x100 | 1 << 10
    units[ord("A") ^ 1] = 1 << 31
    return base64.b64encode(struct.pack("<129I", 4 * len(units), *units) + b"b\0").decode()


def model(tokenizer: object) -> bytes:
    config = {"model_type": "bert", "hidden_act": "gelu", "num_hidden_layers": 1}
    config |= dict.fromkeys(["hidden_size", "intermediate_size"], WIDTH)
    config |= dict.fromkeys(["vocab_size", "max_position_embeddings", "type_vocab_size"], ROWS)
    linear = [f"encoder.layer.0.{name}" for name in LINEAR]
    tables = [f"embeddings.{name}_embeddings" for name in ["word", "position", "token_type"]]
    owners = ["embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"]
    norms = [f"{owner}.LayerNorm" for owner in owners]
    files = [
        config | {"num_attention_heads": 1},
        [{"type": name} for name in [".Transformer", ".Pooling", ".Dense"]],
        {"max_seq_length": ROWS},
        {"pooling_mode_mean_tokens": True},
        tokenizer,
        safetensors(
            [f"{name}.weight" for name in linear + tables],
            [f"{name}.bias" for name in linear + norms] + [f"{name}.weight" for name in norms],
        ),
        {"out_features": WIDTH, "activation_function": ".Tanh"},
        safetensors(["linear.weight"], ["linear.bias"]),
    ]
    return SEPARATOR.join(f if isinstance(f, bytes) else json.dumps(f).encode() for f in files)


WORDPIECE = {
    "added_tokens": [{"id": 2, "content": "[SEP]"}],
    "normalizer": {"type": "BertNormalizer", "clean_text": True, "lowercase": True},
    "pre_tokenizer": {"type": "BertPreTokenizer"},
    "model": {
        "type": "WordPiece",
        "unk_token": "?",
        "continuing_subword_prefix": "##",
        "vocab": {"?": 0, "[CLS]": 1, "[SEP]": 2, "a": 3, "##b": 4},
    },
}
UNIGRAM = {
    "added_tokens": [{"id": 0, "content": "<s>"}],
    "normalizer": {"precompiled_charsmap": trie_from_a_to_b()},
    "pre_tokenizer": {"pretokenizers": [{"type": "WhitespaceSplit"}, {"replacement": "▁"}]},
    "model": {
        "type": "Unigram",
        "unk_id": 2,
        "vocab": [["<s>", 0], ["</s>", 0], ["?", 0], ["▁a", -1], ["b", -2], ["▁", -3]],
    },
}

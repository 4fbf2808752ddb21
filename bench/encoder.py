"""limpet's encoder beside sentence-transformers and ONNX Runtime, on the texts of some pages.

Run it in an environment made from recipes/encoder/requirements.txt, after scripts/setup.
"""

import argparse
import html
import json
import random
import re
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy
import onnxruntime
import torch
from huggingface_hub import hf_hub_download
from sentence_transformers import SentenceTransformer

PROBE = Path(__file__).parent.parent / "build/tests/probe_encode"
MODELS = ["all-MiniLM-L6-v2", "paraphrase-multilingual-MiniLM-L12-v2"]
BATCH_SIZES = [32, 128]


def page_texts(folders: list[Path], max_characters: int) -> list[str]:
    texts = set()
    for path in (path for folder in folders for path in folder.rglob("*.html")):
        markup = re.sub(r"(?s)<(script|style).*?</\1>", "", path.read_text(errors="replace"))
        texts |= {" ".join(html.unescape(text).split()) for text in re.findall(">([^<]+)<", markup)}
    chosen = sorted(text for text in texts if 0 < len(text) <= max_characters)
    return random.Random(1).sample(chosen, len(chosen))


def probe(texts: list[str], *arguments: str) -> list[list[float]]:
    lines = "".join(json.dumps(text) + "\n" for text in texts)
    result = subprocess.check_output([PROBE, *arguments], input=lines, text=True)
    return [[float(number) for number in line.split()] for line in result.splitlines()]


def differing(model: Any, name: str, texts: list[str]) -> list[str]:
    wanted = model.tokenizer(texts, truncation=True, max_length=model.max_seq_length)["input_ids"]
    ours = probe(texts, "tokens", name)
    return [text for text, a, b in zip(texts, wanted, ours, strict=True) if a != b]


def agreement(folders: list[Path], names: list[str], characters: bool) -> None:
    samples = {folder: page_texts([folder], 2000)[:3000] for folder in folders}
    for name in names:
        model = SentenceTransformer(f"sentence-transformers/{name}", device="cpu")
        print(name)
        for folder, texts in samples.items():
            reference = model.encode(texts[:100], batch_size=8, normalize_embeddings=True)
            cosines = (reference * numpy.array(probe(texts[:100], "vectors", name))).sum(axis=1)
            print(
                f"  {folder}: ids differ on {len(differing(model, name, texts))} of {len(texts)};"
                f" lowest cosine of {len(cosines)}: {cosines.min():.6f}",
                flush=True,
            )
        if characters:
            points = [*range(1, 0xD800), *range(0xE000, 0x32000), *range(0xE0000, 0xE0200)]
            odd = differing(model, name, [f"a{chr(point)}b {chr(point)}" for point in points])
            print(f"  ids differ on {len(odd)} of {len(points)} characters", end=" ")
            print(*(f"U+{ord(text[1]):04X}" for text in odd[:40]), flush=True)


def onnx_encode(session: Any, tokenizer: Any, texts: list[str], batch_size: int) -> None:
    """Sorted by tokens, so that it pads as little as it can."""
    rows = sorted(tokenizer(texts)["input_ids"], key=len)
    for start in range(0, len(rows), batch_size):
        batch = rows[start : start + batch_size]
        ids = numpy.array([row + [0] * (len(batch[-1]) - len(row)) for row in batch])
        mask = (ids > 0).astype("int64")
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": ids * 0}
        sums = (session.run(None, inputs)[0] * mask[:, :, None].astype("float32")).sum(axis=1)
        sums /= numpy.linalg.norm(sums, axis=1, keepdims=True)


def timed(work: Callable[[], object]) -> list[float]:
    wall, processor = time.perf_counter(), time.process_time()
    work()
    return [time.perf_counter() - wall, time.process_time() - processor]


def speed(folders: list[Path], threads: int, count: int, rounds: int) -> None:
    texts = page_texts(folders, 60)[:count]
    torch.set_num_threads(threads)
    model = SentenceTransformer(f"sentence-transformers/{MODELS[0]}", device="cpu")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    weights = hf_hub_download(f"Xenova/{MODELS[0]}", "onnx/model.onnx")
    session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])

    runs: dict[str, Callable[[], list[float]]] = {
        "limpet": lambda: probe(texts, "time", MODELS[0], str(threads))[0]
    }
    for size in BATCH_SIZES:
        runs[f"sentence-transformers, batch {size}"] = partial(
            timed, partial(model.encode, texts, batch_size=size, normalize_embeddings=True)
        )
        runs[f"ONNX Runtime f32, batch {size}"] = partial(
            timed, partial(onnx_encode, session, model.tokenizer, texts, size)
        )
    results = [[run() for run in runs.values()] for _ in range(rounds)]
    best = numpy.array(results).min(axis=0)
    tokens = sum(map(len, probe(texts, "tokens", MODELS[0])))
    print(f"{len(texts)} texts, {tokens} tokens, {threads} threads, best of {rounds}")
    for name, (wall, processor) in zip(runs, best, strict=True):
        print(
            f"{name:34} wall {wall:6.3f} s ({wall / best[0][0]:.2f}x)"
            f"  processor {processor:6.3f} s ({processor / best[0][1]:.2f}x)"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["agreement", "speed"])
    parser.add_argument("folders", nargs="+", type=Path, help="with HTML files")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--texts", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--models", nargs="+", default=MODELS, help="for agreement")
    parser.add_argument("--characters", action="store_true", help="also try each character")
    arguments = parser.parse_args()
    if arguments.measure == "agreement":
        agreement(arguments.folders, arguments.models, arguments.characters)
    else:
        speed(arguments.folders, arguments.threads, arguments.texts, arguments.rounds)


if __name__ == "__main__":
    main()

"""Trains the network: first the pieces alone on translations, then all of it on labelled pairs."""

import random
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from caption_examples import Example, Examples
from caption_network import Network, Table, padded, unit
from caption_pairs import ordered
from caption_pieces import PADDING, WIDTH, Vocabulary, encoder_pieces
from safetensors import safe_open

BATCH = 256
ROUND = 500_000


def first_vectors(encoder: Path, vocabulary: Vocabulary) -> torch.Tensor:
    """The main components of the encoder's own piece vectors."""
    with safe_open(encoder / "model.safetensors", "pt") as weights:
        table = weights.get_tensor("embeddings.word_embeddings.weight")
    places = {piece: i for i, (piece, _) in enumerate(encoder_pieces(encoder))}
    known = torch.tensor([piece in places for piece in vocabulary.costs])
    rows = table[[places[piece] for piece in vocabulary.costs if piece in places]]
    rows -= rows.mean(0)
    reduced = rows @ torch.linalg.eigh(rows.T @ rows).eigenvectors[:, -WIDTH:]
    vectors = 0.5 * torch.randn(len(known), WIDTH)
    vectors[known] = 0.5 * reduced / reduced.std(0)
    vectors[PADDING] = 0
    return vectors


def align_languages(table: Table, examples: Examples, vocabulary: Vocabulary, steps: int) -> None:
    """Draws the sum of a text's pieces towards that of its translation, among a batch of others."""
    for step in range(steps):
        drawn = [examples.translation() for _ in range(512)]
        texts = [vocabulary.split(pair[side]) for side in (1, 2) for pair in drawn]
        ids = torch.tensor([piece for text in texts for piece in text])
        owners = torch.repeat_interleave(torch.tensor([len(text) for text in texts]))
        sums = torch.zeros(len(texts), WIDTH).index_add(0, owners, table.look_up(ids))
        first, second = unit(sums).chunk(2)
        logits = 14 * first @ second.T
        torch.nn.functional.cross_entropy(logits, torch.arange(len(drawn))).backward()
        table.step(0.04 * (1 - step / steps) + 0.004)


def find_near_pairs(table: Table, examples: Examples, vocabulary: Vocabulary) -> None:
    """Short captions that the table finds alike, though no language translates them alike."""
    captions = [c for c in examples.short if len(examples.languages[c]) >= 10]
    vectors = unit(table.vectors[padded([vocabulary.split(c) for c in captions])].sum(1))
    nearest = torch.cat([(part @ vectors.T).topk(16).indices for part in vectors.split(2048)])
    found = {
        ordered(a, captions[i]): None
        for a, row in zip(captions, nearest.tolist(), strict=True)
        for i in row
        if a != captions[i]
    }
    examples.near = examples.by_use([pair for pair in found if pair not in examples.related])


def batches(drawn: list[Example], rng: random.Random) -> Iterator[list[Example]]:
    """Texts of like length go together, to save padding."""
    rng.shuffle(drawn)
    drawn.sort(key=lambda example: max(len(example[0]), len(example[1])))
    starts = list(range(0, len(drawn), BATCH))
    rng.shuffle(starts)
    return (drawn[start : start + BATCH] for start in starts)


def stacked(batch: list[Example]) -> torch.Tensor:
    return padded([example[0] for example in batch] + [example[1] for example in batch])


def log_odds(network: Network, examples: list[Example]) -> torch.Tensor:
    with torch.no_grad():
        parts = range(0, len(examples), BATCH)
        return torch.cat([network.log_odds(stacked(examples[i : i + BATCH])) for i in parts])


def train(
    network: Network,
    examples: Examples,
    vocabulary: Vocabulary,
    rounds: int,
    report: Callable[[], str],
) -> None:
    optimiser = torch.optim.AdamW(network.layers.parameters(), weight_decay=0.05, fused=True)
    for done in range(rounds):
        drawn = examples.draw(vocabulary, ROUND)
        losses = []
        for i, batch in enumerate(batches(drawn, examples.rng)):
            progress = (done + i * BATCH / len(drawn)) / rounds
            pace = min(1, 0.02 + progress * 50, 0.02 + 1.4 * (1 - progress))
            with torch.autocast("cpu", torch.bfloat16):
                odds = network.log_odds(stacked(batch), dropout=0.1)
            labels = torch.tensor([float(example[2]) for example in batch])
            loss = torch.nn.functional.binary_cross_entropy_with_logits(odds, labels)
            optimiser.zero_grad()
            loss.backward()
            optimiser.param_groups[0]["lr"] = 2e-3 * pace
            optimiser.step()
            network.table.step(0.012 * pace)
            losses.append(loss.item())
        mean = sum(losses) / len(losses)
        print(
            f"round {done + 1}, {time.process_time():.0f} s: loss {mean:.3f}, {report()}",
            flush=True,
        )


def calibrate(network: Network, examples: list[Example], output: int) -> None:
    """Platt's scaling at even prior odds, folded into the last layer."""
    odds = log_odds(network, examples)
    labels = torch.tensor([float(example[2]) for example in examples])
    weights = labels / labels.sum() + (1 - labels) / (1 - labels).sum()
    line = torch.tensor([1.0, 0.0], requires_grad=True)
    optimiser = torch.optim.Adam([line], lr=0.03)
    for _ in range(500):
        optimiser.zero_grad()
        torch.nn.functional.binary_cross_entropy_with_logits(
            line[0] * odds + line[1], labels, weights, reduction="sum"
        ).backward()
        optimiser.step()
    with torch.no_grad():
        verdict = network.layers["verdict"]
        verdict.weight[output] *= line[0]
        verdict.bias[output] = line[0] * verdict.bias[output] + line[1]

"""The network, and its file. src/meaning/network.c and weights.h are the same, and must agree."""

import struct
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch
from caption_pieces import IDENTIFIER, PADDING, WIDTH, Vocabulary

FORMAT = 1
HIDDEN, COMPARISON = 96, 128
SHARPNESS, UNALIGNED_LOGIT, SUM_SCALE, WHOLE_LENGTH = 10.0, 3.0, 0.25, 8.0
LARGEST_VALUE = 3.0
LAYERS = {
    "context": (3 * WIDTH, HIDDEN),
    "adjust": (HIDDEN, WIDTH),
    "compare": (4 * WIDTH, COMPARISON),
    "summarise": (2 * COMPARISON, HIDDEN),
    "join": (2 * HIDDEN + 2 * WIDTH, HIDDEN),
    "verdict": (HIDDEN, 4),
}


def unit(vectors: torch.Tensor) -> torch.Tensor:
    return torch.nn.functional.normalize(vectors, dim=-1, eps=1e-6)


def padded(texts: list[tuple[int, ...]]) -> torch.Tensor:
    longest = max(map(len, texts))
    return torch.from_numpy(np.array([text + (PADDING,) * (longest - len(text)) for text in texts]))


class Table:
    """The pieces' vectors. A step of RMSprop touches only the rows that the batch used."""

    def __init__(self, vectors: torch.Tensor) -> None:
        self.vectors = vectors
        self.squares = torch.zeros(len(vectors))
        self.steps = torch.zeros(len(vectors))

    def look_up(self, ids: torch.Tensor) -> torch.Tensor:
        self.used, places = ids.unique(return_inverse=True)
        self.rows = self.vectors[self.used].requires_grad_()
        found = self.rows.index_select(0, places.flatten()).view(*ids.shape, WIDTH)
        return found * (ids != PADDING).unsqueeze(-1)

    def step(self, rate: float) -> None:
        gradient, decay = self.rows.grad, 0.99
        squares = decay * self.squares[self.used] + (1 - decay) * gradient.square().mean(1)
        self.squares[self.used] = squares
        self.steps[self.used] += 1
        size = (squares / (1 - decay ** self.steps[self.used])).sqrt() + 1e-7
        moved = self.rows.detach() - rate * gradient / size.unsqueeze(1)
        self.vectors[self.used] = moved.clamp(-LARGEST_VALUE, LARGEST_VALUE)


class Network:
    def __init__(self, vectors: torch.Tensor) -> None:
        self.table = Table(vectors)
        self.layers = torch.nn.ModuleDict({n: torch.nn.Linear(*s) for n, s in LAYERS.items()})

    def log_odds(self, ids: torch.Tensor, dropout: float = 0) -> torch.Tensor:
        """`ids` holds the first text of every pair, and then the second."""
        layers, half = self.layers, len(ids) // 2
        mask = (ids != PADDING).unsqueeze(-1)
        vectors = self.table.look_up(ids)
        if dropout:
            noise = torch.rand(len(ids), 1, WIDTH) > dropout
            vectors = vectors * noise / (1 - dropout)
        if torch.is_autocast_enabled("cpu"):
            vectors = vectors.bfloat16()
        edged = torch.nn.functional.pad(vectors, (0, 0, 1, 1))
        window = torch.cat([edged[:, :-2], vectors, edged[:, 2:]], -1)
        pieces = (vectors + layers["adjust"](layers["context"](window).relu())) * mask
        units = unit(pieces)

        cosines = units @ units.roll(half, 0).transpose(1, 2)
        weights = (SHARPNESS * cosines - UNALIGNED_LOGIT).exp() * mask.roll(half, 0).transpose(1, 2)
        aligned = (weights / (weights.sum(-1, keepdim=True) + 1)) @ pieces.roll(half, 0)
        features = torch.cat([pieces, aligned, pieces * aligned, (pieces - aligned).abs()], -1)
        compared = layers["compare"](features).relu() * mask
        pooled = torch.cat([compared.max(1).values, SUM_SCALE * compared.sum(1)], -1)

        forth, back = layers["summarise"](pooled).relu().chunk(2)
        first, second = (WHOLE_LENGTH * unit(pieces.sum(1))).chunk(2)
        joined = [forth + back, torch.maximum(forth, back), first * second, (first - second).abs()]
        verdict = layers["verdict"](layers["join"](torch.cat(joined, -1)).relu()).float()
        return torch.where(ids[:half, 0] == IDENTIFIER, verdict[:, 1], verdict[:, 0])

    def quantise(self) -> torch.Tensor:
        """Rounds the table to what the file can hold, and returns its bytes."""
        whole = (self.table.vectors * (127 / LARGEST_VALUE)).round().clamp(-127, 127)
        whole[PADDING] = 0
        self.table.vectors = whole * (LARGEST_VALUE / 127)
        return whole.to(torch.int8)

    def write(self, path: Path, vocabulary: Vocabulary) -> None:
        texts = [piece.encode() for piece in vocabulary.costs]
        starts = list(accumulate(map(len, texts), initial=0))
        parts = [
            struct.pack("<8s3If", b"limpetCM", FORMAT, len(texts), starts[-1], LARGEST_VALUE / 127)
        ]
        for layer in self.layers.values():
            matrix = torch.cat([layer.weight.T, layer.bias.unsqueeze(0)]).detach()
            parts.append(matrix.numpy().astype("<f4").tobytes())
        parts.append(struct.pack(f"<{len(starts)}I", *starts))
        parts += [self.quantise().numpy().tobytes(), bytes(vocabulary.costs.values()), *texts]
        path.write_bytes(b"".join(parts))

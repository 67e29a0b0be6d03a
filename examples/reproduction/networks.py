"""The first paper's two downstream networks, on word vectors that stay fixed. Needs PyTorch."""

import copy
from collections.abc import Callable, Sequence

import numpy as np
import torch
from gensim.models import KeyedVectors
from torch import Tensor, nn

BATCH = 32
WORD_DROPOUT = 0.3
LONGEST_TEXT = 50

Labelled = tuple[Sequence[Sequence[str]], Sequence[float]]


def embedding(vectors: KeyedVectors) -> nn.Embedding:
    """Row 0 is padding. Coordinates are scaled to about 1, so that one learning rate suits every model."""
    rows = vectors.vectors / np.sqrt(np.square(vectors.vectors[:10_000]).mean())
    return nn.Embedding.from_pretrained(torch.tensor(np.pad(rows, [(1, 0), (0, 0)]), dtype=torch.float32))


def token_ids(vectors: KeyedVectors, texts: Sequence[Sequence[str]]) -> Tensor:
    ids = np.zeros((len(texts), LONGEST_TEXT), dtype=np.int64)
    for row, text in zip(ids, texts, strict=True):
        known = [1 + vectors.key_to_index[word] for word in text if word in vectors.key_to_index][:LONGEST_TEXT]
        row[: len(known)] = known
    return torch.from_numpy(ids)


class Average(nn.Module):
    def __init__(self, vectors: KeyedVectors) -> None:
        super().__init__()
        self.rows = embedding(vectors)

    def forward(self, ids: Tensor) -> Tensor:
        if self.training:
            ids = ids * (torch.rand(ids.shape) >= WORD_DROPOUT)
        return self.rows(ids).sum(dim=1) / (ids > 0).sum(dim=1, keepdim=True).clamp(min=1)


def fit(
    reader: nn.Module,
    network: nn.Module,
    optimiser: torch.optim.Optimizer,
    losses: tuple[Callable[[Tensor, Tensor], Tensor], Callable[[Tensor, Tensor], Tensor]],
    splits: Sequence[tuple[Tensor, Tensor]],
    epochs: int,
) -> float:
    """Train on the first loss. Returns the second on the test split, at the epoch that was best on validation."""
    (ids, labels), validation, test = splits
    whole, (loss, error) = nn.Sequential(reader, network), losses

    @torch.no_grad()
    def error_on(given: Tensor, wanted: Tensor) -> float:
        return float(error(torch.cat([whole.eval()(part) for part in given.split(256)]), wanted))

    best = (error_on(*validation), copy.deepcopy(network.state_dict()))
    for _ in range(epochs):
        whole.train()
        for batch in torch.randperm(len(ids)).split(BATCH):
            optimiser.zero_grad()
            loss(whole(ids[batch]), labels[batch]).backward()
            optimiser.step()
        if (now := error_on(*validation)) < best[0]:
            best = (now, copy.deepcopy(network.state_dict()))
    network.load_state_dict(best[1])
    return error_on(*test)


def averaging_accuracy(vectors: KeyedVectors, splits: Sequence[Labelled], epochs: int, seed: int) -> float:
    """A deep averaging network (Iyyer et al. 2015): three hidden layers, word dropout and AdaGrad."""
    torch.manual_seed(seed)
    size, classes = vectors.vector_size, int(max(splits[0][1])) + 1
    hidden = [layer for _ in range(3) for layer in (nn.Linear(size, size), nn.ReLU())]
    network = nn.Sequential(*hidden, nn.Linear(size, classes))
    losses = nn.functional.cross_entropy, lambda scores, labels: (scores.argmax(dim=1) != labels).float().mean()
    tensors = [(token_ids(vectors, texts), torch.tensor(labels)) for texts, labels in splits]
    optimiser = torch.optim.Adagrad(network.parameters(), lr=0.01)
    return 100 * (1 - fit(Average(vectors), network, optimiser, losses, tensors, epochs))


def tone_error(vectors: KeyedVectors, rated: Labelled, epochs: int, seed: int) -> float:
    """100 times the paper's CNN's mean square error on a random fifth, with scores scaled from 0 to 1."""
    torch.manual_seed(seed)
    ids, scores = token_ids(vectors, rated[0]), torch.tensor(rated[1], dtype=torch.float32)
    scores = (scores - scores.min()) / (scores.max() - scores.min())
    test, validation, train = torch.randperm(len(ids)).tensor_split([len(ids) // 5, len(ids) * 3 // 10])
    scores -= scores[train].mean()
    pooled = 5 * ((LONGEST_TEXT - 9) // 5) * ((vectors.vector_size - 4) // 5)
    network = nn.Sequential(
        nn.Unflatten(1, (1, LONGEST_TEXT)), nn.Conv2d(1, 5, (10, 5)), nn.ReLU(), nn.MaxPool2d(5), nn.Flatten(),
        nn.Linear(pooled, 50), nn.ReLU(), nn.Dropout(0.2), nn.Linear(50, 1), nn.Flatten(0),
    )  # fmt: skip
    optimiser, loss = torch.optim.SGD(network.parameters(), lr=0.005, momentum=0.9), nn.functional.mse_loss
    splits = [(ids[rows], scores[rows]) for rows in (train, validation, test)]
    return 100 * fit(embedding(vectors), network, optimiser, (loss, loss), splits, epochs)

"""Fits the weights by which crossword clues are answered: python -m tools.fit_crossword PUZZLES BOOK

PUZZLES has a JSON object on each line, with a solved grid's `rows` and its `clues`, as in a result. BOOK is a clue book
that is older than they are. It needs `solve-shot --setup` and `pip install torch`.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from solve_shot.games.crossword.clue_book import open_book
from solve_shot.solvers.board import Board
from solve_shot.solvers.crossword.clues.clue import CUES, Clue
from solve_shot.solvers.crossword.clues.keys import fitting
from solve_shot.solvers.crossword.clues.odds import Answerer
from solve_shot.solvers.crossword.clues.ranker import AGREEMENTS, SETTINGS, WEIGHTS, length_terms
from solve_shot.solvers.crossword.clues.stock import FACTS, MATCHES
from solve_shot.solvers.crossword.entries import english_entries
from solve_shot.solvers.crossword.grid import label
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.slots import slot_paths

HIDDEN = 12
EPOCHS = 40
BATCH = 64
DECAY = 2e-4
KEPT = 10  # of the best rivals by each rough ranking; the rest are sampled, and stand for those left out
FEATURES = FACTS + MATCHES
# How often each situation is fitted: with the model, with a book, with the clue.
SITUATIONS = {(1, 1, 1): 0.35, (1, 0, 1): 0.35, (0, 1, 1): 0.08, (0, 0, 1): 0.1, (0, 1, 0): 0.04, (0, 0, 0): 0.08}


class Example(NamedTuple):
    """A clue with a sample of its rivals. The first is its answer, with a weight of 0 if that is unknown."""

    features: np.ndarray
    weights: np.ndarray
    built_in: np.ndarray  # it is known without the book
    alike: np.ndarray  # it has every other letter of the answer
    cues: np.ndarray
    length: int


def examples(puzzles: list[dict], answerer: Answerer) -> Iterator[Example]:
    by_length, chance = defaultdict(list), np.random.default_rng(0)
    for puzzle in puzzles:
        board = Board.of(puzzle["rows"])
        for number, direction, path in slot_paths(board):
            clue = Clue.of(puzzle["clues"][label(number, direction)])
            by_length[len(path)] += [("".join(map(board.tiles.__getitem__, path)), clue)] * bool(clue.words)
    for length, pairs in by_length.items():
        stock, facts = answerer.stock([("",) * length])
        built_in = english_entries().find_keys(stock.keys) >= 0
        usual = sum(facts[FACTS.index(name)] for name in ("zipf", "book texts", "glossary texts", "senses texts"))
        for answers, clues in (zip(*pairs[at : at + 64], strict=True) for at in range(0, len(pairs), 64)):
            matches = stock.matches(clues, list(answerer.gists(clues).values()) or None)
            for answer, clue, match in zip(answers, clues, matches, strict=True):
                alike = fitting(stock.keys, tuple(letter * (1 - n % 2) for n, letter in enumerate(answer)))
                booked = np.array([name.startswith("book") for name in MATCHES])
                rankings = (usual, match[booked].sum(axis=0) + usual / 4, match[~booked].sum(axis=0) + usual / 2)
                shares = np.max([KEPT / (1 + np.argsort(np.argsort(-rough))) for rough in rankings], axis=0)
                shares = np.maximum(shares, alike * 30 / max(1, alike.sum())).clip(max=1)
                is_answer = stock.keys == answer.encode()
                kept = np.r_[is_answer.argmax(), np.flatnonzero((chance.random(len(shares)) < shares) & ~is_answer)]
                weights = np.r_[is_answer.any(), 1 / shares[kept[1:]]]
                features = np.concatenate([facts[:, kept], match[:, kept]]).T
                cues = np.array(clue.cues(english_entries()))
                yield Example(features, weights, built_in[kept], alike[kept], cues, length)


class Net(torch.nn.Module):
    """`ranker.Ranker`, for batches."""

    def __init__(self) -> None:
        super().__init__()
        cues = len(CUES + SETTINGS)
        self.features = torch.nn.Linear(len(FEATURES), 1 + HIDDEN, bias=False)
        self.cues = torch.nn.Linear(cues, 1 + HIDDEN)
        self.output = torch.nn.Linear(HIDDEN, 1, bias=False)
        self.agreements = torch.nn.Parameter(torch.zeros(len(AGREEMENTS)))
        self.unknown = torch.nn.Linear(cues + 3, 1, bias=False)
        self.agreeing = torch.tensor([[CUES.index(cue), FACTS.index(fact)] for cue, fact in AGREEMENTS]).T

    def loss(self, batch: Example, situation: tuple[int, int, int]) -> torch.Tensor:
        model, book, clued = situation
        seen = [(model or "near" not in n) and (book or "book" not in n) and (clued or n in FACTS) for n in FEATURES]
        cues = batch.cues if clued else torch.tensor(Clue.of("").cues(None)).expand_as(batch.cues)
        cues = torch.cat([cues, torch.tensor([model, book]).expand(len(cues), 2)], dim=1)
        units = batch.features @ (self.features.weight * torch.tensor(seen)).T + self.cues(cues)[:, None]
        wanted = torch.zeros(len(cues), len(FEATURES))
        wanted = wanted.index_add(1, self.agreeing[1], cues[:, self.agreeing[0]] * self.agreements)
        scores = units[..., 0] + (self.output(units[..., 1:].relu()) + batch.features @ wanted[..., None])[..., 0]
        weights = batch.weights * (batch.built_in | bool(book))
        scores, known = scores + weights.clamp(min=1e-30).log(), weights[:, 0] > 0
        unknown = self.unknown(torch.cat([cues, batch.length], dim=1))
        alone = torch.cat([scores, unknown], dim=1).logsumexp(1) - torch.where(known, scores[:, 0], unknown[:, 0])
        half_shown = scores.masked_fill(~batch.alike, -1e4).logsumexp(1) - scores[:, 0]
        return (alone + half_shown * known).mean()


def stacked(found: list[Example]) -> Example:
    def padded(column: tuple[np.ndarray, ...]) -> torch.Tensor:
        tensors = [torch.from_numpy(array if array.dtype == bool else array.astype(np.float32)) for array in column]
        return torch.nn.utils.rnn.pad_sequence(tensors, batch_first=True)

    return Example(*map(padded, zip(*(e._replace(length=length_terms(e.length)) for e in found), strict=True)))


def fit(found: list[Example]) -> Net:
    torch.manual_seed(0)
    net, data, chance = Net(), stacked(found), np.random.default_rng(0)
    optimiser, steps = torch.optim.Adam(net.parameters()), EPOCHS * len(found) // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.04, total_steps=steps, pct_start=0.1)
    for situation in chance.choice(list(SITUATIONS), steps, p=list(SITUATIONS.values())).tolist():
        rows = torch.randint(len(found), (BATCH,))
        size = sum(layer.weight.square().sum() for layer in (net.features, net.cues, net.output))
        optimiser.zero_grad()
        (net.loss(Example(*(column[rows] for column in data)), situation) + DECAY * size).backward()
        optimiser.step()
        schedule.step()
    return net


def save(net: Net) -> None:
    def listed(tensor: torch.Tensor) -> list:
        return tensor.detach().double().round(decimals=3).tolist()

    features = dict(zip(FEATURES, listed(net.features.weight.T), strict=True))
    weights = {
        "facts": {name: features[name] for name in FACTS},
        "matches": {name: features[name] for name in MATCHES},
        "cues": dict(zip(CUES + SETTINGS, listed(net.cues.weight.T), strict=True)),
        "bias": listed(net.cues.bias),
        "output": listed(net.output.weight[0]),
        "agreements": listed(net.agreements),
        "unknown": listed(net.unknown.weight[0]),
    }
    WEIGHTS.write_text(json.dumps(weights).replace("], ", "],\n").replace("}, ", "},\n") + "\n")


if __name__ == "__main__":
    solved = list(map(json.loads, Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()))
    with_book = Answerer(english_entries(), open_book(sys.argv[2], ENGLISH), with_model=True)
    save(fit(list(examples(solved, with_book))))

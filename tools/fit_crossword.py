"""Fits the weights by which crossword clues are answered: python -m tools.fit_crossword PUZZLES BOOK

PUZZLES has a JSON object on each line, with a solved grid's `rows` and its `clues`, as in a result. BOOK is a clue book
that is older than they are; a sample of its clues is fitted too, as if there were no book. It needs
`solve-shot --setup` and `pip install torch`. Run `tools.fit_crossword_trust` afterwards.
"""

import json
import random
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from solve_shot.games.crossword.clue_book import open_book, rows_of
from solve_shot.solvers.board import Board
from solve_shot.solvers.crossword.clues.clue import CUES, Clue
from solve_shot.solvers.crossword.clues.keys import find, fitting
from solve_shot.solvers.crossword.clues.odds import Answerer, answerer_for
from solve_shot.solvers.crossword.clues.ranker import NAMES, SETTINGS, WEIGHTS, length_terms
from solve_shot.solvers.crossword.clues.stock import FACTS, KINDS, MATCHES, Stock
from solve_shot.solvers.crossword.entries import english_entries
from solve_shot.solvers.crossword.grid import label
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon.lexicon import keys_of
from solve_shot.solvers.slots import slot_paths

HIDDEN = 20
STEPS = 8000
BATCH = 64
DECAY = 5e-5
FROM_BOOK = 14_000  # clues
LONGEST = 15  # of their answers
KEPT = 10  # of the best rivals by each rough ranking; the rest are sampled, and stand for those left out
RANKED = 600  # that a rough ranking puts in order
FEATURES = FACTS + MATCHES
# How often each situation is fitted: with the model, with a book, with the clue.
SITUATIONS = {(1, 1, 1): 0.2, (1, 0, 1): 0.58, (0, 1, 1): 0.04, (0, 0, 1): 0.09, (0, 1, 0): 0.03, (0, 0, 0): 0.06}


class Example(NamedTuple):
    """A clue with a sample of its rivals. The first is its answer, with a weight of 0 if that is unknown."""

    features: np.ndarray
    weights: np.ndarray
    built_in: np.ndarray  # it is known without the book
    alike: np.ndarray  # it has every other letter of the answer
    cues: np.ndarray
    length: np.ndarray


def clues_of(puzzles: Iterable[dict]) -> Iterator[tuple[str, str]]:
    for puzzle in puzzles:
        board = Board.of(puzzle["rows"])
        for number, direction, path in slot_paths(board):
            yield "".join(map(board.tiles.__getitem__, path)), puzzle["clues"][label(number, direction)]


def sample_of(book: Path) -> list[tuple[str, str]]:
    rows = [(answer, clue) for answer, clue in rows_of(book) if answer.isalpha() and 3 <= len(answer) <= LONGEST]
    return random.Random(0).sample(rows, min(FROM_BOOK, len(rows)))


def examples(clued: Iterable[tuple[str, str]], answerer: Answerer) -> Iterator[Example]:
    by_length, chance = defaultdict(list), np.random.default_rng(0)
    for answer, text in clued:
        if (clue := Clue.of(text)).words:
            by_length[len(answer)].append((answer, clue))
    kinds = np.array([name[:4] if name[:4] in ("book", "near") else "" for name in MATCHES])
    groups = np.array([kinds == "near", 2 * (kinds == ""), kinds == "book"], np.float32)
    groups = groups[: 2 + ("book" in answerer.sources.indexes)]
    for length, pairs in by_length.items():
        stock = Stock(answerer.sources, [("",) * length])
        facts, built_in = stock.facts(), english_entries().find_keys(stock.keys) >= 0
        usual = sum(facts[FACTS.index(name)] for name in ("zipf", "book texts", "glossary texts", "senses texts"))
        usual_shares = 1.5 * KEPT / (10 + np.argsort(np.argsort(-usual)))
        for answers, clues in (zip(*pairs[at : at + 32], strict=True) for at in range(0, len(pairs), 32)):
            matches = stock.matches(clues, list(answerer.gists(clues).values()) or None)
            for answer, clue, match in zip(answers, clues, matches, strict=True):
                alike = fitting(stock.keys, tuple(letter * (1 - n % 2) for n, letter in enumerate(answer)))
                shares = np.maximum(usual_shares, alike * 25 / max(1, alike.sum()))
                for rough in groups @ match + usual / 2:
                    best = np.argpartition(-rough, min(RANKED, len(rough) - 1))[:RANKED]
                    best = best[np.argsort(-rough[best])]
                    shares[best] = np.maximum(shares[best], KEPT / np.arange(1, len(best) + 1))
                is_answer = np.arange(len(shares)) == find(stock.keys, keys_of([answer]))
                kept = np.r_[is_answer.argmax(), np.flatnonzero((chance.random(len(shares)) < shares) & ~is_answer)]
                weights = np.r_[is_answer.any(), 1 / shares[kept[1:]].clip(max=1)].astype(np.float32)
                features = np.concatenate([facts[:, kept], match[:, kept]]).T.astype(np.float16)
                cues = np.array(clue.cues(english_entries()), np.float32)
                yield Example(features, weights, built_in[kept], alike[kept], cues, length_terms(length))


class Net(torch.nn.Module):
    """`ranker.Ranker`, for batches."""

    def __init__(self) -> None:
        super().__init__()
        cues = len(CUES + SETTINGS)
        self.features = torch.nn.Linear(len(FEATURES), 1 + HIDDEN, bias=False)
        self.cues = torch.nn.Linear(cues, 1 + HIDDEN)
        self.output = torch.nn.Linear(HIDDEN, 1, bias=False)
        self.agreements = torch.nn.Linear(cues, len(KINDS), bias=False)
        self.unknown = torch.nn.Linear(cues + 3, 1, bias=False)

    def losses(self, batch: Example, situation: tuple[int, ...]) -> tuple[torch.Tensor, torch.Tensor]:
        """For each clue: with no letter shown, and with every other one."""
        model, book, clued = situation
        seen = [(model or "near" not in n) and (book or "book" not in n) and (clued or n in FACTS) for n in FEATURES]
        cues = batch.cues if clued else torch.tensor(Clue.of("").cues(None)).expand_as(batch.cues)
        cues = torch.cat([cues, torch.tensor([model, book]).expand(len(cues), 2)], dim=1)
        features = batch.features.float()
        units = features @ (self.features.weight * torch.tensor(seen)).T + self.cues(cues)[:, None]
        agreed = (features[..., : len(KINDS)] * self.agreements(cues)[:, None]).sum(dim=2)
        scores = units[..., 0] + self.output(units[..., 1:].relu())[..., 0] + agreed
        weights = batch.weights * (batch.built_in | bool(book))
        scores, known = scores + weights.clamp(min=1e-30).log(), weights[:, 0] > 0
        unknown = self.unknown(torch.cat([cues, batch.length], dim=1))
        alone = torch.cat([scores, unknown], dim=1).logsumexp(1) - torch.where(known, scores[:, 0], unknown[:, 0])
        return alone, (scores.masked_fill(~batch.alike, -1e4).logsumexp(1) - scores[:, 0]) * known


def stacked(found: Iterable[Example]) -> Example:
    columns = (list(map(torch.from_numpy, column)) for column in zip(*found, strict=True))
    return Example(*(torch.nn.utils.rnn.pad_sequence(column, batch_first=True) for column in columns))


def fit(of_puzzles: list[Example], of_book: list[Example]) -> Net:
    torch.manual_seed(0)
    net, every, chance = Net(), of_puzzles + of_book, random.Random(0)
    optimiser = torch.optim.Adam(net.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.03, total_steps=STEPS, pct_start=0.1)
    for situation in chance.choices(list(SITUATIONS), list(SITUATIONS.values()), k=STEPS):
        batch = stacked(chance.sample(of_puzzles if situation[1] else every, BATCH))
        size = sum(layer.weight.square().sum() for layer in (net.features, net.cues, net.output, net.agreements))
        optimiser.zero_grad()
        (sum(net.losses(batch, situation)).mean() + DECAY * size).backward()
        optimiser.step()
        schedule.step()
    return net


def save(net: Net) -> None:
    def listed(tensor: torch.Tensor) -> list:
        return tensor.detach().double().round(decimals=3).tolist()

    facts, matches = net.features.weight.T.split([len(FACTS), len(MATCHES)])
    tables = {"facts": facts, "matches": matches, "cues": net.cues.weight.T, "agreements": net.agreements.weight.T}
    weights = {
        **{part: dict(zip(NAMES[part], listed(table), strict=True)) for part, table in tables.items()},
        "bias": listed(net.cues.bias),
        "output": listed(net.output.weight[0]),
        "unknown": listed(net.unknown.weight[0]),
    }
    WEIGHTS.write_text(json.dumps(weights).replace("], ", "],\n").replace("}, ", "},\n") + "\n")


if __name__ == "__main__":
    solved = map(json.loads, Path(sys.argv[1]).read_text(encoding="utf-8").splitlines())
    with_book = answerer_for(english_entries(), open_book(sys.argv[2], ENGLISH))
    without = answerer_for(english_entries(), None)
    save(fit(list(examples(clues_of(solved), with_book)), list(examples(sample_of(Path(sys.argv[2])), without))))

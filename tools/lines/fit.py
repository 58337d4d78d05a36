"""python -m tools.lines.fit: fits which writing is an entry of a list, on drawn pages, and writes the weights."""

import argparse
import random

import cv2
import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from solve_shot.games.wordsearch.candidates import NO_EVIDENCE, Candidate, find_candidates
from solve_shot.games.wordsearch.membership import ROUNDS, WEIGHTS_FILE, first_guess, signs, weighed
from solve_shot.games.wordsearch.sightlines import Sightlines
from solve_shot.vision.picture import Picture
from solve_shot.vision.writing.phrases import read_phrases
from tools.lines.pages import page
from tools.render.fonts import typefaces

HIDDEN = 24
Labelled = tuple[list[Candidate], np.ndarray]


def labelled(seed: int) -> Labelled:
    """A page's candidates, and which of them cover most of a listed word."""
    drawn = page(seed, typefaces())
    phrases = read_phrases(Picture(np.asarray(drawn.image)), drawn.grid.lattice)
    candidates = find_candidates(phrases, Sightlines(drawn.grid))
    listed = np.zeros(len(candidates))
    for box in drawn.boxes.values():
        covered = [
            c.box.overlap(box) * min(c.box.width, box.width) * (c.box.height < 3 * box.height) for c in candidates
        ]
        if max(covered, default=0) > 0.25 * box.width:
            listed[np.argmax(covered)] = 1
    return candidates, listed


def worsened(candidate: Candidate, rng: random.Random) -> Candidate:
    """Now and then as if the grid were misread there, or the writing not read at all: drawn pages seldom are."""
    luck = rng.random()
    if luck < 0.015:
        blank = candidate.words[0]._replace(text="", confidence=0.0, box=candidate.box)
        candidate = candidate._replace(words=(blank,))
    return candidate._replace(place=None, cost=0, evidence=NO_EVIDENCE) if luck < 0.04 else candidate


def fitted(rows: np.ndarray, listed: np.ndarray) -> list[np.ndarray]:
    torch.manual_seed(0)
    inputs, targets = torch.from_numpy(rows).float(), torch.from_numpy(listed).float()
    hidden, last = torch.nn.Linear(rows.shape[1], HIDDEN), torch.nn.Linear(HIDDEN, 1)
    optimiser = torch.optim.AdamW([*hidden.parameters(), *last.parameters()], weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, steps := 2500)
    for _ in range(steps):
        batch = torch.randint(len(inputs), (512,))
        noisy = inputs[batch] + 0.08 * torch.randn(512, rows.shape[1])  # real lists are less tidy
        optimiser.zero_grad()
        binary_cross_entropy_with_logits(last(hidden(noisy).relu())[:, 0], targets[batch]).backward()
        optimiser.step()
        schedule.step()
    return [values.detach().numpy() for values in (hidden.weight.T, hidden.bias, last.weight[0], last.bias)]


def fit(pages: list[Labelled]) -> None:
    """One net serves every round, so it learns from the signs of them all."""
    rng = random.Random(0)
    pages = [
        ([worsened(candidate, rng) for candidate in candidates], listed) for candidates, listed in pages if candidates
    ]
    listed, rows = np.concatenate([listed for _, listed in pages]), []
    chances = [first_guess(candidates) for candidates, _ in pages]
    for number in range(1, ROUNDS + 1):
        latest = [signs(candidates, own) for (candidates, _), own in zip(pages, chances, strict=True)]
        rows += latest
        weights = fitted(np.concatenate(rows), np.tile(listed, number))
        chances = [weighed(own, weights) for own in latest]
        print(f"round {number}: {((np.concatenate(chances) > 0.5) != listed).sum()} of {len(listed)} wrong")
    np.savez(WEIGHTS_FILE, *weights)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=450)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    fit([labelled(seed) for seed in range(parser.parse_args().pages)])

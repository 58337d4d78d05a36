"""What is written in the cells of a board, from what the board net and the letter readers make of them."""

import math

import numpy as np

from solve_shot.vision.cell_net import TURNED
from solve_shot.vision.grid import EMPTY, UNREAD, Letter
from solve_shot.vision.lattice import Cell
from solve_shot.vision.nets import Floats, log_odds
from solve_shot.vision.places import UNLIKELY, Flags, Places
from solve_shot.vision.writing.letters import Predictions, Reader, settle
from solve_shot.vision.writing.net import classify_patches
from solve_shot.vision.writing.patches import halved

SURE = 1.5  # the log-odds below which it is in doubt whether a cell has a letter
SURE_DIE = 0.9
MOST_DICE = 49


def letter_odds(chance: Floats, predictions: Predictions, may_be_long: Floats | float = 1) -> Floats:
    """The log-odds that each cell has writing, from the board net's chance of that and the letter net's view."""
    written = predictions.clarity + predictions.several * may_be_long + predictions.digit
    return log_odds(chance, 6) + log_odds(np.asarray(written, np.float32), 5)


def contents(places: Places, cells: Flags, reader: Reader, *, second_opinion: bool) -> tuple[dict[Cell, Letter], float]:
    """The letter or `_` in each of these cells, and the share of what is written in them that is digits."""
    letters = dict.fromkeys(listed(cells), Letter(EMPTY))
    chance = places.kind("letter", "digit")
    if not (inked := cells & (chance > UNLIKELY)).any():
        return letters, 0.0
    predictions = places.predictions(inked)
    odds = letter_odds(chance[inked], predictions, places.flag("several")[inked] ** 0.5)  # an icon looks like several
    digits = float((predictions.digit + predictions.several)[odds > 0].sum() / max((odds > 0).sum(), 1))
    plainly = second_opinion and digits < 0.5 and bool((odds > 0).any())
    seen = settle(predictions, reader, second_opinion=plainly, lettered=0.95)
    for cell, letter, odd in zip(listed(inked), seen, odds.tolist(), strict=True):
        if odd > 0:
            text = UNREAD if letter.text == EMPTY else letter.text
            doubtful = letter.doubtful or odd < SURE or text == UNREAD
            letters[cell] = Letter(text, letter.confidence / (1 + math.exp(-odd)), letter.runners_up, doubtful)
        elif odd > -SURE or chance[cell] > 0.9:
            letters[cell] = Letter(EMPTY, 0.5, (letter.text, *letter.runners_up)[:3], doubtful=True)
    return letters, digits


def are_dice(places: Places, predictions: Predictions) -> bool:
    """Whether the letters lie every way up. On a board that is merely on its side, one turn makes them all plain."""
    if len(predictions.patches) > MOST_DICE or places.flag("turned").mean() < 0.2:
        return False
    turns = (np.ascontiguousarray(np.rot90(halved(predictions.patches), k, axes=(1, 2))) for k in range(4))
    views = [Predictions(predictions.patches, *classify_patches(patches)) for patches in turns]
    plain = np.array([view.clarity + view.several for view in views]) > 0.7
    return bool(plain.mean(axis=1).max() < 0.85 <= plain.any(axis=0).mean())


def dice(places: Places) -> dict[Cell, Letter]:
    cells = np.ones(places.shown.shape, bool)
    letters = {}
    for cell, chances in zip(listed(cells), places.turned_letters(cells), strict=True):
        best, *others = (TURNED[place] for place in np.argsort(-chances)[:4])
        letters[cell] = Letter(best, float(chances.max()), tuple(others), bool(chances.max() < SURE_DIE))
    return letters


def listed(cells: Flags) -> list[Cell]:
    return [(row, column) for row, column in np.argwhere(cells).tolist()]

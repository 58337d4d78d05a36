"""The blanks of a real board, which show no letter. Only their colour and the words that they complete tell them."""

from collections.abc import Mapping

import numpy as np

from solve_shot.games.scrabble.rack import joined_to
from solve_shot.games.scrabble.tiles import is_word
from solve_shot.games.scrabble.turn import LIKE_A_TILE, Turn
from solve_shot.solvers.board import BLANK, STRAIGHT_STEPS, Cell
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.scrabble.puzzle import runs
from solve_shot.vision.scene import SeenCell


def faceless_blanks(turn: Turn) -> dict[Cell, SeenCell]:
    """Bare squares of a tile's colour on which a letter would mend a word or join up the tiles. They are doubtful."""
    letters, lexicon, cells, found = dict(turn.letters), turn.given.lexicon(), turn.grid.cells, dict[Cell, SeenCell]()
    bare = [
        at
        for at in cells.keys() - letters.keys()
        if any(
            np.abs(np.subtract(cells[at].ground, cells[other].ground)).max() < LIKE_A_TILE
            for other in _beside(at) & letters.keys()
        )
    ]
    while len(found) < turn.bag[BLANK] and (before := _faults(letters, lexicon)):
        fills = {
            at: chances for at in sorted(set(bare) - letters.keys()) if (chances := _chances(at, letters, lexicon))
        }
        after = {at: _faults(letters | {at: next(iter(chances))}, lexicon) for at, chances in fills.items()}
        if min(after.values(), default=before) >= before:
            break
        at = min(after, key=lambda at: (after[at], -len(_beside(at) & letters.keys())))
        letters[at], chance = next(iter(fills[at].items()))
        found[at] = cells[at]._replace(text=letters[at], confidence=chance, chances=fills[at], doubtful=True)
    return found


def _beside(at: Cell) -> set[Cell]:
    return {(at[0] + down, at[1] + across) for down, across in STRAIGHT_STEPS}


def _faults(letters: Mapping[Cell, str], lexicon: Lexicon) -> int:
    """Runs that are no words, and groups of tiles beyond the first."""
    left, groups = set(letters), 0
    while left:
        left, groups = left - joined_to(min(left), left), groups + 1
    return max(groups - 1, 0) + sum(
        not is_word("".join(map(letters.__getitem__, run)), lexicon) for run in runs(letters)
    )


def _chances(at: Cell, letters: Mapping[Cell, str], lexicon: Lexicon) -> dict[str, float]:
    """Of each letter that makes only words here, the likeliest first."""
    through, odds = [run for run in runs({*letters, at}) if at in run], {}
    for letter in lexicon.language.alphabet:
        words = ["".join(letters.get(cell, letter) for cell in run) for run in through]
        if all(is_word(word, lexicon) for word in words):
            odds[letter] = float(np.exp(4 * lexicon.familiarity(list(map(lexicon.find, words))).sum()))
    return {letter: odds[letter] / sum(odds.values()) for letter in sorted(odds, key=lambda letter: -odds[letter])}

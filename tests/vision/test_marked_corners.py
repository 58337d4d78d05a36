from threading import Event

import numpy as np
import pytest

from solve_shot import read, samples
from tools.render import Style, degrade, puzzles, render

SCREENS = {
    "wordbrain": render(puzzles.wordbrain(1, 4).puzzle),
    "wordsearch": render(puzzles.wordsearch(1).puzzle),
    "crossword": render(puzzles.crossword(2).puzzle, Style(cells="ruled", keyboard=False)),
}


def marked(drawn, seed, slip=0.2, **options):
    lattice = drawn.lattice
    corners = drawn.corners + np.random.default_rng(seed).uniform(-slip, slip, (4, 2)) * lattice.pitch
    return read(drawn.image, corners=corners.tolist(), size=(lattice.height, lattice.width), **options)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", SCREENS)
def test_rough_corners_snap_to_the_board_and_lose_no_clue(game, seed):
    plain, result = read(SCREENS[game].image), marked(SCREENS[game], seed)
    assert (result.game, result.rows, result.puzzle.given) == (game, plain.rows, plain.puzzle.given)
    assert np.abs(np.subtract(result.corners, plain.corners)).max() < SCREENS[game].lattice.pitch / 20


def test_a_slanted_board_is_straightened():
    drawn = degrade.tilt(SCREENS["wordbrain"], 0.08, 3)
    assert marked(drawn, 0, 0.1).puzzle.given == drawn.puzzle.given


def test_a_stopped_reading_says_so_with_corners_or_without():
    (stop := Event()).set()
    for result in (read(SCREENS["wordbrain"].image, stop=stop), marked(SCREENS["wordbrain"], 0, stop=stop)):
        assert [reason.code for reason in result.reasons] == ["stopped"]


def test_a_mostly_empty_boards_labels_do_not_become_letters():
    plain = read(sample := next(path for path in samples.paths() if path.stem == "scrabble"))
    again = read(sample, corners=plain.corners, size=(15, 15))
    assert (again.puzzle.board, again.doubtful) == (plain.puzzle.board, [])

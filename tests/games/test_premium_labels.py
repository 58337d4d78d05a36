from dataclasses import replace

import pytest

from solve_shot.games.scrabble.labels import bonus_of, relabelled
from solve_shot.vision.cell_net import BONUSES
from solve_shot.vision.scene import Grid, Scene, SmallPrint


@pytest.mark.parametrize("labels", ["DL TL DW TW", "LD LT MD MT", "DB TB DO TO", "2B 3B 20 30", "2xL 3xL 2xP 3xP"])
def test_labels_in_each_language(labels):
    assert list(map(bonus_of, labels.split())) == ["2L", "3L", "2W", "3W"]


@pytest.mark.parametrize(("texts", "expected"), [("MT ? DB DB", ["3W", "3W", "2L", "2L"]), ("? ? DB DB", [""] * 4)])
def test_squares_of_a_colour_share_a_label_if_every_colour_has_one(texts, expected):
    grid, labelled = Grid.of(["_ _ _ _"]), SmallPrint(labelled=1)
    grounds = {at: (200, 0, 0) if at[1] < 2 else (0, 0, 200) for at in grid.cells}
    grid = grid.changed({at: grid.cells[at]._replace(ground=grounds[at], small_print=labelled) for at in grounds})
    read = relabelled(grid, list(grid.cells), replace(Scene(), proofread=lambda phrases: texts.split()))
    assert [BONUSES[cell.small_print.bonuses.argmax()] for cell in read.cells.values()] == expected

from dataclasses import replace

import numpy as np
import pytest

from solve_shot import read
from solve_shot.games.boggle.points import read_points
from solve_shot.solvers.boggle.scoring import SPELLCAST
from solve_shot.text_puzzle import board_of
from solve_shot.vision.cell_net import BONUSES
from solve_shot.vision.scene import Scene, SeenCell, SmallPrint
from tests.games.scenes import board, doubts, reading_of
from tools.render import Style, puzzles, render


def seen(rows):
    board = board_of([row.split() for row in rows.split("|")])
    return {
        cell: SmallPrint(
            values=np.eye(101)[board.values.get(cell, -1)],
            bonuses=np.eye(6)[BONUSES.index(board.bonuses.get(cell, ""))],
        )
        for cell in board.tiles
    }, board


def test_an_unclear_value_is_settled_by_the_same_letter_elsewhere():
    small_print, board = seen("K9 A7 K9|A7 K18+2L T6")
    small_print[0, 0].values[[9, 3]] = 0.2, 0.8
    points = read_points(small_print, board.tiles)
    assert (points.values, points.bonuses, points.sure) == (board.values, board.bonuses, True)


def test_a_value_that_nothing_settles_is_unsure():
    small_print, board = seen("K9 A7 K9|A7 K9 T6")
    small_print[1, 2].values[[6, 8]] = 0.5
    assert not read_points(small_print, board.tiles).sure


def test_numbers_that_differ_between_like_letters_are_hints():
    small_print, board = seen("E4 E9 A2|A7 T1 T5")
    points = read_points(small_print, board.tiles)
    assert (points.has_hints, points.values) == (True, {})


def test_a_screenshot_s_values_and_badges_tell_its_scoring():
    puzzle = puzzles.boggle(3, 5).puzzle
    values = {cell: SPELLCAST.values[tile] for cell, tile in puzzle.board.tiles.items()}
    board = replace(puzzle.board, values=values, bonuses={(1, 1): "2W"})
    result = read(render(puzzle.changed(board=board), Style.random(2, varied=True)).image, game="boggle")
    assert (result.puzzle.board, result.puzzle.scoring) == (board, "spellcast")
    assert any("SpellCast" in notice for notice in result.notices)


@pytest.mark.parametrize(
    ("tile", "is_doubted"), [("QU", False), ("TH", False), ("SUB-", False), ("QY", True), ("UB-", True)]
)
def test_a_long_tile_that_few_words_have_is_doubtful(tile, is_doubted):
    grid = board("SRNV", "TASE", "ITCE", "EICH").changed({(2, 0): SeenCell.of(tile)})
    assert ((2, 0) in doubts(reading_of("boggle", Scene(boards=[grid])))) == is_doubted

import pytest
from PIL import Image

from solve_shot.doubting import with_doubts
from solve_shot.shot import Shot
from solve_shot.vision.obscured import Obscured
from solve_shot.vision.scene import SeenCell
from tests.games.scenes import board, unsure

LETTERS = board(*["ABCDEFGH"] * 8)


def doubted(grid, *hidden):
    shot = with_doubts(Shot(Image.new("RGB", (9, 9)), 1), grid, Obscured(hidden))
    return {*shot.grid.doubtful, *(notice.doubt for notice in shot.notices if notice.doubt)}


@pytest.mark.parametrize(("count", "joining"), [(1, set()), (2, {(7, 0)}), (4, {(7, 0), (7, 1)})])
def test_the_more_cells_are_doubtful_the_plainer_the_rest_must_be(count, joining):
    unclear = {(1, c): unsure("O", Q=0.4) for c in range(count)}
    nearly = {(7, 0): SeenCell("N", 0.95), (7, 1): SeenCell("N", 0.99), (7, 2): SeenCell("N", 0.999)}
    assert doubted(LETTERS.changed(unclear | nearly)) == unclear.keys() | joining


def test_a_block_that_may_be_open_is_doubted_beside_hidden_cells():
    grid, hidden = board(*["_____"] * 5), [(1, 1), (1, 2), (2, 1), (2, 2)]
    grid = grid.changed({(3, 3): SeenCell.of(".")._replace(open=0.01), (3, 1): SeenCell.of(".")})
    assert (doubted(grid), doubted(grid, *hidden)) == (set(), {*hidden, (3, 3)})


def test_many_unclear_letters_put_all_in_doubt():
    assert doubted(LETTERS.changed({(r, c): unsure("O", Q=0.4) for r in (2, 3) for c in range(5)})) == {*LETTERS.cells}


@pytest.mark.parametrize(("last_row", "expected"), [("_..", {(2, 0), "edges"}), ("_._", {(2, 0)})])
def test_the_size_is_in_doubt_if_an_outer_row_rests_on_one_unclear_cell(last_row, expected):
    grid = board("___", "_._", last_row)
    assert doubted(grid.changed({(2, 0): grid.cells[2, 0].doubted()})) == expected

"""What the nets make of a lattice's cells, on plain screens, which they were not trained on."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from solve_shot import Board, Puzzle, solve
from solve_shot.vision.cell_chances import cell_chances
from solve_shot.vision.lattice import Lattice
from solve_shot.vision.obscured import find_obscured
from solve_shot.vision.picture import Picture
from tools.render import Style, degrade, puzzles, render

ROWS = ["B A R K", "T E L D", "H U S P", "F O A G"]
TILES = render(Puzzle("boggle", Board.of(ROWS)))
SCREENS = {
    "tiles": TILES,
    "bare letters": render(puzzles.wordsearch(1).puzzle, Style(cells="bare")),
    "blocked": render(puzzles.blocked_crossword(1, 11).puzzle, Style(cells="ruled")),
}


def picture(rendered):
    return Picture(np.asarray(rendered.image))


def test_kinds_are_given_with_a_margin_of_no_cells():
    seen = cell_chances(picture(TILES), TILES.lattice, margin=1)
    assert (seen.kind("letter") > 0.5).tolist() == np.pad(np.ones((4, 4), bool), 1).tolist()
    assert seen.inner.kind("letter").shape == (4, 4)


@pytest.mark.parametrize("lattice", [Lattice.upright(-500, -500, 30, 30, 2, 2), Lattice.upright(5, 5, 8, 8, 70, 40)])
def test_a_lattice_may_lie_off_the_picture_or_be_large(lattice):
    seen = cell_chances(Picture(np.full((600, 400, 3), 255, np.uint8)), lattice)
    assert seen.shown.shape == (lattice.height, lattice.width)
    assert (seen.kind("letter") < 0.5).all()


def test_threads_do_not_mix_their_boards():
    def letters(rendered):
        return cell_chances(picture(rendered), rendered.lattice).kinds.tolist()

    screens = list(SCREENS.values()) * 3
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(letters, screens)) == list(map(letters, screens))


@pytest.mark.parametrize("name", SCREENS)
def test_a_board_that_goes_on_past_the_frame_or_under_a_banner_has_doubtful_edges(name):
    whole = SCREENS[name]
    lattice, (height, width) = whole.lattice, (whole.lattice.height, whole.lattice.width)
    assert find_obscured(picture(whole), lattice) == ((), False, False)
    assert find_obscured(picture(degrade.cut(whole, 0.45)), lattice.cropped(0, 0, height - 1, width)).edges
    banner = degrade.cover(whole, (-2, -2), (0, width + 2))
    assert find_obscured(picture(banner), lattice.cropped(1, 0, height - 1, width)).edges


def test_the_result_doubts_the_cells_under_a_pop_up_and_a_cut_edge():
    assert solve(degrade.cover(TILES, (1, 1), (1, 2)).image, read=True).doubtful == [(1, 1), (1, 2)]
    assert "edges" in solve(degrade.cut(SCREENS["bare letters"], 0.45).image, read=True).doubts


def test_dice_are_read_whichever_way_they_lie():
    image, reach = TILES.image.copy(), int(0.36 * TILES.lattice.pitch)
    for turns, (x, y) in enumerate(TILES.lattice.centres(TILES.lattice.cells).astype(int).tolist()):
        box = (x - reach, y - reach, x + reach, y + reach)
        image.paste(Image.fromarray(np.rot90(np.asarray(image.crop(box)), turns + turns // 4)), box)
    result = solve(image, read=True)
    assert (result.game, result.rows) == ("boggle", ROWS)

import numpy as np
import pytest

from solve_shot import solve
from solve_shot.vision.bearing import slant_of
from solve_shot.vision.picture import Picture
from solve_shot.vision.writing.glyphs import quarter_turns
from tools.render import Style, bee, degrade, letterboxed, puzzles, render, wordle

PUZZLES = {
    "wheel": lambda: puzzles.wheel(1, 6).puzzle,
    "bee": lambda: bee.play(1),
    "letterboxed": lambda: letterboxed.play(1),
    "wordle": lambda: wordle.play(1, 3),
}
CAMERAS = {
    "on its side": lambda shot: degrade.rotate(shot, 90),
    "upside down": lambda shot: degrade.rotate(shot, 180),
    "turned": lambda shot: degrade.rotate(shot, 243),
    "slanted": lambda shot: degrade.tilt(shot, 0.08, 3),
}


@pytest.mark.parametrize("camera", CAMERAS)
@pytest.mark.parametrize("game", PUZZLES)
def test_a_game_with_no_lattice_of_letters_reads_the_same_however_it_is_held(game, camera):
    shot = render(PUZZLES[game]())
    upright, held = (solve(each.image, read=True) for each in (shot, CAMERAS[camera](shot)))
    assert held.game == game
    assert held.puzzle == upright.puzzle


def test_the_places_go_back_to_the_turned_image():
    shot = degrade.rotate(render(PUZZLES["wheel"]()), 243)
    ring = solve(shot.image, read=True).shot.figure
    misses = np.linalg.norm(ring.centres[:, None] - shot.ring.centres, axis=2).min(axis=1)
    assert misses.max() < ring.size / 3


@pytest.mark.parametrize("game", PUZZLES)
def test_a_screenshot_is_left_as_it_is(game):
    picture = Picture(np.asarray(render(PUZZLES[game]()).image))
    assert slant_of(picture.grey) is None
    assert quarter_turns(picture) == 0


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (900, 2), (300, 300)])
def test_a_blank_or_a_sliver_has_no_slant(size):
    assert slant_of(np.full(size, 200, np.uint8)) is None


@pytest.mark.parametrize("game", ["wheel", "bee", "letterboxed"])
def test_the_overlay_of_a_picture_on_its_side_is_upright(game):
    image = render(PUZZLES[game]()).image
    upright, turned = (solve(each).draw().resize((90, 160)) for each in (image, image.rotate(90, expand=True)))
    assert np.abs(np.asarray(upright, int) - np.asarray(turned)).mean() < 2


def test_a_board_of_small_letters_is_stood_up_though_most_are_letters_on_their_heads_too():
    drawn = render(puzzles.boggle(5, 6).puzzle, Style(lower_case=True))
    assert solve(degrade.rotate(drawn, 180).image, read=True).rows == drawn.puzzle.board.rows

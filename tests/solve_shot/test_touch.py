"""Touching where a result says must play its words."""

import runpy
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from solve_shot import samples, solve
from solve_shot.solvers.scrabble.puzzle import laid
from tools.render import Style, degrade, puzzles, render

SAMPLES = {path.stem: path for path in samples.paths()}


def under(result, touch):
    """What the screenshot shows at each of these places."""
    shot = result.shot
    seen = [(cell.centre, cell.text) for loose in (shot.figure, shot.keys) if loose for cell in loose.cells]
    seen += [(shot.grid.lattice.centres(at), c.text) for at, c in shot.grid.cells.items()] if shot.grid else []
    return [next(text for centre, text in seen if np.hypot(*np.subtract(centre, point)) < 1) for point in touch]


@pytest.mark.parametrize("game", ["bee", "boggle", "letterboxed", "quartiles", "strands", "wheel", "wordle"])
def test_the_touches_spell_each_word(game):
    result = solve(SAMPLES[game])
    for word in result.to_dict()["solutions"][0]["words"]:
        assert "".join(under(result, word["touch"])) == word["word"].replace(" ", "")


def test_a_wheels_like_letters_are_each_touched_once():
    made = puzzles.wheel(1, words=["LETTER", "TREE", "LET", "REEL"])
    result = solve(render(made.puzzle, Style()).image)
    assert "LETTER" in [entry.word for entry in result.solutions[0]]
    assert all(len(set(touch)) == len(touch) > 2 for touch in result.touches())


def test_tiles_are_touched_where_they_have_fallen_to():
    result = solve(SAMPLES["wordbrain"])
    columns, lattice = (
        [list(column) for column in zip(*map(str.split, result.rows), strict=True)],
        result.shot.grid.lattice,
    )
    for entry, touch in zip(result.solutions[0], result.touches(), strict=True):
        cells = lattice.places(np.array(touch)).round().astype(int).tolist()
        assert "".join(columns[c][r] for r, c in cells) == entry.word
        for r, c in sorted(cells):
            columns[c] = [".", *columns[c][:r], *columns[c][r + 1 :]]


def test_a_scrabble_move_gives_each_tile_and_then_its_square():
    result = solve(SAMPLES["scrabble"], order="score")
    (move, *_), (touch, *crossing) = result.solutions[0], result.touches()
    new = laid(result.puzzle.as_own_type(), move)
    assert under(result, touch[::2]) == ["?" if cell in move.blanks else letter for cell, letter in new.items()]
    assert np.allclose(touch[1::2], result.shot.grid.lattice.centres(list(new)), atol=0.1)
    assert max(Counter(touch).values()) == 1 and not any(crossing)


def test_a_waffle_gives_its_swaps():
    result = solve(SAMPLES["waffle"])
    best = result.to_dict()["solutions"][0]
    assert np.allclose(best["touch"], result.shot.grid.lattice.centres(np.reshape(best["swaps"], (-1, 2))), atol=0.1)


def test_touches_are_in_the_pixels_of_the_image_as_it_was_sent():
    drawn = degrade.rotate(degrade.scale(render(puzzles.boggle(3).puzzle, Style(size=(750, 1334))), 3), 90)
    result = solve(drawn.image)
    assert result.shot.reduction > 1
    assert np.allclose(result.touches()[0], drawn.lattice.centres(result.solutions[0][0].path), atol=30)


def test_a_hint_and_a_typed_puzzle_give_away_no_more():
    assert [len(touch) for touch in solve(Image.open(SAMPLES["boggle"]), hint=True).touches()] == [1]
    assert "touch" not in solve("game: boggle\nCA\nTS").to_dict()["solutions"][0]["words"][0]


def test_the_example_swipes_each_word_that_is_left(capsys):
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples/adb_player.py"))
    example["main"](str(SAMPLES["wordsearch"]))
    result, swiped = solve(SAMPLES["wordsearch"]), []
    for line in capsys.readouterr().out.splitlines():
        events = [command.split()[2:] for command in line.split("; ")[:-1]]
        assert (events[0][0], events[-1][0]) == ("DOWN", "UP")
        swiped.append("".join(under(result, [(int(x), int(y)) for _, x, y in events[:-1]])))
    assert swiped == [entry.word for entry in result.solutions[0] if not entry.played]

"""Which game a scene shows, on scenes written by hand."""

import json

import pytest

from solve_shot import GAMES, Puzzle
from solve_shot.choice import BIAS, WEIGHTS_FILE, chances
from solve_shot.interpretation import LIKELY, candidates_of
from solve_shot.solvers.lexicon import built_in
from solve_shot.vision.scene import Scene, SeenCell, SmallPrint
from tests.games.scenes import board, ring, slots, square

GREEN, YELLOW, GREY = (90, 170, 100), (205, 180, 80), (120, 124, 126)
JUMBLE = board("TRQE", "AWNO", "LISD", "PEMH")
BLOCKED = board("___.___", "___.___", "_______", "..___..", "_______", "___.___", "___.___")


def numbered(grid, places):
    return grid.changed({at: grid.cells[at]._replace(small_print=SmallPrint(numbered=1)) for at in places})


def wordle():
    grid, colours = board("SLATE", "CRANE", *["_____"] * 4), {"G": GREEN, "Y": YELLOW, "-": GREY}
    marks = {(r, c): colours[mark] for r, row in enumerate(["--G-G", "-GG-G"]) for c, mark in enumerate(row)}
    return grid.changed({at: grid.cells[at]._replace(ground=colour) for at, colour in marks.items()})


STARTS = [(0, 0), (0, 1), (0, 2), (0, 4), (0, 5), (0, 6), (1, 0), (1, 4), (2, 0), (2, 3), (3, 2), (4, 0), (4, 1)]
SCENES = {
    "boggle": Scene(boards=[JUMBLE]),
    "wordbrain": Scene(boards=[JUMBLE], rows=slots("_____", "______", "_____")),
    "crossword": Scene(boards=[numbered(BLOCKED, [*STARTS, (4, 5), (4, 6), (5, 0), (5, 4), (6, 0), (6, 4)])]),
    "wheel": Scene(figures=[ring("STONE", on_disc=True)], rows=slots("___", "____", "_____", top=400)),
    "bee": Scene(figures=[ring("LNTOID", SeenCell("E", ground=YELLOW))]),
    "letterboxed": Scene(figures=[square("DKMNPTRBSIAO")]),
    "wordle": Scene(boards=[wordle()]),
}


def facts_of(scene):
    return {game: candidate.facts for game, candidate in candidates_of(scene, Puzzle(), built_in).items()}


@pytest.mark.parametrize("game", SCENES)
def test_a_plain_scene_is_of_its_game_beyond_doubt(game):
    assert chances(facts_of(SCENES[game]))[game] > LIKELY


@pytest.mark.parametrize("game", SCENES)
def test_every_fact_that_a_game_states_has_a_fitted_weight(game):
    fitted = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    assert fitted.keys() == GAMES.keys()
    assert all({*facts, BIAS} <= fitted[name].keys() for name, facts in facts_of(SCENES[game]).items())


def test_a_plain_level_spares_the_games_that_need_the_writing():
    scene = SCENES["wordbrain"]
    assert "boggle" in facts_of(scene)
    assert list(candidates_of(scene, Puzzle(), built_in, every=False)) == ["wordbrain"]


def test_a_codeword_is_refused():
    assert sum(chances(facts_of(Scene(boards=[numbered(BLOCKED, BLOCKED.cells)]))).values()) < 0.5


def test_an_empty_scene_is_of_no_game():
    assert facts_of(Scene()) == {}

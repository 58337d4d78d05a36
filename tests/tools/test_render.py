from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
import pytest
from PIL import Image

from solve_shot import samples
from solve_shot.games import GAMES
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import EMPTY, Board
from solve_shot.solvers.wordbrain.gravity import places
from tools.make_samples import write_samples
from tools.render import DEFAULT_FONT, Style, assorted, degrade, fonts, held_out_fonts, puzzles, render
from tools.render.no_game import NO_GAMES, no_game
from tools.render.painter.typefaces import Face
from tools.render.varied.screens import VARIED

SEEDS = range(4)
BARE = Style(size=(390, 694), cells="bare", chrome=False)
CORNERS_ONLY = Puzzle("boggle", Board.of(["O . . O", ". . . .", "O . . O"]))


def touch(path):
    return all(max(abs(r - s), abs(c - d)) == 1 for (r, c), (s, d) in pairwise(path))


def spelt(board, path):
    return "".join(board.tiles[cell] for cell in path)


def middle_of_ink(image, point, reach):
    x, y = np.round(point).astype(int)
    rows, columns = np.nonzero(np.asarray(image.convert("L"))[y - reach : y + reach, x - reach : x + reach] < 80)
    return columns.mean() + x - reach, rows.mean() + y - reach


@pytest.mark.parametrize("game", assorted.MAKERS)
def test_a_seed_gives_one_screenshot_and_another_seed_another(game):
    def drawn(seed):
        return assorted.screen(seed, game, [DEFAULT_FONT]).image.tobytes()

    assert drawn(1) == drawn(1) != drawn(2)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda drawn: drawn,
        lambda drawn: degrade.scale(drawn, 1.3),
        lambda drawn: degrade.rotate(drawn, 90),
        lambda drawn: degrade.rotate(degrade.tilt(drawn, 0.1, seed=2), -25),
        lambda drawn: degrade.jpeg(degrade.blur(degrade.shadow(drawn, 0.3), 1), 40),
    ],
)
def test_the_corners_stay_on_the_corner_letters(spoil):
    drawn = spoil(render(CORNERS_ONLY, BARE))
    for corner in drawn.corners:
        assert middle_of_ink(drawn.image, corner, 36) == pytest.approx(corner, abs=3)


@pytest.mark.parametrize("damage", ["forwarded", "chat", "split", "page", "monitor"])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_truth_follows_an_everyday_edit(damage, seed):
    drawn = assorted.DAMAGE[damage](render(CORNERS_ONLY, replace(BARE, size=(1080, 1920))), Random(seed))
    pitch, grey = drawn.lattice.pitch, np.asarray(drawn.image.convert("L"), float)
    for x, y in drawn.corners:
        cell = grey[round(y - pitch / 3) : round(y + pitch / 3), round(x - pitch / 3) : round(x + pitch / 3)]
        middle = np.argwhere(cell < cell.min() + 0.25 * np.ptp(cell)).mean(axis=0)
        assert middle == pytest.approx([pitch / 3] * 2, abs=0.05 * pitch)


@pytest.mark.parametrize("damage", assorted.DAMAGE)
def test_an_edit_does_the_same_to_a_plain_image_and_to_an_array(damage):
    image = render(CORNERS_ONLY, BARE).image
    edited, pixels = (assorted.DAMAGE[damage](subject, Random(1)) for subject in (image, np.asarray(image)))
    assert edited.mode == "RGB" and np.array_equal(edited, pixels)
    assert (edited != image) == (damage != "none")


@pytest.mark.parametrize("side", ["left", "top", "right", "bottom"])
def test_a_cut_leaves_its_share_of_the_outer_cells(side):
    drawn = degrade.cut(render(CORNERS_ONLY, BARE), 0.25, side)
    outline = drawn.lattice.outline
    beyond = max(-outline.min(), (outline - drawn.image.size).max())
    assert beyond / drawn.lattice.pitch == pytest.approx(0.75, abs=0.02)


def test_the_ring_stays_on_its_letters():
    drawn = degrade.rotate(render(Puzzle("wheel", wheel="OOOOO", lengths=(5,)), BARE), 30)
    assert drawn.lattice is None
    for centre in drawn.ring.centres:
        assert middle_of_ink(drawn.image, centre, 26) == pytest.approx(centre, abs=3)


def test_the_truth_leaves_out_rows_whose_tiles_are_gone():
    drawn = render(Puzzle("wordbrain", Board.of([". . .", ". . O", ". O O"]), lengths=(3,)), BARE, played=["PLAYED"])
    assert drawn.puzzle.board.rows == drawn.shot.grid.rows == [". O", "O O"]
    assert middle_of_ink(drawn.image, drawn.corners[2], 45) == pytest.approx(drawn.corners[2], abs=3)


@pytest.mark.parametrize("found", ["bars", "cells"])
def test_a_struck_word_is_marked_on_the_board(found):
    puzzle = Puzzle("wordsearch", Board.of(["C A T", "X Y Z"]), words=("CAT",))
    fresh, played = (render(p, replace(BARE, found=found)) for p in (puzzle, replace(puzzle, struck=("CAT",))))
    on_word, off_word = map(tuple, fresh.lattice.centres([(0.3, 1), (1.3, 1)]))
    assert played.image.getpixel(on_word) != fresh.image.getpixel(on_word)
    assert played.image.getpixel(off_word) == fresh.image.getpixel(off_word)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["wordsearch", "boggle", "strands"])
def test_answers_lie_on_their_boards(game, seed):
    puzzle, answer, _ = getattr(puzzles, game)(seed)
    assert answer
    assert all(spelt(puzzle.board, entry.path) == entry.word and touch(entry.path) for entry in answer)


@pytest.mark.parametrize("seed", SEEDS)
def test_strands_is_covered_spanned_and_never_crossed(seed):
    puzzle, answer, _ = puzzles.strands(seed, found=2)
    assert sorted(cell for entry in answer for cell in entry.path) == list(puzzle.board.tiles)
    rows, columns = map(set, zip(*answer[0].path, strict=True))
    assert answer[0].spangram and (len(rows) == 8 or len(columns) == 6)
    middles = [(r + s, c + d) for entry in answer for (r, c), (s, d) in pairwise(entry.path)]
    assert len(middles) == len(set(middles))
    assert len(puzzle.lock) == 2


@pytest.mark.parametrize("played", [0, 2])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_wordbrain_level_can_be_played_out(seed, played):
    made = puzzles.wordbrain(seed, 5, played=played)
    board, gone = made.puzzle.board.trimmed()[0], []
    for entry in made.answer:
        assert spelt(board, entry.path) == entry.word
        assert touch([places(board, gone)[tile] for tile in entry.path])
        gone += entry.path
    assert sorted(gone) == list(board.tiles)
    assert len(made.played) == played


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("make", [puzzles.fill_in, puzzles.wheel])
def test_a_grid_s_runs_are_its_answers(make, seed):
    puzzle, answer, _ = make(seed)
    assert EMPTY in puzzle.board.tiles.values()
    grid = puzzle.board.changed({c: letter for e in answer for c, letter in zip(e.path, e.word, strict=True)}).grid
    runs = [run for line in (*grid, *zip(*grid, strict=True)) for run in "".join(line).split(".") if len(run) > 1]
    assert sorted(runs) == sorted(entry.word for entry in answer)
    assert not puzzle.wheel or all(Counter(run) <= Counter(puzzle.wheel) for run in runs)


def test_fonts_are_found_by_family_and_none_is_both_trained_on_and_held_out(tmp_path, monkeypatch):
    (tmp_path / "any name.otf").write_bytes(DEFAULT_FONT.read_bytes())
    monkeypatch.setattr(fonts, "FOLDERS", [tmp_path])
    family = Face(DEFAULT_FONT).font.getname()[0]
    assert len({row["family"] for row in fonts.FAMILIES}) == len(fonts.FAMILIES)
    monkeypatch.setattr(fonts, "FAMILIES", [{"family": name, "use": "held out"} for name in (family, "Absent")])
    assert held_out_fonts() == [tmp_path / "any name.otf"]
    assert not fonts.installed("print")


def test_the_package_has_the_tool_s_sample_of_each_game(tmp_path):
    write_samples(tmp_path)
    assert [path.stem for path in samples.paths()] == sorted(GAMES)
    for path in samples.paths():
        with Image.open(path) as shipped, Image.open(tmp_path / path.name) as made:
            first, second = (np.asarray(image.convert("L").reduce(10), int) for image in (shipped, made))
        assert np.abs(first - second).max() < 40


@pytest.mark.parametrize("game", VARIED)
def test_varied_screens_repeat_and_keep_their_boards_in_the_frame(game):
    for seed in SEEDS:
        style = replace(Style.random(seed, varied=True), size=(390, 760))
        drawn, again = (render(assorted.MAKERS[game](Random(seed), seed).puzzle, style) for _ in range(2))
        assert drawn.image.tobytes() == again.image.tobytes()
        points = drawn.lattice.outline if drawn.lattice else drawn.ring.centres
        assert ((points > 0) & (points < drawn.image.size)).all()


@pytest.mark.parametrize("kind", NO_GAMES)
def test_a_screen_that_is_no_game_varies_with_its_seed(kind):
    first, second = (no_game(kind, Style(size=(390, 760), seed=seed)) for seed in range(2))
    assert first.tobytes() != second.tobytes()

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from solve_shot.overlay.canvas import Canvas
from solve_shot.overlay.encoding import encode
from solve_shot.overlay.palette import AMBER, BLACK, GOLD, LIGHT, RED, WHITE, WORD_COLOURS
from solve_shot.overlay.subject import Subject
from solve_shot.puzzle import Puzzle
from solve_shot.result import Result
from solve_shot.solvers.answer import Answer, Entry
from solve_shot.solvers.board import Board
from solve_shot.solvers.crossword.puzzle import CrosswordAnswer, CrosswordEntry, Slot
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.strands.puzzle import ThemeWord
from solve_shot.solvers.wheel import SwipedWord
from tools.render import DARK, Style, degrade, puzzles, render

STYLE = Style(cells="bare")
BLUE, ORANGE = WORD_COLOURS[:2]
SEARCH = Puzzle("wordsearch", Board.of(["C A T X", "Q Z J V", "G O D K", "W B F H"]), words=("CAT", "DOG"))
CAT, DOG = Entry("CAT", ((0, 0), (0, 1), (0, 2))), Entry("DOG", ((2, 2), (2, 1), (2, 0)))
CLUED = Puzzle("crossword", Board.of(["B _ _", ". . _", ". . _"]), pictured=True)
FILL = (Entry("BAT", ((0, 0), (0, 1), (0, 2))), Entry("TEN", ((0, 2), (1, 2), (2, 2))))


def stage_for(result):
    shot = result.shot
    subject = Subject(result.view, None, None, result.doubtful, *((shot.image, shot.grid, shot.figure) if shot else ()))
    return Canvas(subject).stage


def typed(puzzle, entries, status="solved", **details):
    answer = CrosswordAnswer(status, (tuple(entries),) if entries else (), **details)
    return Result(None, status, answer.reasons, puzzle=puzzle, answer=answer)


def pictured(puzzle, entries, style=STYLE, spoil=lambda drawn: drawn, **details):
    drawn = spoil(render(puzzle, style))
    return replace(typed(drawn.puzzle, entries, **details), shot=drawn.shot)


def patch(result, image, cell, reach=0.3):
    """Pixels of one cell of an overlay, whose picture must not have been cut."""
    board = stage_for(result).board
    steps = np.linspace(-reach, reach, 25)
    x, y = board.pen.on_image(board.points[cell] + np.add.outer(steps, 1j * steps).ravel()).astype(int).T
    banner = int((np.asarray(image)[:, 0] == AMBER).all(axis=1).sum())
    return np.asarray(image)[y + banner, x]


def share(pixels, colour):
    return (np.asarray(pixels) == colour).all(axis=-1).mean()


def touched(result, image):
    plain = Image.fromarray(stage_for(result).pixels)
    cells = result.puzzle.board.tiles
    return {cell for cell in cells if (patch(result, image, cell, 0.2) != patch(result, plain, cell, 0.2)).any()}


@pytest.mark.parametrize("make", [typed, pictured])
@pytest.mark.parametrize("game", ["wordsearch", "boggle", "wordbrain", "strands", "crossword", "wheel"])
def test_every_game_draws_whole_by_step_as_a_hint_and_unsolved(game, make):
    puzzle, answer, _ = getattr(puzzles, game)(1)
    answer = [entry for entry in answer if game != "crossword" or "_" in map(puzzle.board.tiles.get, entry.path)]
    result = make(puzzle, answer)
    hinted = result.as_hint(1)
    unsolved = replace(result, answer=Answer("unsolved"))
    images = [result.draw(), result.draw(0, len(answer) - 1), hinted.draw(), unsolved.draw()]
    assert len({image.tobytes() for image in images}) == 4


def test_only_the_words_cells_are_marked_and_the_screenshot_is_kept():
    result = pictured(SEARCH, [CAT, DOG])
    before = result.shot.image.tobytes()
    image = result.draw()
    assert touched(result, image) == {*CAT.path, *DOG.path}
    assert image.crop((0, 0, 750, 200)).tobytes() == result.shot.image.crop((0, 0, 750, 200)).tobytes()
    assert result.shot.image.tobytes() == before


def test_letters_keep_their_ink_under_a_band():
    result = pictured(SEARCH, [CAT])
    marked, plain = (patch(result, image, (0, 1)) for image in (result.draw(), result.shot.image))
    ink = (plain == STYLE.theme.text).all(axis=1)
    assert ink.any() and (marked[ink] == plain[ink]).all()


@pytest.mark.parametrize(("style", "start"), [(STYLE, BLACK), (replace(STYLE, theme=DARK), WHITE)])
def test_a_word_s_start_is_unlike_its_end(style, start):
    result = pictured(SEARCH, [DOG], style)
    image = result.draw()
    assert share(patch(result, image, DOG.path[0]), start) > 0.5 > share(patch(result, image, DOG.path[-1]), start)


@pytest.mark.parametrize("degrees", [20, 90, 170, 250])
def test_a_photo_is_marked_in_its_own_perspective_and_turned_upright(degrees):
    result = pictured(SEARCH, [DOG], spoil=lambda drawn: degrade.rotate(degrade.tilt(drawn, 0.1), degrees))
    assert touched(result, result.draw()) == set(DOG.path)
    plain = Image.fromarray(stage_for(result).pixels)
    assert all((patch(result, plain, cell).max(axis=1) < 80).any() for cell in SEARCH.board.tiles)
    (left, top), (right, bottom) = stage_for(result).board.pen.on_image([0, 3])
    assert right - left > abs(bottom - top)


def test_a_step_shows_one_word_and_a_hint_one_cell():
    result = pictured(SEARCH, [CAT, DOG])
    assert touched(result, result.draw(0, 1)) == set(DOG.path)
    hinted = result.as_hint(1)
    assert touched(hinted, hinted.draw()) == {(0, 0)}


@pytest.mark.parametrize("step", [-1, 2])
def test_a_step_that_is_not_there_is_refused(step):
    with pytest.raises(InputError, match="has 2"):
        typed(SEARCH, [CAT, DOG]).draw(0, step)


def test_a_doubtful_letter_is_marked_but_not_painted_over():
    result = replace(pictured(SEARCH, [CAT]), doubtful=[(0, 0)])
    image = result.draw()
    assert share(patch(result, image, (0, 0), 0.5), AMBER) > 0
    assert share(patch(result, image, (0, 0)), BLACK) < 0.1 < share(patch(result, image, (0, 0)), STYLE.theme.text)


def test_strands_sets_the_spangram_apart_and_dims_what_is_played():
    middle = ThemeWord("QZJV", ((1, 0), (1, 1), (1, 2), (1, 3)), spangram=True)
    result = pictured(Puzzle("strands", SEARCH.board), [CAT, middle, replace(DOG, played=True)])
    image = result.draw()
    for cell, colour in [((0, 1), BLUE), ((1, 1), GOLD), ((2, 1), LIGHT.played)]:
        assert share(patch(result, image, cell, 0.22), colour) > 0.4


def test_wordbrain_s_step_is_on_the_fallen_board():
    puzzle = Puzzle("wordbrain", Board.of(["T E N", "C A T"]), lengths=(3, 3))
    result = pictured(puzzle, [Entry("CAT", ((1, 0), (1, 1), (1, 2))), Entry("TEN", ((0, 0), (0, 1), (0, 2)))])
    image = result.draw(0, 1)
    assert share(patch(result, image, (0, 1)), LIGHT.paper) == 1
    assert share(patch(result, image, (1, 1), 0.22), ORANGE) > 0.4


def test_boggle_s_best_words_fit_one_phone_screen():
    puzzle, (entry,), _ = puzzles.boggle(1)
    image = pictured(puzzle, [entry] * 300, replace(STYLE, size=(1170, 2532))).draw()
    assert image.width == 1170 and image.height < 2.3 * image.width
    assert all(share(image, colour) > 0.005 for colour in WORD_COLOURS)


def test_a_pictured_crossword_shows_only_sure_answers_until_a_fill_is_asked_for():
    result = pictured(CLUED, [FILL[0], CrosswordEntry(FILL[1].word, FILL[1].path, guessed=True)], status="partial")
    assert touched(result, result.draw()) == {(0, 1), (0, 2)}
    assert touched(result, result.draw(0)) == {(0, 1), (0, 2), (1, 2), (2, 2)}
    assert result.draw(0).getpixel((0, 0)) == AMBER


def test_a_blamed_slot_is_outlined():
    slots = [Slot(2, (0, 2), "down", 3, "___", blamed=blamed) for blamed in (False, True)]
    innocent, blamed = (typed(CLUED, [], "unsolved", slots=(slot,)).draw() for slot in slots)
    assert share(innocent, RED) == 0 < share(blamed, RED)


def test_a_wheel_s_word_is_swiped_on_the_ring_unless_its_letters_were_retyped_in_another_order():
    result = pictured(Puzzle("wheel", wheel="STONE", lengths=(3,)), [SwipedWord("TEN", (), swipe=(1, 4, 3))])
    image = np.asarray(result.draw(0, 0))
    centres = result.shot.figure.centres.astype(int)
    assert [share(image[y - 45 : y + 45, x - 45 : x + 45], BLUE) > 0 for x, y in centres] == [0, 1, 0, 1, 1]
    retyped = replace(result, puzzle=replace(result.puzzle, wheel="NOTES"))
    assert retyped.draw().tobytes() == replace(retyped, shot=None).draw().tobytes()


def test_a_small_board_in_a_wide_capture_is_enlarged():
    result = pictured(SEARCH, [CAT], replace(STYLE, size=(1920, 600)))
    (left, _), (right, _) = stage_for(result).board.pen.on_image([-0.5, 3.5])
    assert right - left > 0.6 * result.draw().width > 400


def test_a_large_grid_gets_cells_that_can_be_read():
    puzzle, answer, _ = puzzles.wordsearch(1, 50, 50, count=40)
    assert typed(puzzle, answer).draw().width >= 50 * 36


def test_a_board_that_is_not_the_picture_s_is_drawn_afresh():
    other = typed(replace(SEARCH, board=Board.of(["C A T"])), [CAT])
    assert replace(other, shot=render(SEARCH).shot).draw().tobytes() == other.draw().tobytes()


@pytest.mark.parametrize(("suffix", "kind"), [(".png", "PNG"), (".jpg", "JPEG"), (".jpeg", "JPEG"), (".webp", "WEBP")])
def test_files_keep_their_colours_and_hold_no_metadata(suffix, kind):
    result = pictured(SEARCH, [CAT, DOG])
    result.shot.image.info.update(exif=b"Exif\0\0secret", comment=b"secret")
    image = result.draw()
    data = result.encoded(suffix)
    saved = Image.open(io.BytesIO(data))
    assert saved.format == kind and b"secret" not in data
    assert np.abs(np.asarray(saved, int) - np.asarray(image)).mean() <= (0 if kind == "PNG" else 1.5)


def test_another_suffix_is_refused():
    with pytest.raises(InputError, match=r"\.gif.*\.png"):
        encode(np.zeros((4, 4, 3), np.uint8), None, ".gif")


def test_a_dark_board_stays_dark_when_most_of_it_is_coloured_in():
    puzzle, answer, _ = puzzles.strands(1, found=5)
    assert stage_for(pictured(puzzle, answer, replace(STYLE, theme=DARK))).theme != LIGHT


def test_a_crossword_s_step_marks_its_start_even_on_a_given_letter():
    result = pictured(CLUED, FILL)
    assert share(patch(result, result.draw(0, 0), (0, 0)), BLACK) > 0.5

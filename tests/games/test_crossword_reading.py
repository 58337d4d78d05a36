import numpy as np
import pytest
from PIL import Image, ImageDraw

from solve_shot.choice import chances
from solve_shot.games.crossword.interpret import interpret
from solve_shot.games.crossword.spelling import spelt
from solve_shot.games.reading import Given
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import Board
from solve_shot.solvers.lexicon import built_in
from solve_shot.vision.grid import Grid, Letter
from solve_shot.vision.lattice import Lattice
from solve_shot.vision.picture import Picture
from solve_shot.vision.survey import Survey
from tools.render import Style, puzzles, render

NOT_CROSSWORDS = {
    "wordle": ["A B O U T", "W O U N D", "_ _ _ _ _", "_ _ _ _ _", "_ _ _ _ _", "_ _ _ _ _"],
    "sudoku": ["5 _ _ 2", "_ 3 7 _", "_ 4 _ 9", "6 _ 8 _"],
    "empty table": ["_ _ _ _"] * 4,
    "calendar": [". . _ _ _ _ _", *["_ _ _ _ _ _ _"] * 3, "_ _ _ _ . . ."],
    "keyboard": ["Q W E R T Y U I O P", "A S D F G H J K L .", ". Z X C V B N M . ."],
    "boggle with holes": ["R U P T O", "N . E S A", "D R T . N", "Y P G Y E", "J B A O I"],
}


def chance_of(reading):
    return chances({"crossword": reading.evidence})["crossword"] if reading else 0


def reading_of(puzzle, style=None):
    return interpret(Survey(Picture(np.asarray(render(puzzle, style or Style()).image))), Given())


def unnumbered(board):
    return Puzzle("boggle", board)


@pytest.mark.parametrize("cells", ["tiles", "ruled"])
def test_a_started_crossword_with_clues_has_no_list(cells):
    puzzle = puzzles.crossword(2).puzzle
    reading = reading_of(puzzle, Style(cells=cells, keyboard=False))
    assert chance_of(reading) > 0.9
    assert (reading.grid.rows, reading.clues.get("words", ())) == (puzzle.board.rows, ())


def test_numbers_make_a_crossword_of_a_grid_without_blocks():
    assert chance_of(reading_of(Puzzle("crossword", Board.of(["_ _ _ _ _"] * 5)), Style(cells="ruled"))) > 0.9


def test_words_make_a_crossword_of_a_filled_grid_without_numbers():
    board = Board.of(["S T O N E", "A . P . A", "L . E . R", "T E N . N"])
    assert chance_of(reading_of(unnumbered(board))) > 0.9


@pytest.mark.parametrize("name", NOT_CROSSWORDS)
def test_other_grids_of_boxes_are_refused(name):
    reading = reading_of(unnumbered(Board.of(NOT_CROSSWORDS[name])))
    assert chance_of(reading) < 0.5


@pytest.mark.parametrize("word_list", ["columns", "chips", "commas"])
def test_reads_a_fill_ins_list(word_list):
    puzzle = puzzles.fill_in(3).puzzle
    reading = reading_of(puzzle, Style(cells="ruled", word_list=word_list))
    assert sorted(reading.clues.get("words", ())) == sorted(puzzle.words)
    assert reading.clues.get("words", ())


def squares(rows, fills):
    image = Image.new("RGB", (500, 900), "teal")
    for (row, column), tile in np.ndenumerate(list(map(list, rows))):
        x, y = 70 + 50 * column, 70 + 50 * row
        ImageDraw.Draw(image).rectangle((x, y, x + 45, y + 45), fills.get(tile, "teal"))
    return np.asarray(image)


CRISS_CROSS = squares(["_____#", "#_#_##", "#_____", "#_###_", "#_###_"], {"_": "white"})


def test_a_small_criss_cross_with_room_under_it_may_have_lost_its_wheel():
    assert interpret(Survey(Picture(CRISS_CROSS)), Given()).notices[0].doubt == "game"


def test_a_grid_at_the_edge_of_a_straightened_picture_may_be_cut_off():
    seen = Survey(Picture(CRISS_CROSS[:, 65:].copy()), cropped=True)
    assert chance_of(interpret(seen, Given())) < 0.5


def test_a_game_of_coloured_blocks_is_refused():
    rows = [*["________"] * 5, "rry#ggbv", "v#yyg#br", "bbr#yygv"]
    image = squares(rows, {"_": "white", "r": "pink", "y": "gold", "g": "lime", "b": "skyblue", "v": "violet"})
    assert chance_of(interpret(Survey(Picture(image)), Given())) < 0.5


@pytest.mark.parametrize(
    ("read", "runners_up", "wanted"),
    [("Q", ("O", "G"), ("O", True)), ("O", ("Q", "G"), ("O", False)), ("Q", ("X", "Z"), ("Q", True))],
    ids=["mended", "settled", "left in doubt"],
)
def test_a_written_word_checks_its_doubtful_letter(read, runners_up, wanted):
    letters = {(0, column): Letter(text) for column, text in enumerate("HOUSE")}
    grid = Grid(Lattice.upright(0, 0, 9, 9, 1, 5), letters | {(0, 1): Letter(read, 0.6, runners_up, doubtful=True)})
    letter = spelt(grid, [tuple(letters)], built_in)[0, 1]
    assert (letter.text, letter.doubtful) == wanted


@pytest.mark.parametrize(("rows", "doubted"), [(slice(None), False), (slice(1, None), True), (slice(-1), True)])
def test_symmetry_shows_that_an_outer_row_is_missing(rows, doubted):
    half = ["_ _ _ . _ _ _ _ _", "_ . _ _ _ . _ . _", "_ _ _ _ _ _ _ _ _", "_ . _ . _ _ _ . ."]
    board = Board.of([*half, "_ _ _ _ . _ _ _ _", *(row[::-1] for row in reversed(half))][rows])
    assert any(notice.doubt == "edges" for notice in reading_of(Puzzle("crossword", board)).notices) == doubted

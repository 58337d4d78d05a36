import numpy as np
import pytest
from PIL import Image, ImageDraw

from solve_shot.games.pattern import pattern_of, starts
from solve_shot.interpretation import LIKELY
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import Board
from solve_shot.vision.scene import Grid, Scene, SmallPrint
from tests.games.scenes import board, chance_of, doubts, reading_of, seen, unsure
from tools.render import Style, puzzles, render

NOT_CROSSWORDS = {
    "wordle": ["A B O U T", "W O U N D", "_ _ _ _ _", "_ _ _ _ _", "_ _ _ _ _", "_ _ _ _ _"],
    "sudoku": ["5 _ _ 2", "_ 3 7 _", "_ 4 _ 9", "6 _ 8 _"],
    "empty table": ["_ _ _ _"] * 4,
    "calendar": [". . _ _ _ _ _", *["_ _ _ _ _ _ _"] * 3, "_ _ _ _ . . ."],
    "keyboard": ["Q W E R T Y U I O P", "A S D F G H J K L .", ". Z X C V B N M . ."],
    "boggle with holes": ["R U P T O", "N . E S A", "D R T . N", "Y P G Y E", "J B A O I"],
}


def scene_of(puzzle, style=None):
    return seen(render(puzzle, style or Style()).image)


def unnumbered(tiles):
    return Puzzle("boggle", tiles)


@pytest.mark.parametrize("cells", ["tiles", "ruled"])
def test_a_started_crossword_with_clues_has_no_list(cells):
    puzzle = puzzles.crossword(2).puzzle
    reading = reading_of("crossword", scene := scene_of(puzzle, Style(cells=cells, keyboard=False)))
    assert chance_of("crossword", scene) > 0.9
    assert (reading.grid.rows, reading.clues.get("words", ())) == (puzzle.board.rows, ())


def test_numbers_make_a_crossword_of_a_grid_without_blocks():
    assert (
        chance_of("crossword", scene_of(Puzzle("crossword", Board.of(["_ _ _ _ _"] * 5)), Style(cells="ruled"))) > 0.9
    )


def test_words_make_a_crossword_of_a_filled_grid_without_numbers():
    words = Board.of(["S T O N E", "A . P . A", "L . E . R", "T E N . N"])
    assert chance_of("crossword", scene_of(unnumbered(words))) > LIKELY


@pytest.mark.parametrize("name", NOT_CROSSWORDS)
def test_other_grids_of_boxes_are_refused(name):
    assert chance_of("crossword", scene_of(unnumbered(Board.of(NOT_CROSSWORDS[name])))) < 0.5


@pytest.mark.parametrize("word_list", ["columns", "chips", "commas"])
def test_reads_a_fill_ins_list(word_list):
    puzzle = puzzles.fill_in(3).puzzle
    reading = reading_of("crossword", scene_of(puzzle, Style(cells="ruled", word_list=word_list)))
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
    assert reading_of("crossword", seen(CRISS_CROSS)).notices[0].doubt == "game"


def test_a_grid_at_the_edge_of_a_straightened_picture_may_be_cut_off():
    edge = CRISS_CROSS[:, 65:].copy()
    assert chance_of("crossword", seen(edge, cropped=True)) < chance_of("crossword", seen(edge))


def test_a_game_of_coloured_blocks_is_refused():
    rows = [*["________"] * 5, "rry#ggbv", "v#yyg#br", "bbr#yygv"]
    image = squares(rows, {"_": "white", "r": "pink", "y": "gold", "g": "lime", "b": "skyblue", "v": "violet"})
    assert chance_of("crossword", seen(image)) < 0.5


def test_a_written_word_settles_its_doubtful_letter():
    grid = board("HOUSE", "_._._", "_____").changed({(0, 1): unsure("Q", O=0.3)})
    read = reading_of("crossword", Scene(boards=[grid])).grid
    assert (read.rows[0], read.doubtful) == ("H O U S E", [])


@pytest.mark.parametrize(("rows", "doubted"), [(slice(None), False), (slice(1, None), True), (slice(-1), True)])
def test_symmetry_shows_that_an_outer_row_is_missing(rows, doubted):
    half = ["_ _ _ . _ _ _ _ _", "_ . _ _ _ . _ . _", "_ _ _ _ _ _ _ _ _", "_ . _ . _ _ _ . ."]
    grid = Grid.of([*half, "_ _ _ _ . _ _ _ _", *(row[::-1] for row in reversed(half))][rows])
    assert any(notice.doubt == "edges" for notice in reading_of("crossword", Scene(boards=[grid])).notices) == doubted


def with_chance(grid, at, chance):
    """Of that cell's being open."""
    return Scene(boards=[grid.changed({at: grid.cells[at]._replace(open=chance)})])


def test_symmetry_settles_an_unsure_block_and_exposes_a_sure_one():
    grid = Grid.of(puzzles.blocked_crossword(1).puzzle.board.rows)
    block = [at for at, cell in grid.cells.items() if cell.text == "."][3]
    assert reading_of("crossword", with_chance(grid, block, 0.7)).grid.rows == grid.rows
    assert block in reading_of("crossword", with_chance(grid, block, 0.999)).grid.doubtful


def test_numbers_settle_an_unsure_block():
    grid = board(".____", "_____", "__.__", "_____", "_____")
    numbered = map(tuple, np.argwhere(starts(pattern_of(grid))).tolist())
    grid = grid.changed({at: grid.cells[at]._replace(small_print=SmallPrint(numbered=0.99)) for at in numbered})
    read = reading_of("crossword", with_chance(grid, (2, 2), 0.7)).grid
    assert (read.rows, read.doubtful) == (grid.rows, [])


def test_a_grid_that_falls_into_parts_is_doubted():
    scene = Scene(boards=[board("___.___", "_._._._", "___.___")])
    assert "split-grid" in [notice.code for notice in reading_of("crossword", scene).notices]


@pytest.mark.parametrize(("first", "codes"), [(1, []), (3, ["misnumbered"])])
def test_numbers_that_run_ahead_show_that_slots_are_hidden(first, codes):
    grid = board(".____", "_____", "__.__", "_____", "_____")
    numbered = enumerate(map(tuple, np.argwhere(starts(pattern_of(grid))).tolist()), first)
    prints = {at: SmallPrint(numbered=0.99, values=np.eye(101)[number]) for number, at in numbered}
    grid = grid.changed({at: grid.cells[at]._replace(small_print=own) for at, own in prints.items()})
    assert [notice.code for notice in reading_of("crossword", Scene(boards=[grid])).notices] == codes


def test_a_strip_of_the_next_puzzle_gives_way_to_a_whole_grid_and_alone_is_doubted():
    strip, whole = board(*["____", "___.", "__._", "____"] * 4), board("_____", "_._._", "_____", "_._._", pitch=200)
    assert reading_of("crossword", Scene(boards=[strip, whole])).grid.rows == whole.rows
    assert "unlike-a-grid" in [notice.code for notice in reading_of("crossword", Scene(boards=[strip])).notices]


@pytest.mark.parametrize(
    "rows",
    [("____.", "_____", "_____", "_____", "__.__"), ("_....", "_____", "_._..", "..___")],
    ids=["block", "wheel"],
)
def test_a_grid_with_no_numbers_or_clues_may_be_of_another_game_wherever_it_lies(rows):
    scene = Scene(boards=[board(*rows, top=1500)])
    assert "game" in doubts(reading_of("crossword", scene))
    assert not doubts(reading_of("crossword", scene, named=True))


def test_a_typed_list_settles_the_game_of_an_unlikely_grid_but_not_its_edges():
    scene = Scene(boards=[board("____.", "_____", "_____", "_____", "__.__")])
    assert doubts(reading_of("crossword", scene, clues={"words": ("STONE",)})) == {"edges"}

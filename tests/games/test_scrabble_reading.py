from dataclasses import replace

import numpy as np
import pytest

from solve_shot import read, solve
from solve_shot.games.scrabble.rack import find_rack
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.scrabble.rules import RULES
from solve_shot.vision.cell_net import BONUSES
from solve_shot.vision.lattice import Lattice
from solve_shot.vision.scene import Grid, Row, Scene, SeenCell, SmallPrint
from tests.games.scenes import board, doubts, reading_of
from tools.render import Style, chrome, degrade, render, scrabble

COLOURS = {"": (240, 240, 240), "2L": (170, 210, 240), "3L": (60, 120, 210), "2W": (240, 180, 180), "3W": (200, 50, 50)}
TILE, UNSENT = (230, 190, 90), (120, 220, 120)


def screen_of(turn, style):
    return render(turn.puzzle, style, path=turn.last)


def cell_of(letter, value=None, bonus="", labelled=True):
    """What faultless nets would see. A letter without a value is a blank."""
    small_print = SmallPrint(
        values=np.eye(101)[-1 if value is None else value], bonuses=np.eye(6)[BONUSES.index(bonus) * labelled]
    )
    return SeenCell.of(letter)._replace(ground=COLOURS[bonus] if letter == "_" else TILE, small_print=small_print)


def scene_of(position, labelled=True):
    board, worth, cells = position.board, position.values, {}
    for at, tile in board.tiles.items():
        cell = cell_of(tile, None if at in board.blanks else worth.get(tile), board.bonuses.get(at, ""), labelled)
        cells[at] = cell._replace(centre=(20 + 40 * at[1], 20 + 40 * at[0]))
    rack = [cell_of(tile.replace("?", "_"), worth.get(tile)) for tile in position.rack]
    rack += [SeenCell.of(".")] * (7 - len(rack))
    grid = Grid(Lattice.upright(20, 20, 40, 40, board.height, board.width), cells)
    return Scene(boards=[grid], rows=[Row(cells=tuple(rack), shape="letters")])


def interpret(scene, cells=(), **parts):
    """With these parts of these cells changed."""
    grid = scene.boards[0].changed({at: scene.boards[0].cells[at]._replace(**parts) for at in cells})
    return reading_of("scrabble", replace(scene, boards=[grid]))


@pytest.mark.parametrize("labelled", [True, False])
@pytest.mark.parametrize("rules", RULES)
def test_the_rules_and_premiums_are_told_with_labels_or_by_colour_alone(rules, labelled):
    position = scrabble.play(1, 12, rules).position
    reading = interpret(scene_of(position, labelled=labelled))
    assert (reading.board, reading.clues["rules"], reading.clues["rack"]) == (position.board, rules, position.rack)
    assert not doubts(reading)


def test_a_random_layout_is_read_from_its_labels_and_doubted_without_them():
    position = scrabble.play(2, 12, "wordfeud", shuffled=True).position
    reading = interpret(scene_of(position))
    assert (reading.board.bonuses, doubts(reading)) == (position.board.bonuses, set())
    assert "bonuses" in doubts(interpret(scene_of(position, labelled=False)))


def blurred(scene, cell, **chances):
    return interpret(scene, [cell], text=max(chances, key=chances.get), chances=chances)


def holding(word, rack="AEINRST"):
    position = scrabble.play(0, 0).position
    board = position.board.changed({(7, 6 + place): letter for place, letter in enumerate(word)})
    position = replace(position, board=board, rack=rack)
    return replace(position, **position.implied())


def test_an_unsure_letter_is_settled_by_its_value_or_its_word_or_else_doubted():
    by_value = blurred(scene_of(holding("DAZED")), (7, 6), O=0.8, D=0.2)
    by_word = blurred(scene_of(holding("QUIET")), (7, 8), L=0.7, I=0.3)
    unsettled = blurred(scene_of(holding("LOAD")), (7, 6), L=0.6, T=0.4)
    assert (by_value.board.tiles[7, 6], doubts(by_value)) == ("D", set())
    assert (by_word.board.tiles[7, 8], doubts(by_word)) == ("I", set())
    assert doubts(unsettled) == {(7, 6)}


def test_a_nearly_sure_letter_is_doubted_only_if_the_bag_has_no_more_of_it():
    assert not doubts(blurred(scene_of(holding("QRT")), (7, 6), Q=0.995, Z=0.005))
    assert doubts(blurred(scene_of(holding("QRT", rack="QEINRST")), (7, 6), Q=0.995, Z=0.005)) == {(7, 6)}


def test_the_mark_on_an_empty_board_s_centre_is_no_tile():
    empty, scene = holding(""), scene_of(holding(""))
    reading = interpret(scene, [(7, 7)], **cell_of("A", 1)._asdict())
    assert (reading.board, doubts(reading)) == (empty.board, set())


def test_a_clear_word_stands_though_the_dictionary_lacks_it():
    reading = interpret(scene_of(holding("QUIAT")))
    assert (reading.board.tiles[7, 9], doubts(reading)) == ("A", set())


def test_an_unfinished_move_goes_back_on_the_rack_or_is_a_doubt():
    move = scrabble.best_move(position := scrabble.play(4, 6).position)
    board = replace(position.board.changed(move.tiles), blanks=position.board.blanks | set(move.blanks))
    scene = scene_of(replace(position, board=board, rack=move.leave))
    assert "rack" in doubts(interpret(scene))

    reading = interpret(scene, move.tiles, ground=UNSENT)
    assert (reading.board, sorted(reading.clues["rack"])) == (position.board, sorted(position.rack))
    assert not doubts(reading)


def test_a_tile_in_another_ink_is_a_blank_where_tiles_show_no_values():
    scene = scene_of(holding("QUARTZ"))
    scene = replace(
        scene,
        boards=[
            scene.boards[0].changed(
                {(7, c): scene.boards[0].cells[7, c]._replace(small_print=SmallPrint()) for c in range(6, 12)}
            )
        ],
    )
    assert interpret(scene).board.blanks == set()
    assert interpret(scene, [(7, 11)], ink=(20, 60, 220)).board.blanks == {(7, 11)}


def test_a_faceless_blank_is_told_by_its_colour_and_its_word_and_is_doubted():
    scene, bare = scene_of(holding("QUARTZ")), cell_of("_")._asdict()
    reading = interpret(scene, [(7, 9)], **bare | {"ground": TILE})
    assert (reading.board.tiles[7, 9], reading.board.blanks, doubts(reading)) == ("R", {(7, 9)}, {(7, 9), "blanks"})
    assert interpret(scene, [(7, 9)], **bare).board.tiles[7, 9] == "_"


def test_values_of_no_known_game_are_taken_as_printed_and_doubted():
    own = ("E7", "N6", "S5", "T9")
    reading = interpret(scene_of(replace(holding("TENSE"), letter_values=own)))
    assert (reading.clues["letter_values"], doubts(reading)) == (own, {"rules"})


@pytest.mark.parametrize(("seed", "rules", "size"), [(1, "scrabble", 15), (2, "wwf", 11), (3, "crossplay", 15)])
def test_a_screenshot_is_read_whole(seed, rules, size):
    drawn = screen_of(scrabble.play(seed, 7, rules, size), Style.random(seed))
    puzzle = (result := read(drawn.image)).puzzle
    assert (puzzle.game, puzzle.board, puzzle.rack, puzzle.rules) == (
        "scrabble",
        drawn.puzzle.board,
        drawn.puzzle.rack,
        rules,
    )
    assert np.abs(result.corners - drawn.corners).max() < 4


def test_a_board_that_is_cut_off_is_doubted():
    drawn = screen_of(scrabble.play(1, 7), Style(seed=5))
    top = int(drawn.lattice.centres((2.5, 0))[1])
    assert "edges" in solve(drawn.image.crop((0, top, *drawn.image.size))).doubts


@pytest.mark.parametrize("seed", [2, 5])
def test_a_row_that_the_frame_halves_is_still_the_last_row(seed):
    drawn = screen_of(scrabble.play(seed, 7), Style(seed=seed))
    result = read(degrade.cut(drawn, 0.45).image)
    assert result.rows[:14] == drawn.puzzle.board.rows[:14]
    assert "edges" in result.doubts


def test_a_rack_that_is_seen_only_as_a_board_of_one_line_is_found():
    scene = Scene(boards=[grid := board(*["_" * 15] * 15, pitch=50), board("XEIOBAN", top=1200, pitch=55)])
    assert find_rack(scene, grid, ENGLISH).order == "_" * 7


@pytest.mark.parametrize("error", [0, 3])
def test_the_scores_and_the_bag_s_count_are_read_and_a_count_that_disagrees_is_a_doubt(monkeypatch, error):
    turn = scrabble.play(1, 8)
    left = 100 - len(turn.position.letters) - 14 + error

    def heading(page, *_):
        page.text((80, y := page.take_top(60)), "Robin 131", 15)
        page.text((300, y), "You 104", 15)
        page.text((190, page.take_top(30)), f"{left} tiles left", 13)

    monkeypatch.setattr(chrome, "heading", heading)
    result = solve(screen_of(turn, Style()).image)
    assert (result.puzzle.scores, result.puzzle.bag, result.doubts) == ((104, 131), left, ["bag"] * bool(error))


def test_a_bare_tile_at_the_end_of_a_whole_word_is_doubtful():
    bare = cell_of("_")._asdict() | {"ground": TILE}
    reading = interpret(scene_of(holding("QUARTS")), [(7, 11)], **bare)
    assert (reading.board.tiles[7, 11], (7, 11) in doubts(reading)) == ("_", True)


@pytest.mark.parametrize(("other", "is_sure"), [("AEINRST", True), ("AEINRSL", False)])
def test_a_rack_that_two_looks_read_differently_is_not_sure(other, is_sure):
    scene, again = scene_of(holding("CAT")), scene_of(holding("CAT", rack=other))
    line = Grid(Lattice.upright(100, 2000, 50, 50, 1, 7), {(0, n): cell for n, cell in enumerate(again.rows[0].cells)})
    rack = replace(scene.rows[0], size=scene.boards[0].lattice.pitch)
    assert find_rack(Scene(boards=[scene.boards[0], line], rows=[rack]), scene.boards[0], ENGLISH).sure == is_sure


def test_an_empty_centre_among_tiles_is_doubtful():
    assert (7, 7) in doubts(interpret(scene_of(holding("TOQUE")), [(7, 7)], **cell_of("_")._asdict()))


@pytest.mark.parametrize(("labelled", "expected"), [(0.7, {(7, 9)}), (0.0, set())])
def test_a_faint_tile_that_may_be_a_premiums_label_is_doubtful(labelled, expected):
    small_print = cell_of("S", 1).small_print._replace(labelled=labelled)
    assert doubts(interpret(scene_of(holding("CATS")), [(7, 9)], lettered=0.92, small_print=small_print)) == expected


def test_letters_without_values_are_a_doubtful_rack_beside_tiles_that_have_them():
    scene = scene_of(holding("QUARTZ"))
    keys = Row(cells=tuple(map(cell_of, "ZXCVBNM")), shape="letters")
    assert doubts(interpret(replace(scene, rows=[keys]))) == {"rack"}
    assert interpret(replace(scene, rows=[keys, *scene.rows])).clues["rack"] == "AEINRST"


def test_two_faceless_tiles_at_the_end_of_a_word_are_both_doubted():
    assert {(7, 11), (7, 12)} <= doubts(interpret(scene_of(holding("QUIET")), [(7, 11), (7, 12)], ground=TILE))


def test_a_grid_of_the_size_of_a_layout_with_fourfold_squares_is_asked_without_an_error():
    assert reading_of("scrabble", Scene(boards=[board(*["_" * 21] * 21, pitch=40)])) is None

from dataclasses import replace
from string import ascii_uppercase

import numpy as np
import pytest

from solve_shot import read, solve
from solve_shot.games.reading import Given
from solve_shot.games.scrabble.interpret import interpret
from solve_shot.solvers.scrabble.rules import RULES
from solve_shot.vision.cell_net import BONUSES
from solve_shot.vision.lattice import Lattice
from solve_shot.vision.scene import Scene
from solve_shot.vision.squares import Squares
from solve_shot.vision.tile_rows import TileRow
from tools.render import Style, degrade, scrabble

COLOURS = {"": (240, 240, 240), "2L": (170, 210, 240), "3L": (60, 120, 210), "2W": (240, 180, 180), "3W": (200, 50, 50)}
TILE, UNSENT = (230, 190, 90), (120, 220, 120)


def squares_of(height, width, letters, values, premiums=(), labelled=True):
    """What faultless nets would see. A letter without a value is a blank."""
    arrays = {"letters": 26, "values": 101, "bonuses": len(BONUSES), "colours": 3}
    arrays = {name: np.zeros((height, width, depth), np.float32) for name, depth in arrays.items()}
    lettered, lattice = np.zeros((height, width), np.float32), Lattice.upright(20, 20, 40, 40, height, width)
    for cell in lattice.cells:
        bonus = dict(premiums).get(cell, "")
        lettered[cell] = cell in letters
        arrays["letters"][cell][ascii_uppercase.index(letters.get(cell, "A"))] = 1
        arrays["values"][cell][values.get(cell, -1)] = 1
        arrays["bonuses"][cell][BONUSES.index(bonus) * labelled] = 1
        arrays["colours"][cell] = TILE if cell in letters else COLOURS[bonus]
    return Squares(lattice, lettered, hidden=0 * lettered, accented={}, ringed=0 * lettered, **arrays)


def scene_of(position, **look):
    board, worth = position.board, position.values
    values = {cell: worth[letter] for cell, letter in position.letters.items() if cell not in board.blanks}
    held = {(0, place): tile for place, tile in enumerate(position.rack) if tile != "?"}
    rack = squares_of(1, 7, held, {cell: worth[tile] for cell, tile in held.items()})
    return Scene(
        squares=squares_of(board.height, board.width, position.letters, values, board.bonuses, **look),
        tile_rows=[TileRow(rack, (np.arange(7) < len(position.rack)).astype(float))],
    )


def doubts(reading):
    return {notice.doubt for notice in reading.notices if notice.doubt} | set(reading.grid.doubtful)


@pytest.mark.parametrize("labelled", [True, False])
@pytest.mark.parametrize("rules", RULES)
def test_the_rules_and_premiums_are_told_with_labels_or_by_colour_alone(rules, labelled):
    position = scrabble.play(1, 12, rules).position
    reading = interpret(scene_of(position, labelled=labelled), Given())
    assert (reading.board, reading.clues["rules"], reading.clues["rack"]) == (position.board, rules, position.rack)
    assert not doubts(reading)


def test_a_random_layout_is_read_from_its_labels_and_doubted_without_them():
    position = scrabble.play(2, 12, "wordfeud", shuffled=True).position
    reading = interpret(scene_of(position), Given())
    assert (reading.board.bonuses, doubts(reading)) == (position.board.bonuses, set())
    assert "bonuses" in doubts(interpret(scene_of(position, labelled=False), Given()))


def blurred(scene, cell, **chances):
    scene.squares.letters[cell] = [chances.get(letter, 0) for letter in ascii_uppercase]
    return interpret(scene, Given())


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
    assert not doubts(blurred(scene_of(holding("QRT")), (7, 6), Q=0.97, Z=0.03))
    assert doubts(blurred(scene_of(holding("QRT", rack="QEINRST")), (7, 6), Q=0.97, Z=0.03)) == {(7, 6)}


def test_the_mark_on_an_empty_board_s_centre_is_no_tile():
    empty, scene = holding(""), scene_of(holding(""))
    scene.squares.lettered[7, 7] = 1
    scene.squares.values[7, 7, [1, -1]] = 1, 0
    reading = interpret(scene, Given())
    assert (reading.board, doubts(reading)) == (empty.board, set())


def test_a_clear_word_stands_though_the_dictionary_lacks_it():
    reading = interpret(scene_of(holding("QUIAT")), Given())
    assert (reading.board.tiles[7, 9], doubts(reading)) == ("A", set())


def test_an_unfinished_move_goes_back_on_the_rack_or_is_a_doubt():
    turn = scrabble.laid_out(scrabble.play(4, 6))
    position, move = turn.position, turn.pending
    board = replace(position.board.changed(move.tiles), blanks=position.board.blanks | set(move.blanks))
    scene = scene_of(replace(position, board=board, rack=move.leave))
    assert "rack" in doubts(interpret(scene, Given()))

    for cell in move.tiles:
        scene.squares.colours[cell] = UNSENT
    reading = interpret(scene, Given())
    assert (reading.board, sorted(reading.clues["rack"])) == (position.board, sorted(position.rack))
    assert not doubts(reading)


def test_values_of_no_known_game_are_taken_as_printed_and_doubted():
    own = ("E7", "N6", "S5", "T9")
    reading = interpret(scene_of(replace(holding("TENSE"), letter_values=own)), Given())
    assert (reading.clues["letter_values"], doubts(reading)) == (own, {"rules"})


@pytest.mark.parametrize(("seed", "rules", "size"), [(1, "scrabble", 15), (2, "wwf", 11), (3, "crossplay", 15)])
def test_a_screenshot_is_read_whole(seed, rules, size):
    drawn = scrabble.rendered(scrabble.play(seed, 7, rules, size), Style.random(seed))
    puzzle = (result := read(drawn.image)).puzzle
    assert (puzzle.game, puzzle.board, puzzle.rack, puzzle.rules) == (
        "scrabble",
        drawn.puzzle.board,
        drawn.puzzle.rack,
        rules,
    )
    assert np.abs(result.corners - drawn.corners).max() < 4


def test_a_board_that_is_cut_off_is_doubted():
    drawn = scrabble.rendered(scrabble.play(1, 7), Style(seed=5))
    top = int(drawn.lattice.centres((2.5, 0))[1])
    assert "edges" in solve(drawn.image.crop((0, top, *drawn.image.size))).doubts


@pytest.mark.parametrize("seed", [2, 5])
def test_a_row_that_the_frame_halves_is_still_the_last_row(seed):
    drawn = scrabble.rendered(scrabble.play(seed, 7), Style(seed=seed))
    result = read(degrade.cut(drawn, 0.45).image)
    assert result.rows[:14] == drawn.puzzle.board.rows[:14]
    assert "edges" in result.doubts

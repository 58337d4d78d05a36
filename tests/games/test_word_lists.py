"""A word search's list, from writing whose reading is laid down here. `[F/E]` is read as F, and might be E."""

import re

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from solve_shot.games.reading import Given
from solve_shot.games.wordsearch.interpret import interpret
from solve_shot.games.wordsearch.word_list import corrected_by
from solve_shot.vision.lattice import Lattice
from solve_shot.vision.scene import Grid, Scene, SeenCell
from solve_shot.vision.writing.box import Box
from solve_shot.vision.writing.line_net import SYMBOLS, Frames
from solve_shot.vision.writing.phrases import Word, phrase_of
from solve_shot.vision.writing.spelling import Spelling, as_letters

ROWS = ["PLANETQZ", "ICECREAM", "XGARDENK", "WINDOWJV", "BZSEARCH", "OTLINZWY", "FIGQVKXJ"]
SURE = ("PLANET", "GARDEN", "WINDOW")


def grid(rows=ROWS, **doubted):
    """Each keyword such as r0c2="H" is read doubtfully."""
    letters = {(r, c): SeenCell(letter) for r, row in enumerate(rows) for c, letter in enumerate(row)}
    letters |= {(int(key[1]), int(key[3])): SeenCell(text, 0.5, doubtful=True) for key, text in doubted.items()}
    return Grid(Lattice.upright(20, 20, 40, 40, len(rows), len(rows[0])), letters)


def frames(text):
    shown = re.findall(r"\[(.)/(.)\]|(.)", text.upper())
    chances = np.full((2 * len(shown) + 1, len(SYMBOLS)), 1e-5, np.float32)
    chances[::2, 0] = 1
    for row, (likely, other, plain) in zip(chances[1::2], shown, strict=True):
        row[[SYMBOLS.index(likely or plain), SYMBOLS.index(other or plain)]] = (1, 1) if plain else (0.7, 0.3)
    return Frames(chances / chances.sum(axis=1, keepdims=True), *np.zeros((2, len(chances)), np.float32))


def line(text, top, left=20, size=20):
    words = []
    for written in text.split(" "):
        read = re.sub(r"\[(.)/.\]", r"\1", written)
        box, confidence = (
            Box(left, top, 0.8 * size * (len(read) or 5), size),
            0.7 if read != written else 0.99 * bool(read),
        )
        words.append(Word(read, confidence, box, frames(written), False, size / 0.72, (0, 0, 0), (255, 255, 255)))
        left = box.right + 0.4 * size
    return phrase_of(words)


def column(*texts):
    return [line(text, 320 + 36 * place) for place, text in enumerate(texts)]


def read(phrases, board=None):
    """The second reader agrees with the first."""
    board = board or grid()
    scene = Scene(boards=[board], text=phrases, proofread=lambda some: [p.text for p in some])
    return interpret(scene, Given()).read()


def doubts(reading):
    return {notice.doubt for notice in reading.notices}


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.text("ABC", min_size=1, max_size=6), st.text("ABC ", max_size=12), st.text("ABC ", max_size=12))
def test_plain_writing_is_found_where_it_lies_at_no_cost(word, before, after):
    text = before + word + after
    start, stop, cost = Spelling([frames(word)]).best_run(as_letters(text))
    assert (text[start:stop], round(cost, 1)) == (word, 0)


def test_the_grid_settles_a_misread_entry_without_alarm():
    reading = read(column("PLAN[F/E]T", "GARDEN", "WINDOW"))
    assert (reading.clues["words"], reading.notices) == (SURE, ())


def test_the_list_settles_a_doubtful_cell_without_alarm():
    reading = read(column(*SURE), grid(r0c2="H"))
    assert (reading.grid.rows[0], reading.grid.doubtful) == ("P L A N E T Q Z", [])


def test_a_cell_that_seemed_sure_is_mended_but_doubted():
    reading = read(column(*SURE), grid(["PLAMETQZ", *ROWS[1:]]))
    assert (reading.grid.rows[0], reading.grid.doubtful) == ("P L A N E T Q Z", [(0, 3)])


def test_a_typed_list_mends_a_doubtful_cell_but_no_sure_one():
    rows = corrected_by(["PLANET", "WARDEN"], grid(r0c2="H")).rows
    assert (rows[0], rows[2]) == ("P L A N E T Q Z", "X G A R D E N K")


def test_an_entry_is_not_trimmed_to_fit_and_casts_doubt_on_the_edges():
    reading = read(column("PLANET", "KOTLIN", "GARDEN", "WINDOW"))
    assert "KOTLIN" in reading.clues["words"]
    assert "edges" in doubts(reading)


def test_a_misspelt_entry_stays_as_it_is_printed():
    assert read(column("PLANET", "GARRDEN", "WINDOW")).clues["words"] == ("PLANET", "GARRDEN", "WINDOW")


def test_a_word_amid_the_list_that_the_grid_lacks_is_kept_and_doubted():
    reading = read(column("PLANET", "MOUSE", "GARDEN", "WINDOW"))
    assert (reading.clues["words"], doubts(reading)) == (("PLANET", "MOUSE", "GARDEN", "WINDOW"), {"words"})


def test_a_mark_amid_the_list_that_cannot_be_read_is_a_doubt_with_its_box():
    phrases = column("PLANET", "", "GARDEN", "WINDOW")
    (notice,) = read(phrases).notices
    assert (notice.doubt, notice.data["boxes"]) == ("words", [phrases[1].box])


def test_a_phrase_is_one_entry_and_neighbours_are_two():
    assert read(column("ICE CREAM", "PLANET WINDOW", "FIG")).clues["words"] == ("ICE CREAM", "PLANET", "WINDOW", "FIG")


def test_numbers_and_check_boxes_are_no_part_of_an_entry():
    assert read(column("1. PLANET", "O GARDEN", "3. WINDOW")).clues["words"] == SURE


def test_titles_and_buttons_are_no_entries():
    others = [line("Word Search", -90, size=30), line("NEW GAME", 490), line("Found: 2", 540)]
    reading = read(column(*SURE) + others)
    assert (reading.clues["words"], reading.notices) == (SURE, ())


def test_a_list_in_another_language_suggests_choosing_it():
    words = ("CABALLOS", "ARDILLAS", "CONEJITO", "MARIPOSA")
    (notice,) = read(column(*words), grid([*words, *ROWS[4:]])).notices
    assert "--lang" in str(notice)


def test_an_entry_that_has_lost_its_last_letters_is_a_doubt():
    board = grid([*ROWS[:-1], "OVERVIEW"])
    assert doubts(read(column(*SURE, "OVERVIEW"), board)) == set()
    assert doubts(read(column(*SURE, "OVERVI"), board)) == {"words"}

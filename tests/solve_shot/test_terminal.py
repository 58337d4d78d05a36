import io
import subprocess
import sys
from dataclasses import replace

import pytest

from solve_shot.command.terminal import WIDTH, describe, doubtful_cells
from solve_shot.puzzle import Puzzle
from solve_shot.result import Result
from solve_shot.solvers.answer import Entry
from solve_shot.solvers.board import Board
from solve_shot.solvers.crossword.puzzle import CrosswordAnswer, CrosswordEntry, Slot
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.strands.puzzle import ThemeWord
from solve_shot.solvers.wheel import SwipedWord

SQUARE = Board.of(["C A", "S T"])
CATS = Entry("CATS", ((0, 0), (0, 1), (1, 1), (1, 0)))
GRID = Board.of(["B _ _", ". . _", ". . _"])
FILL = (Entry("BAT", ((0, 0), (0, 1), (0, 2))), Entry("TEN", ((0, 2), (1, 2), (2, 2))))
SLOTS = (Slot(1, (0, 0), "across", 3, "B__", ("BAD", "BAG")), Slot(2, (0, 2), "down", 3, "___"))


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


def result_of(puzzle, *solutions, status="solved", **details):
    answer = CrosswordAnswer(status, tuple(map(tuple, solutions)), **details)
    return Result("shot.png", status, answer.reasons, puzzle=puzzle, answer=answer)


def words_of(result, number=None):
    return " ".join(describe(result, number).split())


def test_a_word_search_gives_starts_directions_and_loose_ends():
    puzzle = Puzzle("wordsearch", Board.of(["T A C", "X Y Z"]), words=("CAT", "FOX"))
    result = result_of(puzzle, [Entry("CAT", ((0, 2), (0, 1), (0, 0)))], missing=("FOX",), leftover="XYZ")
    text = words_of(result)
    assert "1 T A C 2 X Y Z Word list: CAT, FOX 1 CAT row 1, column 3, left" in text
    assert text.endswith("Not found: FOX")


def test_a_path_keeps_its_last_step():
    assert "CATS row 1, column 1 → ↓ ←" in words_of(result_of(Puzzle("boggle", SQUARE), [CATS]))


def test_a_terminal_without_arrows_gets_compass_points(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert "CATS row 1, column 1 E S W" in words_of(result_of(Puzzle("boggle", SQUARE), [CATS]))


def test_boggle_wraps_all_but_its_best_words():
    text = describe(result_of(Puzzle("boggle", SQUARE), [CATS] * 200))
    assert (text.count("CATS"), text.count("row 1")) == (200, 12)
    assert max(map(len, text.splitlines())) <= WIDTH


def test_wordbrain_s_places_are_after_the_falls_and_its_message_comes_first():
    words = [Entry("CAT", ((1, 0), (1, 1), (1, 2))), Entry("TEN", ((0, 0), (0, 1), (0, 2)))]
    result = result_of(
        Puzzle("wordbrain", Board.of(["T E N", "C A T"])),
        words,
        status="partial",
        reasons=(Notice("restart", "Restart."),),
    )
    assert "2 TEN row 2, column 1 → →" in words_of(result)
    assert describe(result).splitlines()[1] == "Restart."


def test_other_solutions_are_brief_and_can_be_chosen():
    cast = ThemeWord("CAST", ((0, 0), (0, 1), (1, 0), (1, 1)), spangram=True)
    result = result_of(Puzzle("strands", SQUARE), [CATS], [cast])
    assert "2 CAST in place of CATS" in words_of(result)
    assert "CAST row 1, column 1 → ↙ → (spangram)" in words_of(result, 2)
    assert "no solution 3" in words_of(result, 3)


def test_a_crossword_gives_its_fill_and_its_slots():
    text = words_of(result_of(Puzzle("crossword", GRID), FILL, slots=SLOTS))
    assert "1 B A T 2 . . E 3 . . N" in text
    assert "2 down TEN row 1, column 3" in text


def test_a_pictured_crossword_gives_candidates_and_a_fill_only_on_request():
    puzzle = Puzzle("crossword", GRID, pictured=True)
    guesses = [CrosswordEntry(entry.word, entry.path, guessed=True) for entry in FILL]
    slots = (Slot(1, (0, 0), "across", 3, "B__", ("BAD", "BAG"), chances=(0.5, 0.25)), SLOTS[1])
    result = result_of(puzzle, guesses, status="partial", slots=slots)
    assert "1 across B__ BAD 50%, BAG 25%" in words_of(result)
    assert "TEN" not in words_of(result)
    assert "TEN" in words_of(result, 1) and "guesses" in words_of(result, 1)


def test_a_wheel_lists_its_bonus_words_apart():
    words = [SwipedWord("NOTE", (), swipe=(3, 2, 1, 4)), SwipedWord("TEN", (), bonus=True, swipe=(1, 4, 3))]
    text = words_of(result_of(Puzzle("wheel", wheel="STONE", lengths=(4, 4)), words))
    assert "Letters: STONE Word lengths: 4, 4 1 NOTE Bonus: TEN" in text


@pytest.mark.parametrize(("puzzle", "words"), [(Puzzle("boggle", SQUARE), [CATS]), (Puzzle("crossword", GRID), FILL)])
def test_a_hint_spoils_nothing(puzzle, words):
    result = result_of(puzzle, words, slots=SLOTS)
    text = describe(result.as_hint(1))
    assert f"starts with {words[0].word[0]}" in text
    assert "at row 1, column 1" in text
    assert not any(word in text for word in ("CATS", "BAT", "TEN", "BAD"))


def test_doubtful_cells_are_marked_in_their_columns():
    result = replace(result_of(Puzzle("boggle", Board.of(["QU I", "E T"])), status="unsolved"), doubtful=[(0, 1)])
    first, second = describe(result).splitlines()[3:5]
    assert "[I]" in first and first.index("I") == second.index("T")
    assert "I at row 1, column 2" in doubtful_cells(result)


def test_a_board_that_is_mostly_doubtful_is_not_listed_cell_by_cell():
    board = Board.of(["A B C", "D E F", "G H I"])
    result = replace(result_of(Puzzle("boggle", board), status="unsolved"), doubtful=list(board.tiles))
    assert doubtful_cells(result).startswith("Check the whole board.")


def test_the_user_s_text_cannot_command_the_terminal():
    result = result_of(Puzzle("strands", SQUARE, theme="Pets\x1b[2J {0} é"), [CATS])
    text = describe(replace(result, input="a\x1b]0;b\x07.png"))
    assert "\x1b" not in text and "\x07" not in text and "{0} é" in text


def test_styles_are_for_a_terminal_that_wants_them(monkeypatch):
    result = result_of(Puzzle("boggle", SQUARE), [CATS])
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b" not in describe(result)
    monkeypatch.setattr(sys, "stdout", Terminal(io.BytesIO(), "utf-8"))
    assert "\x1b[1mCATS" in describe(result)
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in describe(result)


def test_it_loads_no_imaging_library():
    script = "import sys, solve_shot.command.terminal; print({'cv2', 'PIL'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"

import puz
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solve_shot
from solve_shot import Result
from solve_shot.games.crossword import puz_file
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import Board
from solve_shot.solvers.crossword.puzzle import Crossword
from solve_shot.solvers.errors import InputError

CLUES = ["Club", "Cot", "Decade", "Lair"]


def made(solution="BATE.EDEN", fill="----.----", *, width=3, locked=False):
    file = puz.Puzzle()
    file.width, file.height, file.solution, file.fill = width, len(fill) // width, solution, fill
    file.title, file.author, file.notes, file.clues = "Café", "Anon.", "A note", CLUES
    if locked:
        file.solution_state = puz.SolutionState.Locked
    return file.tobytes()


def words(result):
    return [entry.word for entry in result.solutions[0]]


def saved(result, folder):
    result.save(folder / "out.puz")
    return puz.read(str(folder / "out.puz"))


def test_the_board_is_the_players_and_the_answer_is_the_files():
    result = solve_shot.solve(made(fill="B---.----"))
    assert result.rows == ["B _ _", "_ . _", "_ _ _"]
    assert (result.status, words(result)) == ("solved", ["BAT", "BED", "TEN", "DEN"])
    assert "stored" in result.notices[0]


def test_the_players_mistakes_are_corrected_and_counted():
    result = solve_shot.solve(made(fill="CAT-.----"))
    assert result.rows[0] == "_ A T"
    assert result.notices[1].endswith(": 1.")


def test_a_ban_sets_the_stored_answer_aside():
    result = solve_shot.solve(made(), ban="BAT", top=1)
    assert result.status == "solved"
    assert "BAT" not in words(result)


def test_a_scrambled_solution_is_not_guessed_at(tmp_path):
    result = solve_shot.solve(made("QWER.TYUI", locked=True), top=1)
    assert result.status == "partial"
    assert saved(result, tmp_path).solution == "QWER.TYUI"


@pytest.mark.parametrize(("solution", "first_row"), [("B---.----", "B _ _"), ("XXXX.XXXX", "_ _ _")])
def test_a_draft_is_filled_and_saved_as_the_solution(solution, first_row, tmp_path):
    result = solve_shot.solve(made(solution), top=1)
    file = saved(result, tmp_path)
    assert (result.status, result.rows[0]) == ("solved", first_row)
    assert (file.solution[:3], file.fill, file.clues) == (words(result)[0], "----.----", CLUES)


def test_writing_again_loses_nothing_even_with_a_border_of_blocks(tmp_path):
    solution = ".....BAT.E.E.DEN"
    file = saved(solve_shot.solve(made(solution, ".....---.-.-.---", width=4)), tmp_path)
    assert (file.title, file.author, file.notes, file.clues) == ("Café", "Anon.", "A note", CLUES)
    assert file.solution == file.fill == solution


def test_a_typed_grid_makes_a_new_file(tmp_path):
    file = saved(solve_shot.solve(b"words: QUIT, TEN\nQU _ _\n. . _\n. . _"), tmp_path)
    assert (file.solution, file.fill, len(file.clues)) == ("QIT..E..N", "Q--..-..-", 2)
    assert file.rebus().get_rebus_solution(0) == "QU"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("AB._", min_size=4, max_size=4), min_size=1, max_size=5))
def test_a_board_survives_the_round_trip(rows):
    board = Board.of(" ".join(row) for row in rows).trimmed()[0]
    if board.tiles:
        assert puz_file.parse(puz_file.dump(Crossword(board=board), ())).board == board


@settings(derandomize=True, deadline=None)
@given(st.integers(0, len(made()) - 1), st.binary(max_size=3), st.booleans())
def test_a_damaged_file_is_read_or_refused_plainly(place, patch, cut):
    data = made()[:place] + patch + (b"" if cut else made()[place + len(patch) :])
    try:
        assert puz_file.parse(data).board.tiles
    except InputError as error:
        assert ".puz" in str(error)


@pytest.mark.parametrize("puzzle", [Puzzle("boggle", Board.of(["A B"])), Puzzle("crossword", Board.of(["Ж _"]))])
def test_what_the_format_cannot_hold_is_refused(puzzle):
    with pytest.raises(InputError, match="image"):
        Result(None, "read", puzzle=puzzle).encoded(".puz")

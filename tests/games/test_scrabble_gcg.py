import pytest

from solve_shot import read, solve

OPENING = "#player1 one Player One\n#player2 two Player Two\n>one: EHORSTU 8F HORSE +16 16\n"


def position(text, encoding="utf-8"):
    return read(text.encode(encoding)).puzzle


def test_the_moves_are_replayed_with_their_blanks_and_scores():
    puzzle = position(OPENING + ">two: AC?ILNO J6 Cl.AN +14 14\n#note a\n> quoted line\n#rack1 IGKTUWY\n#lexicon CSW21")
    assert (puzzle.game, puzzle.rack, puzzle.scores, puzzle.lexicon) == ("scrabble", "IGKTUWY", (16, 14), "collins")
    assert ["".join(row[9] for row in puzzle.board.grid[5:10]), puzzle.board.blanks] == ["CLEAN", {(6, 9)}]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1"])
def test_a_phony_a_swap_a_pass_and_a_bonus_leave_the_board_as_it_was(encoding):
    events = [
        ">two: ACDILNO J6 CLEAD +15 15",
        ">two: ACDILNO -- -15 0",
        ">one: AQTUVVW (challenge) +5 21",
        ">one: AQTUVVW -QVV +0 21",
        ">two: ACDILNO - +0 0",
        "#rack2 ACDILNO",
    ]
    puzzle = position((OPENING + "\n".join(events)).replace("Two", "Twö").replace("\n", "\r\n"), encoding)
    assert (puzzle.board, puzzle.scores) == (position(OPENING + "#rack2 A").board, (0, 21))


def test_a_finished_game_has_its_last_move_reviewed():
    result = solve((OPENING + ">two: ACDILNO J6 CL.AN +15 15\n>two: (QI) +22 37\n").encode())
    assert (result.puzzle.rack, result.puzzle.scores, result.answer.own_move.move.score) == ("ACDILNO", (0, 16), 15)


def test_a_record_with_no_last_rack_asks_for_one():
    assert "rack is missing" in solve(OPENING.encode()).message
    assert solve(OPENING.encode(), rack="ACDILNO").status == "solved"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (">two: ACDILNO J14 CLAN +15 15", "off the board"),
        (">two: ACDILNO J6 CLAN +15 15", "does not fit"),
        (">two: ACDILNO A1 C.AN +15 15", "does not fit"),
        (">two: ACDILNO J6 CL.AN", "score and the total"),
        (">two: ACDILNO CLAN +15 15", "a square and a word"),
        (">three: ACDILNO J6 CL.AN +15 15", "third player"),
        ("#rack2 AB12", "not letters"),
    ],
)
def test_a_faulty_line_is_named(line, cause):
    result = solve((OPENING + line).encode())
    assert result.status == "error" and "Line 4" in result.message and cause in result.message

import io
import json
import zipfile

import puz
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solve_shot
from solve_shot import Result
from solve_shot.games.crossword.formats import across_lite
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import Board
from solve_shot.solvers.crossword.puzzle import Crossword
from solve_shot.solvers.errors import InputError
from solve_shot.text_puzzle import format_puzzle

CLUES = ["Club", "Cot", "Decade", "Lair"]


def made(solution="BATE.EDEN", fill="----.----", *, width=3, locked=False, clues=CLUES):
    file = puz.Puzzle()
    file.width, file.height, file.solution, file.fill = width, len(fill) // width, solution, fill
    file.title, file.author, file.notes, file.clues = "Café", "Anon.", "A note", clues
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
    assert "1 across, 1 down: 1 in all" in result.notices[1]


def test_a_ban_sets_the_stored_answer_aside():
    result = solve_shot.solve(made(), ban="BAT", top=1)
    assert "stored" not in " ".join(result.notices)
    assert "BAT" not in words(result)


def test_no_guess_is_saved_into_a_scrambled_file(tmp_path):
    result = solve_shot.solve(made("QWER.TYUI", "B---.----", locked=True, clues=["1", "2", "3", "4"]), top=1)
    file = saved(result, tmp_path)
    assert (result.status, "scrambled" in result.notices[0]) == ("partial", True)
    assert (file.solution, file.fill) == ("QWER.TYUI", "B---.----")


@pytest.mark.parametrize(("solution", "first_row"), [("B---.----", "B _ _"), ("XXXX.XXXX", "_ _ _")])
def test_a_draft_is_filled_and_saved_as_the_solution(solution, first_row, tmp_path):
    result = solve_shot.solve(made(solution, clues=["(blank clue)"] * 4), top=1)
    file = saved(result, tmp_path)
    assert (result.status, result.rows[0]) == ("solved", first_row)
    assert (file.solution[:3], file.fill, file.clues) == (words(result)[0], "----.----", ["(blank clue)"] * 4)


def test_writing_again_loses_nothing_even_with_a_border_of_blocks(tmp_path):
    solution = ".....BAT.E.E.DEN"
    file = saved(solve_shot.solve(made(solution, ".....---.-.-.---", width=4)), tmp_path)
    assert (file.title, file.author, file.notes, file.clues) == ("Café", "Anon.", "A note", CLUES)
    assert file.solution == file.fill == solution


def test_a_typed_grid_makes_a_new_file(tmp_path):
    file = saved(solve_shot.solve(b"words: QUIT, TEN\nQU _ _\n. . _\n. . _"), tmp_path)
    assert (file.solution, file.fill, len(file.clues)) == ("QIT..E..N", "---..-..-", 2)
    assert file.rebus().get_rebus_solution(0) == "QU"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("AB._", min_size=4, max_size=4), min_size=1, max_size=5))
def test_a_board_survives_the_round_trip(rows):
    board = Board.of(" ".join(row) for row in rows).trimmed()[0]
    if {"A", "B"} <= {*board.tiles.values()} and board.has_empty_cells:
        assert across_lite.parse(across_lite.dump(Crossword(board=board), ())).board == board


@settings(derandomize=True, deadline=None)
@given(st.integers(0, len(made()) - 1), st.binary(max_size=3), st.booleans())
def test_a_damaged_file_is_read_or_refused_plainly(place, patch, cut):
    data = made()[:place] + patch + (b"" if cut else made()[place + len(patch) :])
    try:
        assert across_lite.parse(data).board.tiles
    except InputError as error:
        assert ".puz" in str(error)


@pytest.mark.parametrize("puzzle", [Puzzle("boggle", Board.of(["A B"])), Puzzle("crossword", Board.of(["Ж _"]))])
def test_what_the_format_cannot_hold_is_refused(puzzle):
    with pytest.raises(InputError, match=r"image|ipuz"):
        Result(None, "read", puzzle=puzzle).encoded(".puz")


def test_a_rebus_square_keeps_all_its_letters(tmp_path):
    file = puz.load(made("STSE.UDEN", "S---.----"))
    file.rebus().add_rebus_squares(0, "STAR")
    result = solve_shot.solve(file.tobytes())
    assert (words(result), len(result.notices)) == (["STARTS", "STARED", "SUN", "DEN"], 1)
    assert result.view.letters_of(result.solutions[0])[0, 0] == "STAR"
    assert result.as_hint(1).solutions[0][0].word == "STAR"
    assert saved(result, tmp_path).rebus().get_rebus_fill(0) == "STAR"
    assert words(solve_shot.solve(result.encoded(".ipuz"))) == words(result)


def test_symbols_and_accents_stand_as_the_file_has_them():
    assert words(solve_shot.solve(made("$ATÑ.EDEN", "$---.----"))) == ["$AT", "$ÑD", "TEN", "DEN"]


def test_a_file_with_no_solution_says_so():
    result = solve_shot.solve(made("????.????"))
    assert "no solution" in result.notices[0]
    assert result.to_dict()["clues"] == dict(zip(["1A", "1D", "2D", "3A"], CLUES, strict=True))


IPUZ = {
    "version": "http://ipuz.org/v2",
    "kind": ["http://ipuz.org/crossword#1"],
    "dimensions": {"width": 3, "height": 3},
    "puzzle": [[11, {"style": {"shapebg": "circle"}}, "12"], [0, None, 0], [{"cell": 13}, 0, 0]],
    "solution": [["B", "A", {"value": "T"}], ["E", None, "E"], ["D", "E", "N"]],
    "clues": {
        "Across": [[11, "<i>Club</i>"], {"number": "13", "clue": "Lair"}],
        "Down:Below": [[11, "Cot"], [12, "Decade"]],
    },
}
JPZ = (
    '<?xml version="1.0"?><applet xmlns="a"><rectangular-puzzle xmlns="b"><crossword><grid width="3" height="3">'
    + "".join(
        f'<cell x="{n % 3 + 1}" y="{n // 3 + 1}" ' + ('type="block"/>' if letter == "." else f'solution="{letter}"/>')
        for n, letter in enumerate("BATE.EDEN")
    )
    + '</grid><word id="1" x="1-3" y="1"/><word id="2" x="1" y="1-3"/><word id="4" x="1-3" y="3"/>'
    + '<word id="3"><cells x="3" y="1"/><cells x="3" y="2"/><cells x="3" y="3"/></word><clues>'
    + "".join(f'<clue word="{n}"><b>{clue}</b></clue>' for n, clue in enumerate(CLUES, 1))
    + "</clues></crossword></rectangular-puzzle></applet>"
)
XD = "Title: T\n\n\nBaT\nE#E\nDEN\n\n\nA1. {/Club/} ~ BAT\nA3. Lair ~ DEN\n\nD1. Cot ~ BED\nD2. Decade ~ TEN\n"
TEXT = "<ACROSS PUZZLE V2>\n<SIZE>\n3x3\n<GRID>\nBAT\nE.E\nDEN\n<ACROSS>\nClub\nLair\n<DOWN>\nCot\nDecade\n"


def ipuz(**changes):
    return json.dumps(IPUZ | changes).encode()


def zipped(text):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("puzzle.xml", text)
    return buffer.getvalue()


FILES = {
    "puz": made(),
    "ipuz": json.dumps(IPUZ).encode(),
    "xml": JPZ.encode(),
    "jpz": zipped(JPZ),
    "xd": XD.replace("\n", "\r\n").encode("utf-8-sig"),
    "txt": TEXT.encode(),
}


@pytest.mark.parametrize("suffix", [".puz", ".ipuz"])
@pytest.mark.parametrize("kind", FILES)
def test_every_format_gives_the_same_puzzle_and_is_saved_as_any(kind, suffix):
    first = solve_shot.solve(FILES[kind])
    for result in (first, solve_shot.solve(first.encoded(suffix))):
        assert (result.status, words(result)) == ("solved", ["BAT", "BED", "TEN", "DEN"])
        assert list(result.puzzle.clues.values()) == CLUES


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(sorted(FILES)), st.floats(0, 1), st.sampled_from([b"", b"0", b"9", b'"', b"\n", b"\xff", b"-"]))
def test_a_damaged_file_of_any_format_is_no_crash(kind, share, patch):
    place = int(share * len(FILES[kind]))
    assert solve_shot.read(FILES[kind][:place] + patch + FILES[kind][place + 1 :]).status in ("read", "error")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped(JPZ + " " * 2**24), "unpacks to over"),
        (zipped("A letter"), "archive"),
        (JPZ.replace("?>", '?><!DOCTYPE a [<!ENTITY b "c">]>').encode(), "document type"),
        (JPZ.replace('width="3"', 'width="3000000"').encode(), "limit"),
        (json.dumps(IPUZ | {"kind": ["http://ipuz.org/sudoku#1"]}).encode(), "another kind"),
        (b'{"ipuz.org":' + b"[" * 100_000, "damaged"),
        (TEXT.replace("Lair\n", "").encode(), "3 clues for 4 slots"),
        (TEXT.replace("Lair\n<DOWN>", "<DOWN>\nLair").encode(), "1 for 2 across"),
        (made(clues=CLUES[:3]), "3 clues for 4 slots"),
        (made()[:-15], "damaged"),
        (JPZ.replace("crossword>", "acrostic>").encode(), "an acrostic"),
        (ipuz(kind=[*IPUZ["kind"], "http://crosswordnexus.com/ipuz/coded#1"]), "a codeword"),
        (ipuz(clues={"Spiral": [{"clue": "Bent", "cells": [[2, 1], [3, 1], [3, 2]]}]}), "variety puzzle"),
        (ipuz(fakeclues="true"), "a jigsaw"),
        (
            XD.replace("A3.", "A7.").replace("D2.", "D8.").replace(" ~ DEN", "").replace(" ~ TEN", "").encode(),
            "no slot",
        ),
    ],
    ids=range(15),
)
def test_a_file_that_cannot_be_used_is_refused_with_its_cause(data, cause):
    assert cause in solve_shot.read(data).message


def test_bars_go_from_text_to_ipuz_and_back_but_not_to_puz():
    result = solve_shot.solve("words: CAT, OX, XI\nbars: 0.3-0.2, 0.0-1.0\n_ _ _ _ _\n_ . . . _\n")
    again = solve_shot.solve(result.encoded(".ipuz"))
    assert (words(again), sorted(again.puzzle.bars)) == (["CAT", "OX", "XI"], sorted(result.puzzle.bars))
    with pytest.raises(InputError, match="bars"):
        result.encoded(".puz")


def test_a_jpz_has_bars_too():
    barred = JPZ.replace('solution="A"', 'solution="A" right-bar="true"')
    assert words(solve_shot.solve(barred.encode()))[0] == "BA"


SECTIONS = "## Metadata\n\ntitle: T\n{}\n\n## Grid\n\n{}\n\n## Clues\n\n{}\n"
XD_CLUES = XD.partition("DEN\n\n\n")[2]
CELLS = [[[1, 1], [2, 1], [3, 1]], [[1, 1], [1, 2], [1, 3]], [[3, 1], [3, 2], [3, 3]], [[1, 3], [2, 3], [3, 3]]]


def with_cells(first=1, more=()):
    cells = [[[x + first - 1, y + first - 1] for x, y in path] for path in CELLS]
    return ipuz(clues={"Clues": [*({"clue": a, "cells": b} for a, b in zip(CLUES, cells, strict=True)), *more]})


@pytest.mark.parametrize(
    "data",
    [
        SECTIONS.format("", "BAT\nE.E\nDEN", XD_CLUES).encode(),
        SECTIONS.format("rebus: 1=B", "1A.\nE#E\nDEN", XD_CLUES).encode(),
        XD.replace("\n\n\n", "\n\n").replace("{/Club/}", "{@ {*Club*} | url @}").encode(),
        XD.replace("A3.", "A9.").encode(),
        with_cells(),
        with_cells(first=0),
        ipuz(dimensions={"width": 2, "height": 2}),
        JPZ.replace('solution="A"', 'solution="A" type="clue"').encode(),
        bytes(2) + made()[2:14] + bytes(14) + made()[28:],
    ],
    ids=["xd dots", "xd gaps", "xd markup", "xd numbers", "cells", "cells from 0", "size", "prefilled", "no checksums"],
)
def test_each_programs_dialect_gives_the_same_puzzle(data):
    result = solve_shot.solve(data)
    assert (words(result), list(result.puzzle.clues.values())) == (["BAT", "BED", "TEN", "DEN"], CLUES)


def test_an_xd_file_may_have_no_clues_or_bars_or_a_start():
    assert words(solve_shot.solve(b"Title: T\nRebus: 1=HEART,2=B\n\n\n1S\nSO\n"))[:2] == ["HEARTS", "HEARTS"]
    more = "## Start\n\n..T\n.#.\n...\n\n## Design\n\n<style>L { bar-left: true }</style>\n\n..L\n.#.\n...\n"
    result = solve_shot.solve(SECTIONS.format("", "BAT\nE.E\nDEN", f"A1. Degree ~ BAD\n\n{more}").encode())
    assert (result.rows[0], words(result)[0], result.puzzle.clues) == ("_ _ T", "BA", {"1A": "Degree"})
    assert any("A1" in notice for notice in result.notices)


@pytest.mark.parametrize("cells", [[[2, 1]], [[2, 1], [3, 2]]], ids=["one cell", "diagonal"])
def test_a_clue_for_no_plain_slot_is_kept_and_answered(cells):
    result = solve_shot.solve(with_cells(more=[{"clue": "Bonus", "cells": cells}]))
    assert result.puzzle.clues["1X"] == "Bonus"
    assert result.notices[-1].endswith(f"1X {'AE'[: len(cells)]}.")
    assert solve_shot.read(format_puzzle(result.puzzle)).puzzle.clues == result.puzzle.clues
    assert "Bonus" in puz.load(result.encoded(".puz")).notes
    assert "1X A" not in " ".join(result.as_hint(1).notices)


def test_a_clue_for_two_slots_says_so():
    result = solve_shot.read(ipuz(clues={"Across": [{"clue": "Both", "cells": CELLS[0] + CELLS[3]}]}))
    assert result.puzzle.clues == {"1A": "Both"}
    assert "1A + 3A" in solve_shot.solve(result).notices[0]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_an_old_puz_file_has_windows_text(encoding):
    clue = "\u201cClub\u201d\u2026 café"
    assert solve_shot.read(made(clues=[clue.encode(encoding).decode("latin-1"), *CLUES[1:]])).puzzle.clues["1A"] == clue


@pytest.mark.parametrize("suffix", [".puz", ".ipuz"])
def test_digits_and_a_question_mark_are_answers(suffix):
    first = solve_shot.solve(made("B2?0.EDEN", "B2-0.----"))
    assert first.rows[:2] == ["B 2 _", "0 . _"]
    assert words(first)[:2] == words(solve_shot.solve(first.encoded(suffix)))[:2] == ["B2?", "B0D"]
    numbers = solve_shot.solve("words: 407, 70\n4 _ _\n. . _\n")
    assert words(solve_shot.solve(numbers.encoded(suffix))) == ["407", "70"]


HOSTILE = "\x1b]0;title\x07Cl\0u\x1b[2Jb\ud83d\x9b1m"


@pytest.mark.parametrize(
    "source",
    [
        ipuz(title=HOSTILE, clues={"Across": [[11, HOSTILE]]}),
        f"1A: {HOSTILE}\nB _ _\n",
        Puzzle("crossword", Board.of(["B _ _"]), clues={"1A": HOSTILE}),
    ],
    ids=["file", "typed", "python"],
)
def test_a_puzzles_text_is_only_text(source):
    result = solve_shot.read(source)
    assert result.puzzle.clues == {"1A": "Club"}
    assert solve_shot.read(result.encoded(".puz")).puzzle.clues == {"1A": "Club"}

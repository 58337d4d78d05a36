import re
from itertools import groupby, pairwise, permutations
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solve_shot.solvers.board import Board
from solve_shot.solvers.boggle import solver as boggle
from solve_shot.solvers.boggle.solver import Boggle
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import built_in, custom, read_word_list
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.search import Search
from solve_shot.solvers.trace import Tracer
from solve_shot.text_puzzle import board_of

BLANKS = "|".join(["? ? ? ?"] * 4)


def lexicon_of(words):
    return custom(read_word_list("\n".join(words), ENGLISH), ENGLISH)


def solved(rows, dictionary="", search=None, **clues):
    lexicon = lexicon_of(dictionary.split()) if dictionary else built_in()
    puzzle = Boggle(board=Board.of(rows.split("|")), **clues)
    return boggle.solve(puzzle, Search(lambda: lexicon, time_limit=100, **search or {}))


def paths(answer):
    return {entry.word: entry.path for solution in answer.solutions for entry in solution}


def test_qu_is_one_tile():
    found = paths(solved("QU I|E T", "QUIT QUITE QUIET"))
    assert found.keys() == {"QUIT", "QUITE", "QUIET"}
    assert found["QUIT"] == ((0, 0), (0, 1), (1, 1))


def test_the_last_letter_is_on_the_path():
    assert paths(solved("C A|S T", "CATS")) == {"CATS": ((0, 0), (0, 1), (1, 1), (1, 0))}


def test_a_choice_a_start_and_an_end():
    found = paths(solved("SUB- U/M|-ING S", "SUBS SUBMS SUING MSUB INGS SUM"))
    assert found.keys() == {"SUBS", "SUBMS", "SUING"}


def scored(rows, dictionary, **fields):
    puzzle = Boggle(board=board_of([row.split() for row in rows.split("|")]), **fields)
    lexicon = lexicon_of(dictionary.split()) if dictionary else built_in()
    return boggle.solve(puzzle, Search(lambda: lexicon)).solutions[0]


@pytest.mark.parametrize(
    ("scoring", "scores"),
    [
        ("boggle", [5, 2, 1]),
        ("wordhunt", [1800, 800, 100]),
        ("wordament", [2 * 30, 3 * 26 // 2, 16]),
        ("ruzzle", [34 + 15, 30 + 5, 20]),
        ("wordblitz", [34 + 14, 30 + 9, 20 + 4]),
        ("spellcast", [34 + 10, 30, 20]),
    ],
)
def test_each_app_scores_in_its_own_way(scoring, scores):
    second = "L1" if scoring == "wordament" else "L1+3L"
    found = scored(f"P3+2W {second} A4 N3|S1 T1 E2 X8", "PLANETS PLANE PLA", scoring=scoring)
    by_word = {entry.word: entry.score for entry in found}
    assert [by_word[word] for word in ("PLANETS", "PLANE", "PLA")] == scores


def test_each_word_takes_its_best_path():
    (entry,) = scored("C1 A1|T1 T1+3W", "CAT")
    assert entry.path[-1] == (1, 1)
    assert scored("C1 A1|T1 T1+3W", "", words=("CAT",)) == (entry,)


@pytest.mark.parametrize(("printed", "points"), [("2", 4), ("4", 4)])
def test_a_value_that_is_printed_already_multiplied_is_not_multiplied_again(printed, points):
    assert scored(f"D{printed}+2L A0|B0 X0|X0 D2", "DAB", scoring="values")[0].score == points


@pytest.mark.parametrize(
    ("rows", "scoring"),
    [
        ("A B|C QU", "boggle"),
        ("A2 B5|C3 IN8", "wordament"),
        ("A2 B5|C3 L3", "wordament"),
        ("A1 B3|C3 L1", "values"),
        ("A1 B4|C4+2W L1+2L", "ruzzle"),
        ("A1 B3|C3+2W L2+2L", "wordblitz"),
        ("A1 B4|C5+2W L6+2L", "spellcast"),
    ],
)
def test_the_scoring_is_told_from_the_board(rows, scoring):
    assert Boggle(board=board_of([row.split() for row in rows.split("|")])).app.name == scoring


def test_the_first_dozen_are_the_best_with_like_stems_together():
    found, lexicon = scored("S T A P|E R I N|L D E G|O S T A", "", scoring="wordhunt"), built_in()
    expected = [entry.score * lexicon.chance_taken([lexicon.find(entry.word)])[0] for entry in found]
    assert min(expected[:12]) >= max(expected[12:])
    stems = [stem for stem, _ in groupby(entry.word[:4] for entry in found[:12])]
    assert len(stems) == len(set(stems)) < 12


def test_squaredle_has_common_words_by_length_and_rare_ones_last():
    found = scored("H O U|T E S", "", scoring="squaredle")
    needed = [entry.word for entry in found if not entry.bonus]
    assert needed == sorted(needed, key=len) == [entry.word for entry in found[: len(needed)]]
    assert {"HOSE", "HOUSE"} <= set(needed) and "HOE" not in needed and len(needed) < len(found)


def test_a_path_without_a_blank_is_preferred():
    assert paths(solved("? A T|C X ?", "CAT")) == {"CAT": ((1, 0), (0, 1), (0, 2))}


def test_the_shortest_word_can_be_chosen():
    assert paths(solved("C A|S T", "AT CAT CATS")).keys() == {"CAT", "CATS"}
    assert paths(solved("C A|S T", "AT CAT CATS", {"min_length": 4})).keys() == {"CATS"}


def test_a_locked_word_needs_no_dictionary_and_comes_last():
    answer = solved("C A|S T", "CAT CATS", lock=(Lock("TSAC"), Lock("TSAC")), ban=("CATS",))
    assert [(entry.word, entry.played) for entry in answer.solutions[0]] == [("CAT", False), ("TSAC", True)]


@pytest.mark.parametrize(
    ("rows", "lock"),
    [("C A|S T", Lock("COW")), ("C A|S T", Lock("CAT", ((0, 0), (0, 1), (1, 0)))), (BLANKS, Lock("A" * 17))],
)
def test_a_lock_that_cannot_be_traced_is_refused(rows, lock):
    with pytest.raises(InputError, match=lock.word):
        solved(rows, "CAT", lock=(lock,))


def test_a_list_takes_the_place_of_the_dictionary():
    answer = solved("C A|S T", words=("TSAC", "COW"))
    assert (answer.status, list(paths(answer)), answer.missing) == ("solved", ["TSAC"], ("COW",))


def test_no_word_is_proved():
    answer = solved("Q Z|X J")
    assert (answer.status, answer.exhaustive) == ("unsolved", True)


def test_a_board_of_blanks_ends_by_its_work_with_the_best_words(monkeypatch):
    monkeypatch.setattr(boggle, "EFFORT", 5000)
    monkeypatch.setattr(boggle, "MAX_WORDS", 500)
    answer = solved(BLANKS)
    assert (answer.status, answer.reasons, answer.exhaustive) == ("partial", (boggle.TOO_MANY,), False)
    assert len(paths(answer)) == 500 and "ABSOLUTELY" in paths(answer)
    assert solved(BLANKS) == answer


def test_a_stopped_search_keeps_what_it_found():
    stop = Event()
    stop.set()
    answer = solved("S E ? T|A ? I N|R T ? E", search={"stop": stop})
    assert (answer.status, answer.reasons) == ("partial", (boggle.CUT_SHORT,))
    assert "ABSOLUTELY" in paths(solved(BLANKS, search={"stop": stop}))


def brute_force(board, word):
    """Every order of tiles that touch and spell the word."""
    for length in range(1, min(len(word), len(board.tiles)) + 1):
        for path in permutations(board.tiles, length):
            if all(max(abs(r - s), abs(c - d)) == 1 for (r, c), (s, d) in pairwise(path)):
                tiles = (board.tiles[cell].replace("/", "|").replace("?", ".") for cell in path)
                parts = (re.sub("^-(.*)", r"\1$", re.sub("(.*)-$", r"^\1", tile)) for tile in tiles)
                if re.fullmatch("".join(f"(?:{part})" for part in parts), word):
                    yield path


TILES = st.sampled_from([*"AABBC?.", "AB", "A/C", "B/BA", "AB-", "-CA"])
BOARDS = st.sampled_from([(2, 3), (3, 2), (1, 4)]).flatmap(
    lambda size: st.tuples(*[st.tuples(*[TILES] * size[1])] * size[0])
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(BOARDS.map(Board), st.lists(st.text("ABC", min_size=3, max_size=4), min_size=1, max_size=5, unique=True))
def test_words_and_paths_are_those_of_brute_force(board, words):
    lexicon, tracer = lexicon_of(words), Tracer(board, ENGLISH)
    expected = {word: set(brute_force(board, word)) for word in words}
    assert {word: set(tracer.paths(word)) for word in words} == expected
    assert all(tracer.spells(word, path) for word in words for path in expected[word])
    walked = {(lexicon.word(number), path) for number, path in tracer.words(lexicon.trie)}
    assert walked == {(word, path) for word in words for path in expected[word]}

    found = paths(boggle.solve(Boggle(board=board), Search(lambda: lexicon)))
    assert found.keys() == {word for word in words if any(len(path) > 1 for path in expected[word])}
    assert all(path in expected[word] for word, path in found.items())

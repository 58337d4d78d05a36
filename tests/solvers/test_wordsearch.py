import re
from random import Random
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solve_shot
from solve_shot.solvers import meaning, wordsearch
from solve_shot.solvers.board import STEPS, STRAIGHT_STEPS, Board
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import built_in, custom, read_word_list
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.search import Search
from solve_shot.solvers.wordsearch import WordSearch


def no_dictionary():
    raise AssertionError("a list needs no dictionary")


def solved(rows, words="", dictionary=None, search=None, **clues):
    board = Board.of(row if " " in row else " ".join(row) for row in rows.split("|"))
    puzzle = WordSearch(board=board, words=tuple(filter(None, words.split(","))), **clues)
    lexicon = (lambda: custom(read_word_list(dictionary, ENGLISH), ENGLISH)) if dictionary else built_in
    return wordsearch.solve(puzzle, Search(no_dictionary if words else lexicon, time_limit=100, **search or {}))


def found(answer):
    return [(entry.word, entry.path) for solution in answer.solutions for entry in solution]


def words_of(answer):
    return [word for word, _ in found(answer)]


def test_a_list_with_decoys():
    answer = solved("RBFXW|HELLO|OAHCR|CRUEL|VSUFD", "LAZY,CRACKERS,HELLO,CRUEL,WORLD,BEARS,NEED,NOT,APPLY")
    assert (answer.status, words_of(answer)) == ("solved", ["HELLO", "CRUEL", "WORLD", "BEARS"])
    assert answer.missing == ("LAZY", "CRACKERS", "NEED", "NOT", "APPLY")
    assert (answer.leftover, answer.exhaustive) == ("RFXOHCVUF", True)


def test_every_occurrence_is_given_and_the_missing_word_named():
    answer = solved("DOG|OXX|GXX", "DOG,FOX")
    assert found(answer) == [("DOG", ((0, 0), (0, 1), (0, 2))), ("DOG", ((0, 0), (1, 0), (2, 0)))]
    assert answer.missing == ("FOX",)


def test_with_no_list_the_dictionary_gives_the_words():
    assert sorted(words_of(solved("CATX|XDOG", dictionary="CAT\nDOG\nCOW"))) == ["CAT", "DOG"]


def test_a_phrase_is_one_match_with_its_space():
    answer = solved("ICECREAM|XXXXXXXX", "ICECREAM,ICE CREAM")
    assert found(answer) == [("ICE CREAM", tuple((0, c) for c in range(8)))]


def test_a_word_does_not_wrap_round_or_leap_a_hole():
    answer = solved("XCA|TXX|C.T", "CAT,CT")
    assert (answer.missing, found(answer)) == (("CAT",), [("CT", ((0, 1), (1, 0))), ("CT", ((2, 0), (1, 0)))])


def test_a_word_missing_from_a_pictured_list_leaves_it_partial():
    answer = solved("DOG|XXX", "DOG,FOX", pictured_clues=frozenset({"words"}))
    assert answer.status == "partial" and "FOX" in answer.message


def test_a_list_without_commas_gets_that_remedy():
    answer = solved("DOG|CAT", "DOG CAT")
    assert answer.status == "unsolved" and "commas" in answer.message


def test_played_words_come_last_and_banned_ones_not_at_all():
    answer = solved("DOG|CAT|HEN|PIG", "DOG,CAT,HEN,PIG", struck=("DOG",), lock=(Lock("CAT"),), ban=("PIG",))
    assert [(entry.word, entry.played) for entry in answer.solutions[0]] == [
        ("HEN", False),
        ("DOG", True),
        ("CAT", True),
    ]
    assert not answer.missing


def test_a_lock_may_name_either_way_along_a_palindrome():
    path = ((0, 2), (0, 1), (0, 0))
    assert found(solved("POP|XXX", "POP", lock=(Lock("POP", path),))) == [("POP", path)]


@pytest.mark.parametrize("lock", [Lock("COW"), Lock("CAT", ((0, 0), (0, 1), (1, 1))), Lock("CAT", ((7, 7), (7, 8)))])
def test_a_lock_that_is_not_in_a_line_is_refused(lock):
    with pytest.raises(InputError, match=lock.word):
        solved("CAT|XTX", "CAT", lock=(lock,))


def test_with_no_list_long_words_come_first_and_their_parts_are_dropped():
    words = words_of(solved("ELEPHANT|QZQZQZQZ|QZQZMILK"))
    assert words[:2] == ["ELEPHANT", "MILK"] and "ANT" not in words


def test_lengths_choose_the_words_and_an_open_slot_is_admitted():
    assert words_of(solved("HORSE|QCATQ", lengths=(3,), dictionary="HORSE\nCAT")) == ["CAT"]
    assert solved("HORSE|QCATQ", lengths=(3, 4), dictionary="HORSE\nCAT").status == "partial"


def test_the_users_short_words_are_found_on_a_large_board():
    assert words_of(solved("|".join(["CATXXXXXXX"] + ["X" * 10] * 9), dictionary="CAT")) == ["CAT"]


def test_the_largest_board_and_list_are_searched_to_the_end():
    rng = Random(1)
    rows = ["".join(rng.choices("ABCDEFGHIJKL", k=100)) for _ in range(100)]
    words = {row[start : start + 9][::-1] for row in rows for start in range(0, 80, 4)}
    answer = solved("|".join(rows), ",".join(words))
    assert (answer.status, answer.exhaustive, set(words_of(answer))) == ("solved", True, words)


def test_a_board_of_blanks_gives_a_bounded_answer(monkeypatch):
    monkeypatch.setattr(wordsearch, "MAX_PLACES", 100)
    monkeypatch.setattr(wordsearch, "EFFORT", 5000)
    rows = "|".join(["?" * 30] * 30)
    answer = solved(rows, "CAT,DOG")
    assert [words_of(answer).count(word) for word in ("CAT", "DOG")] == [100, wordsearch.FEW_PLACES]
    assert answer.notices and not answer.exhaustive
    assert solved(rows).reasons == (wordsearch.TOO_MANY,)


def test_a_stopped_search_keeps_what_it_found_and_calls_nothing_missing():
    stop = Event()
    stop.set()
    words = [a + b + c for a in "ABCDE" for b in "ABCDE" for c in "ABCDE"]
    answer = solved("AAA|EEE", ",".join(words), search={"stop": stop})
    assert (answer.status, words_of(answer), answer.exhaustive) == ("partial", ["AAA"], False)
    assert "EEE" not in answer.missing


def brute_force(board, word, steps):
    """The ends of each line that spells the word with the fewest blanks."""
    places = {}
    for r, c in board.tiles:
        for dr, dc in steps:
            for length in range(1, len(word) + 1):
                path = [(r + dr * i, c + dc * i) for i in range(length)]
                tiles = [board.tiles.get(cell, "#") for cell in path]
                parts = (re.sub("^-(.*)", r"\1$", re.sub("(.*)-$", r"^\1", t)).replace("/", "|") for t in tiles)
                if re.fullmatch("".join(f"(?:{part.replace('?', '.')})" for part in parts), word):
                    places[frozenset(path)] = tiles.count("?")
    return {path for path, blanks in places.items() if blanks == min(places.values())}


def boards(tiles):
    rows = st.integers(1, 5).flatmap(
        lambda width: st.lists(st.tuples(*[st.sampled_from(tiles)] * width), min_size=1, max_size=4)
    )
    return rows.map(lambda grid: Board(tuple(grid)))


WORDS = st.lists(st.text("ABC", min_size=2, max_size=4), min_size=1, max_size=5, unique=True)


@settings(derandomize=True, deadline=None)
@given(boards([*"AABBC?.", "AB", "A/C", "B/BA", "AB-", "-CA"]), WORDS, st.booleans())
def test_listed_words_are_where_brute_force_finds_them(board, words, diagonals):
    answer = wordsearch.solve(
        WordSearch(board=board, words=tuple(words), directions="all" if diagonals else "straight"),
        Search(no_dictionary),
    )
    expected = {word: brute_force(board, word, STEPS if diagonals else STRAIGHT_STEPS) for word in words}
    assert {(word, frozenset(path)) for word, path in found(answer)} == {(w, p) for w in words for p in expected[w]}
    assert len(found(answer)) == sum(map(len, expected.values()))
    assert answer.missing == tuple(word for word in words if not expected[word])


@settings(derandomize=True, deadline=None, max_examples=60)
@given(boards("AABBC."), WORDS)
def test_unlisted_words_are_real_and_every_other_lies_inside_one(board, words):
    lexicon = custom(read_word_list("\n".join(words), ENGLISH), ENGLISH)
    answer = wordsearch.solve(WordSearch(board=board), Search(lambda: lexicon, min_length=2))
    given_places = {(word, frozenset(path)) for word, path in found(answer)}
    every = {(word, path) for word in words for path in brute_force(board, word, STEPS)}
    assert given_places <= every
    assert all(any(path < other for _, other in given_places) for _, path in every - given_places)


@pytest.mark.skipif(not meaning.load(), reason="needs the meaning model")
def test_the_theme_chooses_between_a_word_and_its_reverse():
    text = "game: wordsearch\nlengths: 4\ntheme: {}\nSTAR\nXXXX\n"
    firsts = [solve_shot.solve(text.format(theme)).solutions[0][0].word for theme in ("night sky", "rodents")]
    assert firsts == ["STAR", "RATS"]

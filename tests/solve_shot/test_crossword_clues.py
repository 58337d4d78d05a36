import lzma

import numpy as np
import pytest

import solve_shot
from solve_shot.command import terminal
from solve_shot.games.crossword.clue_book import open_book
from solve_shot.playing import play
from solve_shot.solvers import meaning
from solve_shot.solvers.crossword.clues import reference
from solve_shot.solvers.crossword.clues.unknown import Spelling
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import built_in
from solve_shot.text_puzzle import format_puzzle

SQUARE = (
    """
1A: Organ that pumps blood
6A: Glowing coal in a dying fire
7A: Treat cruelly
8A: Sticky stuff from a pine
9A: General direction of fashion
1D: Valentine shape
2D: Hot fragment left from a fire
3D: Misuse
4D: Amber, originally
5D: Current style
"""
    + "_ _ _ _ _\n" * 5
)
BOOK = "answer\tclue\nZORBO\tMy cat's name\nQUUX\tWhat Anna calls the shed\nR2D2\tDroid\n"
needs_model = pytest.mark.skipif(not reference.glossary_vectors(), reason="needs `solve-shot --setup`")


def candidates(pattern, clue="", **options):
    return solve_shot.solve(f"1A: {clue}\n{' '.join(pattern)}\n", **options).answer.slots[0].candidates


def entries(result):
    return {entry.word: entry.guessed for entry in result.solutions[0]}


@pytest.fixture
def book(tmp_path):
    (path := tmp_path / "book.tsv").write_text(BOOK)
    return path


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """Only books are indexed there, since all else is loaded already."""
    candidates("C_T", "Pet")
    monkeypatch.setenv("SOLVE_SHOT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.mark.parametrize(
    ("pattern", "clue", "answer"),
    [
        ("______", "Capital of Canada", "OTTAWA"),
        ("____", "___ mater", "ALMA"),
        ("K_T____", "Young cats", "KITTENS"),
        ("A_E__", "Bothered (3,2)", "ATEAT"),
        ("____", "Prefix with dynamic", "AERO"),
        ("_____", "Lorry (5)", "TRUCK"),
        ("________", "Make little of (8)", "BELITTLE"),
        ("P_R_L_B_C_C_E", "Violet thing to pedal (6,7)", "PURPLEBICYCLE"),
    ],
)
@pytest.mark.parametrize("with_model", [pytest.param(True, marks=needs_model), False])
def test_a_clue_is_answered_with_the_model_or_without(pattern, clue, answer, with_model, monkeypatch):
    if not with_model:
        monkeypatch.setattr(meaning, "load", lambda: None)
    result = solve_shot.solve(f"1A: {clue}\n{' '.join(pattern)}\n")
    assert answer in result.answer.slots[0].candidates[:3]
    assert any("--setup" in notice for notice in result.notices) != with_model


def test_a_pattern_alone_lists_its_candidates_and_claims_none():
    result = solve_shot.solve("C _ T\n")
    assert {"CAT", "COT", "CUT"} <= set(result.answer.slots[0].candidates)
    assert (result.status, result.solutions[0][0].guessed) == ("solved", True)
    assert "CUT" in terminal.describe(result)


def test_a_lone_slot_takes_its_clue_whatever_the_number():
    assert solve_shot.solve("42D: Capital of Norway\n_ _ _ _\n").solutions[0][0].word == "OSLO"
    assert solve_shot.solve("_ _ _ _\n", clues="Capital of Norway").solutions[0][0].word == "OSLO"


def test_a_grid_is_answered_jointly_and_repeatably():
    result = solve_shot.solve(SQUARE)
    assert (result.status, set(entries(result))) == ("solved", {"HEART", "EMBER", "ABUSE", "RESIN", "TREND"})
    assert all(len(slot.candidates) == len(slot.chances) == 5 for slot in result.answer.slots)
    assert solve_shot.solve(SQUARE).answer == result.answer


def test_locks_and_bans_are_kept():
    assert "HEART" not in entries(solve_shot.solve(SQUARE, ban="HEART"))
    assert solve_shot.solve(SQUARE, lock="TRENT").solutions[0][-1].word == "TRENT"


def test_slots_without_a_clue_are_only_guessed_and_not_drawn():
    result = solve_shot.solve("1A: ___ mater\n9D: Stray\nA L M _\n_ . . _\n_ . . _\n_ _ _ _\n")
    assert (result.status, result.doubts) == ("partial", ["clues"])
    assert list(entries(result).values()) == [False, True, True, True]
    assert result.view.sure_letters() == {(0, 3): "A"}
    assert not np.array_equal(result.draw(), result.draw(0))


def test_a_hint_is_sure_or_says_that_it_is_a_guess():
    sure = solve_shot.solve("3A: ___ mater\n_ _ _ _\n_ . . _\n_ . . _\nA L M _\n", hint=True)
    assert (entries(sure), "guess" in terminal.describe(sure).split("Hint")[0]) == ({"ALMA": False}, False)
    guess = solve_shot.solve("1A: Thing\n_ _ _ _\n", hint=True)
    assert list(entries(guess).values()) == [True]
    assert "only a guess" in guess.message
    assert "A guess" in terminal.describe(guess)
    assert not guess.to_dict()["slots"]


@pytest.mark.parametrize(
    ("clue", "answer", "reason"),
    [
        ("Barney erupting in the vicinity (6)", "NEARBY", "an anagram of BARNEY"),
        ("Dessert is stirred by Eric with mace, oddly (3,5)", "ICECREAM", "an anagram of ERIC MACE"),
        ("Lemon (anag) (5)", "MELON", "an anagram of LEMON"),
        ("Animal found in hot terrain (5)", "OTTER", "hidden in HOT TERRAIN"),
        ("Fruit sent back in some casino melee (5)", "LEMON", "hidden backwards in CASINO MELEE"),
        ("Celebrity starts to sing tunes and rant (4)", "STAR", "the first letters of SING TUNES AND RANT"),
    ],
)
def test_a_cryptic_clue_that_spells_its_answer_gives_it_with_the_reason(clue, answer, reason):
    result = solve_shot.solve(f"1A: {clue}\n{'_ ' * len(answer)}\n")
    slot = result.answer.slots[0]
    assert (slot.candidates[0], slot.reasons[0], slot.chances) == (answer, reason, ())
    assert f"{answer} is {reason}" in terminal.describe(result)
    assert reason in result.view.offers()[0].clue


def test_any_other_cryptic_clue_gets_no_percentages_and_nothing_sure():
    result = solve_shot.solve("1A: Flower of London, we hear, is tamed (6)\nT _ _ _ _ S\n")
    assert any("cryptic" in notice for notice in result.notices)
    assert list(entries(result).values()) == [True]
    assert "%" not in terminal.describe(result)
    assert result.draw()


@needs_model
def test_a_plain_synonym_comes_before_the_kinds_of_the_thing():
    assert "AMOUNT" in candidates("______", "Quantity (6)")[:2]


def test_the_order_of_an_answers_lengths_counts():
    assert candidates("______", "Surrender (4,2)")[0] in ("GIVEUP", "GIVEIN")
    assert not {"GIVEUP", "GIVEIN"} & set(candidates("______", "Surrender (2,4)")[:5])


def test_a_phrase_that_we_made_up_is_not_sure():
    result = solve_shot.solve("1A: Violet thing to pedal (6,7)\nP U R P L E B I C Y C _ E\n")
    assert entries(result) == {"PURPLEBICYCLE": True}


def half_done(*rows):
    return SQUARE.partition("_")[0] + "".join(" ".join(row.ljust(5, "_")) + "\n" for row in (*rows, *[""] * 5)[:5])


@pytest.mark.parametrize("rows", [("HEART", "EMBER"), ("HEART", "EMBER", "ABUSE", "RESIN", "TREND")])
def test_a_wrong_letter_is_named_but_not_put_right(rows):
    assert not any(slot.suspect for slot in solve_shot.solve(half_done(*rows)).answer.slots)
    result = solve_shot.solve(half_done("HEARD", *rows[1:]))
    assert [slot.name for slot in result.answer.slots if slot.suspect] == ["1 across", "5 down"]
    assert any("1 across, 5 down probably have a wrong letter" in it for it in result.as_hint(1).notices)
    assert not any("HEART" in slot.candidates for slot in result.answer.slots if slot.suspect)
    assert not result.view.ending

    rubbed = play(result, *result.view.prompts()[0].actions())
    assert (rubbed.rows[0], rubbed.solutions[0][0].word) == ("H E A R _", "HEART")


def test_when_time_is_up_it_says_so():
    result = solve_shot.solve(SQUARE, time_limit=0.01)
    assert result.solutions
    assert any("cut short" in notice for notice in result.notices)


def test_no_offensive_word_is_a_candidate():
    assert "CRAP" not in candidates("CRA_", "Excrement")


def test_the_chances_of_all_strings_sum_to_one():
    spelling = Spelling(built_in())
    assert spelling.weights(np.ones((6, 26))).sum(axis=1) == pytest.approx(1)


def test_a_book_answers_what_nothing_else_could(book, own_cache):
    result = solve_shot.solve("1A: My cat's name\n_ _ _ _ _\n", clue_book=book)
    assert result.solutions[0][0].word == "ZORBO"
    assert any("skipped: 1" in notice for notice in result.notices)
    assert candidates("______", "Capital of Canada", clue_book=book)[0] == "OTTAWA"


def test_a_book_is_indexed_once_and_again_when_it_changes(book, own_cache):
    first = open_book(str(book), ENGLISH)
    assert open_book(str(book), ENGLISH) is first
    book.write_text(BOOK + "GLORP\tSound\n")
    assert b"GLORP" in open_book(str(book), ENGLISH).index.keys
    assert len(list(own_cache.glob("clue-book-*"))) == 1


@pytest.mark.parametrize(
    "data",
    [
        lzma.compress(BOOK.encode()),
        '\ufeffMy clues\r\n\r\nYear,"Clue",Answer\r\n1,"Odd,QUUX\r\n2,"Cat, mine",zorbo\r\n3,Shed,quux\r\n'.encode(),
        b"Word;Clue\nZor-bo;Cat\n;\nQuux;Shed",
    ],
    ids=["xz", "spreadsheet", "semicolons"],
)
def test_a_table_is_read_as_people_save_it(book, data, own_cache):
    book.write_bytes(data)
    assert open_book(str(book), ENGLISH).index.keys.tolist() == [b"QUUX", b"ZORBO"]


def test_a_folder_of_crosswords_is_a_book(tmp_path, own_cache):
    (folder := tmp_path / "puzzles" / "old").mkdir(parents=True)
    (folder / "one.xd").write_text("Title: T\n\n\nZORBO\n\n\nA1. My cat ~ ZORBO\n")
    (folder / "broken.puz").write_bytes(b"..ACROSS&DOWN\0")
    opened = open_book(str(folder.parent), ENGLISH)
    assert (opened.index.keys.tolist(), opened.skipped) == ([b"ZORBO"], 1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(None, "no clue book"), (b"CAT\tPet", "header"), (b"answer,clue\n", "no clue with"), (b"\xfd7zXZ\0..", "damaged")],
)
def test_a_bad_book_is_refused_with_its_cause(tmp_path, data, cause):
    if data:
        (tmp_path / "book").write_bytes(data)
    assert cause in solve_shot.solve("1A: Pet\nC _ T\n", clue_book=tmp_path / "book").message


def test_clues_survive_being_printed_and_read_again():
    puzzle = solve_shot.read('1 across: "Hi: there," she said; twice\n1d: ___ mater (4)\n_ _\n_ .\n').puzzle
    assert puzzle.clues == {"1A": '"Hi: there," she said; twice', "1D": "___ mater (4)"}
    assert solve_shot.read(format_puzzle(puzzle)).puzzle == puzzle

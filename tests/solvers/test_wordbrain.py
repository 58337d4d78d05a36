import random
import subprocess
import sys
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solve_shot.solvers import meaning
from solve_shot.solvers.board import Board
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.solvers.language import ENGLISH, LANGUAGES
from solve_shot.solvers.lexicon import built_in, custom, read_word_list
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.search import Search
from solve_shot.solvers.wordbrain.gravity import places
from solve_shot.solvers.wordbrain.puzzle import WordBrain
from solve_shot.solvers.wordbrain.solver import CLOSE_CALL, solve

EIGHT_BY_EIGHT = "LANTERN GIRAFFE HARBOR CUSHION VOLCANO PUZZLE MOUNTAIN WHISTLE BUTTERFLY"


def board_of(rows):
    return Board.of(" ".join(row) for row in rows.split("/"))


def answer_to(board, lengths=(), words=None, *, language=ENGLISH, top=5, search=None, **clues):
    board = board_of(board) if isinstance(board, str) else board
    lexicon = custom(read_word_list("\n".join(words.split()), language), language) if words else built_in(language)
    puzzle = WordBrain(board=board, lengths=tuple(lengths), language=language, **clues)
    answer = solve(puzzle, Search(lambda: lexicon, top=top, time_limit=100, **search or {}))
    assert bool(answer.solutions) == (answer.status != "unsolved")
    assert bool(answer.message) == (answer.status != "solved")
    for solution in answer.solutions:
        check(puzzle, solution, whole=answer.status == "solved")
    return answer


def fallen(tiles):
    """Each tile's (tiles beneath, column): gravity, worked out apart from the solver's."""
    return {(r, c): (sum(d == c and s > r for s, d in tiles), c) for r, c in tiles}


def touch(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1


def check(puzzle, solution, whole):
    tiles = dict(puzzle.board.tiles)
    for entry in solution:
        standing = fallen(tiles)
        assert all(touch(standing[one], standing[other]) for one, other in pairwise(entry.path))
        for cell, letter in zip(entry.path, puzzle.language.fold(entry.word), strict=True):
            tile = tiles.pop(cell)
            assert tile == "?" or letter in puzzle.language.fold(tile)
    assert Counter(len(entry.path) for entry in solution) <= Counter(puzzle.lengths or map(len, puzzle.hints))
    assert not (whole and tiles)


def words_of(solution):
    return [entry.word for entry in solution]


def word_sets(answer):
    return {tuple(sorted(words_of(solution))) for solution in answer.solutions if answer.status == "solved"}


def brute_force(tiles, lengths, words):
    """Every solution's words, in any order of the slots."""
    if not lengths:
        return {()}
    standing, found = fallen(tiles), set()
    for word in (word for word in words if len(word) in lengths):
        paths = [()]
        for letter in word:
            paths = [
                (*path, cell)
                for path in paths
                for cell, tile in tiles.items()
                if tile in (letter, "?")
                and cell not in path
                and (not path or touch(standing[path[-1]], standing[cell]))
            ]
        others = list((Counter(lengths) - Counter([len(word)])).elements())
        for used in set(map(frozenset, paths)):
            left = {cell: tile for cell, tile in tiles.items() if cell not in used}
            found |= {tuple(sorted((word, *rest))) for rest in brute_force(left, others, words)}
    return found


def dealt(words, height, width, seed=0):
    """A board on which these words can be played in order, along random paths."""
    rng = random.Random(seed)
    while True:
        free, tiles = {(r, c) for r in range(height) for c in range(width)}, {}
        for word in words:
            standing, path = fallen(free), [rng.choice(sorted(free))]
            while len(path) < len(word) and (
                near := sorted(cell for cell in free - {*path} if touch(standing[cell], standing[path[-1]]))
            ):
                path.append(rng.choice(near))
            if len(path) < len(word):
                break
            tiles |= dict(zip(path, word, strict=True))
            free -= {*path}
        else:
            return Board((("?",) * width,) * height).changed(tiles)


@st.composite
def small_levels(draw):
    rng = random.Random(draw(st.integers(0, 10**6)))
    height, width, lengths = draw(
        st.sampled_from([(2, 2, [2, 2]), (2, 3, [2, 4]), (3, 3, [3, 2, 4]), (3, 3, [3, 3, 3]), (4, 3, [5, 3, 4])])
    )
    words = ["".join(rng.choices("AEST", k=length)) for length in lengths * 3]
    board = dealt(words[: len(lengths)], height, width, rng.random())
    odd_tile = {rng.choice(list(board.tiles)): draw(st.sampled_from("?E"))}
    return board.changed(odd_tile), rng.sample(lengths, len(lengths)), sorted(set(words))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(small_levels())
def test_small_boards_have_the_solutions_of_a_brute_force_search(level):
    board, lengths, words = level
    answer = answer_to(board, lengths, " ".join(words), top=100)
    assert answer.exhaustive
    assert word_sets(answer) == brute_force(board.tiles, lengths, words)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(small_levels())
def test_a_lock_a_ban_and_a_hint_only_select_among_the_solutions(level):
    board, lengths, words = level
    locked, banned, hinted = words[0], words[1], words[-1]
    every = brute_force(board.tiles, lengths, words)

    def found(**clues):
        return word_sets(answer_to(board, lengths, " ".join(words), top=100, **clues))

    assert found(lock=(Lock(locked),)) == {one for one in every if locked in one}
    assert found(ban=(banned,)) == {one for one in every if banned not in one}
    fitting = {word for word in words if (word[0], len(word)) == (hinted[0], len(hinted))}
    assert found(hints=(hinted[0].ljust(len(hinted), "_"),)) == {one for one in every if fitting & {*one}}


def test_tiles_fall_through_vanished_tiles_and_holes():
    assert places(board_of("AB/.C/DE"), [(2, 1)]) == {(0, 0): (1, 0), (0, 1): (1, 1), (1, 1): (2, 1), (2, 0): (2, 0)}


def test_gravity_needs_no_numpy():
    code = "import sys, solve_shot.solvers.wordbrain.gravity; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_word_takes_the_tiles_that_strand_no_other():
    cat, ten = answer_to("TAN/CTE", [3, 3], "CAT TEN", hints=("C__", "___")).solutions[0]
    assert (cat.word, cat.path[-1], ten.word) == ("CAT", (0, 0), "TEN")


def test_the_usual_words_come_first_and_the_slots_set_their_order():
    answer = answer_to(dealt(["ZEBRA", "MILK"], 3, 3), [5, 4])
    assert words_of(answer.solutions[0]) == ["ZEBRA", "MILK"]
    assert answer.exhaustive


def test_a_large_board_is_solved_the_same_way_twice():
    words = EIGHT_BY_EIGHT.split()
    first, second = (answer_to(dealt(words, 8, 8), map(len, words)) for _ in range(2))
    assert sorted(words_of(first.solutions[0])) == sorted(words)
    assert first == second
    assert not first.exhaustive


@pytest.mark.parametrize(
    ("sentence", "rows"),
    [
        ("WE HOPE THAT YOU WILL COME BACK", "CEWAB MOTKT OUEPW YIOHE LLHAC"),
        ("THE FIRST STEP IS ALWAYS THE HARDEST TO TAKE", "RHTETT EASKSH HDIARE TYSOIF AWTSSP ALETET"),
    ],
)
def test_words_that_make_a_sentence(sentence, rows, monkeypatch):
    monkeypatch.setattr(meaning, "load_associations", lambda: None)
    words = sentence.split()
    board = Board(tuple(map(tuple, rows.split())))
    assert words_of(answer_to(board, map(len, words)).solutions[0]) == words


@pytest.mark.parametrize(
    ("others", "theme", "expected"),
    [("MANGO PEACH", None, "LIME"), ("METER YARDS", None, "MILE"), ("", "fruit", "LIME"), ("", "distance", "MILE")],
)
def test_a_theme_chooses_between_anagrams_whether_given_or_not(others, theme, expected):
    if not meaning.load_associations():
        pytest.skip("the meaning model is not installed")
    board = Board.of(["L/M I L/M E .", *map(" ".join, others.split())])
    lock = tuple(Lock(word, tuple((row, c) for c in range(5))) for row, word in enumerate(others.split(), 1))
    answer = answer_to(board, [4, *map(len, others.split())], theme=theme, lock=lock)
    assert expected in words_of(answer.solutions[0])


def test_a_thing_comes_before_a_commoner_word():
    assert words_of(answer_to("GOD", [3]).solutions[0]) == ["DOG"]


def test_a_close_call_is_admitted():
    assert CLOSE_CALL in answer_to("?/A/T", [3], "CAT HAT").notices
    assert CLOSE_CALL not in answer_to("C/A/T", [3], "CAT HAT").notices


def test_lengths_may_be_out_of_order():
    words = ["UMBRELLA", "FROG", "BLANKET", "RABBIT"]
    assert sorted(words_of(answer_to(dealt(words, 5, 5), [4, 6, 7, 8]).solutions[0])) == sorted(words)


def test_a_board_may_have_more_than_64_cells():
    words = [*EIGHT_BY_EIGHT.split(), "SQUIRREL"]
    assert word_sets(answer_to(dealt(words, 9, 8), map(len, words), " ".join(words))) == {tuple(sorted(words))}


def test_names_and_two_letter_answers_are_possible():
    assert words_of(answer_to(dealt(["BRAZIL", "TV"], 4, 2), [6, 2]).solutions[0]) == ["BRAZIL", "TV"]


def test_tiles_above_holes_fall_first_but_keep_their_names():
    assert answer_to("C../.../.AT", [3], "CAT").solutions[0][0].path == ((0, 0), (2, 1), (2, 2))


def test_hints_can_stand_in_for_lengths_and_their_places_count():
    assert words_of(answer_to("CAT/DOG", words="CAT DOG", hints=("D__", "___")).solutions[0]) == ["DOG", "CAT"]
    assert words_of(answer_to("CAT/DOG", words="CAT DOG", hints=("___", "D__")).solutions[0]) == ["CAT", "DOG"]


def test_two_like_hints_need_two_words():
    assert answer_to("CAT/DOG", [3, 3], "CAT DOG", hints=("C__", "C__")).status == "partial"


def test_blank_and_either_tiles():
    board = Board.of(["C ? T", "D U/O G"])
    assert word_sets(answer_to(board, [3, 3], "CAT DOG DIG")) == {("CAT", "DOG")}


def test_a_board_of_blanks_ends():
    assert answer_to("???/???/???", [4, 5]).status == "solved"


def test_accents_match_and_are_kept():
    answer = answer_to("AÑO/MAS", [3, 3], "año más ano", language=LANGUAGES["es"])
    assert word_sets(answer) == {("AÑO", "MÁS")}


def test_scores_rank_a_users_words():
    assert words_of(answer_to("ST/OP", [4], "STOP;1 POST;2 OPTS;90").solutions[0]) == ["OPTS"]


def test_a_lock_needs_no_dictionary_and_is_marked_played():
    solution = answer_to("XQZ/DOG", [3, 3], "DOG", lock=(Lock("XQZ"),)).solutions[0]
    assert {(entry.word, entry.played) for entry in solution} == {("XQZ", True), ("DOG", False)}


def test_a_lock_with_tiles_is_played_first():
    lock = Lock("DOG", ((1, 0), (1, 1), (1, 2)))
    assert words_of(answer_to("CATS/DOG.", [4, 3], "CATS", lock=(lock,)).solutions[0]) == ["DOG", "CATS"]
    assert answer_to("DOG", [3], "CAT", lock=(Lock("DOG", ((0, 0), (0, 1), (0, 2))),)).status == "solved"


def test_a_lock_whose_tiles_do_not_touch_yet_waits_for_the_falls():
    lock = Lock("AT", ((0, 0), (3, 0)))
    solution = answer_to("A/T/O/T", [2, 2], "TO AT OT", lock=(lock,)).solutions[0]
    assert (solution[1].path, solution[1].played) == (lock.path, True)


def test_the_right_word_on_the_wrong_tiles_calls_for_a_restart():
    answer = answer_to("TAN/CTE", [3, 3], "CAT TEN", lock=(Lock("CAT", ((1, 0), (0, 1), (1, 1))),))
    assert answer.status == "unsolved"
    assert answer.message.startswith("Restart the level")
    assert answer_to("..N/T.E", [3]).message.startswith("Restart the level")
    assert answer_to("..N/.TE", [3]).status == "solved"


def test_a_mid_game_board_with_only_odd_words_calls_for_a_restart():
    answer = answer_to("X../YST", [4], ban=("STYX",))
    assert (answer.status, words_of(answer.solutions[0])) == ("partial", ["XYST"])
    assert answer.message.startswith("Restart the level")


def test_an_answer_that_the_dictionary_lacks_leaves_its_letters():
    answer = answer_to("CAT/XYZ/DOG", [3, 3, 3], "CAT DOG")
    assert (answer.status, answer.leftover, answer.exhaustive) == ("partial", "XYZ", True)
    assert sorted(words_of(answer.solutions[0])) == ["CAT", "DOG"]
    assert not answer.message.startswith("Restart")


def test_words_that_wait_for_a_missing_answer_are_named():
    answer = answer_to("D/X/Y/O/G", [2, 3], "DOG")
    assert answer.status == "unsolved"
    assert "may be ?, DOG, where ? is made of the letters XY" in answer.message


def test_a_blank_is_not_taken_for_a_rare_letter():
    assert words_of(answer_to("?/A/P", [3], "MAP ZAP").solutions[0]) == ["MAP"]


def test_a_ban_holds_against_a_whole_hint():
    assert answer_to("X/Q/T", hints=("XQT",), ban=("XQT",)).status == "unsolved"


def test_a_stopped_search_says_so():
    search = Search(built_in)
    search.stop.set()
    answer = solve(WordBrain(board=board_of("CAT/DOG"), lengths=(3, 3)), search)
    assert (answer.status, answer.exhaustive) == ("unsolved", False)
    assert "cut short" in answer.message


@pytest.mark.parametrize(
    ("lengths", "clues", "said"),
    [
        ([3, 4], {}, "add up to 7, but the board has 6"),
        ([], {}, "needs the length"),
        ([1, 5], {}, "two letters or more"),
        ([3, 3], {"hints": ("C___",)}, "C___ fits no slot"),
        ([2, 4], {"hints": ("C_", "D_")}, "D_ fits no slot"),
        ([3, 3], {"lock": (Lock("GOAT"),)}, "GOAT fits no free slot"),
        ([3, 3], {"lock": (Lock("CAT"),), "hints": ("D__", "G__")}, "CAT fits no free slot"),
        ([3, 3], {"lock": (Lock("CAT", ((0, 0), (0, 1), (9, 9))),)}, "do not spell it"),
    ],
)
def test_bad_clues_are_named(lengths, clues, said):
    with pytest.raises(InputError, match=said):
        answer_to("CAT/DOG", lengths, **clues)


def test_a_locked_word_that_no_tiles_can_spell_has_no_solution():
    assert answer_to("CAT/DOG", [3, 3], lock=(Lock("R2D"),)).status != "solved"


def test_bad_boards_are_refused():
    with pytest.raises(InputError, match="QU is not one"):
        answer_to(Board.of(["QU I", "E T"]), [4])
    with pytest.raises(TooLargeError, match="100x100"):
        answer_to(Board((("A",) * 100,) * 100), [5] * 2000)

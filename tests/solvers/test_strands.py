import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise
from threading import Event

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
from solve_shot.solvers.strands.puzzle import StrandsPuzzle
from solve_shot.solvers.strands.solver import UNCONVINCING, solve
from tools.render.puzzles import lay_out

WORDS = ["VIOLIN", "TRUMPET", "CLARINET", "BASSOON", "TROMBONE"]
BOARD, PATHS = lay_out("CONCERTMUSIC", WORDS, 6)
ORCHESTRA = StrandsPuzzle(board=BOARD, count=6)
ANSWERS = {"CONCERT MUSIC", *WORDS}


def puzzle_of(rows, **clues):
    return StrandsPuzzle(board=Board.of(" ".join(row) for row in rows.split("/")), **clues)


def search_in(words, language=ENGLISH, **options):
    return Search(lambda: custom(read_word_list("\n".join(words), language), language), time_limit=120, **options)


def solved(puzzle, **options):
    answer = solve(puzzle, Search(built_in, time_limit=120, **options))
    check(puzzle, answer)
    return answer


def words_of(answer, number=0):
    return {entry.word for entry in answer.solutions[number]}


def corners(path):
    return {(r + s, c + d) for (r, c), (s, d) in pairwise(path) if r != s and c != d}


def check(puzzle, answer):
    """The rules of the game, written apart from the solver."""
    board, fold = puzzle.board, puzzle.language.fold
    assert bool(answer.solutions) == (answer.status != "unsolved")
    assert bool(answer.message) == (answer.status != "solved")
    for solution in answer.solutions:
        for entry in solution:
            tiles = "".join(board.tiles[cell] for cell in entry.path)
            assert all(tile in (letter, "?") for tile, letter in zip(tiles, fold(entry.word), strict=True))
            assert all(after in board.neighbours[cell] for cell, after in pairwise(entry.path))
            assert entry.played == (fold(entry.word) in puzzle.locked)
            assert fold(entry.word) not in puzzle.banned
        used = Counter(cell for entry in solution for cell in entry.path)
        assert max(used.values()) == 1
        assert not any(corners(one.path) & corners(other.path) for one, other in combinations(solution, 2))
        if answer.status == "solved":
            assert used.keys() == board.tiles.keys()
            assert puzzle.count in (None, len(solution))
            assert puzzle.locked <= {fold(entry.word) for entry in solution}
            (spangram,) = (entry for entry in solution if entry.spangram)
            rows, columns = map(set, zip(*spangram.path, strict=True))
            assert len(rows) == board.height or len(columns) == board.width


@pytest.mark.parametrize("clues", [{}, {"count": None}, {"theme": "In the pit"}])
def test_finds_the_answer_with_a_spangram_of_two_words(clues):
    answer = solved(replace(ORCHESTRA, **clues))
    assert words_of(answer) == ANSWERS
    assert [entry.word for entry in answer.solutions[0] if entry.spangram] == ["CONCERT MUSIC"]


def test_solutions_differ_and_repeat():
    answer = solved(replace(ORCHESTRA, count=None), top=3)
    assert len({frozenset(ENGLISH.fold(entry.word) for entry in found) for found in answer.solutions}) == 3
    assert answer == solved(replace(ORCHESTRA, count=None), top=3)


@pytest.mark.parametrize(
    ("spangram", "words", "width"),
    [
        ("DON'T LOOK DOWN", ["CLIFF", "TOWER", "ROOFTOP", "BALCONY"], 6),
        ("WEATHER", ["THUNDER", "DRIZZLE", "SNOW"], 5),
        ("ON THE FARM", ["TRACTOR", "HAYSTACK", "CHICKEN", "SCARECROW"], 8),
    ],
)
def test_other_sizes_and_phrases(spangram, words, width):
    board, _ = lay_out(ENGLISH.fold(spangram), words, width)
    assert words_of(solved(StrandsPuzzle(board=board, count=len(words) + 1))) == {spangram, *words}


def test_a_compound_that_the_dictionary_lacks():
    answer = solve(puzzle_of("WINTER/DOGSL./...DE.", count=2), search_in(["WINTER", "DOG", "SLED"]))
    assert words_of(answer) == {"WINTER", "DOGSLED"}


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(3, 6), st.integers(0, 999), st.booleans(), st.data())
def test_a_planted_cover_is_found(width, seed, counted, data):
    words = data.draw(st.lists(st.text("ABCDEFGH", min_size=4, max_size=6), min_size=1, max_size=4, unique=True))
    size = 7 + -(7 + sum(map(len, words))) % width
    spangram = data.draw(st.text("IJKLMNOPQ", min_size=size, max_size=size))
    board, paths = lay_out(spangram, words, width, seed)
    locks = data.draw(st.lists(st.sampled_from(sorted(paths)), unique=True))
    lock = tuple(Lock(word, paths[word] if seed % 2 else ()) for word in locks)
    puzzle = StrandsPuzzle(board=board, count=len(paths) if counted else None, lock=lock)
    answer = solve(puzzle, search_in(paths, top=100))
    check(puzzle, answer)
    assert set(paths) in [{ENGLISH.fold(entry.word) for entry in found} for found in answer.solutions]


def test_words_never_cross():
    crossed = puzzle_of("ABYZ/WXCD", count=2)
    answer = solve(crossed, search_in(["ABCD", "WXYZ"]))
    check(crossed, answer)
    assert answer.status == "partial"


def test_a_word_may_cross_itself():
    assert words_of(solve(puzzle_of("AC/DB", count=1), search_in(["ABCD"]))) == {"ABCD"}


def test_no_cover_until_the_word_is_locked():
    puzzle = puzzle_of("JAC/OLK/PEA", count=1)
    answer = solve(puzzle, search_in(["CAT"]))
    assert (answer.status, answer.exhaustive) == ("unsolved", True)
    assert "No cover" in answer.message
    ((entry,),) = solve(replace(puzzle, lock=(Lock("JACKALOPE"),)), search_in(["CAT"])).solutions
    assert (entry.word, entry.played, entry.spangram, len(entry.path)) == ("JACKALOPE", True, True, 9)


def test_played_words_keep_their_tiles_and_come_last():
    lock = (Lock("VIOLIN", PATHS["VIOLIN"]), Lock("VIOLIN"), Lock("CONCERTMUSIC", PATHS["CONCERTMUSIC"]))
    solution = solved(replace(ORCHESTRA, lock=lock)).solutions[0]
    assert {entry.word for entry in solution} == set(PATHS)
    assert {(entry.word, entry.path) for entry in solution[-2:]} == {lock[0], lock[2]}


def test_a_board_that_is_all_played():
    lock = tuple(Lock(*played) for played in PATHS.items())
    (solution,) = solved(replace(ORCHESTRA, lock=lock)).solutions
    assert [entry.word for entry in solution if entry.spangram] == ["CONCERTMUSIC"]


def test_played_words_that_hold_no_spangram():
    puzzle = puzzle_of("ABEF/DCHG/IJMN/LKPO", lock=tuple(map(Lock, ["ABCD", "EFGH", "IJKL", "MNOP"])))
    answer = solved(puzzle)
    assert answer.status == "partial"
    assert "opposite sides" in answer.message


@pytest.mark.parametrize("banned", ["STOP", "WARNING SIGN"])
def test_a_ban_holds_for_words_and_phrases(banned):
    puzzle = StrandsPuzzle(board=lay_out("WARNINGSIGN", ["STOP"], 5)[0], count=2, ban=(banned,))
    search = search_in(["WARNING", "SIGN", "STOP"])
    assert words_of(solve(replace(puzzle, ban=()), search)) == {"WARNING SIGN", "STOP"}
    check(puzzle, solve(puzzle, search))


def test_a_blank_tile_matches_any_letter():
    assert words_of(solved(replace(ORCHESTRA, board=BOARD.changed({PATHS["TRUMPET"][3]: "?"})))) == ANSWERS


def test_holes_and_tiles_of_two_letters():
    puzzle = StrandsPuzzle(board=Board.of(["QU I E T", ". H U .", ". . S H"]), count=2)
    assert words_of(solve(puzzle, search_in(["QUIET", "HUSH"]))) == {"QUIET", "HUSH"}


def test_another_language():
    spanish = LANGUAGES["es"]
    answer = solve(puzzle_of("NIÑO/MAMA", count=2, language=spanish), search_in(["niño", "mamá"], spanish))
    assert words_of(answer) == {"NIÑO", "MAMÁ"}
    assert meaning.NOT_INSTALLED not in answer.notices


def test_a_wrong_letter_is_doubted_and_sure_words_come_first():
    answer = solved(replace(ORCHESTRA, board=BOARD.changed({PATHS["VIOLIN"][2]: "Q", PATHS["VIOLIN"][4]: "X"})))
    assert answer.status != "solved" and "Check the letters" in answer.message
    assert answer.solutions[0][0].word in WORDS


@pytest.mark.parametrize("seed", range(2))
def test_a_cover_of_a_shuffled_board_is_only_partial(seed):
    letters = random.Random(seed).sample("ETAOINSRETAOINSRETALDCMPHUEASR", 30)
    answer = solved(puzzle_of("/".join("".join(letters[row::6]) for row in range(6))))
    assert (answer.status, answer.reasons) == ("partial", (UNCONVINCING,))


def test_a_real_answer_raises_no_doubt():
    answer = solved(ORCHESTRA)
    assert answer.status == "solved"
    assert answer.notices == (() if meaning.load_associations() else (meaning.NOT_INSTALLED,))


def test_a_wrong_count_is_named():
    answer = solve(puzzle_of("HORSE/SHEEP/GOATS", count=1), search_in(["HORSE", "SHEEP", "GOATS"]))
    assert (answer.status, words_of(answer)) == ("partial", {"HORSE", "SHEEP", "GOATS"})
    assert "Check the count" in answer.message


def test_without_the_model_it_answers_and_says_so(monkeypatch):
    monkeypatch.setattr(meaning, "load_associations", lambda: None)
    answer = solved(ORCHESTRA)
    assert words_of(answer) == ANSWERS
    assert meaning.NOT_INSTALLED in answer.notices


def test_meaning_chooses_between_anagrams():
    if not meaning.load_associations():
        pytest.skip("the meaning model is not installed")
    for others, expected in [("FRUITS/CHERRY/BANANA", "LIME"), ("LENGTH/LEAGUE/FATHOM", "MILE")]:
        puzzle = puzzle_of(f"{others}/..LI../..EM..", count=4)
        search = search_in([*others.split("/"), "LIME", "MILE"])
        assert expected in words_of(solve(puzzle, search))


def test_a_stopped_search_gives_the_likeliest_words():
    stop = Event()
    stop.set()
    answer = solved(ORCHESTRA, stop=stop)
    assert answer.status != "solved"
    assert "cut short" in answer.message
    assert not answer.exhaustive


@pytest.mark.parametrize(
    ("clues", "message"),
    [
        ({"count": 13}, "room for 12"),
        ({"count": 1, "lock": (Lock("VIOLIN"),)}, "tiles are left over"),
        ({"lock": (Lock("ZEBRA"),)}, "ZEBRA cannot be traced"),
        ({"lock": (Lock("VIOLIN", PATHS["VIOLIN"][::-1]),)}, "VIOLIN cannot be traced on the tiles"),
        ({"lock": (Lock("VIOLIN", ((50, 50),)),)}, "VIOLIN cannot be traced on the tiles"),
        ({"lock": (Lock("TRUMPET"), Lock("TRUMP"))}, "overlap or cross"),
    ],
)
def test_bad_input_is_named(clues, message):
    with pytest.raises(InputError, match=message):
        solved(replace(ORCHESTRA, **clues))


def test_a_huge_board_is_refused():
    with pytest.raises(TooLargeError, match="10,000 tiles"):
        solved(puzzle_of("/".join(["A" * 100] * 100)))

import math
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solve_shot.solvers.board import Board
from solve_shot.solvers.crossword import solver as crossword
from solve_shot.solvers.crossword.filler import Filler, Style
from solve_shot.solvers.crossword.grid import runs_of
from solve_shot.solvers.crossword.network import Meter
from solve_shot.solvers.crossword.puzzle import Crossword
from solve_shot.solvers.crossword.vocabulary import from_list
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import ENGLISH, LANGUAGES
from solve_shot.solvers.lexicon import Trait, built_in, custom, read_word_list
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.search import Search
from solve_shot.solvers.slots import slot_paths

VOWELS_GIVEN = ".__A_.._/.O..U..O/E__.__O_/._._.A../.._A__../._I_._A_/_O__E..O/O..._..A/_OO_E.._"
SEVEN_SLOTS = "_____./_.._../_.._._/._.___/._..._/._____"
HOOP = "_A_/_._/___"
AMERICAN_TOP = [
    "____._____.____",
    "____._____.____",
    "____._____.____",
    "_______._______",
    "...____.____...",
    "______.____.___",
    "_____.____.____",
]
AMERICAN = "/".join([*AMERICAN_TOP, "____._____.____", *(row[::-1] for row in reversed(AMERICAN_TOP))])


def board(grid):
    return Board.of(row if " " in row else " ".join(row) for row in grid.split("/"))


def solve(grid, dictionary=None, *, options=None, **clues):
    puzzle = Crossword(board=board(grid), **clues)
    language = puzzle.language
    lexicon = custom(read_word_list(dictionary.replace(" ", "\n"), language), language) if dictionary else built_in()
    answer = crossword.solve(puzzle, Search(lambda: lexicon, **{"time_limit": 120, **(options or {})}))
    check(puzzle, answer)
    return answer


def check(puzzle, answer):
    """The rules of the game, apart from the solver."""
    assert bool(answer.solutions) == (answer.status != "unsolved")
    assert (answer.message is None) == (answer.status == "solved")
    paths = [path for _, _, path in slot_paths(puzzle.board)]
    assert [(slot.start, slot.length) for slot in answer.slots] == [(path[0], len(path)) for path in paths]
    assert len(set(answer.solutions)) == len(answer.solutions)
    if any(len(tile) > 1 for tile in puzzle.board.tiles.values()):
        return
    for solution in answer.solutions:
        written = {cell: puzzle.language.fold(tile) for cell, tile in puzzle.board.tiles.items() if tile not in "_?"}
        for entry in solution:
            assert entry.path in paths
            for cell, letter in zip(entry.path, entry.word, strict=True):
                assert written.setdefault(cell, letter) == letter
        assert answer.status != "solved" or [entry.path for entry in solution] == paths
        uses = Counter(entry.word for entry in solution)
        stock = Counter(map(puzzle.language.fold, puzzle.words))
        assert all(uses[entry.word] <= max(1, stock[entry.word]) for entry in solution if not entry.played)


def words(answer, number=0):
    return [entry.word for entry in answer.solutions[number]]


def every_fill(grid, stock):
    """By trying everything."""
    paths = [path for _, _, path in slot_paths(grid)]

    def extend(chosen, written, left):
        if len(chosen) == len(paths):
            yield chosen
            return
        path = paths[len(chosen)]
        for word in +left:
            letters = dict(zip(path, word, strict=False))
            if len(word) == len(path) and all(written.get(cell, x) == x for cell, x in letters.items()):
                yield from extend((*chosen, word), written | letters, left - Counter([word]))

    return set(extend((), {}, stock))


grids = st.lists(st.text("___.", min_size=4, max_size=4), min_size=2, max_size=4).map("/".join)
playable_grids = grids.filter(lambda grid: slot_paths(board(grid)))
small_words = st.one_of(*(st.text("BCD", min_size=size, max_size=size) for size in (2, 3, 4)))


@settings(derandomize=True, deadline=None, max_examples=120)
@given(playable_grids, st.lists(small_words, min_size=8, max_size=20), st.booleans())
def test_agrees_with_trying_everything(grid, listed, is_fill_in):
    fills = every_fill(board(grid), Counter(listed if is_fill_in else set(listed)))
    clues = {"words": tuple(listed)} if is_fill_in else {"dictionary": " ".join(listed)}
    answer = solve(grid, options={"top": 3}, **clues)
    assert (answer.status == "solved") == bool(fills)
    if fills:
        offered = {tuple(entry.word for entry in solution) for solution in answer.solutions}
        assert offered <= fills
        assert not answer.exhaustive or offered == fills
    else:
        assert answer.exhaustive
        assert any(slot.blamed for slot in answer.slots)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.text("ABCDE.", min_size=7, max_size=7), min_size=4, max_size=7))
def test_a_grid_is_rebuilt_from_its_own_words(rows):
    full = board("/".join(rows))
    listed = tuple("".join(full.tiles[cell] for cell in path) for _, _, path in slot_paths(full))
    if listed:
        grid = "/".join("".join(tile if tile == "." else "_" for tile in row) for row in rows)
        answer = solve(grid, words=listed, options={"top": 1})
        assert answer.status == "solved"
        assert sorted(words(answer)) == sorted(listed)


@pytest.mark.parametrize("seed", range(8))
def test_jumping_back_loses_no_fill(seed):
    chance = random.Random(seed)
    listed = {"".join(chance.choices("BCDF", k=size)) for size in (2,) * 9 + (3,) * 22 + (4,) * 45}
    grid = board("___../____./_.___/___._/..___")
    puzzle = Crossword(board=grid)
    task = from_list(puzzle, runs_of(puzzle), sorted(listed), {})
    filler = Filler(task.gaps, [], Style(merit_weight=0, randomness=1), chance, Meter(lambda: False))
    fills = iter(lambda: filler.next_fill(math.inf), None)
    assert sorted(tuple(task.words(fill).values()) for fill in fills) == sorted(every_fill(grid, Counter(listed)))


def test_the_only_fill():
    answer = solve(HOOP, "BAT BED TEN DEN")
    assert [words(answer)] == [["BAT", "BED", "TEN", "DEN"]]
    assert (len(answer.solutions), answer.exhaustive) == (1, True)
    assert [(s.number, s.direction) for s in answer.slots] == [(1, "across"), (1, "down"), (2, "down"), (3, "across")]


def test_no_word_repeats_so_none_exists():
    answer = solve(HOOP, "BAT TEN")
    assert (answer.status, answer.exhaustive) == ("partial", True)
    assert "No fill exists" in answer.message
    assert sorted(words(answer)) == ["BAT", "TEN"]
    assert sum(slot.blamed for slot in answer.slots) == 2


def test_a_slot_that_no_word_fits_is_named_and_left_open():
    answer = solve("QZ_X/_.../_.../____")
    assert answer.status == "partial"
    assert "1 across (QZ_X)" in answer.message
    assert [slot.blamed for slot in answer.slots] == [True, False, False]
    assert len(words(answer)) == 2


def test_nothing_fits_at_all():
    answer = solve("_" * 30)
    assert (answer.status, answer.exhaustive) == ("unsolved", True)


def test_running_out_of_time_is_not_proof():
    class Impatient(Search):
        checks = count()

        def expired(self):
            return next(self.checks) > 50

    puzzle = Crossword(board=board("/".join(["_" * 8] * 8)))
    answer = crossword.solve(puzzle, Impatient(built_in))
    check(puzzle, answer)
    assert (answer.status, answer.exhaustive) == ("partial", False)
    assert "ran out of time" in answer.message


def test_given_vowels_get_no_more():
    answer = solve(VOWELS_GIVEN)
    tiles = board(VOWELS_GIVEN).tiles
    added = {x for e in answer.solutions[0] for cell, x in zip(e.path, e.word, strict=True) if tiles[cell] == "_"}
    assert answer.status == "solved"
    assert not added & set("AEIOU")


def test_fills_that_add_a_vowel_come_last_however_good():
    answer = solve("_A_", "EAT;90 KAT;10")
    assert [words(answer, 0), words(answer, 1)] == [["KAT"], ["EAT"]]
    assert words(solve("_A_", "EAT")) == ["EAT"]


def test_an_empty_pattern_gets_several_fills_of_known_words():
    answer, lexicon = solve(SEVEN_SLOTS), built_in()
    numbers = [lexicon.find(word) for word in words(answer)]
    assert (len(answer.slots), len(answer.solutions)) == (7, 5)
    assert lexicon.level[numbers].max() <= 50
    assert not lexicon.having(Trait.ABBREVIATION)[numbers].any()


def test_a_full_size_grid_is_filled_without_junk():
    answer = solve(AMERICAN, options={"top": 1})
    assert (answer.status, [notice.code for notice in answer.notices]) == ("solved", ["weakest"])


def test_a_seed_repeats_even_across_threads_and_another_differs():
    with ThreadPoolExecutor(3) as pool:
        first, again, other = pool.map(lambda seed: solve(SEVEN_SLOTS, options={"seed": seed, "top": 1}), (1, 1, 2))
    assert first == again != other


def test_improving_goes_on_until_time_is_up_and_does_no_worse():
    class Counted(Search):
        checks = count()

        def expired(self):
            return next(self.checks) > 3000

    def familiarity(answer):
        return built_in().familiarity([built_in().find(word) for word in words(answer)]).sum()

    grid = "._____/______/______/_____."
    search = Counted(built_in, top=1, improve=True)
    improved = crossword.solve(Crossword(board=board(grid)), search)
    assert search.expired()
    assert familiarity(improved) >= familiarity(solve(grid, options={"top": 1}))


@pytest.mark.parametrize("scores", [(50, 30, 10), (3, 2, 1), (9e9, 4e5, 12), (-1, -2, -3)])
def test_the_users_scores_rank_the_fills_on_any_scale(scores):
    dictionary = " ".join(f"{word};{score:.0f}" for word, score in zip(("QAT", "DOG", "THE"), scores, strict=True))
    assert [solution[0].word for solution in solve("___", dictionary).solutions] == ["QAT", "DOG", "THE"]


def test_a_last_resort_word_is_admitted_to():
    assert "BAD" in solve("___/.../___", "FINE;50 GOOD;50 TOP;50 BAD;1").notices[-1].text


def test_a_given_word_stands_and_is_not_used_again():
    answer = solve("ZQX/.../CAT/.../___", "CAT DOG")
    assert [(entry.word, entry.played) for entry in answer.solutions[0]] == [
        ("ZQX", True),
        ("CAT", True),
        ("DOG", False),
    ]


def test_a_full_grid_is_solved_as_it_stands():
    answer = crossword.solve(Crossword(board=board("XY/YX"), pictured=True), Search(pytest.fail))
    assert (answer.status, words(answer)) == ("solved", ["XY", "XY", "YX", "YX"])


def test_locks_are_in_every_fill_and_bans_in_none():
    answer = solve(SEVEN_SLOTS, lock=(Lock("ZORBO"),), ban=("THE",))
    assert answer.status == "solved"
    for solution in answer.solutions:
        assert [entry.word for entry in solution if entry.played] == ["ZORBO"]
    assert words(solve("___", "CAT;50 DOG;10", ban=("CAT",))) == ["DOG"]


def test_a_lock_can_name_its_cells():
    answer = solve(HOOP, "BAT BED TEN", lock=(Lock("DUN", ((2, 0), (2, 1), (2, 2))),))
    assert words(answer) == ["BAT", "BED", "TEN", "DUN"]


def test_locks_that_cannot_all_be_kept():
    answer = solve("___", lock=(Lock("CAT"), Lock("DOG")))
    assert (answer.status, answer.exhaustive) == ("partial", True)
    assert [reason.code for reason in answer.reasons] == ["locks-clash"]


@pytest.mark.parametrize(
    ("grid", "clues", "cause"),
    [
        ("_._/._.", {}, "no slot"),
        (HOOP, {"lock": (Lock("HORSE"),)}, "fits no slot"),
        (HOOP, {"lock": (Lock("BET", ((0, 0), (0, 1), (0, 2))),)}, "does not fit"),
        ("CAT/.._/.._", {"ban": ("CAT",)}, "refused"),
    ],
)
def test_bad_input(grid, clues, cause):
    with pytest.raises(InputError, match=cause):
        solve(grid, **clues)


def test_odd_tiles():
    assert words(solve("QU _ T/? . ./D . .", "QUIT QUAD SUIT")) == ["QUIT", "QUAD"]
    puzzle = Crossword(board=Board.of(["B/C _ T"]), words=("RAT", "CAT"))
    assert words(crossword.solve(puzzle, Search(pytest.fail))) == ["CAT"]


def test_other_alphabets():
    assert words(solve("_Ñ_", "año ano", language=LANGUAGES["es"])) == ["AÑO"]
    assert words(solve("___/.._/.._", words=("ЖУК", "КИТ"))) == ["ЖУК", "КИТ"]
    assert words(solve("___/.._/.._", words=("345", "123"), language=ENGLISH)) == ["123", "345"]


def test_a_fill_in_names_what_it_could_not_place():
    spare = solve(HOOP, words=("BAT", "BED", "TEN", "DEN", "ICE CREAM"))
    assert (spare.status, spare.missing) == ("solved", ("ICE CREAM",))
    misspelt = solve(HOOP, words=("BAT", "BED", "TEN", "XYZ"))
    assert (misspelt.status, misspelt.missing, misspelt.exhaustive) == ("partial", ("XYZ",), True)
    assert [slot.blamed for slot in misspelt.slots] == [False, False, False, True]


def test_a_pictured_fill_in_is_solved():
    assert solve(HOOP, words=("BAT", "BED", "TEN", "DEN"), pictured=True).status == "solved"


def test_candidates_suit_their_crossings():
    answer = solve("CA_/.._/..G", "CAT;50 CAB;50 BIG;50", pictured=True)
    assert answer.slots[0].candidates[:2] == ("CAB", "CAT")


@pytest.mark.parametrize(
    "pair", ["USE USES", "ERA ERAS", "USED USING", "TRIES TRY", "SEE SEES", "RAT RATTED", "ATE EATS", "ZORB ZORBS"]
)
def test_no_fill_has_two_forms_of_one_word(pair):
    first, second = pair.split()
    grid = "/".join(row.ljust(6, ".") for row in ("_" * len(first), "", "_" * len(second)))
    answer = solve(grid, pair)
    assert (answer.status, answer.exhaustive, len(words(answer))) == ("partial", True, 1)
    assert solve(grid.replace("_" * len(first), first, 1), pair).status == "partial"
    assert solve(grid, words=(first, second)).status == "solved"


@pytest.mark.parametrize("pair", ["RAT RATED", "BAS BASS", "CORN CORNER", "SEE SEED"])
def test_words_that_only_look_alike_may_share_a_fill(pair):
    grid = "/".join(("_" * len(word)).ljust(6, ".") for word in pair.replace(" ", "  ").split(" "))
    assert solve(grid, pair).status == "solved"


@pytest.mark.parametrize("seed", range(6))
def test_mending_brings_in_no_second_form(seed):
    listed = "CAT;90 CATS;90 DOG;90 DOGS;90 HEN;30 HENS;20 OWL;10 FISH;10"
    answer = solve("___./..../____/..../___.", listed, options={"seed": seed})
    for solution in answer.solutions:
        assert len({entry.word[:3] for entry in solution}) == 3


def test_a_vulgarity_is_placed_only_if_it_is_locked():
    assert "CRAP" not in words(solve("____/..../____", "CRAP;90 CRAB;50 CROW;50"))
    assert "CRAP" in words(solve("____/..../____", "CRAB CROW", lock=(Lock("CRAP"),)))


def test_a_least_score_is_kept_and_the_weakest_entry_named():
    listed = "BAT;60 BED;55 TEN;50 DEN;10"
    whole = solve(HOOP, listed)
    assert [entry.score for entry in whole.solutions[0]] == [60, 55, 50, 10]
    assert whole.notices[0].text.startswith("Weakest in the fill: DEN (10)")
    choosy = solve(HOOP, listed, min_score=50)
    assert (choosy.status, sorted(words(choosy))) == ("partial", ["BAT", "BED", "TEN"])
    assert min(entry.score for entry in solve(SEVEN_SLOTS, min_score=90, options={"top": 1}).solutions[0]) >= 90


def test_a_slots_candidates_are_ranked_by_whether_the_grid_still_fills():
    slot = solve("CA_/.._/.._", "CAR;90 CAB;50 CAT;40 BIG;50 TOP;50", options={"top": 1}).slots[0]
    assert (slot.candidates, slot.fillable) == (("CAB", "CAT", "CAR"), (True, True, False))


def test_phrases_and_short_entries_fill_but_scraps_of_prose_do_not():
    assert words(solve("ATEA_/...../IKE_.", options={"top": 1}))[0] == "ATEAT"
    assert solve("WITHTH_/......./CA_....").status == "partial"


def test_bars_end_words():
    bars = (((0, 2), (0, 3)), ((0, 0), (1, 0)))
    puzzle = Crossword(board=board("_____/_..._"), bars=bars, words=("CAT", "OX", "XI"))
    assert words(crossword.solve(puzzle, Search(pytest.fail))) == ["CAT", "OX", "XI"]
    with pytest.raises(InputError, match="outside"):
        solve("___", bars=(((0, 2), (0, 3)),))

from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.letterboxed import Box, solve
from solve_shot.solvers.lexicon import built_in, custom, read_word_list
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.search import Search

SIDES = ("GIA", "WHO", "LSE", "RVT")


def chains(sides=SIDES, played="", lexicon=built_in, **more):
    found = solve(Box(sides=sides, lock=tuple(map(Lock, played.split())), **more), Search(lexicon))
    return [[entry.word for entry in solution] for solution in found.solutions]


def is_legal(chain, sides):
    side = {letter: n for n, letters in enumerate(sides) for letter in letters}
    steps = all(side[a] != side[b] for word in chain for a, b in pairwise(word))
    return steps and set("".join(chain)) == side.keys() and all(a[-1] == b[0] for a, b in pairwise(chain))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.sets(st.text("ABCDEF", min_size=3, max_size=4), min_size=12, max_size=16))
def test_no_chain_is_shorter_than_the_first(words):
    sides, lexicon = ("A", "B", "C", "D", "EF"), custom(read_word_list("\n".join(words), ENGLISH), ENGLISH)
    found = chains(sides, lexicon=lambda: lexicon)
    assert all(is_legal(chain, sides) for chain in found)
    fewest = next((n for n in (2, 3) if any(is_legal(chain, sides) for chain in product(words, repeat=n))), 4)
    assert min(len(found[0]) if found else 4, 4) == fewest


def test_two_everyday_words_come_first():
    lexicon, found = built_in(), chains()
    assert all(is_legal(chain, SIDES) for chain in found)
    assert len(found[0]) == 2
    assert all(lexicon.level[lexicon.find(word)] <= 50 for word in found[0])


def test_a_chain_goes_on_from_the_words_played():
    found = chains(played="WAR RIOT")
    assert found
    assert all(chain[:2] == ["WAR", "RIOT"] and is_legal(chain, SIDES) for chain in found)


def test_a_finished_box_needs_nothing_more():
    best = chains()[0]
    assert chains(played=" ".join(best)) == [best]


def test_a_refused_word_is_gone():
    refused = chains()[0][0]
    assert refused not in {word for chain in chains(ban=(refused,)) for word in chain}


@pytest.mark.parametrize("sides", [SIDES[:3], (*SIDES[:3], "RV"), ("GIA", "WHOLSE", "RVT")])
def test_a_slip_that_changes_the_boxs_shape_is_doubted(sides):
    assert "sides" in [notice.doubt for notice in solve(Box(sides=sides), Search(built_in)).notices]


def test_words_played_need_commas_between_them():
    with pytest.raises(InputError, match="commas"):
        solve(Box(sides=SIDES, lock=(Lock("WAR TORE"),)), Search(built_in))


def test_a_box_with_no_words_is_unsolved():
    assert chains(("BCD", "FGH", "JKQ", "VXZ")) == []


@pytest.mark.parametrize(
    ("sides", "played", "cause"),
    [
        ((), "", "each side"),
        (("GI?", *SIDES[1:]), "", "not known"),
        (("ABC", "DEF", "GHA"), "", "twice"),
        (SIDES, "WHO", "spelt"),
        (SIDES, "WAR WAR", "follow"),
    ],
)
def test_faulty_boxes_are_refused(sides, played, cause):
    with pytest.raises(InputError, match=cause):
        chains(sides, played)

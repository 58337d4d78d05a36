from itertools import permutations

import pytest

from solve_shot import solve
from solve_shot.solvers.lexicon import NO_WORD, Trait, built_in
from solve_shot.solvers.quartiles import spellings
from tools.render import tiles

ROWS = "RSY LIGH TR SI\nHT RE TWE IG\nCON EM UR NCE\nDE MB OVE HA\nENT IM BOD GER\n"


def test_every_order_of_tiles_that_is_a_word_is_found():
    lexicon, faces = built_in(), dict(enumerate(["CAR", "DIO", "LOG", "IST", "ST", "OP", "IC", "AL", "S"]))
    spelt = (lexicon.find("".join(path)) for count in range(1, 5) for path in permutations(faces.values(), count))
    expected = {number for number in spelt if number != NO_WORD and not lexicon.traits[number] & Trait.PHRASE}
    assert spellings({(0, n): face for n, face in faces.items()}, lexicon).keys() == expected


@pytest.mark.parametrize("seed", range(5))
def test_five_words_that_use_every_tile_come_first_and_unlikely_ones_last(seed):
    puzzle = tiles.quartiles(seed)
    words = solve(puzzle).solutions[0]
    assert sorted(cell for entry in words[:5] for cell in entry.path) == list(puzzle.board.tiles)
    assert [entry.quartile for entry in words] == [n < 5 for n in range(len(words))]
    assert [entry.bonus for entry in words] == sorted(entry.bonus for entry in words)
    for entry in words:
        assert "".join(map(puzzle.board.tiles.get, entry.path)) == entry.word
        assert entry.score == 2 ** (len(entry.path) - 1)


@pytest.mark.parametrize(
    "text", [ROWS.lower(), f"Quartiles for today\n{ROWS}", ROWS.replace(" ", ", "), ROWS.replace("\n", " ") + "\n"]
)
def test_tiles_as_people_type_them(text):
    typed, plain = solve(text), solve(ROWS)
    assert (typed.game, typed.status) == ("quartiles", "solved")
    assert [entry.word for entry in typed.solutions[0]] == [entry.word for entry in plain.solutions[0]]


def test_a_wrong_tile_is_among_those_left_over():
    result = solve(ROWS.replace("BOD", "BOX"))
    assert (result.status, len(result.doubtful), (4, 2) in result.doubtful) == ("partial", 4, True)


def test_a_missing_row_is_a_doubt():
    assert solve(ROWS.partition("\n")[2]).doubts == ["edges"]


def test_taken_and_refused_words():
    words = solve(ROWS, lock="HAMBURGER", ban="RESIDENCE").solutions[0]
    assert [entry.word for entry in words if entry.played] == ["HAMBURGER"]
    assert "RESIDENCE" not in [entry.word for entry in words]
    assert "not made of these tiles" in solve(ROWS, lock="HOTDOG").message

from hypothesis import given, settings
from hypothesis import strategies as st

from solve_shot.games.mender import a_word, all_different, mended
from solve_shot.solvers.lexicon import built_in
from solve_shot.vision.scene import SeenCell
from tests.games.scenes import unsure


def as_a_word(*cells):
    cells = {n: SeenCell.of(cell) if isinstance(cell, str) else cell for n, cell in enumerate(cells)}
    settled = mended(cells, [(list(cells), a_word(built_in()))]).values()
    return "".join(cell.text for cell in settled), [n for n, cell in enumerate(settled) if cell.doubtful]


def test_a_rule_mends_a_doubtful_letter_or_bears_it_out():
    assert as_a_word("H", unsure("Q", O=0.3), *"USE") == ("HOUSE", [])
    assert as_a_word("H", unsure("O", Q=0.3), *"USE") == ("HOUSE", [])


def test_doubt_stays_if_two_readings_obey_the_rule_or_none_does():
    assert as_a_word(unsure("H", M=0.3), *"OUSE") == ("HOUSE", [0])
    assert as_a_word("H", unsure("Q", X=0.3), *"USE") == ("HQUSE", [1])


def test_a_clear_letter_stands_whatever_it_spells():
    assert as_a_word("H", SeenCell("Q", 0.99999, {"Q": 0.99999, "O": 1e-5}), *"USE") == ("HQUSE", [])


def test_a_letter_that_was_not_doubted_is_never_changed_in_silence():
    assert as_a_word("H", SeenCell("Q", 0.9, {"Q": 0.9, "O": 0.1}), *"USE") == ("HOUSE", [1])


def test_two_rules_settle_what_neither_does_alone():
    cells = {0: unsure("H", M=0.3), **dict(enumerate(map(SeenCell.of, "OUSEAIZE"), 1))}
    rules = [(places, a_word(built_in())) for places in ([0, 1, 2, 3, 4], [0, 5, 6, 7, 8])]
    assert mended(cells, rules)[0][::3][:2] == ("M", False)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.permutations("ABCDEFGHIJKL"), st.integers(1, 11), st.floats(0.05, 0.45))
def test_of_two_letters_read_alike_the_unsure_one_gives_way(letters, place, chance):
    cells = dict(enumerate(map(SeenCell.of, letters))) | {place: unsure(letters[0], **{letters[place]: chance})}
    assert [cell.text for cell in mended(cells, [(list(cells), all_different)]).values()] == letters

import pytest

from solve_shot.games.scrabble.counters import Counters
from solve_shot.vision.writing.box import Box
from solve_shot.vision.writing.phrases import Word, phrase_of


def line(text, left, top, height=30):
    words = []
    for word in text.split():
        words.append(Word(word, 1.0, Box(left, top, 0.6 * height * len(word), height), None, False, height, (), ()))
        left = words[-1].box.right + height / 3
    return phrase_of(words)


CLOCK = [line("12:41", 40, 10), line("87", 900, 10, 18), line("Robin played AX for 45 points", 200, 260)]


@pytest.mark.parametrize(
    ("text", "bag"),
    [
        ([line("26 letters left", 300, 1500)], 26),
        ([line("31 letters left", 300, 1500)], 31),
        ([line("33 unseen tiles", 300, 1500)], 26),
        ([line("24", 380, 1450), line("Letters over", 300, 1500)], 24),
        ([line("Pièces restantes", 300, 1500), line("24", 700, 1500), line("318", 690, 1455)], 24),
        ([line("26", 500, 100)], 26),
        ([line("25", 500, 100), line("1 turn left", 700, 100)], None),
    ],
)
def test_the_bag_s_count_needs_a_caption_to_gainsay_the_board(text, bag):
    assert Counters(CLOCK + text, in_bag=26, held=7).bag == bag


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ([line("153", 100, 100), line("Easy 169", 700, 100), line("26", 450, 100)], (153, 169)),
        ([line("153", 100, 100), line("169", 800, 100), line("You", 790, 140)], (169, 153)),
        ([line("153", 700, 1400), line("169", 700, 1440), line("Tiles", 400, 1480), line("26", 718, 1480)], (153, 169)),
        ([line("10", 100, 1400), line("8", 300, 1400)], ()),
        ([line("153", 100, 100), line("169", 450, 100), line("201", 800, 100)], ()),
    ],
)
def test_the_scores_are_two_like_numbers_that_the_board_could_have_made(text, scores):
    assert Counters(CLOCK + text, in_bag=26, held=7).scores(tile_points=110) == scores

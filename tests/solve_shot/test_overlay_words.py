"""How words are told apart and placed on the overlay."""

import io
from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageCms

from solve_shot import samples, solve
from solve_shot.overlay.canvas import MOST_TAGS
from tools.render import puzzles, render


def test_strands_words_that_touch_differ_in_colour():
    words = solve(next(path for path in samples.paths() if path.stem == "strands")).painted().waiting
    for one, other in combinations(words, 2):
        touch = any(max(abs(r - s), abs(c - d)) == 1 for r, c in one.entry.path for s, d in other.entry.path)
        assert not touch or one.colour != other.colour


def test_a_word_found_twice_has_one_number_and_colour():
    words = solve("words: cat, dog\nCATX\nDOGX\nCATX").painted().words
    assert [(word.entry.word, word.number) for word in words] == [("CAT", 1), ("CAT", 1), ("DOG", 2)]
    assert words[0].colour == words[1].colour != words[2].colour


@pytest.mark.parametrize(("rows", "shown"), [("WELL\nDONE", ["Left over: WELL DONE"]), ("QEOL\nRHNI", [])])
def test_letters_left_over_are_shown_only_if_they_spell_something(rows, shown):
    assert solve(f"words: cats\nCATS\n{rows}").view.loose_ends(30) == shown


def test_a_wheels_words_are_written_in_its_loose_slots():
    canvas = solve(render(puzzles.wheel(4, loose=True).puzzle).image).painted()
    slots, seats = canvas.stage.slots, canvas.view.loose_seats(canvas.solution)
    assert sorted(seats.values()) == list(range(len(canvas.view.puzzle.lengths)))
    for word in (word for word in canvas.words if word.entry in seats):
        assert slots.pen.ground(np.array([slots.points[seats[word.entry], 0] + 0.35])) == word.colour


def test_a_huge_list_draws_only_what_can_be_read():
    rows = ["".join(chr(65 + (7 * r * r + 3 * c * c + r * c) % 26) for c in range(40)) for r in range(40)]
    words = {row[start : start + 9] for row in rows for start in range(0, 30, 3)}
    canvas = solve(f"words: {', '.join(words)}\n" + "\n".join(rows)).painted()
    assert len(canvas.words) > 2 * MOST_TAGS >= 2 * len(canvas.board.badged) > 0


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".webp"])
def test_the_screenshots_colour_profile_is_kept(suffix):
    profile, file = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), io.BytesIO()
    render(puzzles.boggle(0).puzzle).image.save(file, "PNG", icc_profile=profile)
    assert Image.open(io.BytesIO(solve(file.getvalue()).encoded(suffix))).info["icc_profile"] == profile

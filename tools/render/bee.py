"""Spelling Bee hives, made from a seed and drawn as an imagined app would."""

import math
from random import Random

import numpy as np

from solve_shot.puzzle import Puzzle
from solve_shot.solvers.bee import Hive, hive_words
from solve_shot.solvers.lexicon import built_in
from solve_shot.solvers.lock import Lock
from tools.render import chrome
from tools.render.page import INNER_WIDTH, MARGIN, MIDDLE, Drawn, Page, Play
from tools.render.style import is_dark, mix, shade


def play(seed: int, found: int = 0, pangram: str = "") -> Puzzle:
    rng, lexicon = Random(seed), built_in()
    everyday = np.flatnonzero(lexicon.playable & (lexicon.level <= 20) & (lexicon.lengths >= 7)).tolist()
    while len(set(pangram)) != 7:
        pangram = lexicon.word(rng.choice(everyday))
    letters = "".join(rng.sample(sorted(set(pangram)), 7))
    numbers = hive_words(Hive(wheel=letters, centre=letters[0]), lexicon)
    words = [lexicon.word(n) for n in numbers if lexicon.level[n] <= 20 and lexicon.lengths[n] < 7]
    return Puzzle(
        "bee", wheel=letters, centre=letters[0], lock=tuple(map(Lock, rng.sample(words, min(found, len(words)))))
    )


def screen(page: Page, puzzle: Puzzle, play: Play) -> Drawn:
    rng, theme, hive = page.rng, page.theme, puzzle.as_own_type()
    chrome.heading(page, rng.choice(["Honeycomb", "Seven Letters", "WORD HIVE"]))
    chrome.buttons(page, ["Delete", "Shuffle", "Enter"])
    gold = shade(rng.uniform(0.1, 0.16), rng.uniform(0.5, 0.66), 0.9) if rng.random() < 0.7 else theme.accent
    y = page.take_top(40)
    page.text((MARGIN, y), rng.choice(["Beginner", "Good", "Nice", "Great", "Genius"]), 15, align="l")
    for step in range(9):
        page.disc((120 + 30 * step, y), 4, gold if step < 3 else page.panel)
    y = page.take_top(52)
    page.box((MIDDLE, y), (INNER_WIDTH, 40), None, 6, page.faint)
    found = rng.choice(["  ", ", "]).join(lock.word.title() for lock in hive.lock) or "Your words ..."
    page.text((MARGIN + 12, y), found, page.fitted(found, 15, INNER_WIDTH - 24), align="l")

    radius, turn = rng.uniform(62, 112), rng.choice([0, 0, 0, 30])
    middle = (MIDDLE, rng.uniform(page.top + 1.6 * radius, page.bottom - 1.6 * radius))
    angles = [math.radians(turn + 60 * step) for step in range(6)]
    places = [middle, *((middle[0] + radius * math.sin(a), middle[1] - radius * math.cos(a)) for a in angles)]
    size, hexagons = radius * rng.uniform(0.26, 0.5), rng.random() < 0.8
    for place, letter in zip(places, hive.letters, strict=True):
        fill = (
            gold if letter == hive.centre else mix(theme.page, theme.text, 0.12) if page.style.bordered else theme.tile
        )
        if hexagons:
            page.draw.regular_polygon((*page.pixel(place), 0.54 * radius * page.scale), 6, turn, fill)
        else:
            page.disc(place, 0.46 * radius, fill)
        page.text(place, page.cased(letter), size, (255, 255, 255) if is_dark(fill) else (0, 0, 0))
    return Drawn(None, places, size)

"""Letter Boxed puzzles, made from a seed and drawn as an imagined app would."""

from random import Random

from solve_shot.puzzle import Puzzle
from solve_shot.solvers.letterboxed import Box, box_words
from solve_shot.solvers.lexicon import built_in
from solve_shot.solvers.lock import Lock
from tools.render import chrome
from tools.render.page import MIDDLE, Drawn, Page, Play, Point
from tools.render.style import is_dark, mix

# Across and down from the middle, in half sides: the top, right, bottom and left, each as it is read.
_SIDES = (((1, 0), (0, -1)), ((0, 1), (1, 0)), ((1, 0), (0, 1)), ((0, 1), (-1, 0)))


def play(seed: int, played: int = 0, sides: tuple[str, ...] = ()) -> Puzzle:
    rng, lexicon = Random(seed), built_in()
    letters = rng.sample("AEIOU", 4) + rng.sample("RSTLN", 3) + rng.sample("BCDFGHJKMPQVWXYZ", 5)
    rng.shuffle(letters)
    box = Box(sides=sides or tuple("".join(letters[start::4]) for start in range(4)))
    everyday = [lexicon.word(n) for n in box_words(box, lexicon, 4) if lexicon.level[n] <= 20]
    chain: list[str] = []
    while len(chain) < played and (words := [w for w in everyday if not chain or w[0] == chain[-1][-1]]):
        chain.append(rng.choice(words))
    return Puzzle("letterboxed", sides=box.sides, lock=tuple(map(Lock, chain)))


def screen(page: Page, puzzle: Puzzle, play: Play) -> Drawn:
    rng, theme, box = page.rng, page.theme, puzzle.as_own_type()
    words = [lock.word for lock in box.lock]
    chrome.heading(page, rng.choice(["Round the Box", "Word Square", "FOUR SIDES"]))
    chrome.buttons(page, ["Restart", "Delete", "Enter"])
    y = page.take_top(60)
    page.text((MIDDLE, y), words[-1][-1] if words else "|", 26)
    page.line([(60, y + 20), (330, y + 20)], 2, theme.text)
    page.text((MIDDLE, page.take_top(26)), f"{len(words)} words" if words else "Try to solve in 5 words", 14)
    page.text((MIDDLE, page.take_top(26)), " - ".join(words), 15)

    half, size, spread = rng.uniform(80, 125), rng.uniform(20, 36), rng.uniform(0.5, 0.72)
    on_discs = rng.random() < 0.2
    reach = half if on_discs else half + size * rng.uniform(0.85, 1.2)
    y = rng.uniform(page.top + reach + 24, max(page.bottom - reach - 24, page.top + reach + 24))

    def places(distance: float) -> dict[str, Point]:
        return {
            letter: (MIDDLE + along[0] * offset + out[0] * distance, y + along[1] * offset + out[1] * distance)
            for side, (along, out) in zip(box.sides, _SIDES, strict=True)
            for letter, offset in zip(side, (-spread * half, 0, spread * half), strict=True)
        }

    dots, used = places(half), "".join(words)
    page.box((MIDDLE, y), (2 * half, 2 * half), rng.choice([theme.tile, (255, 255, 255), None]), 0, theme.text)
    page.line([dots[letter] for letter in used], 3, mix(theme.accent, theme.tile, 0.4))
    unused_ink = theme.text if rng.random() < 0.5 or not is_dark(mix(theme.page, (0, 0, 0), 0.3)) else (255, 255, 255)
    for letter, place in places(reach).items():
        radius = 0.72 * size if on_discs else 8
        page.disc(dots[letter], radius, theme.text)
        page.disc(dots[letter], radius - 2.5, theme.accent if letter in used and not on_discs else theme.tile)
        ink = theme.letter if on_discs else mix(theme.accent, theme.text, 0.3) if letter in used else unused_ink
        page.text(place, page.cased(letter), size, ink)
    return Drawn(None, list(places(reach).values()), size)

"""Colours as designers choose them: often white, black or grey, and otherwise anything."""

from random import Random

from tools.render.style import Colour, mix, shade

WHITE, BLACK = (255, 255, 255), (0, 0, 0)


def lightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def apart(first: Colour, second: Colour) -> float:
    """How easily the eye tells them apart, in levels of grey."""
    gaps = [a - b for a, b in zip(first, second, strict=True)]
    return abs(lightness(first) - lightness(second)) + 0.15 * (max(gaps) - min(gaps))


def pale(rng: Random) -> Colour:
    return WHITE if rng.random() < 0.35 else shade(rng.random(), rng.uniform(0.8, 0.98), rng.random() ** 2)


def dark(rng: Random) -> Colour:
    return BLACK if rng.random() < 0.25 else shade(rng.random(), rng.uniform(0.04, 0.26), 0.8 * rng.random() ** 2)


def vivid(rng: Random) -> Colour:
    return shade(rng.random(), rng.uniform(0.3, 0.75), rng.uniform(0.35, 1))


def middling(rng: Random) -> Colour:
    return shade(rng.random(), rng.uniform(0.25, 0.8), rng.uniform(0, 0.4))


def wood(rng: Random) -> Colour:
    """Or ivory."""
    return shade(rng.uniform(0.07, 0.14), rng.uniform(0.55, 0.92), rng.uniform(0.25, 0.8))


def any_colour(rng: Random, *unlike: Colour, gap: float = 0) -> Colour:
    for _ in range(30):
        colour = rng.choice([pale, pale, pale, dark, dark, vivid, vivid, middling])(rng)
        if all(apart(colour, other) >= gap for other in unlike):
            break
    return colour


def ink_on(rng: Random, ground: Colour) -> Colour:
    if rng.random() < 0.2:
        return any_colour(rng, ground, gap=rng.choice([55, 90]))
    return dark(rng) if lightness(ground) > rng.uniform(105, 170) else pale(rng)


def near(rng: Random, colour: Colour, least: float = 10, most: float = 45) -> Colour:
    """A little lighter or darker."""
    step, level = rng.uniform(least, most), lightness(colour)
    if level < step or (255 - level > step and rng.random() < 0.5):
        return mix(colour, WHITE, min(1, step / (255 - level)))
    return mix(colour, BLACK, step / level)

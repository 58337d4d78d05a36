"""Answer slots and word lists, above a board, under it or beside it."""

from collections.abc import Sequence

from solve_shot.solvers.board import EMPTY
from tools.render import clues
from tools.render.page import MARGIN, WIDTH
from tools.render.painter.colours import any_colour, ink_on
from tools.render.varied.stage import Stage


def slots(stage: Stage, patterns: Sequence[str], where: str, largest: float = 30) -> None:
    """Boxes, discs or dashes. `where` is above, under or beside."""
    if not patterns:
        return
    rng = stage.rng
    left, right = stage.column(130) if where == "beside" else (MARGIN, WIDTH - MARGIN)
    stacked = where == "beside" or (len(patterns) < 7 and stage.chance(0.4 if largest > 30 else 0.1))
    pitch = largest * rng.uniform(0.7, 1) * (0.75 if sum(map(len, patterns)) > 25 else 1)
    pitch = min(pitch, (right - left) / max(map(len, patterns)), 260 / 1.3 / len(patterns) if stacked else pitch)
    pitch = min(pitch, (stage.bottom - stage.top) / 1.5 / len(patterns)) if largest > 30 else pitch  # clear of a ring
    places = clues.flowed([pitch * len(pattern) for pattern in patterns], right if stacked else pitch, right - left)
    lines, leading = places[-1][1] + 1, pitch * rng.uniform(1.2, 1.5)
    height = lines * leading + 14
    if where == "beside":
        middle = (stage.top + stage.bottom) / 2
    else:
        middle = (stage.take_top if where == "above" else stage.take_bottom)(height)
    shape = rng.choice(["outline", "outline", "solid", "solid", "disc", "dash"])
    fill, solved = (any_colour(rng, stage.theme.page, gap=45) for _ in range(2))
    inks = {colour: ink_on(rng, colour) for colour in (fill, solved) if shape in ("solid", "disc")}
    radius = pitch * rng.choice([0, 0.1, 0.2])
    for pattern, (start, line) in zip(patterns, places, strict=True):
        y, under = middle + (line - (lines - 1) / 2) * leading, fill if EMPTY in pattern else solved
        for place, letter in enumerate(pattern):
            x = left + start + (place + 0.5) * pitch
            if shape == "dash":
                stage.box((x, y + 0.42 * pitch), (0.78 * pitch, 0.07 * pitch), stage.theme.text)
            elif shape == "outline":
                stage.box((x, y), (0.88 * pitch,) * 2, None, radius, stage.faded(0.35))
            else:
                stage.box((x, y), (0.9 * pitch,) * 2, under, 0.45 * pitch if shape == "disc" else radius)
            if letter != EMPTY:
                stage.text((x, y), stage.cased(letter), 0.6 * pitch, inks.get(under))


def word_list(stage: Stage, words: Sequence[str], struck: Sequence[str], where: str) -> None:
    if where == "beside" and words:
        (left, right), leading = stage.column(105), min(24, (stage.bottom - stage.top) / len(words))
        size = min(stage.fitted(stage.cased(word), 0.62 * leading, right - left) for word in words)
        for place, word in enumerate(words):
            y = (stage.top + stage.bottom + (2 * place - len(words)) * leading) / 2
            ink = stage.faded(0.4 * (word in struck))
            stage.text((left, y), stage.cased(word), size, ink, "l")
            if word in struck:
                stage.line([(left - 2, y), (left + stage.width_of(stage.cased(word), size) + 2, y)], 1.1, ink)
    else:
        clues.word_list(stage, words, struck, above=where == "above")

"""Bare or ruled letters, as in a word search, with what a game or a pen draws over them; and tables of numbers."""

from collections.abc import Sequence

from solve_shot.vision.lattice import Cell
from tools.render.painter import colours
from tools.render.painter.colours import any_colour, apart, ink_on, near
from tools.render.painter.easel import Easel, Lettering, TileLook, Tiles
from tools.render.style import mix


def letter_field(
    easel: Easel, tiles: Tiles, found: Sequence[Sequence[Cell]] = (), *, printed: bool = False, ruled: float = 0.25
) -> None:
    """`ruled` is the chance of a table's lines. Oblong cells mostly have them."""
    rng, canvas, under = easel.rng, easel.canvas, easel.canvas.ground
    whole = len(tiles) == len(easel.cells)
    if easel.chance(0.4 if whole else 0.1):
        under = colours.pale(rng) if printed or easel.chance(0.6) else any_colour(rng)
        easel.panel(under, rng.uniform(0, 0.6), rng.choice([0, 0.4]))
    ink = ink_on(rng, under)
    if whole and easel.chance(0.3):
        line = rng.uniform(0.03, 0.2) * easel.pitch
        easel.panel(rng.choice([ink, any_colour(rng)]), rng.uniform(0.2, 0.7), rng.choice([0, 0.4]), line)
    elif not whole and easel.chance(0.4):  # the outline of the shape
        rows = sorted({row for row, _ in tiles})
        for side, end in ((-1, min), (1, max)):
            edge = [easel.at(end(cell for cell in tiles if cell[0] == row), side * 0.95) for row in rows[::2]]
            canvas.line(edge, 0.07 * easel.pitch, ink)
    if easel.chance(max(ruled, 0.7 * (max(easel.steps) > 1.5 * easel.pitch))):
        easel.stagger(rng.choice([0, 0.03, 0.08]))
        rule, line = rng.choice([ink, near(rng, under, 20, 120)]), max(0.8, rng.uniform(0.01, 0.06) * easel.pitch)
        easel.rule(tiles, rule, line, gap=rng.choice([0, 0, 0, rng.uniform(0.04, 0.12) * easel.pitch]))
    elif not printed and easel.chance(0.15):
        TileLook.any(easel).lay(tiles, under := near(rng, under))
    marking = rng.choice(["ring", "pen", "marker"] if printed else ["bar", "bar", "marker", "cells", "discs", "ring"])
    inks, look = {}, TileLook(easel, rng.uniform(0.8, 1), 0.5 if marking == "discs" else 0, flat=True)
    for path in found if marking in ("bar", "cells", "discs") else ():
        tint = mix(colours.vivid(rng), under, rng.uniform(0, 0.5))
        if marking != "cells":
            width = rng.uniform(0.6, 0.9) if marking == "bar" else 0.25
            canvas.line([easel.at(cell) for cell in path], width * easel.pitch, tint)
        if marking != "bar":
            look.lay(path, tint)
        inks |= dict.fromkeys(path, ink if apart(ink, tint) > 70 else ink_on(rng, tint))
    lettering = Lettering(easel, rng.triangular(0.16, 0.8, 0.45), by_hand=easel.chance(0.02))
    lettering.lower = easel.chance(0.2)
    for cell in tiles:
        easel.truth[cell].kind = "empty"
        if tiles[cell] != "_":
            lettering.write(cell, tiles[cell], inks.get(cell, ink))
    for path in found:
        points, tint = [easel.at(cell) for cell in path], colours.vivid(rng)
        if marking == "marker":
            canvas.line(points, rng.uniform(0.5, 0.9) * easel.pitch, tint, rng.uniform(0.25, 0.55))
        elif marking == "ring":
            canvas.line(points, 0.85 * easel.pitch, rng.choice([tint, ink]), hollow=max(1, round(easel.pitch / 20)))
        elif marking == "pen":
            canvas.line(points, rng.uniform(0.04, 0.1) * easel.pitch, tint, 0.8)


def number_table(easel: Easel, tiles: Tiles) -> None:
    """A sudoku, a calendar or a keypad."""
    rng, canvas, under = easel.rng, easel.canvas, easel.canvas.ground
    if (style := rng.random()) < 0.5:
        rule, thick = near(rng, under, 40, 130), easel.chance(0.6)
        easel.rule(easel.cells, rule, 1)
        for row, column in easel.cells:
            if thick and row % 3 == column % 3 == 1 and row < easel.height - 1 and column < easel.width - 1:
                canvas.box(easel.at((row, column)), (3 * easel.steps[0] + 2, 3 * easel.steps[1] + 2), rule, line=2.5)
    elif style < 0.8:
        TileLook.any(easel, round_share=0.2).lay(easel.cells, under := any_colour(rng, under, gap=15))
    lettering, ink = Lettering(easel, rng.uniform(0.22, 0.6), by_hand=easel.chance(0.05)), ink_on(rng, under)
    for cell in easel.cells:
        easel.truth[cell].kind = "empty" if style < 0.8 else "none"
        if tiles.get(cell, "_") != "_":
            lettering.write(cell, tiles[cell], ink)

"""Scenes written by hand, so that a game's rules are tested whatever the nets see."""

from dataclasses import replace

import numpy as np

from solve_shot.choice import chances
from solve_shot.games import GAMES
from solve_shot.games.reading import Given
from solve_shot.vision.lattice import Lattice
from solve_shot.vision.looking import LazyScene
from solve_shot.vision.picture import Picture
from solve_shot.vision.scene import Figure, Grid, Row, SeenCell


def seen(image, **options):
    return LazyScene(Picture(np.asarray(image)), **options)


def board(*rows, top=300, pitch=100):
    """Each row's cells run together."""
    return Grid.of([" ".join(row) for row in rows], Lattice.upright(150, top, pitch, pitch, len(rows), len(rows[0])))


def unsure(text, **rivals):
    chance = 1 - sum(rivals.values())
    return SeenCell(text, chance, {text: chance, **rivals}, doubtful=True)


def _placed(text, x, y):
    cell = SeenCell.of(text) if isinstance(text, str) else text
    return cell._replace(centre=(x, y))


def slots(*patterns, top=1100):
    """One under another."""
    rows = (
        [_placed(text, 120 + 55 * n, top + 80 * line) for n, text in enumerate(row)]
        for line, row in enumerate(patterns)
    )
    return [Row(cells=tuple(cells), family=1) for cells in rows]


def ring(letters, middle="_", **facts):
    points = 500 + 1600j - 200j * np.exp(2j * np.pi * np.arange(len(letters)) / len(letters))
    cells = tuple(_placed(text, point.real, point.imag) for text, point in zip(letters, points, strict=True))
    return Figure(cells=cells, size=70, middle=_placed(middle, 500, 1600), **facts)


def square(letters):
    return replace(ring(letters), shape="square")


def reading_of(game, scene, **given):
    candidate = GAMES[game].interpret(scene, Given(**given))
    return candidate and candidate.read()


def chance_of(game, scene):
    """Against no game."""
    candidate = GAMES[game].interpret(scene, Given())
    return chances({game: candidate.facts})[game] if candidate else 0


def doubts(reading):
    return {notice.doubt for notice in reading.notices if notice.doubt} | set(
        reading.grid.doubtful if reading.grid else ()
    )

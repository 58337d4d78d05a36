"""Where on a screenshot to touch, to play a word."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from solve_shot.shot import Shot
from solve_shot.solvers.answer import Entry
from solve_shot.solvers.board import Cell
from solve_shot.view import View

Point = tuple[float, float]
Touch = list[Point]


def touches(view: View[Any], entries: Sequence[Entry], shot: Shot | None) -> list[Touch]:
    """For each entry, in the original image's pixels; none for one that needs what the image does not show."""
    if not shot:
        return [[] for _ in entries]
    cells, keys = _cells(view, shot), _keys(view, shot)
    return [_touch(places, cells, keys) for places in view.touched(entries)]


def _cells(view: View[Any], shot: Shot) -> dict[Cell, Point]:
    board, lattice = view.puzzle.board, shot.grid.lattice if shot.grid else None
    if not lattice or (lattice.height, lattice.width) != (board.height, board.width):
        return {}
    return dict(zip(lattice.cells, _in_original(lattice.centres(lattice.cells).tolist(), shot), strict=True))


def _keys(view: View[Any], shot: Shot) -> dict[str, list[Point]]:
    """The letters of the ring, the rack or the keyboard."""
    keys: dict[str, list[Point]] = {}
    if loose := shot.figure or shot.keys:
        texts = view.ring if loose.is_nearly(view.ring) else [cell.text for cell in loose.cells]
        for text, point in zip(texts, _in_original(loose.centres.tolist(), shot), strict=True):
            keys.setdefault(view.puzzle.language.fold(text) or text, []).append(point)
    return keys


def _in_original(points: Iterable[Sequence[float]], shot: Shot) -> list[Point]:
    return [(round(x * shot.reduction, 1), round(y * shot.reduction, 1)) for x, y in points]


def _touch(places: Sequence[Cell | str], cells: Mapping[Cell, Point], keys: Mapping[str, list[Point]]) -> Touch:
    """Like tiles are taken in turn, and a key is pressed again."""
    try:
        return [
            keys[place][places[:n].count(place) % len(keys[place])] if isinstance(place, str) else cells[place]
            for n, place in enumerate(places)
        ]
    except KeyError:
        return []

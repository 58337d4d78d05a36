"""Drawing a tile in the colour that a game gave it."""

from PIL.ImageColor import getrgb

from solve_shot.games.marks import REPLIES
from solve_shot.overlay.figure import TILE
from solve_shot.overlay.palette import BLACK, LIGHT, WHITE, is_dark
from solve_shot.overlay.pen import Pen, Point

_FILLS = {reply.code: getrgb(reply.colour) for reply in REPLIES}


def draw_tile(pen: Pen, point: Point, letter: str, mark: str, size: float = 1) -> None:
    red, green, blue, *_ = _FILLS.get(mark, LIGHT.tile)
    pen.fill(point + size * TILE, (red, green, blue))
    pen.text(point, letter, 0.6, WHITE if is_dark((red, green, blue)) else BLACK)

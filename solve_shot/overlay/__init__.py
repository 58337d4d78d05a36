"""The answer, drawn for a person who is holding a phone while the game's clock runs.

`stage` frames the picture, a game's `paint` marks it and fills the `panel`, and here the two are joined.
"""

import io
from pkgutil import resolve_name

import cv2
import numpy as np
from PIL import Image

from solve_shot import showing
from solve_shot.games import GAMES
from solve_shot.overlay.pen import Pixels
from solve_shot.overlay.scene import Painter, Scene
from solve_shot.overlay.stage import stage_for
from solve_shot.result import Result
from solve_shot.solvers.errors import InputError

__all__ = ["draw", "encode"]

_LONGEST_LEFTOVER = 30
_PHONE_SHAPE = 2.1  # height to width
_TOLERATED_GROWTH = 1.25
# About half the time that Pillow takes at its fastest, for a file of much the same size.
_FAST_PNG = (
    *(cv2.IMWRITE_PNG_COMPRESSION, 1),
    *(cv2.IMWRITE_PNG_STRATEGY, cv2.IMWRITE_PNG_STRATEGY_RLE),
    *(cv2.IMWRITE_PNG_FILTER, cv2.IMWRITE_PNG_FILTER_UP),
)
_LOSSY_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def draw(result: Result, solution: int | None = None, step: int | None = None) -> Image.Image:
    """The solution with this index, or the best; whole, or only its word at index `step`."""
    scene = Scene(result, stage_for(result), solution, step)
    paint: Painter = resolve_name(GAMES[str(result.game)].painter)
    paint(scene)
    _add_remarks(scene)
    scene.panel.close()
    return Image.fromarray(np.concatenate([*scene.panel.above, _cut_to_fit(scene), *scene.panel.below]))


def encode(image: Image.Image, suffix: str) -> bytes:
    """The bytes of a file with this suffix, which hold no metadata."""
    if suffix == ".png":
        pixels = np.frombuffer(image.tobytes("raw", "BGR"), np.uint8).reshape(image.height, image.width, 3)
        return cv2.imencode(suffix, pixels, _FAST_PNG)[1].tobytes()
    if suffix not in _LOSSY_FORMATS:
        raise InputError(f"An overlay cannot be saved as {suffix or 'a file with no suffix'}: use .png, .jpg or .webp.")
    file = io.BytesIO()
    image.save(file, _LOSSY_FORMATS[suffix], quality=90, subsampling=0, method=1)
    return file.getvalue()


def _add_remarks(scene: Scene) -> None:
    result, panel = scene.result, scene.panel
    if showing.is_guess(result) and scene.chosen and not result.hinted:
        panel.alert(showing.ONE_OF_MANY)
    elif result.message:
        panel.alert(result.message)
    for line in () if scene.alone else showing.loose_ends(result, _LONGEST_LEFTOVER):
        panel.note(line)
    if figures := [figure for figure in (scene.stage.board, scene.stage.ring) if figure and figure.doubtful]:
        for figure in figures:
            figure.mark_doubts()
        panel.note("Check the letters marked ?: they may be misread.")


def _cut_to_fit(scene: Scene) -> Pixels:
    """The picture, less its top and bottom if the panel would make it much longer than a phone's screen."""
    pixels, needed = scene.stage.pixels, scene.stage.needed
    height, width = pixels.shape[:2]
    screen, panel = max(height, _PHONE_SHAPE * width), sum(map(len, scene.panel.above + scene.panel.below))
    if height + panel <= max(_TOLERATED_GROWTH * height, screen):
        return pixels
    kept = max(len(needed), int(screen - panel), 1)
    top = min(max(0, needed.start - (kept - len(needed)) // 2), height - kept)
    return pixels[top : top + kept]

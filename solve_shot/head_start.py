"""The first steps of reading an image, each begun as soon as what it needs has been imported.

Importing takes half of a cold run and only one core. The other decodes the image and does the groundwork.
"""

from __future__ import annotations

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from PIL.Image import Image

from solve_shot import limits
from solve_shot.images.decode import decode
from solve_shot.shot import Shot
from solve_shot.vision.later import in_background

if TYPE_CHECKING:
    from solve_shot.vision.picture import Picture


def decoded(source: Image | bytes) -> Shot:
    if not isinstance(source, Image | bytes):
        raise TypeError(f"Cannot solve a {type(source).__name__}: give a path, a file, an image or a Puzzle.")
    return Shot(*decode(source, limits.MAX_PIXELS))


def opened(source: Image | bytes) -> tuple[Shot, Picture]:
    """The shot, not yet read, and its picture, on which work is under way."""
    decoding = in_background(partial(decoded, source))
    from solve_shot.vision.groundwork import with_groundwork

    picture = in_background(lambda: with_groundwork(decoding.result().image))
    import_module("solve_shot.interpretation")
    in_background(partial(import_module, "solve_shot.overlay.small_boards"))  # whenever the readers leave Python free
    return decoding.result(), picture.result()

"""The passes over all of a picture, from which every finder starts.

They are mostly OpenCV's work, which frees Python, so they can run while the finders are still being imported.
"""

from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

import numpy as np
from PIL.Image import Image

from solve_shot.vision import nets
from solve_shot.vision.box_grid.boxes import Outlines, trace_outlines
from solve_shot.vision.later import ahead
from solve_shot.vision.picture import Picture
from solve_shot.vision.writing.glyphs import Glyphs, find_glyphs


class Groundwork(NamedTuple):
    glyphs: Future[Glyphs]
    outlines: Future[Outlines]


def groundwork(picture: Picture) -> Groundwork:
    """Begins it, unless it has been begun."""

    def begin() -> Groundwork:
        _ = picture.small_grey  # or both would work it out
        return Groundwork(ahead(partial(find_glyphs, picture)), ahead(partial(trace_outlines, picture)))

    return picture.once(Groundwork, begin)


def begun(image: Image) -> Picture:
    """The image as a picture whose groundwork is under way."""
    groundwork(picture := Picture(np.asarray(image)))
    ahead(partial(nets.load, "board", "letter"))
    return picture

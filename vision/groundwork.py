"""The passes over all of a picture, from which every finder starts.

They are mostly OpenCV's work, which frees Python, so they can run while the finders are still being imported.
"""

from concurrent.futures import Future
from functools import partial

import numpy as np
from PIL.Image import Image

from solve_shot.vision import nets
from solve_shot.vision.box_grid.boxes import Outlines, trace_outlines
from solve_shot.vision.later import ahead
from solve_shot.vision.picture import Picture
from solve_shot.vision.writing.glyphs import Glyphs, find_glyphs


def glyphs_of(picture: Picture) -> Future[Glyphs]:
    return picture.once(find_glyphs, lambda: ahead(partial(find_glyphs, picture)))


def outlines_of(picture: Picture) -> Future[Outlines]:
    return picture.once(trace_outlines, lambda: ahead(partial(trace_outlines, picture)))


def begun(image: Image) -> Picture:
    """The image as a picture whose groundwork is under way."""
    picture = Picture(np.asarray(image))
    _ = picture.small_grey  # or both passes would work it out
    glyphs_of(picture)
    outlines_of(picture)
    ahead(partial(nets.load, "board", "letter"))
    return picture

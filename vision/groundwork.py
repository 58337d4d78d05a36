"""The passes over all of a picture, from which every finder starts.

They are mostly OpenCV's work, which frees Python, so they can run while the finders are still being imported.
"""

from concurrent.futures import Future
from functools import partial

import numpy as np
from PIL.Image import Image

from solve_shot.vision import nets
from solve_shot.vision.boxes import Outlines, trace_outlines
from solve_shot.vision.later import in_background
from solve_shot.vision.picture import Picture
from solve_shot.vision.restoring import restored
from solve_shot.vision.writing.glyphs import Glyphs, find_glyphs


def glyphs_of(picture: Picture) -> Future[Glyphs]:
    return picture.once(find_glyphs, lambda: in_background(partial(find_glyphs, picture)))


def outlines_of(picture: Picture) -> Future[Outlines]:
    return picture.once(trace_outlines, lambda: in_background(partial(trace_outlines, picture)))


def with_groundwork(image: Image) -> Picture:
    """The image as a picture whose groundwork is under way."""
    picture = Picture(restored(np.asarray(image)))
    _ = picture.small_grey  # or both passes would work it out
    glyphs_of(picture)
    outlines_of(picture)
    in_background(partial(nets.load, "board", "letter"))
    return picture

"""From an image's bytes to a Shot that is not yet read. It needs no OpenCV, so it can run while that is imported."""

from PIL.Image import Image

from solve_shot import limits
from solve_shot.shot import Shot
from solve_shot.solvers.errors import InputError, TooLargeError
from solve_shot.vision.decode import decode
from solve_shot.vision.errors import ImageError, ImageTooLargeError


def decoded(source: Image | bytes) -> Shot:
    if not isinstance(source, Image | bytes):
        raise TypeError(f"Cannot solve a {type(source).__name__}: give a path, a file, an image or a Puzzle.")
    try:
        return Shot(*decode(source, limits.MAX_PIXELS))
    except ImageError as error:
        raise (TooLargeError if isinstance(error, ImageTooLargeError) else InputError)(str(error)) from None

"""An overlay as the bytes of a file."""

import io
import zlib

import cv2
import numpy as np
from PIL import Image

from solve_shot.png_chunks import chunk, with_chunk
from solve_shot.solvers.errors import InputError

# About half the time that Pillow takes at its fastest, for a file of much the same size.
_FAST_PNG = (
    *(cv2.IMWRITE_PNG_COMPRESSION, 1),
    *(cv2.IMWRITE_PNG_STRATEGY, cv2.IMWRITE_PNG_STRATEGY_RLE),
    *(cv2.IMWRITE_PNG_FILTER, cv2.IMWRITE_PNG_FILTER_UP),
)
_LOSSY_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def encode(image: Image.Image, suffix: str) -> bytes:
    """The bytes of a file with this suffix, which hold no metadata but the colour profile."""
    profile = image.info.get("icc_profile")
    if suffix == ".png":
        pixels = np.frombuffer(image.tobytes("raw", "BGR"), np.uint8).reshape(image.height, image.width, 3)
        png = cv2.imencode(suffix, pixels, _FAST_PNG)[1].tobytes()
        return with_chunk(png, chunk(b"iCCP", b"ICC\0\0" + zlib.compress(profile))) if profile else png
    if suffix not in _LOSSY_FORMATS:
        raise InputError(f"An overlay cannot be saved as {suffix or 'a file with no suffix'}: use .png, .jpg or .webp.")
    file = io.BytesIO()
    image.save(file, _LOSSY_FORMATS[suffix], quality=90, subsampling=0, method=1, icc_profile=profile)
    return file.getvalue()

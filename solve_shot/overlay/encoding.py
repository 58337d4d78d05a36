"""An overlay as the bytes of a file."""

import io
import struct

import numpy as np
from PIL import Image

from solve_shot.overlay.pen import Pixels
from solve_shot.png_chunks import chunk
from solve_shot.solvers.errors import InputError

try:
    from isal import isal_zlib as zlib
except ImportError:  # it has no build for some platforms, where a PNG only takes longer
    import zlib  # type: ignore[no-redef]

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_RGB = bytes([8, 2, 0, 0, 0])
_FILTER_UP = 2
_LOSSY_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def encode(image: Image.Image, suffix: str) -> bytes:
    """The bytes of a file with this suffix, which hold no metadata but the colour profile."""
    profile = image.info.get("icc_profile")
    if suffix == ".png":
        return _png(np.asarray(image), profile)
    if suffix not in _LOSSY_FORMATS:
        raise InputError(f"An overlay cannot be saved as {suffix or 'a file with no suffix'}: use .png, .jpg or .webp.")
    file = io.BytesIO()
    image.save(file, _LOSSY_FORMATS[suffix], quality=90, subsampling=0, method=1, icc_profile=profile)
    return file.getvalue()


def _png(pixels: Pixels, profile: bytes | None) -> bytes:
    """Each row as its difference from the one above. ISA-L packs that in under half the time of OpenCV's encoder."""
    rows = pixels.reshape(len(pixels), -1)
    lines = np.full((len(rows), 1 + rows.shape[1]), _FILTER_UP, np.uint8)
    lines[0, 1:] = rows[0]
    np.subtract(rows[1:], rows[:-1], out=lines[1:, 1:])
    chunks = [
        chunk(b"IHDR", struct.pack(">II", pixels.shape[1], len(pixels)) + _EIGHT_BIT_RGB),
        chunk(b"iCCP", b"ICC\0\0" + zlib.compress(profile)) if profile else b"",
        chunk(b"IDAT", zlib.compress(lines.data, 1)),
        chunk(b"IEND", b""),
    ]
    return b"".join([_PNG_SIGNATURE, *chunks])

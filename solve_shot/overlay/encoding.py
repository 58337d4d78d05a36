"""An overlay as the bytes of a file."""

import io
import struct

import numpy as np
from PIL import Image

from solve_shot.overlay.pen import Pixels
from solve_shot.png_chunks import chunk
from solve_shot.solvers.errors import InputError
from solve_shot.vision.later import in_background

try:
    from isal import isal_zlib as zlib
except ImportError:  # it has no build for some platforms, where a PNG only takes longer
    import zlib  # type: ignore[no-redef]

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_RGB = bytes([8, 2, 0, 0, 0])
_ZLIB_HEADER = b"\x78\x01"
_FILTER_UP = 2  # each row is its difference from the one above
_LOSSY_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def encode(pixels: Pixels, profile: bytes | None, suffix: str) -> bytes:
    """The bytes of a file with this suffix, which hold no metadata but the colour profile."""
    if suffix == ".png":
        return _png(pixels, profile)
    if suffix not in _LOSSY_FORMATS:
        raise InputError(f"An overlay cannot be saved as {suffix or 'a file with no suffix'}: use .png, .jpg or .webp.")
    file, image = io.BytesIO(), Image.fromarray(pixels)
    image.save(file, _LOSSY_FORMATS[suffix], quality=90, subsampling=0, method=1, icc_profile=profile)
    return file.getvalue()


def _png(pixels: Pixels, profile: bytes | None) -> bytes:
    """Its halves are packed side by side, by ISA-L in under half the time of OpenCV's encoder."""
    rows, middle = pixels.reshape(len(pixels), -1), len(pixels) // 2
    lines = np.empty((len(rows), 1 + rows.shape[1]), np.uint8)
    lines[:, 0], lines[0, 1:] = _FILTER_UP, rows[0]

    def packed(start: int, stop: int, ending: int) -> bytes:
        first = max(start, 1)
        np.subtract(rows[first:stop], rows[first - 1 : max(stop - 1, 0)], out=lines[first:stop, 1:])
        packer = zlib.compressobj(1, wbits=-zlib.MAX_WBITS)
        return chunk(b"IDAT", packer.compress(lines[start:stop].data) + packer.flush(ending))

    upper = in_background(lambda: packed(0, middle, zlib.Z_FULL_FLUSH))
    lower = packed(middle, len(rows), zlib.Z_FINISH)
    chunks = [
        chunk(b"IHDR", struct.pack(">II", pixels.shape[1], len(pixels)) + _EIGHT_BIT_RGB),
        chunk(b"iCCP", b"ICC\0\0" + zlib.compress(profile)) if profile else b"",
        chunk(b"IDAT", _ZLIB_HEADER),
        upper.result(),
        lower,
        chunk(b"IDAT", struct.pack(">I", zlib.adler32(lines.data))),
        chunk(b"IEND", b""),
    ]
    return b"".join([_PNG_SIGNATURE, *chunks])

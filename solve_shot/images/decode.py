"""Decoding an image file as phones make them. The usual ones need no numpy, so that can load meanwhile."""

import io
import math
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import cast

from PIL import Image, ImageOps

from solve_shot.images import formats, hdr
from solve_shot.solvers.errors import InputError, TooLargeError

KEPT_SIDE = 3300  # no phone's screen is longer; a larger photo is reduced
KEPT_WIDTH = 720  # but not to less than this across, so that a long scrolled screenshot stays legible,
MOST_KEPT_AREA, MOST_KEPT_SIDE = 16_000_000, 14_000  # within what memory allows, and an overlay's formats

_IGNORE_PILLOW = ("ignore", None, Warning, re.compile(r"PIL\."), 0)


def decode(source: bytes | Image.Image, max_pixels: int) -> tuple[Image.Image, float]:
    """The upright RGB image, and how many of the original's pixels make one of its own.

    Of its metadata only the colour profile is kept. HDR becomes sRGB.
    """
    try:
        with _pillow_silenced():
            image = _opened(source) if isinstance(source, bytes) else source
            if image.width * image.height > max_pixels:
                raise Image.DecompressionBombError
            side, signal = max(image.size), hdr.signal_of(image, source if isinstance(source, bytes) else b"")
            image = _flattened(_upright(image.copy() if image is source else _drafted(image)))
            image = image.reduce(factor) if (factor := _excess(image)) > 1 else image
            if image.format in ("WEBP", "AVIF"):  # these keep their decoders, with two more copies of the pixels
                image = image.copy()
            reduction = side / max(image.size)
    except Image.DecompressionBombError:
        raise TooLargeError(
            f"The image is over the limit of {max_pixels // 10**6} megapixels. Crop it to the puzzle, or shrink it."
        ) from None
    except (InputError, MemoryError):
        raise
    except Exception:  # a damaged file makes a decoder raise nearly anything
        raise InputError("The image is damaged or cut short. Save or send it again.") from None
    if signal:
        return hdr.as_srgb(image, signal), reduction
    profile = image.info.get("icc_profile")
    image.info = {"icc_profile": profile} if isinstance(profile, bytes) and profile[16:20] == b"RGB " else {}
    return image, reduction


def pixel_count(data: bytes) -> int:
    """What the header says; 0 for what `decode` would refuse at once."""
    try:
        with _pillow_silenced(), _opened(data) as image:
            return image.width * image.height
    except Exception:  # a damaged header makes Pillow raise nearly anything
        return 0


@contextmanager
def _pillow_silenced() -> Iterator[None]:
    """Pillow warns of large images, which have a limit here, and of bad EXIF.

    `catch_warnings` puts back all the filters that it found, which may include another thread's.
    Here each thread adds one of its own, and takes that one away.
    """
    filters = cast(list[object], warnings.filters)
    filters.insert(0, _IGNORE_PILLOW)
    try:
        yield
    finally:
        with suppress(ValueError):  # the host has reset its filters meanwhile
            filters.remove(_IGNORE_PILLOW)


def _opened(data: bytes) -> Image.Image:
    """Only the header is read."""
    if (name := str(formats.format_of(data))) != formats.HEIC:
        import_module(f"PIL.{name}ImagePlugin")  # `Image.open` would import five of them, or all
        opener, _ = Image.OPEN[name.upper()]
        return opener(io.BytesIO(data), "")
    try:
        from pillow_heif import HeifImageFile
    except ImportError:
        raise InputError(
            "This is a HEIC image: run `pip install pillow-heif` where solve-shot is installed, "
            "or send it as a JPEG or a PNG."
        ) from None
    heic: Image.Image = HeifImageFile(io.BytesIO(data))
    return heic


def _excess(image: Image.Image) -> int:
    """The factor by which to reduce it."""
    width, length = sorted(image.size)
    needed = max(length / MOST_KEPT_SIDE, math.sqrt(width * length / MOST_KEPT_AREA))
    return math.ceil(max(needed, min(length / KEPT_SIDE, width // KEPT_WIDTH)))


def _drafted(image: Image.Image) -> Image.Image:
    """A large JPEG can be decoded straight to a fraction of its size."""
    if image.format in ("JPEG", "MPO"):
        image.draft("RGB", (image.width // _excess(image) or 1, image.height // _excess(image) or 1))
    return image


def _upright(image: Image.Image) -> Image.Image:
    image.load()
    with suppress(Exception):  # garbled EXIF does not spoil the pixels
        ImageOps.exif_transpose(image, in_place=True)
    return image


def _flattened(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # `convert` would clip 16-bit grey to white
        import numpy as np

        levels = np.array(image, np.float32)
        levels *= 255 / max(float(levels.max()), 1e-6)
        image = Image.fromarray(levels.clip(0, out=levels).round(out=levels).astype(np.uint8))
    if image.has_transparency_data:
        layer = image if image.mode == "RGBA" else image.convert("RGBA")
        alpha = layer.getchannel("A")
        if alpha.getextrema() != (255, 255):
            image = Image.new("RGB", layer.size, _backing(layer))
            image.paste(layer, mask=alpha)
    return image if image.mode == "RGB" else image.convert("RGB")


def _backing(layer: Image.Image) -> str:
    """Letters alone on a clear ground need a backing that is unlike them."""
    import numpy as np

    glimpse = np.asarray(layer.resize((256, 256), Image.Resampling.NEAREST))
    is_opaque = glimpse[..., 3] > 127
    return "black" if 0 < is_opaque.mean() < 0.45 and glimpse[is_opaque, :3].mean() > 170 else "white"

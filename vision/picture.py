"""Decoding an image as phones make them. Points are (x, y) in the pixels of `Picture.rgb`."""

import io
import warnings
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from vision.errors import ImageError, ImageTooLargeError

Pixels = NDArray[np.uint8]  # rows, columns and, if in colour, R, G, B

KEPT_SIDE = 3300  # no phone's screen is longer; a larger photo is reduced
SEARCH_SIDE = 1280
SMALLEST_SEARCH_SIDE = 600
FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")


class Picture:
    """An image, with a copy at the size at which things are looked for."""

    def __init__(self, rgb: Pixels, search_side: int = SEARCH_SIDE) -> None:
        self.rgb = rgb
        self.height, self.width = rgb.shape[:2]
        side = max(self.height, self.width)
        self.scale = 2.0 if side < SMALLEST_SEARCH_SIDE else min(1.0, search_side / side)  # of `small` to `rgb`

    @cached_property
    def small(self) -> Pixels:
        return resized(self.rgb, self.scale)

    @cached_property
    def small_grey(self) -> Pixels:
        return resized(self.grey, self.scale)

    @cached_property
    def grey(self) -> Pixels:
        return np.asarray(cv2.cvtColor(self.rgb, cv2.COLOR_RGB2GRAY), np.uint8)


def resized(pixels: Pixels, scale: float) -> Pixels:
    """Halving and then interpolating is as smooth as OpenCV's area average at other scales, and much faster."""
    size = (max(1, round(pixels.shape[1] * scale)), max(1, round(pixels.shape[0] * scale)))
    smaller: cv2.typing.MatLike = pixels
    while smaller.shape[1] > 1.7 * size[0] and min(smaller.shape[:2]) > 1:
        smaller = cv2.resize(smaller, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.resize(smaller, size, interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_LINEAR))


def decode(source: bytes | Image.Image, max_pixels: int) -> tuple[Image.Image, float]:
    """The upright RGB image without its metadata, and how many of the original's pixels make one of its own."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow warns of large images, which have a limit here, and of bad EXIF
            image = _open(source) if isinstance(source, bytes) else source
            if image.width * image.height > max_pixels:
                raise Image.DecompressionBombError
            side = max(image.size)
            factor = -(-side // KEPT_SIDE)
            if image is not source:
                image.draft("RGB", (image.width // factor or 1, image.height // factor or 1))
            ImageOps.exif_transpose(image := image.copy() if image is source else image, in_place=True)
            image = _flattened(image)
            if (rest := -(-max(image.size) // KEPT_SIDE)) > 1:
                image = image.reduce(rest)
    except Image.DecompressionBombError:
        raise ImageTooLargeError(
            f"The image is over the limit of {max_pixels // 10**6} megapixels. Crop it to the puzzle, or shrink it."
        ) from None
    except Image.UnidentifiedImageError:
        raise ImageError(
            f"This is not an image that can be opened ({', '.join(FORMATS)}, HEIC), nor a text puzzle in UTF-8. "
            "Take the screenshot again, or save the text as UTF-8."
        ) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError, ZeroDivisionError) as error:
        raise ImageError(f"The image is damaged or cut short ({error}). Save or send it again.") from None
    image.info = {}
    return image, side / max(image.size)


def _open(data: bytes) -> Image.Image:
    if data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS and b"avif" not in data[8:32]:
        try:
            import pillow_heif
        except ImportError:
            raise ImageError(
                "This is a HEIC image: run `pip install pillow-heif` where solve-shot is installed, "
                "or send it as a JPEG or a PNG."
            ) from None
        heic: Image.Image = pillow_heif.open_heif(data).to_pillow()
        return heic
    return Image.open(io.BytesIO(data), formats=FORMATS)


def _flattened(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # `convert` would clip 16-bit grey to white
        levels = np.asarray(image, np.float32)
        image = Image.fromarray((levels * (255 / max(float(levels.max()), 1e-6))).clip(0).astype(np.uint8))
    if image.has_transparency_data:
        layer = image if image.mode == "RGBA" else image.convert("RGBA")
        alpha = layer.getchannel("A")
        if alpha.getextrema() != (255, 255):
            # Letters alone on a clear ground need a backing that is unlike them.
            glimpse = np.asarray(layer.resize((64, 64), Image.Resampling.NEAREST), np.float32)
            opaque = glimpse[glimpse[..., 3] > 127, :3]
            pale = len(opaque) > 0 and opaque.size < glimpse.size / 3 and opaque.mean() > 170
            image = Image.new("RGB", layer.size, "black" if pale else "white")
            image.paste(layer, mask=alpha)
    return image if image.mode == "RGB" else image.convert("RGB")

import io
import struct
import sys
import warnings
import zlib
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pytest
from PIL import Image, ImageDraw

from solve_shot.images.decode import KEPT_SIDE, decode
from solve_shot.solvers.errors import InputError, TooLargeError

LIMIT = 110_000_000
ORIENTATION = 0x0112


def picture():
    """Grey, with a dark patch at the top left, so that any turn or loss of levels shows."""
    image = Image.new("RGB", (96, 64), (200, 200, 200))
    ImageDraw.Draw(image).rectangle((0, 0, 31, 15), (40, 40, 40))
    ImageDraw.Draw(image).rectangle((64, 48, 95, 63), "white")
    return image


def saved(image, kind="PNG", **settings):
    file = io.BytesIO()
    image.save(file, kind, **settings)
    return file.getvalue()


def is_the_picture(image):
    return image.mode == "RGB" and np.abs(np.asarray(image, int) - np.asarray(picture())).mean() < 3


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *(("PNG", mode) for mode in ("RGB", "RGBA", "L", "LA", "P")),
        *(("JPEG", mode) for mode in ("RGB", "L", "CMYK")),
        *((kind, "RGB") for kind in ("WEBP", "AVIF", "GIF", "BMP")),
        *(("TIFF", mode) for mode in ("CMYK", "F")),
    ],
)
def test_formats_and_modes(kind, mode):
    image, reduction = decode(saved(picture().quantize() if mode == "P" else picture().convert(mode), kind), LIMIT)
    assert is_the_picture(image) and reduction == 1


def test_sixteen_bit_grey_is_not_clipped():
    deep = Image.fromarray(np.asarray(picture().convert("L"), np.uint16) * 257)
    assert is_the_picture(decode(saved(deep), LIMIT)[0])


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "TIFF"])
@pytest.mark.parametrize(
    ("orientation", "turn"), [(2, "FLIP_LEFT_RIGHT"), (3, "ROTATE_180"), (6, "ROTATE_90"), (8, "ROTATE_270")]
)
def test_exif_sets_it_upright_and_is_dropped(kind, orientation, turn):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    image, _ = decode(saved(picture().transpose(Image.Transpose[turn]), kind, exif=exif), LIMIT)
    assert is_the_picture(image) and not image.info


def test_garbled_exif_does_not_lose_the_image():
    assert is_the_picture(decode(saved(picture(), exif=b"Exif\0\0MM\0*\xff\xff garbled"), LIMIT)[0])


@pytest.mark.parametrize(("ink", "ground"), [(0, 255), (255, 0)])
@pytest.mark.parametrize("palette", [False, True])
def test_ink_on_a_clear_ground_shows(ink, ground, palette):
    layer = Image.new("RGBA", (60, 60), (ink, ink, ink, 0))
    ImageDraw.Draw(layer).rectangle((20, 20, 40, 40), (ink, ink, ink, 255))
    image, _ = decode(saved(layer.quantize() if palette else layer), LIMIT)
    assert [image.getpixel(point)[0] for point in ((30, 30), (2, 2))] == [ink, ground]


def test_a_large_image_is_reduced_and_says_by_how_much():
    image, reduction = decode(saved(Image.new("L", (8000, 4000)), "JPEG"), LIMIT)
    assert image.width <= KEPT_SIDE and image.width * reduction == 8000


@pytest.mark.parametrize("kind", ["JPEG", "BMP"])
@pytest.mark.parametrize(
    ("size", "width"),
    [
        *(((1170, 7600), 1170), ((1080, 12_000), 1080), ((1440, 3200), 1440), ((1440, 13_000), 720)),  # screens
        *(((4032, 3024), 2016), ((3000, 4000), 1500), ((6000, 4000), 3000)),  # photos
    ],
)
def test_a_long_screenshot_stays_legible_and_a_photo_is_reduced(kind, size, width):
    image, reduction = decode(saved(Image.new("L", size), kind), LIMIT)
    assert (image.width, image.width * reduction) == (width, size[0])


class Slow(Image.Image):
    """An image whose decoding waits to be let go."""

    def __init__(self):
        super().__init__()
        self.begun, self.let_go = Event(), Event()

    def copy(self):
        self.begun.set()
        assert self.let_go.wait(10)
        return picture()


def test_threads_that_decode_leave_the_hosts_warnings_alone():
    warnings.simplefilter("error")
    before, images = list(warnings.filters), [Slow(), Slow()]
    with ThreadPoolExecutor(2) as pool:
        decodings = [pool.submit(decode, image, LIMIT) for image in images]
        assert all(image.begun.wait(10) for image in images)
        with pytest.raises(UserWarning):
            warnings.warn("the host's own", stacklevel=1)
        warnings.filterwarnings("ignore", "set meanwhile")
        for image, decoding in zip(images, decodings, strict=True):
            image.let_go.set()
            assert is_the_picture(decoding.result()[0])
    assert warnings.filters[1:] == before and warnings.filters[0][1].pattern == "set meanwhile"


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_pillows_own_warnings_are_not_passed_on(kind, recwarn):
    data = saved(picture(), kind, exif=b"Exif\0\0MM\0*\0\0\0\x08\0\x09cut")
    assert is_the_picture(decode(data, LIMIT)[0]) and not recwarn.list
    Image.open(io.BytesIO(data)).getexif()
    assert recwarn.list


def test_the_callers_image_is_left_alone():
    own = picture()
    own.info["note"] = "kept"
    assert decode(own, LIMIT)[0] is not own and own.info == {"note": "kept"}


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "AVIF", "GIF", "TIFF"])
@pytest.mark.parametrize("share", [0.1, 0.6])
def test_a_truncated_file_is_refused(kind, share):
    data = saved(Image.fromarray(np.random.default_rng(0).integers(0, 256, (48, 48, 3), np.uint8)), kind)
    with pytest.raises(InputError, match="cut short"):
        decode(data[: int(len(data) * share)], LIMIT)


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_a_pixel_bomb_is_refused_by_its_header(side):
    data = saved(picture())
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(TooLargeError, match="110 megapixels"):
        decode(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:], LIMIT)


def test_heic_without_its_library_names_the_remedy(monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(InputError, match=r"HEIC.*pip install pillow-heif"):
        decode(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), LIMIT)


def test_heic_with_its_library():
    heif = pytest.importorskip("pillow_heif")
    turned, file = picture().transpose(Image.Transpose.ROTATE_90), io.BytesIO()
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    heif.from_pillow(turned).save(file, exif=exif.tobytes(), quality=90)
    assert is_the_picture(decode(file.getvalue(), LIMIT)[0])
    with pytest.raises(TooLargeError):
        decode(file.getvalue(), 100)
    with pytest.raises(InputError, match="cut short"):
        decode(file.getvalue()[:-60], LIMIT)

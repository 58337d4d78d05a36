import io

import cv2
import numpy as np
import pytest
from PIL import Image, ImageCms

from solve_shot import solve
from solve_shot.images.decode import decode
from solve_shot.png_chunks import chunk, with_chunk
from solve_shot.vision.colour import difference
from tools.render import puzzles, render

LIMIT = 110_000_000
SRGB, BT2020, P3 = 1, 9, 12
ORDINARY, PQ, HLG = 13, 16, 18
FROM_SRGB = {
    SRGB: np.eye(3),
    BT2020: [(0.6274, 0.3293, 0.0433), (0.0691, 0.9195, 0.0114), (0.0164, 0.0880, 0.8956)],
    P3: [(0.8225, 0.1775, 0), (0.0332, 0.9668, 0), (0.0171, 0.0724, 0.9105)],
}
COLOURS = [(255, 255, 255), (0, 0, 0), (18, 18, 19), (120, 124, 126), (106, 170, 100), (201, 180, 88), (0, 122, 255)]
STRIPES = np.array([COLOURS], np.uint8).repeat(16, axis=0).repeat(16, axis=1)


def in_hdr(pixels, primaries=BT2020, transfer=PQ, white=203):
    """Levels from 0 to 1."""
    levels = np.asarray(pixels) / 255
    light = np.where(levels < 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    nits = white * light @ np.transpose(FROM_SRGB[primaries])
    if transfer == PQ:
        power = (nits / 10_000) ** (2610 / 16384)
        return ((3424 + 2413 * 32 * power) / (4096 + 2392 * 32 * power)) ** (2523 / 32)
    scene = nits / 1000 / (nits @ (0.2627, 0.6780, 0.0593) / 1000 + 1e-9)[..., None] ** (1 / 6)
    return np.where(scene < 1 / 12, (3 * scene) ** 0.5, 0.178833 * np.log((12 * scene).clip(1) - 0.284669) + 0.559911)


def png(levels, primaries=BT2020, transfer=PQ):
    data = cv2.imencode(".png", (levels[..., ::-1] * 65535).round().astype(np.uint16))[1].tobytes()
    return with_chunk(data, chunk(b"cICP", bytes([primaries, transfer, 0, 1])))


def saved(levels, kind, **settings):
    file = io.BytesIO()
    Image.fromarray((levels * 255).round().astype(np.uint8)).save(file, kind, quality=100, **settings)
    return file.getvalue()


def worst_difference(data):
    image, _ = decode(data, LIMIT)
    assert not image.info
    return max(difference(image.getpixel((16 * n + 8, 8)), colour) for n, colour in enumerate(COLOURS))


@pytest.mark.parametrize(("primaries", "transfer"), [(BT2020, PQ), (BT2020, HLG), (P3, PQ), (SRGB, PQ)])
def test_an_hdr_png_has_the_colours_of_the_ordinary_one(primaries, transfer):
    assert worst_difference(png(in_hdr(STRIPES, primaries, transfer), primaries, transfer)) < 3


def test_a_png_tagged_as_ordinary_is_left_as_it_is():
    assert worst_difference(png(STRIPES / 255, SRGB, ORDINARY)) == 0


@pytest.mark.parametrize("transfer", [PQ, HLG])
def test_avif(transfer):
    data = saved(in_hdr(STRIPES, BT2020, transfer), "AVIF", subsampling="4:4:4")
    start = data.index(b"colrnclx") + 8
    assert worst_difference(data[:start] + bytes([0, BT2020, 0, transfer]) + data[start + 4 :]) < 7  # 8-bit YUV


def test_heic():
    pytest.importorskip("pillow_heif").register_heif_opener()
    data = saved(in_hdr(STRIPES), "HEIF", chroma=444, color_primaries=BT2020, transfer_characteristics=PQ)
    assert worst_difference(data) < 5


def test_a_colour_profile_that_says_hdr_is_obeyed_and_dropped():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    profile += b"cicp\0\0\0\0" + bytes([BT2020, PQ, 0, 1])
    assert worst_difference(saved(in_hdr(STRIPES), "PNG", icc_profile=profile)) < 3


def test_a_colour_brighter_than_white_keeps_its_hue():
    image, _ = decode(png(in_hdr([[(255, 160, 80)]], white=1000)), LIMIT)
    assert difference(image.getpixel((0, 0)), (255, 160, 80)) < 3


def test_the_overlay_of_an_hdr_screenshot_looks_like_that_of_the_ordinary_one():
    screen = render(puzzles.boggle(1).puzzle).image
    ordinary, hdr = solve(screen), solve(png(in_hdr(screen)))
    assert hdr.rows == ordinary.rows
    assert np.abs(np.asarray(hdr.draw(), int) - np.asarray(ordinary.draw())).mean() < 3

"""HDR images, which are dull and grey if their levels are taken for sRGB's. The curves are those of ITU-R BT.2100."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from PIL import Image

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

WHITE_NITS = 203  # what an ordinary screen's white is given in HDR, by ITU-R BT.2408
PQ, HLG = 16, 18
HEADER_BYTES = 2**16
BAND_PIXELS = 2**18  # converted at once, which bounds the memory

# From linear BT.2020 and Display P3 to linear sRGB.
_TO_SRGB = {
    9: ((1.6605, -0.5876, -0.0729), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1188)),
    12: ((1.2249, -0.2249, 0.0), (-0.0421, 1.0421, 0.0), (-0.0196, -0.0786, 1.0982)),
}


class Signal(NamedTuple):
    """What an image's levels stand for, by the code points of ITU-T H.273."""

    primaries: int
    transfer: int


def signal_of(image: Image.Image, data: bytes) -> Signal | None:
    """What the file or else its colour profile says, if that is HDR. 16-bit grey is left to be stretched to white."""
    tag, header = b"", data[:HEADER_BYTES]  # Pillow passes over these tags
    if image.format == "PNG":
        tag = _after(b"\0\0\0\x04cICP", header.partition(b"IDAT")[0])[:2]
    elif image.format in ("AVIF", "HEIF") and (box := _after(b"colr", header)).startswith(b"nclx"):
        tag = box[5:8:2]  # only the first box counts: a later one may be for a gain map over an ordinary image
    if not tag and isinstance(profile := image.info.get("icc_profile"), bytes):
        tag = _after(b"cicp\0\0\0\0", profile)[:2]
    return Signal(*tag) if len(tag) == 2 and tag[1] in (PQ, HLG) and not image.mode.startswith("I") else None


def _after(name: bytes, data: bytes) -> bytes:
    return data.partition(name)[2]


def as_srgb(image: Image.Image, signal: Signal) -> Image.Image:
    """The RGB image as an ordinary screenshot would show it. What is brighter than white keeps its hue."""
    import numpy as np

    pixels = np.array(image)
    to_srgb = np.array(_TO_SRGB.get(signal.primaries, np.eye(3)), np.float32)
    for band in np.array_split(pixels, 1 + image.width * image.height // BAND_PIXELS):
        light = (_nits(band, signal.transfer) @ to_srgb.T / WHITE_NITS).clip(0)
        light /= np.maximum(np.maximum(light[..., :1], light[..., 1:2]), light[..., 2:]).clip(1)
        band[:] = np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055) * 255 + 0.5
    return Image.fromarray(pixels)


def _nits(pixels: NDArray[np.uint8], transfer: int) -> NDArray[np.float32]:
    import numpy as np

    levels = np.linspace(0, 1, 256, dtype=np.float32)
    if transfer == PQ:
        root = levels ** (1 / 78.84375)
        nits = (10_000 * ((root - 0.8359375).clip(0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578))[pixels]
    else:  # on the reference display, of 1,000 nits
        curve = np.where(levels < 0.5, levels**2 / 3, (np.exp((levels - 0.55991073) / 0.17883277) + 0.28466892) / 12)
        scene = curve[pixels]
        nits = 1000 * scene * (scene @ np.array([0.2627, 0.6780, 0.0593], np.float32))[..., None] ** 0.2
    return np.asarray(nits, np.float32)

"""Taking off a picture what a night filter, a lamp or a photographed screen has put on it."""

import cv2
import numpy as np

from solve_shot.vision.picture import Pixels, grain, resized

LEAST_GAIN, MOST_GAIN = 1.12, 2.6
RIPPLE_SIDE = 768  # of the copy in which ripples are sought
WIDEST_RIPPLE = 60  # in its pixels
_THIRDS = np.exp(2j * np.pi / 3 * np.arange(3)).astype(np.complex64)


def restored(rgb: Pixels) -> Pixels:
    return _untinted(_without_moire(rgb) if grain(rgb[::16]) > 1 and min(rgb.shape[:2]) > WIDEST_RIPPLE else rgb)


def _untinted(rgb: Pixels) -> Pixels:
    """Nearly any screen has some white, in which each channel peaks."""
    sample = np.sort(rgb[::7, ::7].reshape(-1, 3), axis=0, kind="stable")
    peaks = np.maximum(sample[-1 - len(sample) // 1000], 1)
    if (gains := np.minimum(peaks.max() / peaks, MOST_GAIN)).max() < LEAST_GAIN:
        return rgb
    return np.asarray(cv2.transform(rgb, np.diag(gains)), np.uint8)


def _without_moire(rgb: Pixels) -> Pixels:
    """A screen's red, green and blue lie side by side, so across its moire the hue goes round and round.

    A picture's own hues go to and fro, which gives each frequency as much power as its opposite.
    """
    small = cv2.resize(resized(rgb, min(1.0, RIPPLE_SIDE / min(rgb.shape[:2]))), (RIPPLE_SIDE,) * 2).astype(np.float32)
    spectrum = np.fft.fftshift(np.fft.fft2(small @ _THIRDS / (small.sum(axis=2) + 60)))
    power = cv2.GaussianBlur(np.abs(spectrum).astype(np.float32) ** 2, (0, 0), 2) + 1e-6
    one_sided = (1 - 3 * np.roll(power[::-1, ::-1], 1, axis=(0, 1)) / power).clip(0)
    one_sided *= np.hypot(*np.indices(power.shape) - RIPPLE_SIDE // 2) > RIPPLE_SIDE / WIDEST_RIPPLE
    ripple = np.fft.ifft2(np.fft.ifftshift(spectrum * np.sqrt(one_sided)))
    if np.percentile(np.abs(ripple[::4, ::4]), 75) < 0.012:
        return rgb
    light = (1 + 2.2 * (ripple[..., None] * _THIRDS.conj()).real).clip(0.5).astype(np.float32)
    return np.asarray(
        cv2.divide(rgb, cv2.resize(light, rgb.shape[1::-1], interpolation=cv2.INTER_CUBIC), dtype=cv2.CV_8U), np.uint8
    )

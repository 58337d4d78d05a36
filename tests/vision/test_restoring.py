import numpy as np
import pytest

from solve_shot.vision.restoring import restored
from tools.render import puzzles, render

SCREEN = np.asarray(render(puzzles.boggle(1).puzzle).image)


def error(pixels):
    return np.abs(pixels.astype(int) - SCREEN).mean()


def test_a_screenshot_is_left_alone():
    assert restored(SCREEN) is SCREEN


def test_a_tint_is_taken_off():
    assert error(restored((SCREEN * (1, 0.8, 0.5)).astype(np.uint8))) < 2


@pytest.mark.parametrize("way", [(0.3, 0.1), (-0.2, 0.5)])
def test_coloured_moire_is_taken_off(way):
    phases = np.tensordot(way, np.indices(SCREEN.shape[:2]), 1)[..., None] + 2 * np.pi / 3 * np.arange(3)
    striped = (SCREEN * (0.9 + 0.1 * np.sin(phases))).astype(np.uint8)
    assert error(restored(striped) / 0.9) < error(striped / 0.9) / 3


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 2), (70, 70)])
def test_any_size_will_do(shape):
    noise = np.random.default_rng(0).integers(0, 255, (*shape, 3), np.uint8)
    assert restored(noise).shape == noise.shape

"""An on-screen keyboard, and the colour of each of its keys."""

from typing import NamedTuple

import numpy as np

from solve_shot.vision.colour import Colour, usual_colour
from solve_shot.vision.picture import Picture
from solve_shot.vision.writing.glyphs import Glyphs

LAYOUTS = (
    ("QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"),
    ("QWERTZUIOP", "ASDFGHJKL", "YXCVBNM"),
    ("AZERTYUIOP", "QSDFGHJKLM", "WXCVBN"),
)
MOST_GLYPHS = 600
PITCHES = (1.3, 8)  # in letters' heights
LEAST_SEEN = 0.5  # of a row's letters; those of spent keys may be too dim


class _Row(NamedTuple):
    seen: int
    left: float  # the middle of its first key
    y: float
    pitch: float
    height: float  # of its letters


def find_keyboard(picture: Picture, glyphs: Glyphs) -> dict[str, Colour]:
    """Each key's colour by its letter; nothing if there is no keyboard."""
    glyphs = glyphs[glyphs.letter > 0.4]
    glyphs = glyphs[np.argsort(-glyphs.centres[:, 1])[:MOST_GLYPHS]]
    rows = {keys: row for keys in {keys for layout in LAYOUTS for keys in layout} if (row := _row(glyphs, keys))}
    layout = max(LAYOUTS, key=lambda layout: sum(rows[keys].seen for keys in layout if keys in rows))
    found = {keys: rows[keys] for keys in layout if keys in rows}
    if len(found) < 2:
        return {}
    return {key: _colour(picture, row, place) for keys, row in found.items() for place, key in enumerate(keys)}


def _row(glyphs: Glyphs, keys: str) -> _Row | None:
    """Each level pair of the row's letters says where the others should be."""
    places = np.strings.find(keys, glyphs.capitals)
    glyphs, places = glyphs[places >= 0], places[places >= 0]
    (x, y), heights = glyphs.centres.T, glyphs.heights
    level = np.abs(y - y[:, None]) < 0.4 * heights
    steps = places - places[:, None]
    pitches = (x - x[:, None]) / steps.clip(1)
    first, second = np.nonzero(
        level & (steps > 1) & (pitches > PITCHES[0] * heights) & (pitches < PITCHES[1] * heights)
    )
    if not len(first):
        return None
    pitch = pitches[first, second, None]
    agree = level[first] & (np.abs(x - x[first, None] - steps[first] * pitch) < 0.15 * pitch)
    members = agree[agree.sum(axis=1).argmax()]
    if (seen := len(set(places[members]))) <= LEAST_SEEN * len(keys):
        return None
    step, left = np.polyfit(places[members], x[members], 1)
    return _Row(seen, left, float(np.median(y[members])), step, float(np.median(heights[members])))


def _colour(picture: Picture, row: _Row, place: int) -> Colour:
    x, across, down = row.left + place * row.pitch, 0.33 * row.pitch, 0.9 * row.height
    left, right = np.clip([x - across, x + across], 0, picture.width - 1).astype(int)
    top, bottom = np.clip([row.y - down, row.y + down], 0, picture.height - 1).astype(int)
    return usual_colour(picture.rgb[top : bottom + 1, left : right + 1])

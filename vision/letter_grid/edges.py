"""Winning back the outer rows and columns of a board that the finder dropped: those under a path, or with holes."""

import numpy as np

from solve_shot.vision.lattice import Lattice
from solve_shot.vision.letter_grid.finder import NO_GLYPH, ON_POINT, Found
from solve_shot.vision.letter_grid.tiles import Placer
from solve_shot.vision.picture import Picture
from solve_shot.vision.writing.letters import see

MAX_ADDED = 4


def whole_lattice(picture: Picture, found: Found) -> Lattice:
    lattice = found.lattice
    for _ in range(MAX_ADDED):
        height, width = lattice.height, lattice.width
        sides = [
            (lattice.cropped(-1, 0, 1, width), lattice.cropped(-1, 0, height + 1, width)),
            (lattice.cropped(height, 0, 1, width), lattice.cropped(0, 0, height + 1, width)),
            (lattice.cropped(0, -1, height, 1), lattice.cropped(0, -1, height, width + 1)),
            (lattice.cropped(0, width, height, 1), lattice.cropped(0, 0, height, width + 1)),
        ]
        if not (wider := next((wider for line, wider in sides if _belongs(picture, found, line)), None)):
            break
        lattice = wider
    return lattice


def _belongs(picture: Picture, found: Found, line: Lattice) -> bool:
    """Do this line's cells hold letters like the board's, and no running text?"""
    placer, glyphs = Placer(line, found), found.glyphs
    places = line.places(glyphs.centres)
    odd = np.abs(np.log(glyphs.heights / np.median(found.seated.heights)))
    inside = ((places > -0.4) & (places < np.array([line.height, line.width]) - 0.6)).all(axis=1)
    letters = inside & (glyphs.letter > 0.7) & (odd < 0.45)
    off = np.abs(places - np.rint(places)).max(axis=1)
    exact = letters & (off < 0.12)
    if not exact.any() or np.count_nonzero(letters & (off > ON_POINT)) > 0.15 * len(line.cells):
        return False
    legible = see(picture, placer.spots(line.cells)).clarity > 0.8
    if legible.mean() >= 0.6 and legible.sum() > 2:
        return bool(np.median(odd[exact]) < 0.15 or exact.sum() >= max(5, 0.8 * len(legible)))
    # Beside a board that has holes, one letter that is just like the others is enough.
    stroke = np.abs(np.log((glyphs.stroke + 0.01) / np.median(found.seated.stroke)))
    twins = exact & (odd < 0.08) & (stroke < 0.25) & (glyphs.dark == (found.seated.dark.mean() > 0.5))
    twins &= ~np.isin(glyphs.capitals, ["I", "L", "O"])
    holed = np.count_nonzero(found.members == NO_GLYPH) > 0.08 * found.members.size
    return bool(holed and legible[np.rint(places[twins]).astype(int).sum(axis=1)].any())

"""Like cells in a line: found by their outlines, as answer slots are, or by their letters, as a rack or keys are."""

from collections.abc import Iterator
from itertools import islice

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.board_cells import read_board
from solve_shot.vision.box_runs import Runs
from solve_shot.vision.boxes import ROUND, Boxes
from solve_shot.vision.cell_chances import cell_chances
from solve_shot.vision.cells import blank_cells, spots_of, with_letters
from solve_shot.vision.lattice import Lattice
from solve_shot.vision.picture import Picture
from solve_shot.vision.scene import EMPTY, Row
from solve_shot.vision.writing.glyphs import Glyphs
from solve_shot.vision.writing.letters import Reader, Spot, see

FAINTEST_LETTER = 20  # in levels of one channel
MOST_GLYPHS, MOST_LINES, MOST_ROWS = 300, 12, 5
LONGEST = 12  # places in a row of letters
USUAL_LENGTH = 8  # a shorter row gets spare places to reach this
STEPS = (1.3, 6.0)  # from letter to letter, in their heights. The letters of a word are closer.
USUAL_STEP = 1.1  # in the tiles' sides
SLACK = 0.17  # how far a letter may lie from its place, in steps
PATCH = 32


def box_rows(picture: Picture, runs: Runs, family: int, glyphs: Glyphs, reader: Reader) -> Iterator[Row]:
    centres, side = np.concatenate(runs.centres), float(runs.size.min())
    cells = blank_cells(picture, centres, side)
    glyphs = glyphs[(glyphs.heights > 0.22 * side) & (glyphs.heights < 0.92 * side) & (glyphs.letter > 0.5)]
    inside = np.abs(glyphs.centres - centres[:, None]).max(axis=2, initial=0) < 0.25 * side
    seated = inside.any(axis=1)
    contrasts = np.array([np.abs(np.subtract(cell.ink, cell.ground)).max() for cell in cells])
    if len(inked := np.flatnonzero(seated | (contrasts > FAINTEST_LETTER))):
        nearest = (
            (inside[seated] * glyphs.legibility * glyphs.heights).argmax(axis=1) if seated.any() else np.zeros(0, int)
        )
        own = dict(zip(np.flatnonzero(seated).tolist(), spots_of(glyphs[nearest]), strict=True))
        height = float(np.median([spot.height for spot in own.values()] or side / 2))
        spots = [own.get(n) or Spot(*cells[n].centre, height) for n in inked.tolist()]
        priors = np.where(seated[inked], 0.9, 0.3).astype(np.float32)
        read = with_letters([cells[n] for n in inked], see(picture, spots), priors, reader, second_opinion=False)
        rounds = [cell.text for cell in read if cell.text != EMPTY]
        are_tokens = len(rounds) > 2 and len(set(rounds)) == 1  # a coin or an egg passes for a round letter
        for n, cell in zip(inked, read, strict=True):
            cells[n] = cells[n] if cell.text in "CDGOQ" and (are_tokens or not seated[n]) else cell
    each = iter(cells)
    for run in runs.centres:
        may_go_on = bool(len(runs.faint)) and np.abs(run[:, None] - runs.faint).max(axis=2).min() < 1.7 * runs.size[0]
        yield Row(
            may_go_on=bool(may_go_on),
            cells=tuple(islice(each, len(run))),
            size=float(runs.size[0]),
            shape=runs.shape,
            family=family,
        )


def letter_rows(
    picture: Picture, glyphs: Glyphs, boxes: Boxes, board: Lattice | None, reader: Reader, *, fewest: int = 0
) -> Iterator[Row]:
    """Those with the most and the largest letters, near the board. A place is open as far as it looks like theirs."""
    letters = glyphs[glyphs.letter + glyphs.digit > 0.4]
    plain = letters[letters.legibility > 0.75]
    away = (
        np.abs(board.places(letters.centres) - board.middle).max(axis=1) / max(board.height, board.width)
        if board
        else 0
    )
    letters = letters[np.argsort(-letters.heights * (0.1 + letters.legibility) / (0.3 + away))[:MOST_GLYPHS]].lone()
    boxes = boxes[~boxes.flat & (boxes.fills > ROUND)]
    spaced = [row for line in islice(_lines(letters), MOST_LINES) if (row := _spaced(line, boxes))]
    spaced = [row for row in spaced if not _is_running_text(*row, plain)]
    if sum(len(places) for _, places, _ in spaced if len(places) > 5) < fewest:
        return
    for lattice, places, seated in sorted(spaced, key=lambda row: -len(row[1]) * row[0].pitch ** 0.5)[:MOST_ROWS]:
        spare = max(USUAL_LENGTH - lattice.width, 2)
        (_, left), (_, right) = lattice.places([(0, 0), (picture.width, 0)])
        first = max(-spare, min(int(left + 0.3), 0))
        lattice = lattice.cropped(
            0, first, 1, min(spare, max(int(right - 0.3) + 1 - lattice.width, 0)) + lattice.width - first
        )
        spots = {(0, place - first): spot for place, spot in zip(places.tolist(), spots_of(seated), strict=True)}
        outlined = np.zeros((1, lattice.width), bool)
        grid = read_board(
            cell_chances(picture, lattice), spots, outlined, reader, second_opinion=False, least_prior=0.5
        )
        likeness = _likeness(picture, lattice, places - first).tolist()
        cells = tuple(cell._replace(open=like) for cell, like in zip(grid.cells.values(), likeness, strict=True))
        yield Row(cells=cells, size=lattice.pitch, shape="letters")


def _is_running_text(lattice: Lattice, places: NDArray[np.intp], seated: Glyphs, letters: Glyphs) -> bool:
    """Whether like letters lie between its own, or its own are mostly missing."""
    level = letters[np.abs(letters.centres[:, 1] - seated.centres[:, 1].mean()) < 0.5 * seated.heights.mean()]
    columns = lattice.places(level.centres[level.heights > 0.65 * seated.heights.mean()])[:, 1]
    between = (np.abs(columns - columns.round()) > 0.25) & (columns > -0.8) & (columns < lattice.width - 0.2)
    return bool(between.sum() > len(places) / 4 or len(places) < 0.3 * lattice.width)


def _lines(letters: Glyphs) -> Iterator[Glyphs]:
    """Letters of one height that stand level, from left to right."""
    while len(letters):
        y, heights = letters.centres[:, 1], letters.heights
        alike = (np.abs(y - y[:, None]) < 0.35 * heights) & (np.abs(np.log(heights / heights[:, None])) < 0.4)
        chosen = alike[(alike @ (heights**2 * letters.legibility) + heights).argmax()]
        line, letters = letters[chosen], letters[~chosen]
        yield line[np.argsort(line.centres[:, 0])]


def _spaced(line: Glyphs, boxes: Boxes) -> tuple[Lattice, NDArray[np.intp], Glyphs] | None:
    """The even spacing that seats the most of these letters, the places that they have on it, and those letters."""
    height, (x, y) = float(np.median(line.heights)), line.centres.T
    off, sides = np.abs(boxes.centres - line.centres[:, None]).max(axis=2), boxes.sizes[:, 0]
    around = (off < 0.22 * sides) & (sides > 1.4 * height) & (sides < 4.2 * height)  # by letter and box
    side = float(np.median((around * sides).max(axis=1)[around.any(axis=1)])) if around.any() else 0.0
    gaps = np.concatenate([np.diff(x), x[2:] - x[:-2]])  # the gaps between tiles pass for the letter I
    steps = np.append(gaps[:, None] / np.arange(1, USUAL_LENGTH if side else 3), USUAL_STEP * side)
    if not len(steps := steps[(steps > STEPS[0] * height) & (steps < STEPS[1] * height)]):
        return None
    exact = (x - x[:, None]) / steps[:, None, None]  # by step, first letter and letter
    misses = np.abs(exact - exact.round())
    seated = (misses < SLACK * (1 + np.abs(exact) / 12)) & (exact > -0.5) & (exact < LONGEST - 0.5)
    fitness = np.log(steps)  # half a step seats as many
    fitness -= 4 * np.minimum(np.abs(np.log(steps / (USUAL_STEP * side))), 0.4) if side else 0
    worth = line.legibility + 0.3 + around.any(axis=1)
    merits = (seated * (1 - misses)) @ worth + fitness[:, None]
    best, first = np.unravel_index(merits.argmax(), merits.shape)
    members = np.flatnonzero(seated[best, first])
    members = members[np.argsort(-worth[members])]
    places, once = np.unique(exact[best, first, members].round().astype(np.intp), return_index=True)
    members = members[once]
    if line.legibility[members].max() < 0.6 or (line.legibility[members].sum() < 2.5 and not around[members].any()):
        return None
    step = float(np.polyfit(places, x[members], 1)[0]) if places[-1] else float(steps[best])
    start = np.median(np.column_stack([x[members] - places * step, y[members]]), axis=0)
    letter, box = np.nonzero(around[members])
    if len(box):  # a letter may be set off its tile's centre
        start = np.median(boxes.centres[box] - np.outer(places[letter], (step, 0)), axis=0)
    return Lattice.upright(start[0], start[1], step, step, 1, int(places[-1]) + 1), places, line[members]


def _likeness(picture: Picture, row: Lattice, lettered: NDArray[np.intp]) -> NDArray[np.float64]:
    size = (round(row.width * row.pitch), round(1.1 * row.pitch))
    strip = cv2.getRectSubPix(picture.rgb, size, row.corners.mean(axis=0).tolist())
    strip = cv2.resize(strip, (row.width * PATCH, PATCH), interpolation=cv2.INTER_AREA)
    edges = cv2.morphologyEx(strip, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
    colours, outlines, near = (
        np.array(np.split(np.asarray(image), row.width, axis=1), np.float64)
        for image in (strip, edges, cv2.dilate(edges, np.ones((3, 3), np.uint8)))
    )
    rim = PATCH // 5
    inside = np.s_[:, rim:-rim, rim:-rim]
    unlike = np.abs(colours[:, None] - colours[lettered]).max(axis=4)[:, *inside]
    distance = np.quantile(unlike, 0.3, axis=(2, 3)).min(axis=1)  # the letter and its value cover less than the rest
    outline = outlines[lettered].min(axis=0, keepdims=True)
    outline[inside] = 0
    outlined = np.minimum(near, outline).sum(axis=(1, 2)) / max(outline.sum(), 1)
    return np.asarray(np.exp(-((distance / 22) ** 2)) * outlined)

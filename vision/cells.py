"""Reading the cells of a board, a row or a figure. This is the only place that says what a cell shows."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.colour import grounds_and_inks
from solve_shot.vision.lattice import Points
from solve_shot.vision.nets import Floats, log_odds, sigmoid
from solve_shot.vision.picture import Picture
from solve_shot.vision.scene import EMPTY, SeenCell
from solve_shot.vision.writing.glyphs import Glyphs
from solve_shot.vision.writing.letters import Predictions, Reader, Spot, in_one_case, ranked, settle
from solve_shot.vision.writing.net import CLASSES, QU

PLAIN_ODDS = 1.5  # the log-odds within which it is in doubt whether a cell has a letter
X_HEIGHT = 0.74  # of a small letter, to a capital


def spots_of(glyphs: Glyphs, scales: NDArray[np.float64] | float = 1.0) -> list[Spot]:
    """Where to look at letters of one type. In perspective, `scales` says how large each is drawn."""
    if not len(glyphs):
        return []
    centres, heights = glyphs.centres, glyphs.heights
    lower = glyphs.chances[:, 26:QU].sum() > glyphs.chances[:, :26].sum()
    short = lower & np.isin(glyphs.capitals, list("ACEMNORSUVWXZ"))
    usual = scales * np.median(heights / scales / np.where(short, X_HEIGHT, 1))
    # The dot of an i is a component of its own, so the letter's middle lies above its stem's.
    dotless = lower & np.isin(glyphs.capitals, ["I", "J", "L"]) & (heights < 0.88 * usual)
    centres[dotless, 1] -= 0.2 * heights[dotless]
    return list(map(Spot, *centres.T.tolist(), np.maximum(usual, heights / 1.15).tolist()))


def blank_cells(picture: Picture, centres: Points, side: float) -> list[SeenCell]:
    """Cells with their places and colours, and as yet no letters."""
    grounds, inks = (list(map(tuple, colours.tolist())) for colours in grounds_and_inks(picture, centres, side))
    return [
        SeenCell(EMPTY, centre=tuple(centre), ground=ground, ink=ink, lettered=0.0)
        for centre, ground, ink in zip(centres.tolist(), grounds, inks, strict=True)
    ]


def _nordic(cells: Sequence[SeenCell], seen: Predictions) -> dict[int, str]:
    """By place, each Æ and Ø with its plain letter. The net sees two letters in one, and a poor O in the other."""
    middles = seen.patches[:, 30:34, 30:34].reshape(len(cells), 16, 3).astype(int)
    to_ink, to_ground = np.abs(middles - np.array([[[c.ink], [c.ground]] for c in cells]).swapaxes(0, 1)).max(axis=3)
    likest = np.array(list(CLASSES))[in_one_case(seen.chances)[0].argmax(axis=1)]
    slashed = (likest == "O") & (to_ink < to_ground).any(axis=1) & (seen.clarity < 0.98)
    joined = np.isin(likest, list("AEF")) & (seen.several > np.where(seen.clarity < 0.8, 0.05, 0.4))
    return {n: "ØO" if slashed[n] else "ÆA" for n in np.flatnonzero(slashed | joined).tolist()}


def with_letters(
    cells: Sequence[SeenCell], seen: Predictions, priors: Floats, reader: Reader, *, second_opinion: bool = True
) -> list[SeenCell]:
    """The cells with what the letter net saw in them. `priors` are the finder's chances that each has writing."""
    nordic = _nordic(cells, seen) if cells and "Ø" in reader.accented else {}
    for n, pair in nordic.items():
        seen.chances[n] = np.array(list(CLASSES)) == pair[1]
    odds = log_odds(priors, 6) + log_odds(seen.clarity + seen.several + seen.digit, 5)
    written, lettered = odds > 0, sigmoid(odds).tolist()
    are_numbers = 2 * (seen.digit + seen.several)[written].sum() > written.sum()
    letters = iter(settle(seen.only(written), reader, second_opinion=second_opinion and not are_numbers))
    read = []
    for n, (cell, guess) in enumerate(zip(cells, in_one_case(seen.chances)[0], strict=True)):
        if written[n]:
            text, confidence, chances, doubtful = next(letters)
        else:
            text, confidence, chances, doubtful = EMPTY, 1.0, ranked(guess), priors[n] > 0.9
        if written[n] and n in nordic:
            text, confidence, chances = nordic[n][0], 0.95, dict(zip(nordic[n], (0.95, 0.05), strict=True))
        read.append(
            cell._replace(
                text=text,
                confidence=confidence * max(lettered[n], 1 - lettered[n]),
                chances=chances,
                doubtful=bool(doubtful or abs(odds[n]) < PLAIN_ODDS),
                lettered=lettered[n],
                digit=float(seen.digit[n]),
            )
        )
    return read

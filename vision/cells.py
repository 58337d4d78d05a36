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
from solve_shot.vision.writing.net import QU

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


def with_letters(
    cells: Sequence[SeenCell], seen: Predictions, priors: Floats, reader: Reader, *, second_opinion: bool = True
) -> list[SeenCell]:
    """The cells with what the letter net saw in them. `priors` are the finder's chances that each has writing."""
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

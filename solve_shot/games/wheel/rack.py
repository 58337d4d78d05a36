"""Letters to unscramble: the largest letters that lie in a row, with any like them that were lifted into the answer."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from solve_shot.games.evidence import ALPHABET_RUN, KEYBOARD_RUNS, ramp
from solve_shot.games.keyboard import keys_of
from solve_shot.games.mender import BROKEN, Texts, mended_figure
from solve_shot.games.reading import Candidate, Given, Reading, against
from solve_shot.games.slots import is_bare, is_lettered
from solve_shot.solvers.lexicon import NO_WORD
from solve_shot.solvers.notice import Notice
from solve_shot.vision.scene import HOLE, Figure, Row, Scene, SeenCell

FEWEST, BANK, MOST = 4, 10, 18  # letters: a bank has so many that one word cannot need them all
REACH = 5.0  # in tiles, from the rack to the answer
LETTER_HEIGHT = 0.52  # of a tile
MOST_TRIES = 20

UNSURE = Notice("unsure-row", "The letters were read as {read}. Check them.", "If wrong, use --wheel.", doubt="wheel")
NO_SLOT = Notice("no-slot", "Check how many letters the answer has.", "Use --lengths.", doubt="lengths")


class _Line(NamedTuple):
    cells: Sequence[SeenCell]
    step: float
    boxed: bool

    @property
    def letters(self) -> list[SeenCell]:
        return list(filter(is_lettered, self.cells))

    @property
    def y(self) -> float:
        return self.cells[0].centre[1]


def rack_of(scene: Scene, given: Given) -> Candidate | None:
    lines = [line for line in _lines(scene) if line.step > min(scene.size) / 25]
    if keys := keys_of(scene):  # a chat's keyboard may be larger than the game that it shows
        top = min(key.centre[1] for key in keys.values())
        lines = [line for line in lines if line.y < top - line.step / 2]
    if not (rack := max(lines, key=lambda line: len(line.letters) * line.step, default=None)) or not rack.letters:
        return None
    near = [line for line in lines if abs(line.y - rack.y) < REACH * rack.step]
    like = [line for line in near if abs(np.log(line.step / rack.step)) < 0.3]
    cells = _distinct([cell for line in (rack, *like) for cell in line.letters], rack.step)
    if len(cells) < FEWEST or sum(len(given.language.fold(cell.text)) for cell in cells) > MOST:
        return None
    centres = np.array([cell.centre for cell in cells])
    may_go_on = any(board.lattice.holds(centres).all() and scene.goes_on(board) for board in scene.boards)
    figure = Figure(cells=tuple(cells), size=LETTER_HEIGHT * rack.step)
    text, is_bank = given.language.fold(figure.text), len(cells) >= BANK
    slot = _slot([line for line in near if line.boxed], figure, rack.step)

    has_slot = is_bank and 2 < len(slot) < len(cells) and _is_bank(figure, rack.step)
    if may_go_on and not has_slot:
        return None  # they are what shows of a board that is cut off or covered
    from solve_shot.solvers.wheel import spelt_from  # it brings the crossword engine, and most screens have some row

    lexicon = given.lexicon()
    is_keys = any(run in text for run in (*KEYBOARD_RUNS, ALPHABET_RUN[:4]))
    span = round((rack.letters[-1].centre[0] - rack.letters[0].centre[0]) / rack.step) + 1  # a gap is a lifted letter's
    room = max(len(slot), span, *(sum(line.boxed or cell.text != HOLE for cell in line.cells) for line in like))

    def familiarity(letters: str) -> float:
        """Of the best word that uses them all, or that fills a bank's slot."""
        length = len(slot) if is_bank and slot else len(letters)
        return float(lexicon.familiarity(spelt_from(letters, lexicon, range(length, length + 1))).max(initial=-0.5))

    def fit(texts: Texts) -> float:
        return BROKEN * (1 - familiarity(given.language.fold("".join(texts)))) / 1.5

    def read() -> Reading:
        settled = mended_figure(figure, fit, MOST_TRIES)
        is_short = not is_bank and (room > len(cells) or familiarity(given.language.fold(settled.text)) < 0)
        unsure = is_short or any(cell.doubtful for cell in settled.cells) or (is_bank and len(cells) % 2 == 1)
        may_lack_boxes = is_bank and not (slot and _is_centred(slot, rack))
        notices = (UNSURE.about(read=settled.text),) * (unsure or is_keys) + (NO_SLOT,) * may_lack_boxes
        lengths = (len(slot),) if is_bank and slot else ()
        return Reading(None, {"wheel": settled.text, "row": True, "lengths": lengths}, notices, settled)

    others = sum(cell.text.isalpha() for board in scene.boards[:1] for cell in board.cells.values())
    largest = max(
        (board.lattice.pitch * len(board.cells) ** 0.5 for board in scene.boards if board.lattice.height > 4), default=0
    )
    facts = {
        "row: a word of all its letters": not is_bank and ramp(familiarity(text), -0.5, 0.6),
        "row: a box for each letter": len(slot) == len(cells),
        "row: a bank and a slot": has_slot,
        "row: on tiles": any(line.boxed and line.letters for line in like),
        "row: large letters": ramp(rack.step / min(scene.size), 0.07, 0.12),
    } | against(
        {
            "row": 1,
            "row: few letters": len(cells) < 6,
            "row: words as they lie": all(
                lexicon.find("".join(cell.text for cell in line.letters)) != NO_WORD for line in like if line.letters
            ),
            "row: keys": bool(keys) or is_keys,
            "row: what shows of a board": may_go_on,
            "row: unsure letters": ramp(sum(1 - cell.confidence for cell in cells) / len(cells), 0.02, 0.3),
            "row: a large board": ramp(largest / min(scene.size), 0.55, 0.8),
            "row: other letters": ramp(others - len(cells), 0, 20),
            "row: three lines or more": len({round(cell.centre[1] / rack.step) for cell in cells}) > 2 + is_bank,
        }
    )
    return Candidate(facts, read)


def _lines(scene: Scene) -> Iterator[_Line]:
    """A long, flat board is rows too."""
    for row in scene.rows:
        if row.shape != "dash" and len(row.cells) > 1:
            yield _Line(row.cells, _step(row), row.shape != "letters")
    for board in (board for board in scene.boards if board.lattice.height <= 5 and board.lattice.width > 3):
        rows = [
            [cell for (row, _), cell in sorted(board.cells.items()) if row == r and cell.text != HOLE] for r in range(5)
        ]
        lines = [_Line(cells, board.lattice.pitch, any(cell.outlined for cell in cells)) for cells in rows if cells]
        yield from lines if len(lines) <= 3 else ()


def _step(row: Row) -> float:
    return float(np.median(np.diff(row.centres[:, 0])))


def _distinct(cells: Sequence[SeenCell], step: float) -> list[SeenCell]:
    """The surest reading of each place, in reading order."""
    kept: list[SeenCell] = []
    for cell in sorted(cells, key=lambda cell: -cell.confidence):
        kept += [cell] * all(np.abs(np.subtract(cell.centre, other.centre)).max() > step / 2 for other in kept)
    return sorted(kept, key=lambda c: (sum(other.centre[1] < c.centre[1] - step / 2 for other in kept), c.centre[0]))


def _slot(lines: Sequence[_Line], letters: Figure, step: float) -> Sequence[SeenCell]:
    """The boxes of the answer: the longest line that still has an empty one, and lies above the last letters."""
    above = [line for line in lines if line.y < letters.centres[:, 1].max() - step / 2 and line.step > step / 2]
    waiting = [line for line in above if any(map(is_bare, line.cells))]
    top = min((line.y for line in waiting), default=0)
    return max(
        ([c for c in line.cells if c.text != HOLE] for line in waiting if line.y < top + step / 2), key=len, default=[]
    )


def _is_centred(slot: Sequence[SeenCell], rack: _Line) -> bool:
    """A slot that has lost boxes at one end is not. A bank may have buttons at its own."""
    middles = [(cells[0].centre[0] + cells[-1].centre[0]) / 2 for cells in (slot, rack.cells)]
    return abs(middles[0] - middles[1]) < 0.7 * rack.step


def _is_bank(letters: Figure, step: float) -> bool:
    """Whether most of them lie in the last two lines."""
    y = letters.centres[:, 1]
    return bool((y > y.max() - 1.6 * step).mean() > 0.55)

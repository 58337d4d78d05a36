"""A pictured crossword's clues: those in numbered lists, and the one in an app's bar for the highlighted slot."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from solve_shot.games.crossword.clue_layout import ENUMERATION, LABEL, Paragraph, find_columns
from solve_shot.games.crossword.clue_slots import Slot, clue_in_bar, place_clues
from solve_shot.games.prose import texts_of
from solve_shot.games.reading import Given
from solve_shot.solvers.board import Cell, Path
from solve_shot.vision.scene import Grid, Scene

TINT = 14  # the least distance in RGB between a highlight and the usual cell


def read_clues(scene: Scene, grid: Grid, paths: Mapping[Slot, Path], given: Given) -> tuple[dict[str, str], bool]:
    """The clues by their slots' names, and whether the printed numbers and lengths bear out the grid."""
    columns = find_columns(scene.text)
    placed = place_clues(columns, {slot: len(path) for slot, path in paths.items()})
    misfits = sum(
        p.number not in (None, slot[1]) or p.length not in (None, len(paths[slot])) for slot, p in placed.items()
    )
    fitting = misfits <= 1 + len(placed) / 4
    if (lit := highlighted({at: cell.ground for at, cell in grid.cells.items()}, paths)) and lit not in placed:
        free = [
            paragraph for column in columns for paragraph in column if all(paragraph is not p for p in placed.values())
        ]
        if paragraph := clue_in_bar(free, lit, grid.lattice):
            placed[lit] = paragraph
    texts = iter(texts_of([line for slot in sorted(placed) for line in placed[slot].lines], scene, given))
    clues = {
        f"{slot[1]}{slot[0]}": _clue(placed[slot], [next(texts) for _ in placed[slot].lines], slot)
        for slot in sorted(placed)
    }
    return {name: clue for name, clue in clues.items() if clue}, fitting


def highlighted(colours: Mapping[Cell, Sequence[float]], paths: Mapping[Slot, Path]) -> Slot | None:
    """The slot whose cells are all tinted, and but for the cursor's alike, in a colour that few others have."""
    cells = sorted({cell for path in paths.values() for cell in path} & colours.keys())
    if not cells:
        return None
    shades = np.array([colours[cell] for cell in cells])
    usual, merits = np.median(shades, axis=0), {}
    for slot, path in paths.items():
        own = np.array([colours.get(cell, usual) for cell in path])
        tint = np.median(own, axis=0)
        strength = float(np.linalg.norm(tint - usual))
        alike, everywhere = ((np.linalg.norm(some - tint, axis=1) < strength / 3).sum() for some in (own, shades))
        plain = (np.linalg.norm(own - usual, axis=1) < TINT).any()
        if not plain and alike >= max(2, len(path) - 1) and everywhere <= 2.2 * len(path):
            merits[slot] = alike / everywhere + (alike < len(path)) + strength / 500
    return max(merits, key=merits.__getitem__, default=None)


def _clue(paragraph: Paragraph, lines: Sequence[str], slot: Slot) -> str:
    """Its lines as one, without its number, or what was jotted after its length."""
    text = re.sub(r"(?<=[^\W\d]-) ", "", " ".join(lines))
    if (label := LABEL.match(text)) and (paragraph.number or int(label["number"]) == slot[1]):
        text = text[label.end() :]
    elif not paragraph.number:
        text = re.sub(r"^(?=\S*[^A-Za-z\s])\S{1,3} (?=[A-Z])", "", text)  # what is left of a number that was scored out
    if lengths := list(ENUMERATION.finditer(text)):
        text = f"{text[: lengths[-1].start()].rstrip()} ({lengths[-1][1].replace('.', ',').replace(' ', '')})"
    return text.lstrip(".,: ").rstrip()

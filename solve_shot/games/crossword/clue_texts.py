"""A pictured crossword's clues: those in numbered lists, and the one in an app's bar for the highlighted slot."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np

from solve_shot.games.crossword.clue_layout import ENUMERATION, LABEL, Paragraph, find_columns
from solve_shot.games.crossword.clue_slots import Slot, clue_in_bar, place_clues
from solve_shot.games.prose import is_gibberish, texts_of
from solve_shot.games.reading import Given
from solve_shot.solvers.board import Cell, Path
from solve_shot.vision.nets import Floats
from solve_shot.vision.scene import EMPTY, Grid, Scene

TINT = 14  # the least distance in RGB between a highlight and the usual cell
_IN_LENGTHS = str.maketrans(".:", ",-", " ")


def read_clues(scene: Scene, grid: Grid, paths: Mapping[Slot, Path], given: Given) -> tuple[dict[str, str], bool]:
    """The clues by their slots' names, and whether the printed numbers and lengths bear out the grid."""
    columns, names = find_columns(scene.text), _as_printed(grid, paths)
    paths = {printed: paths[slot] for printed, slot in names.items()}
    lengths = {slot: len(path) for slot, path in paths.items()}
    placed = place_clues(columns, lengths)
    misfits = sum(
        p.number not in (None, slot[1]) or p.length not in (None, len(paths[slot])) for slot, p in placed.items()
    )
    fitting = misfits <= 1 + len(placed) / 4
    chosen = _chosen(grid, paths)
    if not placed or (chosen and placed.keys().isdisjoint(chosen)):
        placed |= clue_in_bar(list(_outside_lists(columns, placed, grid)), chosen, lengths, grid.lattice)
    texts = iter(texts_of([line for slot in sorted(placed) for line in placed[slot].lines], scene, given))
    clues = {
        f"{names[slot][1]}{slot[0]}": _clue(placed[slot], [next(texts) for _ in placed[slot].lines], slot)
        for slot in sorted(placed)
    }
    is_scrap = [p.number for p in placed.values()] == [None] and is_gibberish("".join(clues.values()), given)
    return {name: clue for name, clue in clues.items() if clue and not is_scrap}, fitting


def _as_printed(grid: Grid, paths: Mapping[Slot, Path]) -> dict[Slot, Slot]:
    """The slots by their printed numbers. Some makers number them in the order of their list of words."""
    chances = {slot: grid.cells[path[0]].small_print.values[:-1] for slot, path in paths.items()}
    read = {slot: int(values.argmax()) for slot, values in chances.items() if values.max() > 0.5}
    numbers = dict(sorted((slot[1], number) for slot, number in read.items()))
    falls = sum(number > following for number, following in pairwise(numbers.values()))
    usual = sum(number == printed for number, printed in numbers.items())
    counts = Counter((slot[0], number) for slot, number in read.items())
    if len(counts) < 0.7 * len(paths) or usual > len(numbers) / 2 or falls < len(numbers) / 5:
        return {slot: slot for slot in paths}
    return {(slot[0], number): slot for slot, number in read.items() if counts[slot[0], number] == 1}


def _outside_lists(
    columns: Sequence[Sequence[Paragraph]], placed: Mapping[Slot, Paragraph], grid: Grid
) -> Iterator[Paragraph]:
    """Without a number, what stands in a list is a scrap of it, as is what stands beside a grid that has lists."""
    taken, sides = {id(paragraph.lines[0]) for paragraph in placed.values()}, grid.lattice.outline[:, 0]
    for column in columns:
        is_list, within = any(id(paragraph.lines[0]) in taken for paragraph in column), False
        for paragraph in column:
            first = paragraph.lines[0]
            within |= is_list and (paragraph.is_heading or id(first) in taken)
            beside = len(placed) > 1 and not sides.min() < first.box.x < sides.max()
            if id(first) not in taken and (paragraph.number or not (within or beside)):
                yield paragraph


def _chosen(grid: Grid, paths: Mapping[Slot, Path]) -> list[Slot]:
    """The slot that is highlighted, or else those that pass through the cursor."""
    if len(cells := sorted({cell for path in paths.values() for cell in path} & grid.cells.keys())) < 2:
        return []
    shades = np.array([grid.cells[cell].ground for cell in cells], np.float32)
    tints = dict(zip(cells, shades - np.median(shades, axis=0), strict=True))
    if lit := _highlighted(tints, paths):
        return [lit]
    strengths = {cell: float(np.linalg.norm(tint)) for cell, tint in tints.items()}
    second, cursor = sorted(strengths, key=strengths.__getitem__)[-2:]
    through = {slot: path for slot, path in paths.items() if cursor in path and _stands_out((cursor,), tints)}
    if strengths[cursor] < 1.5 * max(strengths[second], TINT):
        return []
    if strengths[second] >= TINT:  # the highlight may differ between empty cells and filled ones
        return [slot for slot, path in through.items() if all(strengths.get(cell, 0) >= TINT for cell in path)]
    # The cursor moves on as one types, so the cells before it are filled.
    typed = [
        slot for slot, path in through.items() if all(grid.cells[c].text != EMPTY for c in path[: path.index(cursor)])
    ]
    return typed or list(through)


def _stands_out(path: Path, tints: Mapping[Cell, Floats]) -> bool:
    """From the cells that touch it, as a slot that only lies in a photo's shade does not."""
    pairs = [((r, c), (r + dr, c + dc)) for r, c in path for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))]
    steps = [tints[cell] - tints[other] for cell, other in pairs if other not in path and {cell, other} <= tints.keys()]
    strength = np.linalg.norm(np.median([tints[cell] for cell in path if cell in tints], axis=0))
    return not steps or bool(np.linalg.norm(np.median(steps, axis=0)) >= max(TINT, 0.6 * float(strength)))


def _highlighted(tints: Mapping[Cell, Floats], paths: Mapping[Slot, Path]) -> Slot | None:
    """The slot whose cells are all tinted, most of them alike, in a colour that few others have."""
    every, merits = np.array([*tints.values()]), {}
    for slot, path in paths.items():
        own = np.array([tints.get(cell, np.zeros(3)) for cell in path])
        tint = np.median(own, axis=0) if len(path) > 2 else min(own, key=lambda tint: float(tint @ tint))
        strength = float(np.linalg.norm(tint))
        alike, everywhere = ((np.linalg.norm(some - tint, axis=1) < strength / 3).sum() for some in (own, every))
        plain = (np.linalg.norm(own, axis=1) < TINT).any()
        if (
            not plain
            and alike >= min(len(path) - 1, 0.6 * len(path))
            and everywhere <= 2.2 * len(path)
            and _stands_out(path, tints)
        ):
            merits[slot] = alike / everywhere + (1 < alike < len(path)) + strength / 500
    return max(merits, key=merits.__getitem__, default=None)


def _clue(paragraph: Paragraph, lines: Sequence[str], slot: Slot) -> str:
    """Its lines as one, without its number, or what was jotted after its length."""
    text = re.sub(r"(?<=[^\W\d]-) ", "", " ".join(lines))
    text = re.sub(r"^(\d+[AD]?)(?=_)", r"\1 ", text)
    if (label := LABEL.match(text)) and (paragraph.number or int(label["number"]) == slot[1]):
        text = text[label.end() :]
    elif not paragraph.number:
        text = re.sub(r"^(?=\S*[^A-Za-z\s])\S{1,3} (?=[A-Z])", "", text)  # what is left of a number that was scored out
    if lengths := list(ENUMERATION.finditer(text)):
        text = f"{text[: lengths[-1].start()].rstrip()} ({lengths[-1][1].translate(_IN_LENGTHS)})"
    return text.lstrip(".,: ").rstrip()

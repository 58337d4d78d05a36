"""WordBrain: stacks of tiles, and under them slots that add up to the tiles."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from solve_shot.games.evidence import is_part_of_another, letter_boards, ramp
from solve_shot.games.keyboard import keys_of
from solve_shot.games.pattern import crossings, is_criss_cross, is_stacked, pattern_of
from solve_shot.games.reading import Candidate, Facts, Given, Reading, against
from solve_shot.games.slots import Slots, is_bare, is_filled, slots_around
from solve_shot.solvers.language import Language
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.lexicon.trie import NO_WORD
from solve_shot.solvers.notice import Notice
from solve_shot.vision.colour import difference
from solve_shot.vision.scene import EMPTY, HOLE, UNREAD, Grid, Row, Scene

MOST_FILLED = 12
FEW_TILES = 12  # no figure has more, and they are slow to find
MOST_TILES = 100
MOST_BOARDS = 3

UNEVEN = Notice(
    "uneven-slots",
    "The slots that were read hold {slots} letters, and the board has {tiles}. Check both.",
    "Give the slots with --lengths.",
    doubt="lengths",
)
LACKS_TILES = Notice("lacks-tiles", "Some tiles seem to be covered. Send the whole board again.", doubt="edges")


def interpret(scene: Scene, given: Given) -> Candidate | None:
    boards = letter_boards(scene)[:MOST_BOARDS]
    if not given.named:
        boards = [grid for grid in boards if len(_tiles(grid)) <= MOST_TILES]
    boards[1:] = [grid for grid in boards[1:] if not _is_scrap(grid, boards[0])]
    sides = [(grid, [s for s in slots_around(scene, grid.lattice) if s.are_of_words]) for grid in boards]
    fits = [
        (variant, slots, waiting)
        for grid, rivals in sides
        for slots in rivals
        for variant in _variants(grid)
        if (waiting := _waiting(slots.rows, _tiles(variant), given.language))
    ]
    if fits:
        fits.sort(key=lambda fit: (not fit[1].are_waiting, _apart(fit[1], fit[0])))  # print may add up by chance
        grid, slots, waiting = max(fits, key=lambda fit: _worth(fit[0]))
        facts, notices = _adding_up(scene, grid, slots, waiting, given), tuple[Notice, ...]()
    elif sides:
        grid, rivals = sides[0]
        near = (
            slots
            for slots in rivals
            if (slots.are_waiting and sum(slots.lengths) > 0.6 * len(_tiles(grid))) or (given.named and slots.under)
        )
        waiting = [slot for slot in next(near, Slots([])).rows if not is_filled(slot)]
        facts, notices = _not_adding_up(grid, waiting)
    else:
        return None
    tiles = _tiles(grid)
    are_a_few = bool(fits) and _empty_boxes(scene, waiting[0].family) > 2 * len(tiles)  # which add up by chance
    notices += (UNEVEN.about(slots=_empty_boxes(scene, waiting[0].family), tiles=len(tiles)),) if are_a_few else ()
    rings = scene.figures if len(tiles) <= FEW_TILES else ()
    facts = dict(facts) | against(
        {
            "mostly unread": ramp(tiles.count(UNREAD) / len(tiles), 0.2, 0.5),
            "long tiles": ramp(sum(len(tile) > 1 for tile in tiles), 0, 4),
            "a ring on a disc": any(ring.on_disc for ring in rings),
            "a ring of more letters": any(not r.strays and len(r.text.replace(EMPTY, "")) > len(tiles) for r in rings),
            "a keyboard": bool(keys_of(scene)),
            "a larger grid beside it": any(
                _is_larger_grid(other, max(len(tiles), sum(len(slot.cells) for slot in waiting)))
                for other in scene.boards
            ),
            "part of a larger board": is_part_of_another(scene, grid) or are_a_few,
        }
    )
    return Candidate(facts, lambda: Reading(grid, _clues(waiting, tiles, given.language), notices))


def _worth(grid: Grid) -> tuple[float, bool]:
    """A slot that is filled may have as many letters as the board has left."""
    return len(_tiles(grid)) - 0.5 * len(grid.doubtful), grid.lattice.height > 1


def _empty_boxes(scene: Scene, family: int) -> int:
    return sum(is_bare(cell) for row in scene.rows if row.family == family for cell in row.cells)


def _apart(slots: Slots, grid: Grid) -> int:
    """In whole boards' sides."""
    away = np.abs(grid.lattice.places([cell.centre for cell in slots.cells]) - grid.lattice.middle).max(axis=1)
    return int(away.mean() / max(grid.lattice.height, grid.lattice.width))


def _is_scrap(grid: Grid, whole: Grid) -> bool:
    return bool(whole.lattice.holds(grid.lattice.corners).all() and 2 * len(_tiles(grid)) < len(_tiles(whole)))


def _is_larger_grid(board: Grid, cells: int) -> bool:
    """Whether it has crossing words of more cells than these, one line of which may pass for a slot."""
    pattern = pattern_of(board)
    return bool(pattern.sum() > 1.5 * cells and crossings(pattern).any() and is_criss_cross(pattern))


def _adding_up(scene: Scene, grid: Grid, slots: Slots, waiting: Sequence[Row], given: Given) -> Facts:
    width = sum(slots.lengths) ** 0.5 * grid.lattice.pitch  # when it was whole
    part_played, pattern = len(waiting) < len(slots.rows), pattern_of(grid)
    # Only tiles tell a few letters from a chance part of something else.
    is_tiled = all(
        difference(cell.ground, grid.ground) > 5 or cell.outlined for cell in grid.cells.values() if cell.text != HOLE
    )
    is_whole = pattern.all() and min(pattern.shape) > max(2, max(pattern.shape) - 3) and not part_played
    is_square = round(sum(slots.lengths) ** 0.5) ** 2 == sum(slots.lengths)
    return {"slots for a square or a full board": bool(is_square or is_whole)} | against(
        {
            "small": ramp(width / min(scene.size), 0.3, 0.12),
            "a few loose letters": part_played and not is_tiled and (pattern.sum() <= FEW_TILES or pattern.all()),
            "straight words": not part_played and _has_straight_words(grid, waiting, given.lexicon),
        }
    )


def _not_adding_up(grid: Grid, waiting: Sequence[Row]) -> tuple[Facts, tuple[Notice, ...]]:
    """Of the board with the slots that come nearest, or with none."""
    pattern, tiles, boxes = pattern_of(grid), len(_tiles(grid)), sum(len(slot.cells) for slot in waiting)
    lacks_tiles = boxes == max(pattern.shape) ** 2 > tiles > boxes / 2  # the slots are those of a whole square
    facts = {
        "slots that nearly add up": abs(boxes - tiles) <= max(0.15 * tiles, 1),
        "slots for a whole square": lacks_tiles,
        "stacks": not pattern.all() and is_stacked(pattern),
    } | against(
        {
            "no slots that add up": True,
            "no slots": not waiting,
            "not stacked": not is_stacked(pattern),
        }
    )
    return facts, (UNEVEN.about(slots=boxes, tiles=tiles), *[LACKS_TILES] * lacks_tiles)


def _tiles(grid: Grid) -> list[str]:
    return [letter.text for letter in grid.cells.values() if letter.text != HOLE]


def _variants(grid: Grid) -> Iterator[Grid]:
    """The board as read, then with its unread places taken as tiles or as holes, wherever tiles could stand so."""
    unsure = {at: grid.cells[at] for at in grid.doubtful}
    as_holes = {at: cell._replace(text=HOLE, doubtful=False) for at, cell in unsure.items() if cell.text == UNREAD}
    as_tiles = {at: cell._replace(text=UNREAD) for at, cell in unsure.items() if cell.text == HOLE}
    for changes in ({}, *filter(None, (as_holes, as_tiles))):
        board = grid.changed(changes)
        if _tiles(board) and is_stacked(pattern_of(board)):
            yield board.trimmed()


def _waiting(slots: Sequence[Row], tiles: Sequence[str], language: Language) -> list[Row]:
    """The slots that the tiles are for, if any add up. A filled one was played, unless hints have spelt it out."""
    stock = Counter(language.fold("".join(tiles)))

    def on_the_board(places: Sequence[int], misread: float) -> bool:
        letters = language.fold("".join(slots[place].text for place in places))
        return (Counter(letters) - stock).total() <= misread * len(letters)

    filled = [place for place, slot in enumerate(slots) if is_filled(slot)]
    spelt = [place for place in reversed(filled) if on_the_board([place], 0.34)][:MOST_FILLED]
    short = len(tiles) - sum(len(slot.cells) for slot in slots if not is_filled(slot))
    for count in range(len(spelt) + 1):
        for kept in combinations(spelt, count):
            if sum(len(slots[place].cells) for place in kept) == short and on_the_board(kept, 0.2):
                return [slot for place, slot in enumerate(slots) if place in kept or not is_filled(slot)]
    return []


def _clues(slots: Sequence[Row], tiles: Sequence[str], language: Language) -> dict[str, Any]:
    """Each hint uses up a tile, the surest first. One that finds no tile, or stays unsure, is left out."""
    stock = Counter(map(language.fold, tiles))
    letters = [letter for slot in slots for letter in slot.cells]
    leading = [EMPTY not in slot.text[:place] for slot in slots for place in range(len(slot.cells))]
    spelt_out = sum(letter.text != EMPTY for letter in letters) > 0.7 * len(letters)
    shown = [EMPTY] * len(letters)
    for place in sorted(range(len(letters)), key=lambda i: (letters[i].text == EMPTY, -letters[i].confidence)):
        letter = letters[place]
        believed = not letter.doubtful or (letter.confidence > 0.5 and leading[place])
        options = [letter.text, *letter.runners_up] if spelt_out else [letter.text] if believed else []
        if text := next((text for text in options if text.isalpha() and stock[language.fold(text)] > 0), None):
            shown[place] = text
            stock[language.fold(text)] -= 1
    places = iter(shown)
    hints = tuple("".join(next(places) for _ in slot.cells) for slot in slots)
    return {"lengths": tuple(map(len, hints)), "hints": hints if any(map(str.isalpha, shown)) else ()}


def _has_straight_words(grid: Grid, slots: Sequence[Row], lexicon: Callable[[], Lexicon]) -> bool:
    """Whether the rows and columns hold a word for each slot, or for all but one if a letter is in doubt."""
    rows, wanted = [row.split() for row in grid.rows], Counter(len(slot.cells) for slot in slots)
    if len(slots) < 3 or max(wanted) > max(len(rows), len(rows[0])):
        return False
    words, missing = lexicon(), 0
    lines = [words.language.fold("".join(line)) for line in (*rows, *zip(*rows, strict=True))]
    for length, count in wanted.items():
        parts = {line[start : start + length] for line in lines for start in range(len(line) - length + 1)}
        found = [[words.find(part), words.find(part[::-1])] for part in parts]
        familiar = sum(any(n != NO_WORD and words.familiarity([n])[0] > 0.7 for n in both) for both in found)
        missing += max(0, count - familiar)
    return missing <= bool(grid.doubtful)

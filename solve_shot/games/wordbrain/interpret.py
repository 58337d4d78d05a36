"""WordBrain: stacks of tiles, and under them slots that add up to the tiles."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice
from typing import Any

import numpy as np

from solve_shot.games.evidence import ramp
from solve_shot.games.reading import Given, Reading
from solve_shot.solvers.language import Language
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.lexicon.trie import NO_WORD
from solve_shot.solvers.notice import Notice
from solve_shot.vision.box_grid.pattern import is_stacked, pattern_of
from solve_shot.vision.box_grid.slots import BoxRun, SlotSet
from solve_shot.vision.grid import EMPTY, HOLE, UNREAD, Grid, Letter
from solve_shot.vision.scene import Scene, SlottedBoard

MOST_FILLED = 12
FEW_TILES = 12
MOST_TILES = 100
MOST_SLOT_SETS = 4

UNEVEN = Notice(
    "uneven-slots",
    "The slots that were read hold {slots} letters, and the board has {tiles}. Check both.",
    "Give the slots with --lengths.",
    doubt="lengths",
)
LACKS_TILES = Notice("lacks-tiles", "Some tiles seem to be covered. Send the whole board again.", doubt="edges")


def interpret(scene: Scene, given: Given) -> Reading | None:
    if not given.named and ((scene.layout and scene.layout.letters > MOST_TILES) or scene.keys):
        return None
    readings = []
    for board in scene.slotted_boards:
        readings.append(reading := _adding_up(scene, board, given) or _not_adding_up(board, given))
        if "slots that add up" in reading.evidence and reading.grid and not reading.grid.doubtful:
            break
    return max(readings, key=_merit, default=None)


def _merit(reading: Reading) -> tuple[float, int]:
    return sum(reading.evidence.values()), -len(reading.grid.doubtful if reading.grid else ())


def _adding_up(scene: Scene, board: SlottedBoard, given: Given) -> Reading | None:
    fewest, variants = len(_tiles(board.grid)) - len(board.grid.doubtful), list(_variants(board.grid))
    enough = (slot_set for slot_set in board.slot_sets if fewest <= sum(slot_set.lengths) <= MOST_TILES)
    for slot_set in islice(enough, MOST_SLOT_SETS) if variants else ():
        for grid in variants:
            if waiting := _waiting(list(slot_set.slots), _tiles(grid), given.language):
                evidence = _evidence(scene, board._replace(grid=grid), slot_set, waiting, given)
                return Reading(evidence, grid, _clues(waiting, _tiles(grid), given.language))
    return None


def _evidence(
    scene: Scene, board: SlottedBoard, slot_set: SlotSet, waiting: Sequence[BoxRun], given: Given
) -> dict[str, float]:
    grid, tiles = board.grid, _tiles(board.grid)
    width = sum(slot_set.lengths) ** 0.5 * grid.lattice.pitch  # when it was whole
    part_played = len(waiting) < len(slot_set.lengths)
    # Only tiles tell a few letters from a chance part of something else.
    plainly_stacked = board.tiled or (len(tiles) > FEW_TILES and not pattern_of(grid).all())
    against = {
        "small": -7.5 * (width < 0.25 * min(scene.size)),
        "mostly unread": -9.0 * (tiles.count(UNREAD) + tiles.count(EMPTY) >= len(tiles) / 2),
        "a few loose letters": -6.0 * (part_played and not plainly_stacked),
        "straight words": -5.0 * (not part_played and _has_straight_words(grid, waiting, given.lexicon)),
        "long tiles": ramp(sum(len(tile) > 1 for tile in tiles), 1, 4, -10),
        "a keyboard": -9.0 * bool(scene.keys),
        "slots that are more rows of the board": -8.0 * _are_rows_of(grid, waiting),
        "round slots": -2.0 * (slot_set.shape == "disc"),
    }
    fresh = pattern_of(grid).all() and grid.lattice.height == grid.lattice.width and not part_played
    plain = fresh and not any(slot.filled for slot in waiting) and not any(against.values())
    return {"slots that add up": 8.0, "an empty slot for each tile of a square": 4.0 * plain} | against


def _are_rows_of(grid: Grid, slots: Sequence[BoxRun]) -> bool:
    places = grid.lattice.places(np.concatenate([slot.centres for slot in slots]))
    return all(slot.length == grid.lattice.width for slot in slots) and bool(
        np.abs(places - places.round()).max() < 0.1
    )


def _not_adding_up(board: SlottedBoard, given: Given) -> Reading:
    """The board, with the slots that come nearest or with none."""
    pattern, tiles = pattern_of(board.grid), _tiles(board.grid)
    rivals = [s for s in board.slot_sets if sum(s.lengths) > 0.6 * len(tiles) or (given.named and s.under)]
    waiting = [slot for slot_set in rivals[:1] for slot in slot_set.slots if not slot.filled]
    boxes = sum(slot.length for slot in waiting)
    lacks_tiles = boxes == max(pattern.shape) ** 2 > len(tiles) > boxes / 2  # the slots are those of a whole square
    evidence = {
        "no slots that add up": -4.0,
        "not stacked": -8.0 * (not is_stacked(pattern)),
        "slots that nearly add up": 7.5 * (lacks_tiles or abs(boxes - len(tiles)) <= 0.15 * len(tiles)),
        "slots for a whole square": 4.0 * lacks_tiles,
        "stacks": 2.0 * (not pattern.all()),
    }
    notices = (UNEVEN.about(slots=boxes, tiles=len(tiles)), *[LACKS_TILES] * lacks_tiles)
    return Reading(evidence, board.grid, _clues(waiting, tiles, given.language), notices)


def _tiles(grid: Grid) -> list[str]:
    return [letter.text for letter in grid.letters.values() if letter.text != HOLE]


def _variants(grid: Grid) -> Iterator[Grid]:
    """The board as read, then with its unread places taken as tiles or as holes, wherever tiles could stand so."""
    unread = {cell: letter for cell, letter in grid.letters.items() if letter.text in (UNREAD, EMPTY)}
    blank = Letter(UNREAD, 0, doubtful=True)
    grid = grid.changed({cell: letter._replace(text=UNREAD, doubtful=True) for cell, letter in unread.items()})
    unsure_holes = [cell for cell in grid.doubtful if grid.letters[cell].text == HOLE]
    for changes in ({}, dict.fromkeys(unread, Letter(HOLE)), dict.fromkeys(unsure_holes, blank)):
        board = grid.changed(changes)
        if _tiles(board) and is_stacked(pattern_of(board)):
            yield board.trimmed()


def _waiting(slots: Sequence[BoxRun], tiles: Sequence[str], language: Language) -> list[BoxRun]:
    """The slots that the tiles are for, if any add up. A filled one was played, unless hints have spelt it out."""
    stock = Counter(language.fold("".join(tiles)))

    def on_the_board(places: Sequence[int], misread: float) -> bool:
        letters = language.fold("".join(slots[place].pattern for place in places))
        return (Counter(letters) - stock).total() <= misread * len(letters)

    filled = [place for place, slot in enumerate(slots) if slot.filled]
    spelt = [place for place in reversed(filled) if on_the_board([place], 0.34)][:MOST_FILLED]
    short = len(tiles) - sum(slot.length for slot in slots if not slot.filled)
    for count in range(len(spelt) + 1):
        for kept in combinations(spelt, count):
            if sum(slots[place].length for place in kept) == short and on_the_board(kept, 0.2):
                return [slot for place, slot in enumerate(slots) if place in kept or not slot.filled]
    return []


def _clues(slots: Sequence[BoxRun], tiles: Sequence[str], language: Language) -> dict[str, Any]:
    """Each hint uses up a tile, the surest first. One that finds no tile, or stays unsure, is left out."""
    stock = Counter(map(language.fold, tiles))
    letters = [letter for slot in slots for letter in slot.letters]
    leading = [EMPTY not in slot.pattern[:place] for slot in slots for place in range(slot.length)]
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
    hints = tuple("".join(next(places) for _ in slot.letters) for slot in slots)
    return {"lengths": tuple(map(len, hints)), "hints": hints if any(map(str.isalpha, shown)) else ()}


def _has_straight_words(grid: Grid, slots: Sequence[BoxRun], lexicon: Callable[[], Lexicon]) -> bool:
    """Whether the rows and columns hold a word for each slot."""
    rows, wanted = [row.split() for row in grid.rows], Counter(slot.length for slot in slots)
    if len(slots) < 3 or max(wanted) > max(len(rows), len(rows[0])):
        return False
    words = lexicon()
    lines = [words.language.fold("".join(line)) for line in (*rows, *zip(*rows, strict=True))]
    for length, count in wanted.items():
        parts = {line[start : start + length] for line in lines for start in range(len(line) - length + 1)}
        found = [[words.find(part), words.find(part[::-1])] for part in parts]
        if sum(any(n != NO_WORD and words.familiarity([n])[0] > 0.7 for n in both) for both in found) < count:
            return False
    return True

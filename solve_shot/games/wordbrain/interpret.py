"""WordBrain: stacks of tiles, and under them slots that add up to the tiles."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

import numpy as np

from solve_shot.games.reading import Guess
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.language import Language
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.lexicon.trie import NO_WORD
from solve_shot.vision.box_grid.cells import Cells, find_tiles
from solve_shot.vision.box_grid.pattern import is_stacked, pattern_of
from solve_shot.vision.box_grid.runs import STRICTNESS, Runs
from solve_shot.vision.box_grid.slots import Slot, read_slots, runs_under
from solve_shot.vision.grid import EMPTY, HOLE, UNREAD, Grid, Letter
from solve_shot.vision.lattice import Lattice
from solve_shot.vision.letter_grid.finder import Found
from solve_shot.vision.reading import Reading

STRICTNESSES = (STRICTNESS, 0.4, 0.78)  # the others are tried when the slots nearly add up
MOST_FILLED = 12
FEW_TILES = 12
MOST_TILES = 81
ADDS_UP = 0.5  # the least certainty when the slots do


def interpret(reading: Reading, given: Puzzle, lexicon: Callable[[], Lexicon]) -> Guess | None:
    ranked = []
    for grid in _boards(reading, named=given.game == "wordbrain"):
        guess = _guess(reading, grid, given.language, lexicon)
        if guess.certainty >= ADDS_UP and not grid.doubtful:
            return guess
        ranked.append(((guess.certainty, -len(grid.doubtful)), guess))
    return max(ranked, key=lambda entry: entry[0])[1] if ranked else None


def _boards(reading: Reading, named: bool) -> Iterator[Grid]:
    """The board as a lattice of letters and as tiles, the likelier first; neither where no slots are in sight."""
    found, span = reading.found, min(reading.picture.width, reading.picture.height)
    lattice, letters = _firm_part(found) if found else (None, 0)
    if letters > MOST_TILES and not named:
        return iter(())
    boxes = max((sum(runs.lengths) for runs in _slots_under(reading, lattice)), default=0) if lattice else 0
    # A low or ragged lattice of small letters may be the played words.
    ragged = found and (len(found.members) < 4 or found.weights.mean() < 0.75)
    suspect = not found or (ragged and np.median(found.seated.heights) < span / 25)
    ways: list[Callable[[], Grid | None]] = []
    if named or boxes > 0.7 * letters:
        ways.append(lambda: reading.grid)
    if (ways or suspect) and not reading.marked:
        half_played = found is None or boxes > found.members.size  # then the letters alone miss the taller stacks
        ways.insert(0 if half_played else 1, lambda: find_tiles(reading))
    return filter(None, (way() for way in ways))


def _firm_part(found: Found) -> tuple[Lattice, int]:
    """The lattice without any weak last rows, which may be the slots, and how many clear letters it has."""
    means = found.weights.mean(axis=1)
    rows = 1 + int(np.flatnonzero(means >= means.max() - 0.3 * abs(means.max()))[-1])
    return found.lattice.cropped(0, 0, rows, found.lattice.width), int((found.weights[:rows] > 0.3).sum())


def _slots_under(reading: Reading, board: Lattice, strictness: float = STRICTNESS) -> list[Runs]:
    return [runs for runs in runs_under(reading.picture, board, strictness) if runs.size[0] < 0.8 * board.pitch]


def _guess(reading: Reading, grid: Grid, language: Language, lexicon: Callable[[], Lexicon]) -> Guess:
    rivals = _slots_under(reading, grid.lattice)
    for strictness in STRICTNESSES if rivals and sum(rivals[0].lengths) > 0.6 * len(_tiles(grid)) else ():
        for runs in rivals if strictness == STRICTNESS else _slots_under(reading, grid.lattice, strictness):
            if runs.merit < rivals[0].merit / 2 or sum(runs.lengths) < len(_tiles(grid)) - len(grid.doubtful):
                continue
            slots = read_slots(runs, reading.script)
            for board in _variants(grid):
                if waiting := _waiting(slots, _tiles(board), language):
                    certainty = _certainty(reading, grid, runs, waiting, lexicon)
                    return Guess(certainty, _clues(waiting, _tiles(board), language), board)
    return _mismatch(grid, read_slots(rivals[0], reading.script) if rivals else [], language)


def _certainty(
    reading: Reading, board: Grid, runs: Runs, waiting: Sequence[Slot], lexicon: Callable[[], Lexicon]
) -> float:
    """Of a board whose slots add up."""
    width = sum(runs.lengths) ** 0.5 * board.lattice.pitch  # when it was whole
    if width < 0.25 * min(reading.picture.width, reading.picture.height):
        return 0.3
    if _tiles(board).count(UNREAD) + _tiles(board).count(EMPTY) > len(_tiles(board)) / 2:
        return 0.15  # such as a crossword's hatched blocks, over a row of its cells
    if len(waiting) < len(runs.lengths):  # only tiles tell a few letters from a chance part of something else
        many_in_stacks = len(_tiles(board)) > FEW_TILES and not pattern_of(board).all()
        return 0.95 if isinstance(board, Cells) or many_in_stacks else 0.45
    if _has_straight_words(board, waiting, lexicon):
        return ADDS_UP  # word searches are laid out like this too
    return 0.7 if runs.shape == "disc" else 0.95


def _mismatch(grid: Grid, slots: Sequence[Slot], language: Language) -> Guess:
    """The board, with slots that do not add up to it or with none."""
    pattern, tiles, waiting = pattern_of(grid), _tiles(grid), [slot for slot in slots if not slot.filled]
    total = sum(slot.length for slot in waiting)
    near = abs(total - len(tiles)) <= 0.15 * len(tiles)
    certainty = 0.05 if not is_stacked(pattern) else 0.4 if near else 0.1 if pattern.all() else 0.25
    return Guess(certainty, _clues(waiting, tiles, language), grid)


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


def _waiting(slots: Sequence[Slot], tiles: Sequence[str], language: Language) -> list[Slot]:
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


def _clues(slots: Sequence[Slot], tiles: Sequence[str], language: Language) -> Puzzle:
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
    return Puzzle(lengths=tuple(map(len, hints)), hints=hints if any(map(str.isalpha, shown)) else ())


def _has_straight_words(grid: Grid, slots: Sequence[Slot], lexicon: Callable[[], Lexicon]) -> bool:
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

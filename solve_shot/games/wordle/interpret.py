"""A Wordle is a block of tiles whose first rows are words, coloured as some answer would colour them."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from solve_shot.games.reading import Given, Reading
from solve_shot.games.wordle.colouring import Colouring, read_colours, vividness
from solve_shot.solvers.language import Language
from solve_shot.solvers.lexicon import NO_WORD, Lexicon
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.wordle import TURNS, USUAL_LENGTH, mark_chances
from solve_shot.vision.colour import difference, usual_colour
from solve_shot.vision.coloured_tiles import ColouredTiles
from solve_shot.vision.grid import EMPTY, UNREAD, Grid, Letter
from solve_shot.vision.scene import Scene

SURE_COLOURS = 0.9
SURE_LETTER = 0.99  # in a row that is no word
MOST_MENDED = 3  # letters in a row

ODD_COLOURS = Notice("odd-colours", "This app's colours could be read in another way, so check them.", doubt="marks")
ODD_KEYS = Notice("odd-keys", "The keyboard's colours belie the tiles' for {keys}, so check both.", doubt="marks")
UNSEEN_ROWS = Notice("unseen-rows", "A guess may be hidden, cut off or not yet entered. Check the rows.", doubt="edges")
SEVERAL = Notice("several-boards", "The image shows several boards. Crop it to the one to solve.", doubt="edges")


def interpret(scene: Scene, given: Given) -> Reading | None:
    if (not given.named and _is_jumble(scene, given)) or not (tiles := scene.coloured_tiles):
        return None
    lattice, colours = tiles.grid.lattice, tiles.colours
    rows = [_mended(_row(tiles, row), given.lexicon(), given.language) for row in _full_rows(tiles)]
    words = ["".join(given.language.fold(letter.text) or UNREAD for letter in row) for row in rows]
    empty = [colours[cell] for cell, letter in tiles.grid.letters.items() if letter.text == EMPTY]
    blanks = [tiles.ground, *([usual_colour(np.array(empty, np.uint8))] if empty else [])]
    shown = [[colours[row, column] for column in range(lattice.width)] for row in _full_rows(tiles)]
    chance_of = mark_chances(words, lattice.width, given.lexicon())
    if not (colouring := read_colours(words, shown, blanks, scene.keys, chance_of)):
        return None

    count = len(colouring.marks)
    letters = {(r, c): letter for r, row in enumerate(rows[:count]) for c, letter in enumerate(row)}
    grid = Grid(lattice.cropped(_full_rows(tiles)[0], 0, count, lattice.width), letters) if count else None
    known = [given.lexicon().find(word) != NO_WORD for word in words[:count]]
    evidence = {
        "tiles": -6.0,
        "rows that are words": 3.0 * min(sum(known), 4),
        "rows that are no words": -2.5 * (count - sum(known)),
        "coloured guesses": 3.0 * any(vividness(colour) > 0.5 for row in shown[:count] for colour in row),
        "some word fits": 2.0 * (count > 0 and chance_of(colouring.marks) > 1e-5),
        "rows to come": 2.0 * _has_rows_to_come(tiles),
        "six rows": 2.0 * (lattice.height == TURNS),
        "five letters": 2.0 * (lattice.width == USUAL_LENGTH),
        "a keyboard": 3.0 * bool(scene.keys),
        "waiting for a first guess": 3.0 * (not count and lattice.height == TURNS and bool(scene.keys)),
        "marked keys": 4.0 * colouring.keys_tell,
        "keys that agree": 2.0 * (colouring.keys_tell and not colouring.odd_keys),
        "stray letters": -6.0 * (_stray_rows(tiles) > 1),
        "blocks": -6.0 * _has_blocks(tiles),
    }
    clues = {"marks": colouring.marks, "lengths": () if count else (lattice.width,)}
    return Reading(evidence, grid, clues, tuple(_doubts(tiles, colouring, known)))


def _is_jumble(scene: Scene, given: Given) -> bool:
    """A board whose rows are no words, with no keyboard, is not worth a look at its tiles."""
    if not scene.layout or scene.layout.firmness < 0.7 or scene.layout.lattice.height < 4 or not scene.letters:
        return False
    words = sum(given.lexicon().find(given.language.fold(row)) != NO_WORD for row in scene.letters.rows)
    return 3 * words < scene.layout.lattice.height and not scene.keys


def _row(tiles: ColouredTiles, row: int) -> list[Letter]:
    return [tiles.grid.letters[row, column] for column in range(tiles.grid.lattice.width)]


def _full_rows(tiles: ColouredTiles) -> list[int]:
    """Those with a letter in every tile, or with so many that the rest must be covered: a guess follows them."""
    counts = [sum(letter.text != EMPTY for letter in _row(tiles, row)) for row in range(tiles.grid.lattice.height)]
    width = tiles.grid.lattice.width
    coloured = [
        any(vividness(tiles.colours[row, column]) > 0.5 for column in range(width))
        and len({vividness(tiles.colours[row, column]) > 0.5 for column in range(width)}) > 1
        for row in range(len(counts))
    ]
    return [
        row
        for row, count in enumerate(counts)
        if count == width or (count > 1 and (coloured[row] or counts[row + 1 : row + 2] == [width]))
    ]


def _stray_rows(tiles: ColouredTiles) -> int:
    """The rows with some letters but not all. One may be the guess that is being typed."""
    lettered = {row for (row, _), letter in tiles.grid.letters.items() if letter.text != EMPTY}
    return len(lettered.difference(_full_rows(tiles)))


def _has_rows_to_come(tiles: ColouredTiles) -> bool:
    return any(all(letter.text == EMPTY for letter in _row(tiles, row)) for row in range(tiles.grid.lattice.height))


def _has_blocks(tiles: ColouredTiles) -> bool:
    """Whether the empty tiles differ much, as a crossword's do. A cursor may colour one."""
    empty = [tiles.colours[cell] for cell, letter in tiles.grid.letters.items() if letter.text == EMPTY]
    return bool(empty) and sum(difference(colour, empty[-1]) > 30 for colour in empty) > 1


def _mended(row: Sequence[Letter], lexicon: Lexicon, language: Language) -> list[Letter]:
    """A game takes only words, so a doubtful letter is settled if just one reading of the row is a word."""
    row = [Letter(UNREAD, 0.0, doubtful=True) if letter.text == EMPTY else letter for letter in row]
    weakest = min(range(len(row)), key=lambda place: row[place].confidence)
    if (
        row[weakest].confidence < SURE_LETTER
        and lexicon.find(language.fold("".join(each.text for each in row))) == NO_WORD
    ):
        row[weakest] = row[weakest]._replace(doubtful=True)
    if not 0 < sum(letter.doubtful for letter in row) <= MOST_MENDED or any(letter.text == UNREAD for letter in row):
        return row
    choices = [(letter.text, *(letter.runners_up if letter.doubtful else ())) for letter in row]
    numbers = {texts: lexicon.find(language.fold("".join(texts))) for texts in product(*choices)}
    words = [texts for texts, number in numbers.items() if number != NO_WORD and lexicon.playable[number]]
    if not words:
        return row
    return [
        letter._replace(text=text, doubtful=text != letter.text or len({word[place] for word in words}) > 1)
        for place, (letter, text) in enumerate(zip(row, words[0], strict=True))
    ]


def _doubts(tiles: ColouredTiles, colouring: Colouring, known: Sequence[bool]) -> Iterator[Notice]:
    unsure = colouring.chance < SURE_COLOURS
    if colouring.odd_keys:
        yield ODD_KEYS.about(keys=", ".join(colouring.odd_keys))
    elif unsure:
        yield ODD_COLOURS
    whole = tiles.grid.lattice.height >= TURNS and _full_rows(tiles)[:1] in ([], [0]) and _stray_rows(tiles) <= 1
    narrowed = bool(tiles.cut_sides & {"left", "right"}) and 2 * sum(known) < len(known)
    if colouring.odd_keys or colouring.rows_chance < SURE_COLOURS or narrowed or not (whole or colouring.keys_tell):
        yield UNSEEN_ROWS
    if tiles.twins:
        yield SEVERAL

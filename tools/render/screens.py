"""Each game's screen."""

import math
from collections.abc import Callable

from solve_shot.puzzle import Puzzle
from solve_shot.solvers.board import EMPTY, STEPS, Path
from solve_shot.solvers.slots import slot_paths
from solve_shot.solvers.trace import Tracer, in_line
from tools.render import bee, chrome, clues, letterboxed, scrabble, tiles, wordle
from tools.render.boards import Table
from tools.render.page import MIDDLE, Drawn, Page, Play
from tools.render.style import is_dark, mix, shade

RING_LETTER_SIZE = 44
_FOUND_BLUE, _SPANGRAM_YELLOW = (174, 223, 238), (248, 205, 5)


def wordsearch(page: Page, puzzle: Puzzle, play: Play) -> Drawn:
    chrome.heading(page, "Word Search", puzzle.theme or f"Level {page.rng.randint(2, 300)}")
    chrome.buttons(page, ["Hint", "New game"])
    clues.word_list(page, puzzle.words, puzzle.struck)
    clues.slots(page, patterns_of(puzzle))
    table = Table(page, puzzle.board, page.style.cells)
    table.lay()
    hue = page.rng.random()
    for place, path in enumerate(struck_paths(puzzle)):
        colour = shade(hue + 0.38 * place, 0.34 if is_dark(table.ground) else 0.74, 0.65)
        if page.style.found == "bars":
            table.bar(path, colour, 0.76)
        else:
            table.fill(path, page.theme.accent if page.style.seed % 2 == 0 else colour)
    table.letters(page.style.letter_size)
    return Drawn(table.lattice)


def boggle(page: Page, puzzle: Puzzle, play: Play) -> Drawn:
    chrome.heading(page, "Word Rush", f"Score {page.rng.randrange(40) * 100}     1:{page.rng.randrange(20):02}")
    chrome.buttons(page, ["Rotate", "Pause"])
    table = Table(page, puzzle.board, page.style.cells)
    table.lay()
    table.fill(play.path, mix(table.ground, page.theme.accent, 0.35))
    table.bar(play.path, mix(table.ground, page.theme.accent, 0.6), 0.1)
    table.letters(page.style.letter_size)
    if page.style.points:
        for cell, tile in puzzle.board.tiles.items():
            table.corner_text(cell, str(1 + "ETAOINSRHLDCUMFPGWYBVK".find(tile) % 24 // 3), 0.16)
    if page.style.badges:
        table.badges()
    return Drawn(table.lattice)


def wordbrain(page: Page, puzzle: Puzzle, play: Play) -> Drawn:
    chrome.heading(page, "Falling Words", puzzle.theme or f"Level {page.rng.randint(2, 300)}")
    chrome.buttons(page, ["Restart", f"Hint ({page.rng.randint(1, 30)})"])
    clues.slots(page, [*play.played, *patterns_of(puzzle)])
    table = Table(page, puzzle.board, "tiles")
    table.lay()
    table.letters(page.style.letter_size)
    return Drawn(table.lattice)


def strands(page: Page, puzzle: Puzzle, play: Play) -> Drawn:
    chrome.heading(page, "")
    if puzzle.theme:
        chrome.theme_card(page, puzzle.theme)
    if puzzle.count:
        chrome.tally(page, len(puzzle.lock), puzzle.count)
    table = Table(page, puzzle.board, "bare", largest_pitch=56)
    blue = _FOUND_BLUE if math.dist(_FOUND_BLUE, page.theme.page) > 60 else mix(_FOUND_BLUE, (0, 110, 200), 0.4)
    for word, path in puzzle.lock:
        table.discs(path, _SPANGRAM_YELLOW if word == play.spangram else blue)
    table.discs(play.path, mix(page.theme.page, page.theme.text, 0.2))
    table.letters(min(page.style.letter_size, 0.5))
    return Drawn(table.lattice)


def crossword(page: Page, puzzle: Puzzle, play: Play) -> Drawn:
    chrome.heading(page, "Fill-In" if puzzle.words else "Crossword")
    if puzzle.words:
        clues.word_list(page, puzzle.words, puzzle.struck)
    elif page.style.chrome:
        (chrome.keyboard if page.style.keyboard else chrome.clue_list)(page)
    board = puzzle.board
    table = Table(page, board, "tiles" if page.style.cells == "tiles" else "ruled", largest_pitch=70)
    if page.style.cells == "ruled":
        blocks = mix(table.ground, (0, 0, 0), 0.92)
        page.box((MIDDLE, table.middle), (board.width * table.pitch + 2, board.height * table.pitch + 2), blocks)
    table.lay()
    if not puzzle.words:
        cell = page.rng.choice(list(board.tiles))
        across = (path for _, way, path in slot_paths(board) if way == "across" and cell in path)
        cursor = play.path or next(across, (cell,))
        table.fill(cursor, mix(table.ground, page.theme.accent, 0.3))
        table.fill(cursor[:1], mix(table.ground, (255, 200, 0), 0.6))
        table.clue_numbers()
    table.letters(min(page.style.letter_size, 0.6))
    return Drawn(table.lattice)


def wheel(page: Page, puzzle: Puzzle, play: Play) -> Drawn:
    if puzzle.row:
        return tiles.rack_screen(page, puzzle)
    chrome.heading(page, f"Level {page.rng.randint(2, 300)}")
    letters, middle = puzzle.wheel or "", page.take_bottom(270)
    page.disc((MIDDLE, middle), 122, page.theme.tile)
    turns = (2 * math.pi * place / len(letters) for place in range(len(letters)))
    ring = tuple((MIDDLE + 86 * math.sin(turn), middle - 86 * math.cos(turn)) for turn in turns)
    for letter, centre in zip(letters, ring, strict=True):
        page.text(centre, page.cased(letter), RING_LETTER_SIZE, page.theme.letter)
    for x, label in ((38, "?"), (352, "+")) if page.style.chrome else ():
        page.disc((x, middle - 100), 20, page.panel)
        page.text((x, middle - 100), label, 20)
    if not puzzle.board.tiles:
        page.take_top(40)
        clues.slots(page, patterns_of(puzzle), above=True)
        return Drawn(None, ring, RING_LETTER_SIZE)
    table = Table(page, puzzle.board, "tiles", largest_pitch=56)
    table.lay()
    table.fill([cell for cell, tile in puzzle.board.tiles.items() if tile != EMPTY], page.theme.accent)
    table.letters(0.62)
    return Drawn(table.lattice, ring, RING_LETTER_SIZE)


def struck_paths(puzzle: Puzzle) -> list[Path]:
    """Where the struck words lie, those that are on the board."""
    tracer, lines = Tracer(puzzle.board, puzzle.language), [in_line(puzzle.board, step) for step in STEPS]
    found = (
        [path for line in lines for path in tracer.paths(puzzle.language.fold(word), line)] for word in puzzle.struck
    )
    return [paths[0] for paths in found if paths]


def patterns_of(puzzle: Puzzle) -> list[str]:
    return list(puzzle.hints) or [EMPTY * length for length in puzzle.lengths]


SCREENS: dict[str, Callable[[Page, Puzzle, Play], Drawn]] = {
    **{screen.__name__: screen for screen in (wordsearch, boggle, wordbrain, strands, crossword, wheel)},
    "scrabble": scrabble.screen,
    "wordle": wordle.screen,
    "bee": bee.screen,
    "letterboxed": letterboxed.screen,
    "waffle": tiles.waffle_screen,
    "quartiles": tiles.quartiles_screen,
}

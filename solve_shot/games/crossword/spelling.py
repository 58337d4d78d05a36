"""Letting the words that are already written in a grid check the reading of their letters."""

from collections.abc import Callable, Sequence
from itertools import combinations, product

from solve_shot.solvers.board import Cell, Path
from solve_shot.solvers.lexicon import NO_WORD, Lexicon
from solve_shot.vision.grid import Grid, Letter

SHORTEST = 4  # shorter runs of letters are words too often by chance
SCRAWL = 0.05  # the share of doubtful letters from which none of them can be trusted alone
CLEAR = 0.995


def spelt(grid: Grid, slots: Sequence[Path], lexicon: Callable[[], Lexicon]) -> dict[Cell, Letter]:
    """The letters that the dictionary mends, settles or puts in doubt. Clear print stands, whatever it spells."""
    letters = {cell: letter for cell, letter in grid.letters.items() if letter.text.isalpha()}
    doubtful = sum(letter.doubtful for letter in letters.values())
    if not doubtful:
        return {}
    words, is_scrawl = lexicon(), doubtful > max(1, SCRAWL * len(letters))

    def is_word(path: Path, changes: dict[Cell, str]) -> bool:
        return words.find(words.language.fold("".join(changes.get(c, letters[c].text) for c in path))) != NO_WORD

    def other_words(path: Path, suspects: Sequence[Cell], count: int) -> list[dict[Cell, str]]:
        changes = (
            dict(zip(cells, texts, strict=True))
            for cells in combinations(suspects[:6], count)
            for texts in product(*(letters[cell].runners_up for cell in cells))
        )
        return [change for change in changes if is_word(path, change)]

    full = [path for path in slots if len(path) >= SHORTEST and all(cell in letters for cell in path)]
    sound = [path for path in full if is_word(path, {})]
    for path in sound:
        for cell in path:
            if letters[cell].doubtful and not other_words(path, [cell], 1):
                letters[cell] = letters[cell]._replace(doubtful=False)
    checked = {cell for path in sound for cell in path if not letters[cell].doubtful}
    for path in (path for path in full if path not in sound):
        suspects = [cell for cell in path if cell not in checked and (is_scrawl or letters[cell].doubtful)]
        suspects.sort(key=lambda cell: letters[cell].confidence)
        if len(found := other_words(path, suspects, 1) or other_words(path, suspects[:3], 2)) == 1:
            for cell, text in found[0].items():
                read = letters[cell]
                letters[cell] = Letter(
                    text, 0.5, (read.text, *(t for t in read.runners_up if t != text)), doubtful=True
                )
        else:
            letters |= {c: letters[c]._replace(doubtful=True) for c in suspects if letters[c].confidence < CLEAR}
    return letters

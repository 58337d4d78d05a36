"""A letter wheel: a ring of letters, with a small crossword or loose slots for its words."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice, product

import numpy as np

from solve_shot.games.crossword.interpret import runs_of
from solve_shot.games.reading import Guess
from solve_shot.puzzle import Puzzle
from solve_shot.solvers.language import Language
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.vision.grid import EMPTY, HOLE, UNREAD, Grid, Letter
from solve_shot.vision.reading import Reading
from solve_shot.vision.ring import Ring

MOST_TRIES = 40
FAINT = 0.45


def interpret(reading: Reading, given: Puzzle, lexicon: Callable[[], Lexicon]) -> Guess | None:
    if not given.game and _is_large_board(reading):
        return None
    ring, language = reading.ring, given.language
    if ring is None and given.game != "wheel":
        return None
    if ring and not given.game and _is_amid_letters(ring, reading):
        return None
    grid: Grid | None = reading.cells
    if ring is None:
        notices = () if given.wheel else ("The wheel was not found: give its letters (--wheel).",)
        return Guess(0.1, Puzzle(), grid, notices=notices) if grid else None
    slots = [] if grid else [slot for slot in reading.slots if slot.length <= len(ring.letters) + 1]
    lengths = list(map(len, runs_of(grid))) if grid else [slot.length for slot in slots]
    written = list(grid.letters.values()) if grid else [letter for slot in slots for letter in slot.letters]
    if not given.wheel and any(letter.doubtful for letter in ring.letters):
        ring = _settled(ring, max(lengths, default=len(ring.letters)), written, lexicon())

    wheel = "".join(letter.text for letter in ring.letters)
    allowed = language.fold(given.wheel or wheel) if given.wheel or UNREAD not in wheel else language.alphabet
    clues = Puzzle(wheel=wheel)
    if grid:
        grid = grid.changed({cell: _from(allowed, letter, language) for cell, letter in grid.letters.items()})
    elif slots:
        hints = tuple("".join(_from(allowed, letter, language).text for letter in slot.letters) for slot in slots)
        clues = clues.changed(lengths=tuple(lengths), hints=hints if "".join(hints).strip(EMPTY) else ())
    return Guess(_certainty(ring, lengths), clues, grid, ring, () if given.wheel else _notices(ring, lengths))


def _is_large_board(reading: Reading) -> bool:
    return bool(reading.found and reading.found.members.size > 36 and reading.found.weights.mean() > 0.8)


def _is_amid_letters(ring: Ring, reading: Reading) -> bool:
    """Some cells of a board of letters may happen to form a ring."""
    found = reading.found
    if not found or len(found.seated) <= max(8, len(ring.letters)) or found.weights.mean() < 0.6:
        return False
    places = found.lattice.places(ring.centres)
    return bool(((places > -0.5) & (places < np.subtract(found.members.shape, 0.5))).all())


def _certainty(ring: Ring, lengths: Sequence[int]) -> float:
    if lengths and (ring.on_disc or max(lengths) <= len(ring.letters)):
        return 0.95
    if ring.on_disc:
        return 0.7
    return 0.4 if len(ring.letters) > 4 else 0.1


def _notices(ring: Ring, lengths: Sequence[int]) -> tuple[str, ...]:
    wheel = "".join(letter.text for letter in ring.letters)
    if unsure := [letter.text for letter in ring.letters if letter.doubtful]:
        return (
            f"The wheel was read as {wheel}, with doubt about {', '.join(unsure)}. If wrong, correct it (--wheel).",
        )
    if max(lengths, default=0) > len(wheel):
        return (
            f"The wheel was read as {wheel}, too few letters for the longest slot. If wrong, correct it (--wheel).",
        )
    return ()


def _settled(ring: Ring, longest: int, written: Iterable[Letter], lexicon: Lexicon) -> Ring:
    """The likeliest reading of the wheel that has the letters already written, and a word for the longest slot."""
    fold = lexicon.language.fold
    needed = {fold(letter.text) for letter in written if letter.text.isalpha() and not letter.doubtful}
    words = np.flatnonzero(lexicon.playable & (lexicon.lengths == min(longest, len(ring.letters))))
    spelt = lexicon.letters[words, : min(longest, len(ring.letters))]
    repeats = (spelt[:, :, None] == spelt[:, None]).sum(axis=2)

    def merit(choice: tuple[tuple[str, float], ...]) -> float:
        letters = fold("".join(text for text, _ in choice))
        stock = np.array([letters.count(letter) for letter in lexicon.language.alphabet])
        best = lexicon.familiarity(words[(repeats <= stock[spelt]).all(axis=1)]).max(initial=-1)
        return float(3 * best - 2 * len(needed - set(letters)) + sum(odds for _, odds in choice))

    choices = sorted(islice(product(*map(_options, ring.letters)), 1024), key=lambda c: -sum(odds for _, odds in c))
    chosen = max(choices[:MOST_TRIES], key=merit)
    pairs = zip(ring.letters, chosen, strict=True)
    return replace(ring, letters=tuple(letter._replace(text=text) for letter, (text, _) in pairs))


def _options(letter: Letter) -> list[tuple[str, float]]:
    """What the letter may be, each with a rough logarithm of its odds."""
    others = letter.runners_up if letter.doubtful else ()
    return [(letter.text, 0), *((text, -0.5 - letter.confidence - rank / 2) for rank, text in enumerate(others))]


def _from(wheel: str, letter: Letter, language: Language) -> Letter:
    """A letter that the wheel lacks was misread, or is an icon or scenery in an empty cell."""
    if letter.text in (HOLE, EMPTY):
        return letter
    if letter.text == UNREAD or letter.confidence < FAINT:  # a wrong letter would hide the word, and none does no harm
        return letter._replace(text=EMPTY, doubtful=True)
    if language.fold(letter.text) in wheel:
        return letter
    others = letter.runners_up[:2] if letter.doubtful else ()
    return letter._replace(text=next((text for text in others if text in wheel), EMPTY), doubtful=True)

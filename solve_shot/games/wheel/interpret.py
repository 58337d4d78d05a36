"""A letter wheel: a ring of letters, with a small crossword or loose slots for its words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, product

import numpy as np

from solve_shot.games.reading import Given, Reading
from solve_shot.solvers.board import Board
from solve_shot.solvers.language import Language
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.slots import slot_paths
from solve_shot.vision.box_grid.slots import BoxRun
from solve_shot.vision.grid import EMPTY, HOLE, UNREAD, Grid, Letter
from solve_shot.vision.ring import Ring
from solve_shot.vision.scene import Scene

MOST_TRIES = 40
FAINT = 0.45
CLOSE_CALL = 2.5  # a reading that is this little worse than the best leaves doubt where they differ

NO_RING = Notice("no-ring", "The wheel was not found: give its letters.", "Use --wheel.", doubt="wheel")
UNSURE_LETTERS = Notice(
    "unsure-ring", "The wheel was read as {read}. Check its {letters}.", "If wrong, use --wheel.", doubt="wheel"
)
TOO_FEW_LETTERS = Notice(
    "short-ring",
    "The wheel was read as {read}, too few letters for the longest slot. Check it.",
    "If wrong, use --wheel.",
    doubt="wheel",
)
NO_SLOTS = Notice("no-slots", "No slots were found, so every word on the wheel is listed.", doubt="lengths")


def interpret(scene: Scene, given: Given) -> Reading | None:
    ring, language, typed = scene.ring, given.language, given.clues.get("wheel")
    if ring is None:
        return Reading({}, scene.boxes, notices=(NO_RING,)) if given.named and scene.boxes else None
    grid: Grid | None = scene.boxes
    slots = [] if grid else [slot for slot in scene.slots if slot.length <= len(ring.letters) + 1]
    lengths = [len(path) for *_, path in slot_paths(Board.of(grid.rows))] if grid else [slot.length for slot in slots]
    written = list(grid.letters.values()) if grid else [letter for slot in slots for letter in slot.letters]
    if not typed and any(letter.doubtful for letter in ring.letters):
        ring = _settled(ring, max(lengths, default=len(ring.letters)), written, given.lexicon())

    wheel = "".join(letter.text for letter in ring.letters)
    allowed = language.fold(typed or wheel) if typed or UNREAD not in wheel else language.alphabet
    clues: dict[str, object] = {"wheel": wheel}
    if grid:
        grid = grid.changed({cell: _from(allowed, letter, language) for cell, letter in grid.letters.items()})
    elif slots:
        hints = tuple("".join(_from(allowed, letter, language).text for letter in slot.letters) for slot in slots)
        clues |= {"lengths": tuple(lengths), "hints": hints if "".join(hints).strip(EMPTY) else ()}
    evidence = {
        "a ring": 1.0 if len(wheel) > 4 else -2.0,
        "a disc": 4.0 * ring.on_disc,
        "a ring among the slots": -12.0 * any(_holds(slot, ring) for slot in slots),
        "tiles": 1.0 * ring.on_tiles,
        "slots": 2.0 * bool(lengths),
        "slots that it can fill": 6.0 * (0 < max(lengths, default=0) <= len(wheel)),
    }
    return Reading(evidence, grid, clues, _notices(ring, lengths), ring, slots)


def _holds(slot: BoxRun, ring: Ring) -> bool:
    return bool(np.linalg.norm(slot.centres[:, None] - ring.centres, axis=2).min() < ring.letter_height / 2)


def _notices(ring: Ring, lengths: Sequence[int]) -> tuple[Notice, ...]:
    wheel = "".join(letter.text for letter in ring.letters)
    if unsure := [letter.text for letter in ring.letters if letter.doubtful]:
        return (UNSURE_LETTERS.about(read=wheel, letters=", ".join(unsure)),)
    if max(lengths, default=0) > len(wheel):
        return (TOO_FEW_LETTERS.about(read=wheel),)
    return () if lengths else (NO_SLOTS,)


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
    merits = {choice: merit(choice) for choice in choices[:MOST_TRIES]}
    chosen = max(merits, key=merits.__getitem__)
    close = [choice for choice in merits if merits[choice] > merits[chosen] - CLOSE_CALL]
    letters = (
        letter._replace(text=chosen[place][0], doubtful=len({choice[place][0] for choice in close}) > 1)
        for place, letter in enumerate(ring.letters)
    )
    return replace(ring, letters=tuple(letters))


def _options(letter: Letter) -> list[tuple[str, float]]:
    """What the letter may be, each with a rough logarithm of its odds."""
    others = letter.runners_up if letter.doubtful else ()
    return [(letter.text, 0), *((text, -0.5 - letter.confidence - rank / 2) for rank, text in enumerate(others))]


def _from(wheel: str, letter: Letter, language: Language) -> Letter:
    """A letter that the wheel lacks was misread, or is an icon or scenery in an empty cell."""
    if letter.text in (HOLE, EMPTY):
        return letter
    if letter.text == UNREAD or letter.confidence < FAINT:  # a wrong letter would hide the word, and none does no harm
        return letter._replace(text=EMPTY, doubtful=letter.text in wheel)
    if language.fold(letter.text) in wheel:
        return letter
    others = letter.runners_up[:2] if letter.doubtful else ()
    return letter._replace(text=next((text for text in others if text in wheel), EMPTY), doubtful=True)

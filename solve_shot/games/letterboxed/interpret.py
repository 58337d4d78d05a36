"""A box is twelve different letters round a square. The words played show as a chain, and their letters are marked."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from solve_shot.games.evidence import ramp
from solve_shot.games.letterboxed import SIDE_COUNT
from solve_shot.games.mender import all_different, mended_figure
from solve_shot.games.reading import Candidate, Given, Reading, against
from solve_shot.solvers.letterboxed import Box
from solve_shot.solvers.lexicon import NO_WORD, Lexicon
from solve_shot.solvers.lock import Lock
from solve_shot.solvers.notice import Notice
from solve_shot.vision.colour import difference, usual_colour
from solve_shot.vision.scene import EMPTY, UNREAD, Colour, Figure, Scene, SeenCell
from solve_shot.vision.writing.phrases import Phrase

MARKED = 22  # how much the ink of a used letter differs from an unused one's

UNSURE = Notice(
    "unsure-box", "The sides were read as {read}. Check {letters}.", "If wrong, use --sides.", doubt="sides"
)
NO_CHAIN = Notice(
    "chain-unread",
    "Words seem to have been played, but they could not be read. Add them, or the chains start afresh.",
    "Use --lock.",
    doubt="lock",
)
MAYBE_PLAYED = Notice(
    "maybe-played",
    "The screen shows {word}, which was not counted as played. If it was, add it.",
    "Use --lock.",
    doubt="lock",
)


def interpret(scene: Scene, given: Given) -> Candidate | None:
    if not (square := next((figure for figure in scene.figures if figure.shape == "square"), None)):
        return None
    cells = [cell._replace(text=UNREAD, doubtful=True) if cell.text == EMPTY else cell for cell in square.cells]
    facts = against(
        {
            "repeated letters": (len(cells) - len({cell.text for cell in cells})) / 2,
            "unsure letters": sum(cell.doubtful for cell in cells) / 4,
            "out of place": ramp(square.error, 0.01, 0.08),
            "stray letters": ramp(square.strays, 0, 4),
        }
    )
    return Candidate(
        facts, lambda: _read(scene, mended_figure(replace(square, cells=tuple(cells)), all_different), given)
    )


def _read(scene: Scene, square: Figure, given: Given) -> Reading:
    letters = square.text
    size = len(letters) // SIDE_COUNT
    box = Box(
        sides=tuple(letters[start : start + size] for start in range(0, len(letters), size)), language=given.language
    )
    notices = []
    if unsure := [cell.text for cell in square.cells if cell.doubtful]:
        notices.append(UNSURE.about(read=", ".join(box.sides), letters=", ".join(unsure)))

    played: list[str] = []
    if letters.isalpha() and "sides" not in given.clues:
        groups = _ink_groups(given.language.fold(letters), _evenly_lit(square.cells))
        chains = _chains(scene.text, square, box, given.lexicon())
        played = _played(chains, groups)
        if not played and (groups or chains):
            longest = max(chains, key=len, default=[])
            notices.append(MAYBE_PLAYED.about(word=", ".join(longest)) if longest else NO_CHAIN)
    return Reading(None, {"sides": box.sides, "lock": tuple(map(Lock, played))}, tuple(notices), square)


def _evenly_lit(cells: Sequence[SeenCell]) -> list[Colour]:
    """Their inks, as under the light of the brightest ground. A shadow dims ink and ground alike."""
    lights = np.array([sum(cell.ground) + 30 for cell in cells])  # black tells little of the light
    return [
        usual_colour(np.multiply(cell.ink, gain).clip(0, 255))
        for cell, gain in zip(cells, lights.max() / lights, strict=True)
    ]


def _ink_groups(letters: str, inks: Sequence[Colour]) -> list[set[str]]:
    """The two sets of letters, of which one is used; none if all look alike."""
    one, other = max(((a, b) for a in inks for b in inks), key=lambda pair: difference(*pair))
    if difference(one, other) < MARKED:
        return []
    first = {letter for letter, ink in zip(letters, inks, strict=True) if difference(ink, one) < difference(ink, other)}
    return [first, set(letters) - first]


def _chains(text: Sequence[Phrase], square: Figure, box: Box, lexicon: Lexicon) -> list[list[str]]:
    """Those that the screen's words make, in reading order. Buttons lie under the box, and a sentence is no chain."""
    chains: list[list[str]] = []
    for phrase in sorted(text, key=lambda p: (round(p.box.y / (2 * p.box.height)) * p.box.height, p.box.x)):
        words = [box.language.fold(word) for word in re.findall(r"[^\W\d_]+", phrase.text)]
        legal = [word for word in words if box.allows(word) and lexicon.find(word) != NO_WORD]
        is_button = len(words) == 1 and phrase.box.y > square.centres[:, 1].max()
        for word in legal if 2 * len(legal) >= len(words) and not is_button else ():
            chains += [[word], *([*chain, word] for chain in chains[-20:] if chain[-1][-1] == word[0])]
    return chains


def _played(chains: list[list[str]], groups: list[set[str]]) -> list[str]:
    """The chain whose letters are most nearly the marked ones. A word being typed marks some too.

    Where all letters look alike, as they do once all are used, only words that follow each other tell.
    """
    if not groups:
        return max((chain for chain in chains if len(chain) > 1), key=len, default=[])

    def unexplained(chain: list[str]) -> int:
        used = set("".join(chain))
        return min((len(group - used) for group in groups if used <= group), default=sum(map(len, groups)))

    best = min(chains, key=lambda chain: (unexplained(chain), -len(chain)), default=[])
    return best if best and unexplained(best) <= (3 if len(best) > 1 else 0) else []

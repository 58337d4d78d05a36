"""Choosing among lines, by their scores and by how their words hang together."""

from collections.abc import Iterable, Sequence

import numpy as np

from solve_shot.solvers import meaning
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.linear import weighed
from solve_shot.solvers.wordbrain.game import Game
from solve_shot.solvers.wordbrain.lines import DOUBTFUL, Line, oddness
from solve_shot.solvers.wordbrain.weights import Features

CLEAR_LEAD = 8.0  # no meaning overturns this much, so the vectors need not be loaded
REPEATED_WORD = 4.0  # the game never has a word twice in a level
_EVERYDAY_THINGS = "hammer spoon chair shoe bucket apple horse boat elbow lamp"


def ranked(lines: Sequence[Line], game: Game, theme: str | None) -> list[Line]:
    """Whole solutions, best first."""
    repeats = (len(line.words) - len(set(line.words)) for line in lines)
    lines = _distinct(line.docked(REPEATED_WORD * count) for line, count in zip(lines, repeats, strict=True))
    close = len(lines) > 1 and (theme or lines[0].score - lines[1].score < CLEAR_LEAD)
    if close and game.lexicon.language == ENGLISH and (meanings := meaning.load()):
        merits = weighed(solution_features(lines, game, theme, meanings), game.weights["solution"])
        return [lines[place] for place in np.argsort(-merits, kind="stable")]
    return lines


def ranked_openings(lines: Sequence[Line], gapped: Line | None, game: Game) -> list[Line]:
    """Unfinished lines, best first: those that get furthest on usual words, then the shortest of the others.

    Where a line with one unknown word finishes the level, those that keep to its words come before all.
    """
    trusted = set(gapped.words if gapped else ())

    def reach(line: Line) -> tuple[bool, int]:
        if trusted.issuperset(line.words):
            return True, len(line.moves)
        return False, len(line.moves) if oddness(line, game) <= DOUBTFUL else -len(line.moves)

    return sorted(_distinct(lines), key=reach, reverse=True)


def _distinct(lines: Iterable[Line]) -> list[Line]:
    """By score, and of those with the same words only the best."""
    best: dict[tuple[str, ...], Line] = {}
    for line in sorted(lines, key=lambda line: line.score, reverse=True):
        best.setdefault(line.words, line)
    return list(best.values())


def solution_features(lines: Sequence[Line], game: Game, theme: str | None, meanings: meaning.Meanings) -> Features:
    """Some levels have a theme, shown or not; the early ones of the rest are of everyday things."""
    played = [entry.word for entry in game.level.played]
    texts = np.array([played + [move.word for move in line.moves] for line in lines])
    words, places = np.unique(texts, return_inverse=True)
    vectors = meanings.vectors(words.tolist())[places.reshape(texts.shape)]
    likeness = vectors @ vectors.transpose(0, 2, 1) * (texts[:, :, None] != texts[:, None])
    themed, concrete = (vectors @ meanings.vectors([theme or "", _EVERYDAY_THINGS]).T).transpose(2, 0, 1)
    yield "score", np.array([line.score for line in lines])
    yield "kinship", likeness.sum(axis=(1, 2)) / max(texts.shape[1] - 1, 1)
    yield "things together", concrete.sum(axis=1) * concrete.mean(axis=1)
    yield "theme", themed.sum(axis=1)

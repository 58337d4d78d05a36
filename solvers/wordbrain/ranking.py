"""Choosing among lines, by their scores and by the style of their words."""

from collections.abc import Iterable, Sequence

import numpy as np

from solve_shot.solvers.linear import weighed
from solve_shot.solvers.wordbrain.game import Game
from solve_shot.solvers.wordbrain.lines import DOUBTFUL, Line, oddness
from solve_shot.solvers.wordbrain.styles import Evidence
from solve_shot.solvers.wordbrain.weights import Features

REPEATED_WORD = 4.0  # only a sentence has a word twice


def judged(lines: Sequence[Line], game: Game) -> list[Line]:
    """Lines of one length, with their styles counted in their scores."""
    if not lines:
        return []
    evidence, weights = evidence_of(lines, game), game.weights["solution"]
    scores = weighed(solution_features(lines, evidence), weights) / weights["score"]
    excuses = evidence.total.clip(min=0)
    styled = []
    for line, score, excuse, style in zip(lines, scores.tolist(), excuses.tolist(), evidence.likeliest, strict=True):
        repeats = 0 if style == "sentence" else len(line.words) - len(set(line.words))
        styled.append(Line(score - REPEATED_WORD * repeats, line.moves, excuse, style))
    return styled


def evidence_of(lines: Sequence[Line], game: Game) -> Evidence:
    played = [entry.word for entry in game.level.played]
    usages = np.array([sum(move.usage - move.chance for move in line.moves) for line in lines], np.float32)
    return game.styles.evidence([played + [move.word for move in line.moves] for line in lines], usages, game.odds)


def solution_features(lines: Sequence[Line], evidence: Evidence) -> Features:
    yield "score", np.array([line.score for line in lines])
    yield "style", evidence.total


def ranked(lines: Iterable[Line]) -> list[Line]:
    """By score, and of those with the same words only the best."""
    best: dict[tuple[str, ...], Line] = {}
    for line in sorted(lines, key=lambda line: line.score, reverse=True):
        best.setdefault(line.words, line)
    return list(best.values())


def chance_of_first(lines: Sequence[Line], game: Game) -> float:
    """That the first of these ranked solutions is the game's, if any is."""
    behind = np.array([line.score - lines[0].score for line in lines])
    return float(1 / np.exp(game.weights["solution"]["score"] * behind).sum())


def ranked_openings(lines: Sequence[Line], gapped: Line | None, game: Game) -> list[Line]:
    """Unfinished lines, best first: those that get furthest on usual words, then the shortest of the others.

    Where a line with one unknown word finishes the level, those that keep to its words come before all.
    """
    trusted = set(gapped.words if gapped else ())

    def reach(line: Line) -> tuple[bool, int]:
        if trusted.issuperset(line.words):
            return True, len(line.moves)
        return False, len(line.moves) if oddness(line, game) <= DOUBTFUL else -len(line.moves)

    return sorted(ranked(lines), key=reach, reverse=True)

"""Cutting an answer down to a hint."""

from dataclasses import replace

from solvers.answer import Answer, Entry
from solvers.board import EMPTY
from solvers.puzzle import Puzzle
from solvers.trace import face


def hint(puzzle: Puzzle, answer: Answer, reveal: int) -> Answer:
    """Only the first `reveal` tiles of the next word to play."""
    waiting = [entry for solution in answer.solutions[:1] for entry in solution if not entry.played]
    if not waiting:
        return replace(answer, solutions=answer.solutions[:1], slots=(), forced={})
    entry = waiting[0]
    letters, path = puzzle.language.fold(entry.word), entry.path[:reveal]
    tiles = [puzzle.board.tiles[cell] for cell in path]
    shown = sum(1 if tile == EMPTY else len(face(tile, puzzle.language).choices[0]) for tile in tiles) or reveal
    start = Entry(letters[:shown], path, swipe=entry.swipe[:reveal])
    message = "This hint is from an answer that does not settle the puzzle." if answer.message else None
    return Answer(answer.status, ((start,),), message, missing=answer.missing, exhaustive=answer.exhaustive)

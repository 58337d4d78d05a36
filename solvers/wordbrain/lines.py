"""Reading lines back out of a beam."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from solvers.answer import Entry, Solution
from solvers.board import Cell
from solvers.wordbrain.beam import Beam
from solvers.wordbrain.game import Game
from solvers.wordbrain.gravity import places
from solvers.wordbrain.level import Slot

_STEPS_PER_LINE = 100  # a board with many like letters reaches the same words in countless ways


class Move(NamedTuple):
    slot: Slot
    number: int  # in the lexicon
    chance: float
    spots: tuple[int, ...]


class Line(NamedTuple):
    score: float
    moves: tuple[Move, ...]

    @property
    def words(self) -> tuple[int, ...]:
        """Lines with the same words are one answer to the player, whatever their order and tiles."""
        return tuple(sorted(move.number for move in self.moves))


class _Tail(NamedTuple):
    """The end of a line, and the move to put before it. A heap's moves are sorted, so only one need wait at a time."""

    cost: float  # the best whole line's score, negated
    depth: int
    heap: int
    move: int
    later: tuple[int, ...]  # the moves after it, as places in their layers


def best_lines(beam: Beam, depth: int, wanted: int) -> list[Line]:
    """The best lines of this many words, each with different words.

    It walks back from their ends by A*, which takes no wrong turn as each heap's score is that of the best way to it.
    """
    last = beam.layers[depth]
    queue = [_Tail(-float(score), depth, heap, last.first_move[heap], ()) for heap, score in enumerate(last.promise)]
    lines: list[Line] = []
    seen = set()
    for _ in range(_STEPS_PER_LINE * wanted):
        if not queue or len(lines) == wanted:
            break
        tail = heapq.heappop(queue)
        layer, before = beam.layers[tail.depth], beam.layers[tail.depth - 1]
        if tail.move + 1 < layer.first_move[tail.heap + 1]:
            both = slice(tail.move, tail.move + 2)
            this, following = (before.scores[layer.moves.parents[both]] + layer.moves.gains[both]).tolist()
            heapq.heappush(queue, tail._replace(cost=tail.cost + this - following, move=tail.move + 1))
        parent, taken = int(layer.moves.parents[tail.move]), (tail.move, *tail.later)
        line = Line(-tail.cost, tuple(_moves(beam, tail.depth, taken)))
        if (key := (parent, line.words)) in seen:
            continue
        seen.add(key)
        if tail.depth == 1:
            lines.append(line)
        else:
            heapq.heappush(queue, _Tail(tail.cost, tail.depth - 1, parent, before.first_move[parent], taken))
    return lines


def _moves(beam: Beam, depth: int, taken: tuple[int, ...]) -> Iterator[Move]:
    for layer, place in zip(beam.layers[depth:], taken, strict=False):
        slot, word = beam.game.slots[layer.moves.slots[place]], layer.moves.words[place]
        words, spots = beam.game.vocabularies[slot].words, layer.moves.paths[place, : slot.length]
        yield Move(slot, int(words.numbers[word]), float(words.chances[word]), tuple(spots.tolist()))


def solution_of(line: Line, game: Game) -> Solution:
    """The line's words, with each tile named by the cell where it was first."""
    entries = list(game.level.played)
    gone: list[Cell] = []
    for slot, number, _, spots in line.moves:
        origins = {place: cell for cell, place in places(game.level.board, gone).items()}
        path = tuple(origins[game.frame.cell(spot)] for spot in spots)
        word = slot.lock.word if slot.lock else slot.pattern if number < 0 else game.lexicon.spelling(number)
        entries.append(Entry(word, path, played=bool(slot.lock)))
        gone += path
    return tuple(entries)

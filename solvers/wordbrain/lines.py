"""Reading lines back out of a beam."""

import heapq
import math
from typing import NamedTuple

from solve_shot.solvers.answer import Entry, Solution
from solve_shot.solvers.board import Cell
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import NO_WORD, Trait
from solve_shot.solvers.wordbrain.beam import Beam, Moves
from solve_shot.solvers.wordbrain.game import Game
from solve_shot.solvers.wordbrain.gravity import places
from solve_shot.solvers.wordbrain.level import WordSlot
from solve_shot.solvers.wordbrain.styles import Style

UNKNOWN = "?"  # stands for an answer that the dictionary lacks
# The oddness past which a line is worth a second look, and past which it is unlikely to be the game's.
DOUBTFUL, IMPLAUSIBLE = 1.5, 3.0
_STEPS_PER_LINE = 100  # a board with many like letters reaches the same words in countless ways


class Move(NamedTuple):
    slot: WordSlot
    word: str
    chance: float
    usage: float  # its chance in prose
    number: int  # in the lexicon
    favour: float  # what only steered the search to it
    laying: float  # what its path adds to the line's score
    spots: tuple[int, ...]


class Line(NamedTuple):
    score: float
    moves: tuple[Move, ...]
    # Once it has been judged:
    excuse: float = 0  # how much of its words' rarity their style explains
    style: Style = "any"

    @property
    def words(self) -> tuple[str, ...]:
        """Lines with the same words are one answer to the player, whatever their order and tiles."""
        return tuple(sorted(move.word for move in self.moves))

    def docked(self, penalty: float) -> "Line":
        return self._replace(score=self.score - penalty)


class _Tail(NamedTuple):
    """The end of a line, and the move to put before it. A heap's moves are sorted, so only one need wait at a time."""

    cost: float  # the best whole line's score, negated
    depth: int
    heap: int
    move: int
    later: tuple[Move, ...]
    ways: tuple[list[float], ...] = ()  # for each of its endings, the scores of all with the same heap and words


def best_lines(beam: Beam, depth: int, wanted: int) -> list[Line]:
    """The best lines of this many words, each with different words.

    It walks back from their ends by A*, which takes no wrong turn as each heap's score is that of the best way to it.
    """
    last = beam.layers[depth]
    ends = enumerate(last.promise[: _STEPS_PER_LINE * wanted])
    queue = [_Tail(-float(score), depth, heap, last.first_move[heap], ()) for heap, score in ends]
    found: list[_Tail] = []
    ways: dict[tuple[int, tuple[str, ...]], list[float]] = {}  # the scores of the endings from a heap with these words
    for _ in range(_STEPS_PER_LINE * wanted):
        if not queue or len(found) == wanted or (found and beam.stopped()):
            break
        tail = heapq.heappop(queue)
        layer, before = beam.layers[tail.depth], beam.layers[tail.depth - 1]
        if tail.move + 1 < layer.first_move[tail.heap + 1]:
            both = slice(tail.move, tail.move + 2)
            this, following = (before.scores[layer.moves.parents[both]] + layer.moves.gains[both]).tolist()
            heapq.heappush(queue, tail._replace(cost=tail.cost + this - following, move=tail.move + 1))
        parent = int(layer.moves.parents[tail.move])
        line = Line(-tail.cost, (_move(beam.game, layer.moves, tail.move), *tail.later))
        scores = ways.setdefault((parent, line.words), [])
        scores.append(line.score)
        if len(scores) > 1:
            continue
        ending = tail._replace(later=line.moves, ways=(*tail.ways, scores))
        if tail.depth == 1:
            found.append(ending)
        else:
            heapq.heappush(queue, ending._replace(depth=tail.depth - 1, heap=parent, move=before.first_move[parent]))
    return list(map(_line, found))


def _line(whole: _Tail) -> Line:
    """Words that can be played in several ways have the chances of them all."""
    others = sum(math.log(sum(math.exp(score - scores[0]) for score in scores)) for scores in whole.ways)
    return Line(others - whole.cost - sum(move.favour for move in whole.later), whole.later)


def _move(game: Game, moves: Moves, place: int) -> Move:
    slot, word = game.slots[moves.slots[place]], moves.words[place]
    vocabulary, spots = game.vocabularies[slot], tuple(moves.paths[place, : slot.length].tolist())
    if word == NO_WORD:
        return Move(slot, UNKNOWN, 0, 0, NO_WORD, 0, 0, spots)
    words, favour = vocabulary.words, float(moves.favours[place])
    number = int(words.numbers[word])
    spelling = slot.lock.word if slot.lock else slot.pattern if number == NO_WORD else game.lexicon.spelling(number)
    laying = float(moves.gains[place] - favour - (vocabulary.gains[word] - vocabulary.favours[word]))
    return Move(slot, spelling, float(words.chances[word]), float(words.usages[word]), number, favour, laying, spots)


def oddness(line: Line, game: Game) -> float:
    """By how many standard deviations its words are less likely than a level's usually are. The user's own are not."""
    shortfall, variance = -line.excuse, 1.0
    for move in line.moves:
        if move.number != NO_WORD and not game.lexicon.traits[move.number] & Trait.CUSTOM:
            mean, spread = game.typical[move.slot]
            shortfall += mean - move.chance
            variance += spread
    trust = 1 if game.lexicon.language == ENGLISH else 0.6  # the chances were fitted to English
    return float(trust * shortfall / variance**0.5)


def solution_of(line: Line, game: Game) -> Solution:
    """The line's words, with each tile named by the cell where it was first."""
    entries = list(game.level.played)
    gone: list[Cell] = []
    for move in line.moves:
        origins = {place: cell for cell, place in places(game.level.board, gone).items()}
        path = tuple(origins[game.frame.cell(spot)] for spot in move.spots)
        entries.append(Entry(move.word, path, played=bool(move.slot.lock)))
        gone += path
    return tuple(entries)

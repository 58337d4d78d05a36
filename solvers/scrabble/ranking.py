"""The moves that make the locked words, in order: those that the game is likely to take, and then the rest."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.board import Path
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import LIKELY, NO_WORD
from solve_shot.solvers.scrabble.advice import Comparison, Formed, Reply
from solve_shot.solvers.scrabble.kit import Flags, Numbers
from solve_shot.solvers.scrabble.reasons import reasons
from solve_shot.solvers.scrabble.review import OwnMove
from solve_shot.solvers.scrabble.valuation import Valuation
from solve_shot.solvers.search import Search

LONG_SHOT = 0.15  # a move that the game is less likely to take is not worth a try
TRIES = 0.4  # the most of the moves given that may be tries, as a share
Move = tuple[Formed, ...]


class Ranking:
    def __init__(self, valuation: Valuation, search: Search, own: OwnMove | None) -> None:
        self.valuation, self.moves, self.puzzle = valuation, valuation.moves, valuation.puzzle
        self.lexicon, self.count, moves = valuation.lexicon, search.top, valuation.moves
        self.locked = [self.lexicon.find(word) for word in self.puzzle.locked]
        self.formed = moves.formed(slice(None))
        self.chances = self._word_chances(self.formed).prod(axis=1)
        is_risky, is_word = self.chances < LIKELY, moves.word != NO_WORD
        self.wanted = is_word.copy()
        self.wanted[is_word] = self.lexicon.lengths[moves.word[is_word]] >= (search.min_length or 0)
        for number in self.locked:
            self.wanted &= (self.formed == number).any(axis=1)
        self.highest = self._top(moves.score + 1e-3 * valuation.points, self.wanted & ~is_risky)
        self.wanted[self._wordless()] = True

        self.likely = self.wanted & ~is_risky
        self.own = self._top(valuation.points, self._like(own)) if own else []
        if self.puzzle.plays_to_win and self.wanted.any():
            bold = self._top(valuation.points, self.wanted & is_risky & (self.chances >= LONG_SHOT), self.count // 2)
            valuation.look_closer(
                self.likely if self.likely.any() else self.wanted, self.highest + self.own + bold, search
            )
        hoped = valuation.points - (1 - self.chances) * is_risky * np.abs(valuation.points)
        ranked = np.lexsort((-moves.score - valuation.keeps, -self.chances.round(1), -hoped, is_risky))
        self.ranked = ranked[self.wanted[ranked]]
        if self.highest and moves.score[self.ranked[0]] == moves.score[self.highest[0]] > 0:
            self.highest = [int(self.ranked[0])]

    def _top(self, points: NDArray[np.floating], among: Flags, count: int = 1) -> list[int]:
        numbers = np.flatnonzero(among)
        return list(numbers[np.argsort(-points[numbers], kind="stable")[:count]].tolist())

    def _wordless(self) -> list[int]:
        """The best swap. A pass can end the game, so it is offered only with the bag empty, or if nothing else is."""
        moves, tracker = self.moves, self.valuation.tracker
        if self.puzzle.order == "score" or self.locked:
            return []
        is_wordless = moves.word == NO_WORD
        swaps = self._top(self.valuation.points + 1e-3 * moves.spent, is_wordless & (moves.spent > 0))
        is_whole = not tracker.in_bag or len(self.puzzle.held) == self.puzzle.rack_size
        may_pass = tracker.is_exact and is_whole and not (tracker.in_bag and self.wanted.any())
        return swaps or np.flatnonzero(is_wordless & may_pass).tolist()

    def _like(self, own: OwnMove) -> Flags:
        """The moves that the player may mean."""
        moves, kit, fold = self.moves, self.moves.kit, self.puzzle.language.fold
        if own.swap is not None:
            kept = Counter(self.puzzle.held)
            kept.subtract(replace(self.puzzle, rack=own.swap).held)
            is_left = (moves.racks.counts == kit.counts(kept)).all(axis=1) & (min(kept.values()) >= 0)
            return np.asarray((moves.word == NO_WORD) & is_left[moves.leave])
        pattern = re.compile(".".join(map(fold, own.word.split("."))))
        words = [w for w in set(moves.word.tolist()) if w != NO_WORD and pattern.fullmatch(self.lexicon.word(w))]
        fits = np.isin(moves.word, words)
        if own.start and own.is_across is False and kit.is_symmetric and not self.puzzle.letters:
            own = own._replace(start=own.start[::-1], is_across=True)  # such an opening is given across only
        if own.start:
            fits &= [kit.cell(start) == own.start for start in moves.start.tolist()]
        return fits if own.is_across is None else fits & ((moves.start < kit.first_down) == own.is_across)

    def best(self) -> list[Move]:
        """The last few give way to the highest score, the player's own, and riskier moves that would beat the first."""
        found = dict(islice(self._moves(self.ranked), self.count))
        if not found or self.chances[first := next(iter(found))] < LIKELY:
            return list(found.values())
        tries = dict(islice(self._tries(first), round(TRIES * self.count)))
        others = [number for number in found if number not in tries][: self.count - len(tries)]
        asked = dict(self._moves(np.array(self.highest + self.own, np.intp)))
        guests = [number for number in asked if number not in tries][: len(others) - 1]
        staying = [number for number in others if number not in guests or number == first]
        others = [*staying[: len(others) - len({*guests} - {first})], *guests]
        others, found = [n for n in self.ranked.tolist() if n in others], found | asked
        return sorted([*map(found.__getitem__, others), *tries.values()], key=lambda m: (m[0].doubtful, not m[0].gain))

    def compared(self, numbers: list[int]) -> Comparison | None:
        """One move, if there is one, beside the first."""
        if not numbers or not len(self.ranked):
            return None
        number, first, points = numbers[0], int(self.ranked[0]), self.valuation.points
        rivals = self.likely & (np.arange(len(points)) != number)
        ahead = rivals & (points > points[number])
        ahead[first] |= bool(points[first] == points[number] and first != number)
        why = reasons(self.valuation, first, number) if ahead.any() else ()
        return Comparison(self._move(number)[0], int(ahead.sum()) + 1, int(rivals.sum()) + 1, why)

    def _tries(self, first: int) -> Iterator[tuple[int, Move]]:
        """By what a try is expected to gain. Each has another word in doubt, since one refusal settles that word."""
        gains, scores = self.valuation.points - self.valuation.points[first], self.moves.score
        numbers = np.flatnonzero(self.wanted & (gains > 0) & (scores > scores[first]) & (self.chances >= LONG_SHOT))
        numbers, tried = numbers[np.argsort(-(gains * self.chances)[numbers], kind="stable")], set[str]()
        for number, (main, *crossed) in self._moves(numbers):
            if main.risks and tried.isdisjoint(main.risks):
                tried.update(main.risks)
                yield number, (replace(main, gain=int(scores[number] - scores[first])), *crossed)

    def _word_chances(self, words: Numbers) -> NDArray[np.float64]:
        chances, is_open = np.ones(words.shape), ~np.isin(words, [NO_WORD, *self.locked])
        chances[is_open] = self.lexicon.chance_taken(words[is_open], self.puzzle.family)
        return chances

    def _moves(self, numbers: Numbers) -> Iterator[tuple[int, Move]]:
        """A lock that has its squares is a word that the player has played."""
        played = {(self.puzzle.language.fold(word), path) for word, path in self.puzzle.lock if path}
        given = set[tuple[str, Path, str | None]]()  # an endgame has each place for a blank, and the best will do
        for number in numbers.tolist():
            move = self._move(number)
            name = move[0].word, move[0].path, move[0].swap
            if name not in given and played <= {(word.word, word.path) for word in move}:
                given.add(name)
                yield number, tuple(replace(word, played=(word.word, word.path) in played) for word in move)

    def _move(self, number: int) -> Move:
        moves, chance = self.moves, float(self.chances[number])
        kept = moves.racks.counts[moves.leave[number]]
        if moves.word[number] == NO_WORD:
            swap = moves.kit.written(moves.racks.counts[moves.held[0]] - kept)
            return (self._weighed(Formed("", (), score=0, swap=swap, leave=moves.kit.written(kept)), number),)
        words, paths = zip(*moves.words(number, self.formed[number]), strict=True)
        spelt = list(map(self.lexicon.word, words))
        chances = dict(zip(spelt, self._word_chances(np.array(words)).tolist(), strict=True))
        risks = _risks(chances) if chance < LIKELY else ()
        main, *crossed = (Formed(word, path, doubtful=word in risks) for word, path in zip(spelt, paths, strict=True))
        main = replace(
            main,
            score=int(moves.score[number]),
            doubtful=bool(risks),
            risks=risks,
            chance=round(chance, 2) if risks and self.puzzle.language == ENGLISH else 0.0,
            blanks=moves.blanks(number),
            leave=moves.kit.written(kept),
        )
        return self._weighed(main, number), *crossed

    def _weighed(self, main: Formed, number: int) -> Formed:
        valuation, kit = self.valuation, self.moves.kit
        points, endgame = valuation.points, valuation.endgame
        if len(self.ranked):
            main = replace(main, cost=round(float(points[self.ranked[0]] - points[number]), 1))
        if valuation.tracker.in_bag:
            main = replace(main, leave_worth=round(float(valuation.keeps[number]), 1))
        if number in valuation.wins:
            main = replace(main, wins=min(0.999, max(0.001, round(valuation.wins[number], 3))))
        if endgame and number in endgame.values():
            line = tuple(
                Reply("", (), 0) if word == NO_WORD else Reply(self.lexicon.word(word), kit.path(word, start), score)
                for word, start, score in endgame.line(number)
            )
            main = replace(main, line=line, outcome=self.puzzle.lead + endgame.values()[number])
        return main


def _risks(chances: dict[str, float]) -> tuple[str, ...]:
    """The words that put a move in doubt. If it takes several together to do so, it is the weakest."""
    return tuple(word for word, chance in chances.items() if chance < LIKELY) or (
        min(chances, key=chances.__getitem__),
    )

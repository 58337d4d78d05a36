"""From clues and patterns to the odds of each answer, before the crossing slots are heard."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers import meaning
from solve_shot.solvers.crossword.clues import reference
from solve_shot.solvers.crossword.clues.book import ClueBook
from solve_shot.solvers.crossword.clues.clue import Clue
from solve_shot.solvers.crossword.clues.index import IDLE
from solve_shot.solvers.crossword.clues.keys import Floats, Keys, Pattern, fitting
from solve_shot.solvers.crossword.clues.nearness import Gist
from solve_shot.solvers.crossword.clues.ranker import fitted
from solve_shot.solvers.crossword.clues.stock import FACTS, MATCHES, Sources, Stock
from solve_shot.solvers.crossword.clues.unknown import Composer, Spelling
from solve_shot.solvers.crossword.entries import english_entries
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import Lexicon, Trait

GIST_WORDS = 8
BATCH = 32  # clues that are matched at a time
FULL_REACH = 0.89  # of the book that the weights were fitted with
LEAST_TRUST = 0.25
WRONG_LENGTHS = -6  # what it adds to a score if the entry is not split into words as the clue says


class Question(NamedTuple):
    clue: Clue
    pattern: Pattern


class Odds(NamedTuple):
    """Of the known entries that fit one question."""

    keys: Keys
    letters: NDArray[np.uint8]
    scores: Floats  # log odds against the answer being unknown to us, whatever its letters
    gist: Gist | None


class Answerer:
    """Holds what is slow to gather, so one serves a run of puzzles."""

    def __init__(self, lexicon: Lexicon, book: ClueBook | None, *, with_model: bool) -> None:
        english = lexicon.language == ENGLISH
        indexes = {**(reference.indexes() if english else {}), **({"book": book.index} if book else {})}
        glosses = reference.glosses() if english and with_model else None
        glosses = {**glosses, **({"book": book.vectors} if book else {})} if glosses else {}
        self.sources = Sources(lexicon, english_entries() if english else None, indexes, glosses)
        self.lacks_model = english and not glosses
        # An answer's absence from a small book says little, so there the ranking without it counts too.
        self._trust = float(np.clip(book.reach / FULL_REACH, LEAST_TRUST, 1)) if book else 0.0
        self._whole: dict[int, tuple[Stock, Floats]] = {}

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling(self.sources.lexicon)

    @cached_property
    def composer(self) -> Composer | None:
        """No phrase is made up where the user's words replace ours."""
        lexicon, entries = self.sources.lexicon, self.sources.entries
        return Composer(entries) if entries and not lexicon.having(Trait.CUSTOM).all() else None

    def odds(self, questions: Sequence[Question]) -> Iterator[tuple[int, Odds]]:
        """Each question's number and odds, the shortest first."""
        gists = self.gists([question.clue for question in questions])
        by_length = defaultdict(list)
        for number, question in enumerate(questions):
            by_length[len(question.pattern)].append(number)
        for _, numbers in sorted(by_length.items()):
            stock, facts = self.stock([questions[number].pattern for number in numbers])
            weighed = fitted().facts @ facts
            clued = [number for number in numbers if questions[number].clue.words]
            for number in sorted(set(numbers) - set(clued)):
                yield number, self._odds(stock, facts, weighed, None, questions[number], None)
            for batch in (clued[at : at + BATCH] for at in range(0, len(clued), BATCH)):
                matches = stock.matches(
                    [questions[n].clue for n in batch], [gists[n] for n in batch] if gists else None
                )
                for number, match in zip(batch, matches, strict=True):
                    yield number, self._odds(stock, facts, weighed, match, questions[number], gists.get(number))

    def stock(self, patterns: Sequence[Pattern]) -> tuple[Stock, Floats]:
        """The entries that may fit, with their facts. All those of a length are kept for the next puzzle."""
        length = len(patterns[0])
        if length not in self._whole:
            is_whole = not all(map(any, patterns))
            stock = Stock(self.sources, [("",) * length] if is_whole else patterns)
            if not is_whole:
                return stock, stock.facts()
            self._whole[length] = stock, stock.facts()
        return self._whole[length]

    def gists(self, clues: Sequence[Clue]) -> dict[int, Gist]:
        """By number, what the clues mean; nothing, without the model."""
        clued = [number for number, clue in enumerate(clues) if clue.words]
        meanings = meaning.load() if self.sources.glosses and clued else None
        if not meanings or (sentences := meaning.embed([clues[number].text for number in clued])) is None:
            self.lacks_model |= bool(meanings)
            return {}
        gists = {}
        for number, sentence in zip(clued, sentences, strict=True):
            words = [word for word in clues[number].words if word not in IDLE][:GIST_WORDS]
            gists[number] = Gist(sentence, meanings.vectors([" ".join(words)])[0], meanings.vectors(words))
        return gists

    def _odds(
        self,
        stock: Stock,
        facts: Floats,
        weighed: Floats,
        matches: Floats | None,
        question: Question,
        gist: Gist | None,
    ) -> Odds:
        ranker, cues = fitted(), question.clue.cues(self.sources.entries)
        fits = np.flatnonzero(fitting(stock.keys, question.pattern)) if any(question.pattern) else slice(None)
        facts, weighed, matches = facts[:, fits], weighed[:, fits], None if matches is None else matches[:, fits]
        settings = np.array([*cues, bool(gist), bool(self._trust)], np.float32)
        unknown = ranker.unknown_score(stock.length, settings)
        scores = ranker.score(facts, weighed, matches, settings) - unknown
        if 0 < self._trust < 1:
            settings[-1] = 0
            facts, matches = _bookless(facts, FACTS), None if matches is None else _bookless(matches, MATCHES)
            bookless = ranker.score(facts, ranker.facts @ facts, matches, settings)
            bookless -= ranker.unknown_score(stock.length, settings)
            scores = np.logaddexp(scores + np.log(self._trust), bookless + np.log1p(-self._trust), dtype=np.float32)
        if sum(sizes := question.clue.lengths) == stock.length:
            longest = stock.longest_words[fits]
            scores = scores + np.select([longest == 0, longest != max(sizes)], [0, WRONG_LENGTHS], len(sizes) - 1)
        return Odds(stock.keys[fits], stock.letters[fits], scores, gist)


def _bookless(table: Floats, names: Sequence[str]) -> Floats:
    return table * np.array([not name.startswith("book") for name in names], np.float32)[:, None]


answerer_for = lru_cache(maxsize=2)(Answerer)

"""From clues and patterns to the odds of each answer, before the crossing slots are heard."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers import meaning
from solve_shot.solvers.cache import bulky, release_pages
from solve_shot.solvers.crossword.clues import cryptic, reference
from solve_shot.solvers.crossword.clues.book import ClueBook
from solve_shot.solvers.crossword.clues.clue import Clue
from solve_shot.solvers.crossword.clues.index import IDLE
from solve_shot.solvers.crossword.clues.keys import Floats, Keys, Pattern, fitting
from solve_shot.solvers.crossword.clues.nearness import Gist, Table
from solve_shot.solvers.crossword.clues.ranker import fitted
from solve_shot.solvers.crossword.clues.shelf import Shelf
from solve_shot.solvers.crossword.clues.stock import FACTS, LETTERS, MATCHES, Sources, Stock
from solve_shot.solvers.crossword.clues.unknown import Composer, Spelling
from solve_shot.solvers.crossword.entries import english_entries
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import Lexicon, Trait
from solve_shot.solvers.lexicon.lexicon import KEY_ENCODING

GIST_WORDS = 8
BATCH = 16  # clues that are matched at a time
FULL_REACH = 0.89  # of the book that the weights were fitted with
LEAST_TRUST = 0.25
SHORTEST_TRICK = 5  # letters; a shorter one in a clue that does not look cryptic is too often an accident
NO_TRICK = -0.3  # the log of the share of cryptic clues that are beyond us


class Question(NamedTuple):
    clue: Clue
    pattern: Pattern
    is_cryptic: bool = False
    may_be_cryptic: bool = False  # a trick counts if the clue signals it


class Odds(NamedTuple):
    """Of the known entries that fit one question."""

    keys: Keys
    letters: NDArray[np.uint8]
    scores: Floats  # log odds against the answer being unknown to us, whatever its letters
    gist: Gist | None
    reasons: Mapping[str, str] = {}  # for the words that a cryptic clue's own letters spell

    def fitting(self, pattern: Pattern) -> "Odds":
        fits = fitting(self.keys, pattern) if any(pattern) else slice(None)
        return self._replace(keys=self.keys[fits], letters=self.letters[fits], scores=self.scores[fits])


class Answerer:
    """One serves a run of puzzles. It keeps only the tables, which are mapped from the cache, and ways into them."""

    def __init__(self, lexicon: Lexicon, book: ClueBook | None, *, with_model: bool) -> None:
        entries = english_entries() if lexicon.language == ENGLISH else None
        indexes = {**(reference.indexes() if entries else {}), **({"book": book.index} if book else {})}
        self._meanings, self._associations, tables = meaning.load(), meaning.load_associations(), {}
        if entries and with_model and self._meanings and self._associations and (own := reference.glossary_vectors()):
            tables = {"words": self._meanings.table, "associations": self._associations.table, "glossary": own}
            tables |= {"book": book.vectors} if book else {}
        self.sources = Sources(
            lexicon,
            entries,
            {name: (Shelf(index.keys, entries), index) for name, index in indexes.items()},
            {name: Table(Shelf(arrays["keys"], entries), arrays) for name, arrays in tables.items()},
        )
        self.lacks_model = bool(entries) and not tables
        # An answer's absence from a small book says little, so there the ranking without it counts too.
        self.book_trust = float(np.clip(book.reach / FULL_REACH, LEAST_TRUST, 1)) if book else 0.0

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
        readings = [_readings(question) for question in questions]
        gists = self.gists(list(dict.fromkeys(clue for clues in readings for clue in clues.values())))
        by_length = defaultdict(list)
        for number, question in enumerate(questions):
            by_length[len(question.pattern)].append(number)
        for _, numbers in sorted(by_length.items()):
            stock = Stock(self.sources, [questions[number].pattern for number in numbers])
            scored = self._scored(stock, [clue for number in numbers for clue in readings[number].values()], gists)
            for number in numbers:
                question, scores = questions[number], {span: next(scored) for span in readings[number]}
                odds = Odds(stock.keys, stock.letters, _mixed(list(scores.values())), gists.get(question.clue))
                if self.sources.entries and (question.is_cryptic or question.may_be_cryptic):
                    odds = _with_tricks(odds, question, scores)
                if sum(sizes := question.clue.lengths) == stock.length:
                    odds = odds._replace(scores=odds.scores + stock.counted(sizes))
                yield number, odds.fitting(question.pattern)
            release_pages()  # the next length reads other rows of the tables

    def gists(self, clues: Sequence[Clue]) -> dict[Clue, Gist]:
        """What the clues mean; nothing, without the model."""
        if not ((clues := [clue for clue in clues if clue.words]) and self.sources.tables):
            return {}
        if (sentences := meaning.embed([clue.text for clue in clues])) is None:
            self.lacks_model = True
            return {}
        assert self._meanings
        assert self._associations
        gists = {}
        for clue, sentence in zip(clues, sentences, strict=True):
            words = [word for word in clue.words if word not in IDLE][:GIST_WORDS]
            associations = self._associations.vectors([bag := " ".join(words), clue.head, *words])
            gists[clue] = Gist(sentence, self._meanings.vectors([bag])[0], associations)
        return gists

    def _scored(self, stock: Stock, clues: Sequence[Clue], gists: Mapping[Clue, Gist]) -> Iterator[Floats]:
        """For each clue, the score of each entry of the stock."""
        ranker, facts = fitted(), stock.facts()
        if any(clue.lengths for clue in clues):  # its grid is British, where few crossings call for easy letters
            facts = _without(facts, FACTS, LETTERS)
        weighed = ranker.facts @ facts
        for batch in (clues[at : at + BATCH] for at in range(0, len(clues), BATCH)):
            clued = [clue for clue in batch if clue.words]
            matched = stock.matches(clued, [gists[clue] for clue in clued] if gists else None)
            for clue in batch:
                matches = next(matched) if clue.words else None
                cues = np.array([*clue.cues(self.sources.entries), clue in gists, bool(self.book_trust)], np.float32)
                scores = ranker.score(facts, weighed, matches, cues) - ranker.unknown_score(stock.length, cues)
                if 0 < (trust := self.book_trust) < 1:
                    cues[-1], plain = 0, _without(facts, FACTS, ["book"])
                    matches = None if matches is None else _without(matches, MATCHES, ["book"])
                    bookless = ranker.score(plain, ranker.facts @ plain, matches, cues)
                    bookless -= ranker.unknown_score(stock.length, cues)
                    scores = np.logaddexp(scores + np.log(trust), bookless + np.log1p(-trust), dtype=np.float32)
                yield scores


_Span = tuple[int, int] | None  # of a clue's words; None for the clue as it stands


def _readings(question: Question) -> dict[_Span, Clue]:
    """What may define the answer."""
    clue = question.clue
    spans = cryptic.definitions(clue) if question.is_cryptic else []
    return {None: clue} | {span: clue.part(*span) for span in spans}


def _mixed(scores: Sequence[Floats]) -> Floats:
    """A reading that points clearly to some entries counts for more than one that does not."""
    return scores[0] if len(scores) == 1 else np.log(np.exp(scores).mean(axis=0) + 1e-30, dtype=np.float32)


def _with_tricks(odds: Odds, question: Question, readings: Mapping[_Span, Floats]) -> Odds:
    """A trick's word is ranked by the definitions that lie outside its letters."""
    scores, best = odds.scores + np.float32(NO_TRICK * question.is_cryptic), dict[int, tuple[float, str]]()
    for trick in cryptic.tricks(question.clue, odds.keys, odds.letters):
        if question.is_cryptic or (trick.is_indicated and len(question.pattern) >= SHORTEST_TRICK):
            outside = [
                it for span, it in readings.items() if span and (span[1] <= trick.first or span[0] >= trick.last)
            ]
            score = _mixed([reading[[trick.place]] for reading in outside or [readings[None]]])[0] + trick.weight
            best[trick.place] = max(best.get(trick.place, (scores[trick.place], "")), (score, trick.reason))
    scores[list(best)] = [score for score, _ in best.values()]
    reasons = {odds.keys[place].decode(KEY_ENCODING): reason for place, (_, reason) in best.items() if reason}
    return odds._replace(scores=scores, reasons=reasons)


def _without(table: Floats, names: Sequence[str], starts: Sequence[str]) -> Floats:
    return table * np.array([not name.startswith(tuple(starts)) for name in names], np.float32)[:, None]


_kept = bulky(lru_cache(maxsize=2)(Answerer))


def answerer_for(lexicon: Lexicon, book: ClueBook | None) -> Answerer:
    """A new one once the model is installed, which may happen while a server runs."""
    return _kept(lexicon, book, with_model=bool(meaning.load() and reference.glossary_vectors()))

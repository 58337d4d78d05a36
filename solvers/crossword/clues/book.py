"""A clue book: the clues that a user has collected, with their answers."""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np

from solve_shot.solvers import meaning
from solve_shot.solvers.cache import Arrays, cached_arrays, forget, log
from solve_shot.solvers.crossword.clues.clue import Clue
from solve_shot.solvers.crossword.clues.index import Index, indexed
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import Language
from solve_shot.solvers.lexicon import MAX_WORD_LENGTH, is_offensive

FORMAT = 1  # raise it with any change to what is built here
LONGEST_CLUE = 300  # characters that are kept of one
_CHUNK = 2**16  # vectors that are summed at a time


class ClueBook:
    """`edition` must change whenever the book does. Its rows of an answer and a clue are read only to index it."""

    def __init__(
        self, name: str, edition: str, rows: Callable[[], Iterable[tuple[str, str]]], language: Language
    ) -> None:
        self._name = f"clue-book-{name}-{edition}-{language.code}-{FORMAT}"

        def build() -> Arrays:
            forget(f"clue-book-{name}-")
            return _indexed(rows(), language)

        self.index = Index(cached_arrays(self._name, build))

    @property
    def skipped(self) -> int:
        """How many of its rows lack a clue, or an answer made of letters."""
        return int(self.index.arrays["skipped"][0])

    @property
    def reach(self) -> float:
        """The chance that it has the next puzzle's next answer, by Good and Turing's estimate."""
        return 1 - float(np.count_nonzero(self.index.uses == 1) / self.index.uses.sum())

    @cached_property
    def vectors(self) -> Arrays:
        """What each answer's clues are about, as in `reference.glossary_vectors`. It needs the model."""
        return cached_arrays(f"{self._name}-vectors", self._centres)

    def _centres(self) -> Arrays:
        arrays, meanings = self.index.arrays, meaning.load()
        assert meanings
        words = meanings.listed(arrays["words"]) * arrays["rarity"][:, None]
        terms = np.arange(len(words)).repeat(np.diff(arrays["starts"]))
        uses, times = np.unique(
            arrays["answers"][arrays["postings"]] * np.int64(len(words)) + terms, return_counts=True
        )
        answers, terms = np.divmod(uses, len(words))
        centres = np.zeros((len(self.index.keys), words.shape[1]), np.float32)
        for part in (slice(at, at + _CHUNK) for at in range(0, len(uses), _CHUNK)):
            owners, starts = np.unique(answers[part], return_index=True)
            weighted = words[terms[part]] * np.sqrt(times[part], dtype=np.float32)[:, None]
            centres[owners] += np.add.reduceat(weighted, starts)
        return {
            "keys": self.index.keys,
            "texts": np.arange(len(centres), dtype=np.int32),
            "weights": np.ones(len(centres), np.float32),
            "vectors": meaning.packed(meaning.unit(centres)),
        }


def _indexed(rows: Iterable[tuple[str, str]], language: Language) -> Arrays:
    log.info("Indexing the clue book; this happens once.")
    alphabet, folded = set(language.alphabet), dict[str, str]()
    answers, clues, count = [], [], 0
    for written, clue in rows:
        if written not in folded:
            word = language.fold(written)
            usable = 2 <= len(word) <= MAX_WORD_LENGTH and set(word) <= alphabet and not is_offensive(written, language)
            folded[written] = word * usable
        count += 1
        if folded[written] and (text := Clue.bare(clue[:LONGEST_CLUE])):
            answers.append(folded[written])
            clues.append(text)
    if not answers:
        raise InputError("The clue book holds no clue with an answer. Give a table of them, or a folder of crosswords.")
    return {**indexed(answers, clues), "skipped": np.array([count - len(answers)])}

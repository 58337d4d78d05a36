"""What a clue's words lead to in the dictionary and the thesaurus: LORRY is a kind of TRUCK."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solve_shot.solvers.cache import Arrays, cached_arrays, log
from solve_shot.solvers.crossword import entries
from solve_shot.solvers.crossword.clues.clue import Clue
from solve_shot.solvers.crossword.clues.index import BLANK, IDLE, words_of
from solve_shot.solvers.crossword.clues.keys import Floats, Ints, spread
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import Lexicon, Trait
from solve_shot.solvers.lexicon.lexicon import KEY_TYPE, MAX_WORD_LENGTH, RAREST_LEVEL
from solve_shot.solvers.word_pairs import english_pairs

FORMAT = 1  # raise it with any change to what `_build` makes
HALF_WEIGHT_ZIPF = 5.5  # a word this common counts for half
MOST_WORDS = 12  # of a clue, that are followed
MOST_HEADINGS = 48  # of a word in the thesaurus, that are followed: those with the fewest terms
BESIDE_HEAD = 0.6  # the weight of a word that is not the clue's head
# Each relation is a walk along these kinds of link.
_OF_MEANING = {
    "synonym": ("senses", "terms"),
    "broader": ("senses", "broader"),
    "narrower": ("kinds", "terms"),
    "sibling": ("senses", "broader", "kinds", "terms"),
    "defining": ("senses", "gloss"),
    "thesaurus": ("headings", "listed"),
    "lists": ("own heading", "listed"),
    "heads": ("headings", "heading word"),
}
_WALKS = {
    **{f"{start} {name}": (start, walk) for start in ("whole", "word") for name, walk in _OF_MEANING.items()},
    **{f"word {link}": ("word", (link,)) for link in ("follows", "precedes", "mates")},
    "blank follows": ("before blank", ("follows",)),
    "blank precedes": ("after blank", ("precedes",)),
}
RELATIONS = tuple(_WALKS)


class Weighted(NamedTuple):
    """Entries, senses or headings, by number. One may come more than once."""

    numbers: NDArray[Any]
    weights: Floats


class Relations:
    def __init__(self, lexicon: Lexicon, numbers: Ints) -> None:
        """`numbers` are the entries that are wanted, as places in the English entries."""
        self._entries, self._links = lexicon, links()
        self._columns = np.full(len(lexicon) + 1, -1, np.int32)
        self._columns[numbers] = np.arange(len(numbers))
        self._is_wanted = self._columns >= 0
        self._is_wanted[lexicon.columns["base"][numbers]] = True

    def measure(self, clue: Clue, rows: Floats) -> None:
        """Adds to a row of zeros for each of RELATIONS. An entry is related as its base is."""
        starts = _starts(clue, self._entries)
        for row, (start, walk) in zip(rows, _WALKS.values(), strict=True):
            if not len((reached := starts[start]).numbers):
                continue
            for kind in walk:
                reached = self._followed(reached, kind)
            wanted = self._is_wanted[reached.numbers]
            reached = self._followed(Weighted(reached.numbers[wanted], reached.weights[wanted]), "forms")
            columns = self._columns[reached.numbers]
            columns, weights = columns[columns >= 0], reached.weights[columns >= 0]
            np.add.at(row, columns, weights)
            row[columns] = np.sqrt(row[columns]).clip(max=2)

    def _followed(self, start: Weighted, kind: str) -> Weighted:
        starts, numbers = self._links[f"{kind} starts"], start.numbers.astype(np.intp)
        counts = starts[numbers + 1] - starts[numbers]
        at = spread(starts[numbers], counts)
        weights = start.weights.repeat(counts) * self._links[f"{kind} weights"][at]
        return Weighted(self._links[f"{kind} targets"][at], weights)


def _starts(clue: Clue, lexicon: Lexicon) -> dict[str, Weighted]:
    """The entries from which a clue's walks start: each of its parts as a whole, and its words and phrases."""
    words, bases = clue.words[:MOST_WORDS], lexicon.columns["base"]

    def based(found: Ints, weights: ArrayLike = 1) -> Weighted:
        weights, found = np.broadcast_to(weights, found.shape)[found >= 0], found[found >= 0]
        is_form = bases[found] != found
        return Weighted(np.append(found, bases[found][is_form]), np.append(weights, weights[is_form]).astype("f"))

    def spellings(phrase: Sequence[str]) -> Iterator[str]:
        """As it is, and with its first or last word in its base form: MADE LITTLE OF."""
        first, last = (lexicon.word(bases[n]) if n >= 0 else "?" for n in _numbers(lexicon, [phrase[0], phrase[-1]]))
        yield "".join(phrase)
        yield from ("".join([first, *phrase[1:]]), "".join([*phrase[:-1], last])) * (len(phrase) > 1)

    def phrases(spans: Sequence[Sequence[str]]) -> Ints:
        found = np.unique(_numbers(lexicon, [text for span in spans for text in spellings(span)]))
        is_mere_pair = (lexicon.level[found] == RAREST_LEVEL) & (lexicon.traits[found] & Trait.PHRASE.value != 0)
        return np.asarray(found[(found >= 0) & ~is_mere_pair])

    telling = [word for word in dict.fromkeys(words) if word not in IDLE]
    singles = _numbers(lexicon, telling)
    weights = np.where(np.array(telling, str) == clue.head, 1, BESIDE_HEAD) / max(len(telling), 1) ** 0.5
    runs = phrases([words[at : at + size] for size in (2, 3) for at in range(len(words) - size + 1)])
    weights = np.append(weights / (1 + 10 ** (lexicon.zipf[singles] - HALF_WEIGHT_ZIPF)), np.ones(len(runs)))
    blank = words.index(BLANK) if BLANK in words else -2
    return {
        "whole": based(phrases(clue.parts())),
        "word": based(np.append(singles, runs), weights),
        "before blank": based(_numbers(lexicon, words[max(blank - 1, 0) : max(blank, 0)])),
        "after blank": based(_numbers(lexicon, words[blank + 1 : blank + 2] if blank >= 0 else ())),
    }


def _numbers(lexicon: Lexicon, words: Sequence[str]) -> Ints:
    keys = [word.encode(errors="replace") if len(word) <= MAX_WORD_LENGTH else b"" for word in words]
    return lexicon.find_keys(np.array(keys, KEY_TYPE))


@cache
def links() -> Arrays:
    """For each kind of link: the `targets` and `weights` of all, and where those of each source `starts`."""
    return cached_arrays(f"crossword-links-{FORMAT}-{entries.name()}", _build)


def _build() -> Arrays:
    log.info("Linking words for crossword clues; this happens once.")
    lexicon, arrays = entries.english_entries(), dict[str, NDArray[Any]]()
    for kind, count, sources, targets, weights in _links(lexicon):
        kept = np.flatnonzero((sources >= 0) & (targets >= 0))
        kept = kept[np.argsort(sources[kept], kind="stable")]
        arrays[f"{kind} starts"] = np.cumsum(np.bincount(sources[kept] + 1, minlength=count + 1), dtype=np.int32)
        arrays[f"{kind} targets"] = targets[kept].astype(np.min_scalar_type(targets.max()))
        arrays[f"{kind} weights"] = np.broadcast_to(weights, sources.shape)[kept].astype(np.float16)
    return arrays


_Links = tuple[str, int, NDArray[Any], NDArray[Any], ArrayLike]  # a kind; how many sources it has; each link


def _links(lexicon: Lexicon) -> Iterator[_Links]:
    count, every, bases = len(lexicon), np.arange(len(lexicon)), lexicon.columns["base"]
    yield "forms", count, np.r_[every, np.where(bases == every, -1, bases)], np.r_[every, every], 1
    yield from _sense_links(lexicon)

    headings, terms = _members(lexicon, entries.thesaurus())
    rarity, is_first = _shares(terms) ** 0.5, np.diff(headings, prepend=-1) > 0
    order = np.lexsort((np.bincount(headings)[headings], terms))
    narrowest = order[np.arange(len(order)) - terms[order].searchsorted(terms[order]) < MOST_HEADINGS]
    yield (
        "headings",
        count,
        terms[narrowest],
        headings[narrowest],
        _shares(terms[narrowest]) ** 0.75 / rarity[narrowest] ** 0.5,
    )
    yield "listed", headings[-1] + 1, headings, terms, rarity
    yield "own heading", count, terms[is_first], headings[is_first], 4
    yield "heading word", headings[-1] + 1, headings[is_first], terms[is_first], 4

    pairs, zipfs = zip(*english_pairs().up_to(MAX_WORD_LENGTH), strict=True)
    first, second = _members(lexicon, pairs)[1].reshape(-1, 2).T
    affinity = (np.clip(np.array(zipfs) - lexicon.zipf[first] - lexicon.zipf[second] + 10, 0, 5) / 3) ** 2
    yield "follows", count, first, second, affinity
    yield "precedes", count, second, first, affinity
    first, second, _ = lexicon.columns["parts"][lexicon.level < RAREST_LEVEL].T
    first, second = np.unique(np.c_[first, second][first != second], axis=0).T
    yield "mates", count, np.r_[first, second], np.r_[second, first], 1


def _sense_links(lexicon: Lexicon) -> Iterator[_Links]:
    senses, count = list(entries.senses()), len(lexicon)
    owners, terms = _members(lexicon, [sense.terms for sense in senses])
    usual = 1 / (1 + np.array([rank for sense in senses for rank in sense.ranks]) / 2)
    yield "senses", count, terms, owners, usual
    yield "terms", len(senses), owners, terms, usual
    owners, terms = _members(lexicon, [sense.broader.split(",") for sense in senses])
    yield "broader", len(senses), owners, terms, 1
    yield "kinds", count, terms, owners, _shares(terms) ** 0.5
    glosses = " ".join(words_of("\n".join(sense.gloss for sense in senses))).split("\n")
    owners, terms = _members(lexicon, map(str.split, glosses))
    weights = _shares(owners) ** 0.5 / (1 + 10 ** (lexicon.zipf[terms] - HALF_WEIGHT_ZIPF))
    yield (
        "gloss",
        len(senses),
        owners,
        np.where((terms < 0) | (weights < 0.05), -1, lexicon.columns["base"][terms]),
        weights,
    )


def _members(lexicon: Lexicon, groups: Iterable[Sequence[str]]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """For each term of each group, the group's number and its own among the entries."""
    places, members, sizes = dict[str, int](), array("i"), []
    for group in groups:
        members.extend([places.setdefault(term, len(places)) for term in group])
        sizes.append(len(group))
    numbers = _numbers(lexicon, list(map(ENGLISH.fold, places))).astype(np.int32)
    return np.arange(len(sizes), dtype=np.int32).repeat(sizes), numbers[np.asarray(members)]


def _shares(numbers: NDArray[Any]) -> NDArray[np.float64]:
    """For each, 1 over how often it comes."""
    return np.asarray(1 / np.bincount(numbers + 1)[numbers + 1])

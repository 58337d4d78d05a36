"""Every word that can be traced on the board, and strands made of them."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from solve_shot.solvers.board import BLANK, Cell, Path
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.lexicon import NO_WORD, Lexicon, Trait
from solve_shot.solvers.lexicon.lexicon import KEY_ENCODING, KEY_TYPE
from solve_shot.solvers.meaning import Meanings, Vectors
from solve_shot.solvers.meaning.plainness import plainness
from solve_shot.solvers.strands.arrays import PAD, Bits, Flags, Ints, bitsets, flags, padded, padded_rows, salts
from solve_shot.solvers.strands.layout import Layout, opposite
from solve_shot.solvers.strands.locks import MOST_PATHS, Locked
from solve_shot.solvers.strands.puzzle import ThemeWord
from solve_shot.solvers.trace import Tracer
from solve_shot.solvers.word_pairs import english_pairs

MOST_PIECES = 50_000  # a board has about 4,000, unless it has blank tiles
MOST_TRACED = 500_000
MOST_BLANKS = 2  # in one piece: with more, nearly any word fits
NO_LOCK = -1
Parts = tuple[int, ...]  # one strand's pieces
_LISTED_ZIPF, _LISTED_LEVEL = 3.5, 35  # a word from the user's own list counts as at least this familiar
# English phrases need these, and the lexicon has neither single letters nor apostrophes. Each has a rough Zipf value.
_CONTRACTIONS = """AIN'T CAN'T DIDN'T DOESN'T DON'T HE'S HERE'S HOW'S I'D I'LL I'M I'VE ISN'T IT'LL LET'S SHE'S THAT'S
    THERE'S THEY'RE WE'LL WE'VE WHAT'S WHERE'S WHO'S WON'T YOU'D YOU'LL YOU'RE YOU'VE"""
_GLUE = {"A": 7.3, "I": 7.1} | dict.fromkeys(_CONTRACTIONS.split(), 5.6)
_SHORT_WORD = 5  # letters
_HASH_BASE = 0x100000001B3


class Pieces:
    """Columns with a row for each piece, and a last, empty row for PAD."""

    def __init__(self, tracer: Tracer, lexicon: Lexicon, locks: Sequence[Locked]) -> None:
        self.tracer, self.layout, self.locks = tracer, Layout(tracer.board), locks
        self.blanks = frozenset(cell for cell, tile in tracer.board.tiles.items() if tile == BLANK)
        traced, self.complete = _trace(tracer, lexicon, self.blanks)
        english = lexicon.language == ENGLISH
        self.pairs = english_pairs() if english else None

        glue = _GLUE if english and not lexicon.having(Trait.CUSTOM).all() else {}
        extras = [
            (word, path, NO_LOCK) for word in glue for path in islice(tracer.paths(ENGLISH.fold(word)), MOST_PATHS)
        ]
        extras += [(word, path, lock) for lock, (word, paths) in enumerate(locks) for path in paths]
        extras += [("", (), NO_LOCK)]
        self._lexicon, self._written = lexicon, [word for word, _, _ in extras]
        self._numbers = np.array([number for number, _ in traced], np.intp)
        self.lock = np.array([NO_LOCK] * len(traced) + [lock for _, _, lock in extras])
        self.in_dictionary = np.arange(len(self.lock)) < len(traced)
        self._vectors: tuple[Vectors, Ints] | None = None
        self._set_facts([tracer.language.fold(word) for word in self._written])
        self._set_paths([path for _, path in traced] + [path for _, path, _ in extras])

    def _set_facts(self, extras: list[str]) -> None:
        lexicon = self._lexicon
        numbers = np.append(self._numbers, [lexicon.find(word) for word in extras])
        glue = np.array([0] * len(self._numbers) + [_GLUE.get(word, 0) for word in self._written], np.float32)
        known = (numbers != NO_WORD) & (glue == 0)
        self.traits = np.where(known, lexicon.traits[numbers], 0)
        self.category = np.where(known, lexicon.category[numbers], 0)
        self.level = np.where(known, lexicon.level[numbers], 0)
        self.zipf = np.where(known, lexicon.zipf[numbers], glue)
        self.plainness = np.where(known, plainness(lexicon)[numbers], 0)
        listed = self.having(Trait.CUSTOM)
        self.zipf[listed] = self.zipf[listed].clip(min=_LISTED_ZIPF)
        self.level[listed] = self.level[listed].clip(max=_LISTED_LEVEL)

        keys = np.append(lexicon.keys[self._numbers], _keys(extras))
        self._keys = keys.astype(KEY_TYPE)
        self.letters = np.strings.str_len(keys)
        self.code = spelling_codes(keys)
        self.shift = np.uint64(_HASH_BASE) ** self.letters.astype(np.uint64)
        self.pair_number = self.pairs.numbers(self._keys) if self.pairs else np.full(len(keys), NO_WORD)

    def _set_paths(self, paths: list[Path]) -> None:
        layout = self.layout
        self.paths = layout.numbered(paths)
        self.sizes = (self.paths != PAD).sum(axis=1)
        self.first, self.last = self.paths[:, 0], self.paths[np.arange(len(paths)), self.sizes - 1]
        self.sides = layout.sides(self.paths)
        self.cells = bitsets(flags(self.paths, layout.size))

    def __len__(self) -> int:
        return len(self.paths)

    def having(self, traits: Trait) -> Flags:
        return np.asarray(self.traits & traits.value > 0)

    def spelling(self, piece: int) -> str:
        extra = piece - len(self._numbers)
        return self._written[extra] if extra >= 0 else self._lexicon.spelling(self._numbers[piece])

    @cached_property
    def free(self) -> Ints:
        """The dictionary's pieces that leave alone the cells which a lock must have."""
        taken = np.zeros_like(self.cells[0])
        for lock in range(len(self.locks)):
            taken |= np.bitwise_and.reduce(self.cells[self.lock == lock])
        return np.flatnonzero((self.lock == NO_LOCK) & (self.sizes > 0) & ~(self.cells & taken).any(axis=1))

    def unusable_cells(self) -> list[Cell]:
        """The cells that no piece uses, which prove that there is no cover."""
        certain = self.complete and len(self.blanks) <= MOST_BLANKS
        used = set(self.paths[np.append(self.free, np.flatnonzero(self.lock != NO_LOCK))].ravel().tolist())
        return [cell for number, cell in enumerate(self.layout.cells) if certain and number not in used]

    def vectors(self, meanings: Meanings) -> tuple[Vectors, Ints]:
        """The meanings of the distinct words, and each piece's row among them."""
        if self._vectors is None:
            _, firsts, rows = np.unique(self.code, return_index=True, return_inverse=True)
            vectors = meanings.listed(self._keys[firsts])
            # Only these can borrow the meaning of a stem or of their parts, which is slow to look up.
            derived = self.having(Trait.PLURAL | Trait.INFLECTED | Trait.PHRASE) | (self.letters > _SHORT_WORD)
            wanting = np.flatnonzero(~vectors.any(axis=1) & derived[firsts] | self.having(Trait.PHRASE)[firsts])
            vectors[wanting] = meanings.vectors([self.spelling(piece) for piece in firsts[wanting].tolist()])
            self._vectors = vectors, rows
        return self._vectors

    @cached_property
    def ambiguous(self) -> Flags:
        """Whether other cells spell the piece's word too, blanks apart. Careful setters avoid that."""
        blank = np.array([*(cell in self.blanks for cell in self.layout.cells), False])
        places = salts(self.layout.size)[self.paths].sum(axis=1)
        rivals: dict[int, set[int]] = defaultdict(set)
        sure = ~blank[self.paths].any(axis=1)
        for code, place in zip(self.code[sure].tolist(), places[sure].tolist(), strict=True):
            rivals[code].add(place)
        spelt = zip(self.code.tolist(), places.tolist(), strict=True)
        return np.array([len(rivals[code]) > (place in rivals[code]) for code, place in spelt])


class Strands:
    """Many strands, each a padded row of pieces."""

    def __init__(self, pieces: Pieces, parts: Ints) -> None:
        self.pieces, self.parts = pieces, parts

    @classmethod
    def of(cls, pieces: Pieces, rows: Sequence[Parts]) -> "Strands":
        return cls(pieces, padded_rows(rows))

    @classmethod
    def joined(cls, pieces: Pieces, groups: Sequence[Ints]) -> "Strands":
        width = max(group.shape[1] for group in groups)
        wide = [np.pad(group, ((0, 0), (0, width - group.shape[1])), constant_values=PAD) for group in groups]
        return cls(pieces, np.concatenate(wide))

    def __len__(self) -> int:
        return len(self.parts)

    def __getitem__(self, chosen: Ints | Flags) -> "Strands":
        return Strands(self.pieces, self.parts[chosen])

    @cached_property
    def part_counts(self) -> Ints:
        return np.asarray((self.parts != PAD).sum(axis=1))

    @property
    def head(self) -> Ints:
        """The last piece, which in English says what kind of thing a phrase is."""
        return self.parts[np.arange(len(self)), self.part_counts - 1]

    @property
    def lock(self) -> Ints:
        return np.asarray(self.pieces.lock[self.parts[:, 0]])

    @cached_property
    def sizes(self) -> Ints:
        return np.asarray(self.pieces.sizes[self.parts].sum(axis=1))

    @property
    def letters(self) -> Ints:
        return np.asarray(self.pieces.letters[self.parts].sum(axis=1))

    @property
    def spans(self) -> Flags:
        return opposite(np.bitwise_or.reduce(self.pieces.sides[self.parts], axis=1))

    @cached_property
    def paths(self) -> Ints:
        cells = self.pieces.paths[self.parts[self.parts != PAD]]
        return padded(cells[cells != PAD], self.sizes)

    @cached_property
    def code(self) -> Bits:
        """A hash of the letters, however they are divided into pieces."""
        code = np.zeros(len(self), np.uint64)
        for part in self.parts.T[::-1]:
            code = code * self.pieces.shift[part] + self.pieces.code[part]
        return code

    @property
    def item_count(self) -> int:
        return self.pieces.layout.size + len(self.pieces.locks) + self.pieces.layout.corner_count

    @cached_property
    def items(self) -> Ints:
        """Cells are numbered first, then locks, then corners."""
        layout = self.pieces.layout
        lock, corners = self.lock[:, None], layout.open_corners(self.paths)
        lock = np.where(lock == NO_LOCK, PAD, lock + layout.size)
        corners = np.where(corners == PAD, PAD, corners + layout.size + len(self.pieces.locks))
        return np.hstack([self.paths, lock, corners])

    def row(self, strand: int) -> Parts:
        return tuple(piece for piece in self.parts[strand].tolist() if piece != PAD)

    def words(self, strand: int) -> list[str]:
        return list(map(self.pieces.spelling, self.row(strand)))

    def entry(self, strand: int, spangram: bool = False) -> ThemeWord:
        """A spangram of several pieces is a phrase; any other strand is a compound."""
        word = (" " if spangram else "").join(self.words(strand))
        played = bool(self.pieces.lock[self.parts[strand, 0]] != NO_LOCK)
        return ThemeWord(word, self.pieces.layout.path(self.paths[strand]), played=played, spangram=spangram)


def _trace(tracer: Tracer, lexicon: Lexicon, blanks: frozenset[Cell]) -> tuple[list[tuple[int, Path]], bool]:
    """Words with their paths, and whether tracing ran to its end."""
    every = tracer.words(lexicon.trie)
    plausible = (found for found in islice(every, MOST_TRACED) if len(blanks.intersection(found[1])) <= MOST_BLANKS)
    traced = list(islice(plausible, MOST_PIECES))
    return traced, next(every, None) is None and not tracer.stopped()


def codes_of(words: Sequence[str]) -> Bits:
    """What `Strands.code` is for these folded words."""
    return spelling_codes(_keys(words))


def spelling_codes(keys: NDArray[np.bytes_]) -> Bits:
    letters = keys.view(np.uint8).reshape(len(keys), keys.itemsize)
    return np.asarray(letters @ np.uint64(_HASH_BASE) ** np.arange(keys.itemsize, dtype=np.uint64))


def _keys(words: Sequence[str]) -> NDArray[np.bytes_]:
    return np.array([word.encode(KEY_ENCODING, "replace") for word in words], np.bytes_)

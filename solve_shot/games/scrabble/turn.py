"""The turn that a scene shows: each part is what the nets saw, weighed with the parts before it and the rules."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from solve_shot.games.mender import BROKEN, Texts, mended
from solve_shot.games.reading import Given
from solve_shot.games.scrabble.labels import relabelled
from solve_shot.games.scrabble.premiums import SHADE, Premiums, read_premiums
from solve_shot.games.scrabble.rack import Hand, find_rack, joined_to, unsent
from solve_shot.games.scrabble.tiles import Faces, Floats, is_word
from solve_shot.solvers.board import BLANK, EMPTY, STRAIGHT_STEPS, Cell
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.scrabble.puzzle import runs
from solve_shot.solvers.scrabble.rules import RACK_SIZE, RULES, Rules, mirrored
from solve_shot.vision.scene import Grid, Scene, SeenCell

CLEAR = 0.9
NO_TILE = 0.03  # the chance of a letter below which a square is surely empty
LAYOUT_ODDS = 7  # log-odds for the game whose usual layout the board has
NEW_VALUE = 5  # log-odds against a game whose tiles are not known, for each value that is not Scrabble's
CLASH = 0.02  # the likelihood below which a tile's letter and its value cannot both be right
LIKE_A_TILE = 22  # levels of colour


@dataclass(frozen=True)
class Turn:
    grid: Grid
    scene: Scene
    given: Given

    @property
    def centre(self) -> Cell:
        return self.grid.lattice.height // 2, self.grid.lattice.width // 2

    @cached_property
    def lettered(self) -> Floats:
        """The chance of a tile on each square. Where the net is unsure, the colours of the sure ones weigh in."""
        chances, colours = (
            self.grid.each(lambda cell: cell.lettered).clip(1e-4, 1 - 1e-4),
            self.grid.each(lambda cell: cell.ground),
        )
        tiles, empties = chances > CLEAR, chances < NO_TILE
        if tiles.any() and empties.any():
            unsure = ~tiles & ~empties
            to_tile, to_empty = (
                np.abs(colours[unsure, None] - colours[sure]).max(axis=2).min(axis=1) for sure in (tiles, empties)
            )
            odds = chances[unsure] / (1 - chances[unsure]) * np.exp(((to_empty - to_tile) / SHADE).clip(-2, 4))
            chances[unsure] = odds / (1 + odds)
        return chances

    @cached_property
    def tiles(self) -> list[Cell]:
        """A faint letter that stands alone is a label or an ornament."""
        lettered, labelled = self.lettered, self.grid.each(lambda cell: 1 - cell.small_print.bonuses[0])
        cells = [cell for cell in self.grid.lattice.cells if lettered[cell] > 0.5]
        in_words = {cell for run in runs(set(cells)) for cell in run}
        if not in_words and not (self.hand and len(self.hand.order) < RACK_SIZE):
            return []  # no move has been made, and the mark on the centre may look like a letter
        valued = self.grid.each(lambda cell: cell.small_print.values[-1] < 0.5)
        return [
            cell
            for cell in cells
            if cell in in_words or ((valued[cell] or lettered[cell] > 0.99) and labelled[cell] < 0.5)
        ]

    @cached_property
    def empties(self) -> list[Cell]:
        """The squares that may show a premium. The centre's star says nothing of its worth."""
        skipped = {*self.tiles, self.centre}
        return [cell for cell in self.grid.lattice.cells if cell not in skipped and self.grid.cells[cell].covered < 0.5]

    @cached_property
    def bare_tiles(self) -> list[Cell]:
        """Squares of a tile's colour, and of few other squares': a real board's blanks, though no word needs them."""
        steps = [(n * dr, n * dc) for dr, dc in STRAIGHT_STEPS for n in (1, 2)]  # both blanks may end one word
        cells, beside = self.grid.cells, {(r + dr, c + dc) for r, c in self.tiles for dr, dc in steps}
        tiles, empties = (np.array([cells[at].ground for at in some]) for some in (self.tiles, self.empties))
        near = {at: np.abs(tiles - cells[at].ground).max(axis=1).min() for at in beside.intersection(self.empties)}
        alike = [
            at
            for at, gap in near.items()
            if gap < LIKE_A_TILE and (np.abs(empties - cells[at].ground).max(axis=1) < max(gap, 8)).sum() <= 2
        ]
        return [at for at in alike if not joined_to(at, {*alike, *self.tiles}).isdisjoint(self.tiles)]

    @cached_property
    def premiums(self) -> Premiums:
        return read_premiums(self.grid, self.empties or [self.centre])

    def proofread(self) -> "Turn":
        """With its labels read again, unless they fit a usual layout or are plainly the four English ones."""
        premiums = self.premiums
        is_plain = self.given.language == ENGLISH and not premiums.unsure and len(set(premiums.squares.values())) == 4
        if premiums.usual_in or is_plain:
            return self
        return replace(self, grid=relabelled(self.grid, self.empties, self.scene))

    @cached_property
    def faces(self) -> Faces:
        return Faces.of([self.grid.cells[cell] for cell in self.tiles], self.given.language)

    @cached_property
    def hand(self) -> Hand | None:
        return find_rack(self.scene, self.grid, self.given.language)

    @property
    def has_values(self) -> bool:
        """Like letters have like numbers, which a crossword's do not."""
        printed = self.faces.printed()
        repeats = len(printed) - len({letter for letter, _ in printed})
        return self.faces.are_valued and len(printed) - len(set(printed)) >= 0.8 * repeats

    @property
    def has_rack(self) -> bool:
        return bool(self.hand and self.hand.faces.are_valued)

    @property
    def all_faces(self) -> list[Faces]:
        return [self.faces, self.hand.faces] if self.hand else [self.faces]

    @cached_property
    def ranked_rules(self) -> list[tuple[float, Rules]]:
        """With the log-odds of each."""

        def odds(rules: Rules) -> float:
            values, cost = rules.tiles_in(self.given.language).values, 0.0
            if self.given.language.code not in rules.sets:
                cost = sum(NEW_VALUE if values.get(tile) != value else 0.2 for tile, value in self.printed.items())
                values = {**values, **self.printed}
            fit = sum(faces.fit(values) for faces in self.all_faces) - cost
            has_size = self.grid.lattice.height in rules.layouts
            return fit + LAYOUT_ODDS * (rules is self.premiums.usual_in) + LAYOUT_ODDS / 2 * has_size

        named = self.given.clues.get("rules")
        rated = ((odds(rules), rules) for rules in RULES.values() if named in (None, rules.name))
        return sorted(rated, key=lambda pair: -pair[0])

    @property
    def rules(self) -> Rules:
        return self.ranked_rules[0][1]

    @property
    def bag(self) -> Mapping[str, int]:
        return self.rules.tiles_in(self.given.language).bag

    @property
    def are_tiles_known(self) -> bool:
        """Those of this game in this language."""
        return self.given.language.code in self.rules.sets

    @cached_property
    def printed(self) -> dict[str, int]:
        """The value that each letter's tiles most often plainly print."""
        seen = Counter(pair for faces in self.all_faces for pair in faces.printed())
        return dict(sorted({letter: value for (letter, value), _ in reversed(seen.most_common())}.items()))

    @cached_property
    def own_values(self) -> dict[str, int]:
        """The printed ones, if the rules' are not known, or if too many differ from them for all to be misread."""
        if not self.are_tiles_known:
            return self.printed
        usual = self.rules.tiles_in(self.given.language).values
        odd = {letter: value for letter, value in self.printed.items() if value != usual.get(letter)}
        return odd if len(odd) >= max(3, len(self.printed) / 4) else {}

    @cached_property
    def values(self) -> Mapping[str, int]:
        return {**self.rules.tiles_in(self.given.language).values, **self.own_values}

    @cached_property
    def seen(self) -> dict[Cell, SeenCell]:
        """Each tile, by its letter and its value, and then by the words that it is in."""
        either, lexicon, cells = np.add(*self.faces.likelihoods(self.values)), self.given.lexicon(), {}
        for at, row in zip(self.tiles, either / either.sum(axis=1, keepdims=True), strict=True):
            text, chances = self.faces.alphabet[row.argmax()], dict(zip(self.faces.alphabet, row.tolist(), strict=True))
            cells[at] = self.grid.cells[at]._replace(
                text=text, confidence=row.max(), chances=chances, doubtful=bool(row.max() < CLEAR), lettered=1.0
            )

        def fit(texts: Texts) -> float:
            return BROKEN * (not is_word("".join(texts), lexicon))

        return cells | mended(cells, ((run, fit) for run in runs(cells)))

    @cached_property
    def letters(self) -> dict[Cell, str]:
        return {at: cell.text for at, cell in self.seen.items()}

    @cached_property
    def blank_chances(self) -> dict[Cell, float]:
        own, blank = self.faces.likelihoods(self.values)
        shares = blank / (own + blank)
        return {
            cell: float(row @ list(self.seen[cell].chances.values()))
            for cell, row in zip(self.tiles, shares, strict=True)
        }

    @cached_property
    def rack_likelihoods(self) -> Floats:
        """By lettered tile and letter."""
        return self.hand.faces.likelihoods(self.values)[0] if self.hand else np.empty((0, len(self.faces.alphabet)))

    @cached_property
    def rack(self) -> list[str]:
        """As it is shown."""
        letters = (self.faces.alphabet[place] for place in self.rack_likelihoods.argmax(axis=1))
        return [next(letters) if tile == EMPTY else tile for tile in self.hand.order] if self.hand else []

    @property
    def is_rack_sure(self) -> bool:
        best, total = self.rack_likelihoods.max(axis=1), self.rack_likelihoods.sum(axis=1)
        is_clear = bool((best > np.maximum(CLEAR * total, CLASH)).all())
        is_odd = self.rack.count(BLANK) > self.bag[BLANK] or (self.faces.are_valued and not self.has_rack)
        return bool(self.hand and self.hand.sure and is_clear and not is_odd)

    @property
    def missing(self) -> int:
        """How many tiles the rack lacks, though the bag cannot be empty."""
        held, tiles = len(self.rack), self.rules.tile_count(self.grid.lattice.height, self.given.language)
        return RACK_SIZE - held if held and len(self.tiles) + held + RACK_SIZE < tiles else 0

    @cached_property
    def taken_back(self) -> list[Cell]:
        return unsent(self.grid, self.tiles, self.centre, self.missing) if self.missing else []

    @property
    def is_off_centre(self) -> bool:
        """The first move covers the centre, so a tile or a part of the board was missed."""
        return bool(self.tiles) and self.centre not in self.tiles and not self.taken_back

    @property
    def may_have_begun(self) -> bool:
        """Late in a game a rack is short of itself, and tiles that stand out may be the last move or an unsent one."""
        if not self.hand:
            return False
        room = range(1, RACK_SIZE - len(self.rack) + 1)
        return bool(
            self.missing or self.hand.has_gap or any(unsent(self.grid, self.tiles, self.centre, n) for n in room)
        )

    @cached_property
    def blanks(self) -> set[Cell]:
        """The likeliest, as far as the bag has them."""
        likely = sorted((-chance, cell) for cell, chance in self.blank_chances.items() if chance > 0.5)
        return {cell for _, cell in likely[: max(0, self.bag[BLANK] - self.rack.count(BLANK))]}

    @cached_property
    def surplus(self) -> set[str]:
        """The letters of which more were read than the bag has."""
        real = Counter(letter for cell, letter in self.letters.items() if cell not in self.blanks) + Counter(self.rack)
        return set(real - Counter(self.bag)) if self.are_tiles_known else set()

    @cached_property
    def strays(self) -> set[Cell]:
        """Tiles that do not hang together with the rest."""
        cells = set(self.tiles) - set(self.taken_back)
        return cells - max((joined_to(cell, cells) for cell in [self.centre, *self.tiles[::8]]), key=len)

    @cached_property
    def bonuses(self) -> dict[Cell, str]:
        """An empty square that could not be seen has what the layout, or else the opposite square, has."""
        lattice, premiums = self.grid.lattice, self.premiums
        unseen = self.taken_back + [self.centre] * (self.centre not in self.tiles)
        unseen += [cell for cell in lattice.cells if self.grid.cells[cell].covered >= 0.5 and cell not in self.letters]
        known = premiums.usual_in.layouts[lattice.height] if premiums.usual_in else {}
        if not known and premiums.symmetry > CLEAR:
            known = {
                other: bonus for cell, bonus in premiums.squares.items() for other in mirrored(cell, lattice.width)
            }
        return {**premiums.squares, **{cell: known[cell] for cell in unseen if cell in known}}

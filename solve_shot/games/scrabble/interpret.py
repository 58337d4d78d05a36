"""A board of premium squares and crossing words, with a rack beside it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_uppercase

import numpy as np

from solve_shot.games.evidence import ramp
from solve_shot.games.reading import Given, Reading
from solve_shot.games.scrabble.premiums import SHADE, Premiums, read_premiums
from solve_shot.games.scrabble.rack import Hand, find_rack, joined_to, unsent
from solve_shot.games.scrabble.tiles import Faces, Floats, is_word, with_words
from solve_shot.solvers.board import BLANK, EMPTY, Board, Cell
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.scrabble.puzzle import runs
from solve_shot.solvers.scrabble.rules import RACK_SIZE, RULES, Rules, mirrored
from solve_shot.vision.grid import Grid, Letter
from solve_shot.vision.scene import Scene
from solve_shot.vision.squares import Squares

FEWEST_PREMIUMS = 6
USUAL_SIZES = ((11, 11), (15, 15))
SURE = 0.9
LAYOUT_ODDS = 7  # log-odds for the game whose usual layout the board has
CLEAR_RULES = 3  # log-odds over the next game

CUT_OFF = Notice(
    "board-cut-off", "Part of the board seems to be out of view or covered. Zoom out and send it whole.", doubt="edges"
)
UNSURE_PREMIUMS = Notice("unsure-premiums", "Check the premium squares: some could not be read.", doubt="bonuses")
UNSURE_RULES = Notice(
    "unsure-rules", "Scored as {game}, which is a guess. If it is another, choose it.", "Use --rules.", doubt="rules"
)
OWN_VALUES = Notice(
    "own-values", "Some tiles' values are not those of {game}, so check the letter values.", doubt="rules"
)
UNSURE_BLANKS = Notice(
    "unsure-blanks", "Check which played tiles are blanks: the scores depend on it.", "Write one as E*.", doubt="blanks"
)
UNSURE_RACK = Notice("unsure-rack", "Check the rack: it was read as {rack}.", "Correct it with --rack.", doubt="rack")
SHORT_RACK = Notice(
    "short-rack",
    "The rack shows only {rack}. If you have begun a move, recall its tiles and send the board again.",
    doubt="rack",
)
TAKEN_BACK = Notice("taken-back", "The tiles of your unfinished move, {tiles}, were put back on the rack.")


def interpret(scene: Scene, given: Given) -> Reading | None:
    if not (squares := scene.squares):
        return None
    position = _Position(squares, scene, given)
    has_signs = len(position.premiums.squares) >= FEWEST_PREMIUMS or position.has_values or position.has_rack
    return position.reading() if has_signs or given.named else None


@dataclass(frozen=True)
class _Position:
    squares: Squares
    scene: Scene
    given: Given

    @property
    def centre(self) -> Cell:
        return self.squares.lattice.height // 2, self.squares.lattice.width // 2

    @cached_property
    def lettered(self) -> Floats:
        """The chance of a tile on each square. Where the net is unsure, the colours of the sure ones weigh in."""
        chances, colours = self.squares.lettered.astype(np.float64).clip(1e-4, 1 - 1e-4), self.squares.colours
        tiles, empties = chances > SURE, chances < 0.03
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
        lettered, labelled = self.lettered, 1 - self.squares.bonuses[..., 0]
        cells = [cell for cell in self.squares.lattice.cells if lettered[cell] > 0.5]
        in_words = {cell for run in runs(set(cells)) for cell in run}
        valued = self.squares.values[..., -1] < 0.5
        return [cell for cell in cells if cell in in_words or (valued[cell] and labelled[cell] < 0.5)]

    @cached_property
    def premiums(self) -> Premiums:
        """The centre's star says nothing of its worth."""
        skipped = {*self.tiles, self.centre}
        cells = [cell for cell in self.squares.lattice.cells if cell not in skipped and self.squares.hidden[cell] < 0.5]
        return read_premiums(self.squares, cells or [self.centre])

    @cached_property
    def faces(self) -> Faces:
        return Faces.at(self.squares, self.tiles)

    @cached_property
    def hand(self) -> Hand | None:
        return find_rack(self.scene.tile_rows)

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
            values = rules.values_in(self.given.language.code)
            fit = sum(faces.fit(dict.fromkeys(ascii_uppercase, 0) | dict(values)) for faces in self.all_faces)
            has_size = self.squares.lattice.height in rules.layouts
            return fit + LAYOUT_ODDS * (rules is self.premiums.usual_in) + LAYOUT_ODDS / 2 * has_size

        named = self.given.clues.get("rules")
        rated = ((odds(rules), rules) for rules in RULES.values() if named in (None, rules.name))
        return sorted(rated, key=lambda pair: -pair[0])

    @property
    def rules(self) -> Rules:
        return self.ranked_rules[0][1]

    @cached_property
    def own_values(self) -> dict[str, int]:
        """Those that the tiles plainly print, if too many differ from the rules' for all to be misread."""
        usual = self.rules.values_in(self.given.language.code)
        seen = Counter(pair for faces in self.all_faces for pair in faces.printed())
        printed = {letter: value for (letter, value), _ in reversed(seen.most_common())}
        odd = {letter: value for letter, value in sorted(printed.items()) if value != usual.get(letter)}
        return odd if len(odd) >= max(3, len(printed) / 4) else {}

    @cached_property
    def values(self) -> Mapping[str, int]:
        usual = self.rules.values_in(self.given.language.code)
        return {**dict.fromkeys(ascii_uppercase, 0), **usual, **self.own_values}

    @cached_property
    def chances(self) -> dict[Cell, Floats]:
        """Of each tile's letter."""
        either = np.add(*self.faces.likelihoods(self.values))
        return with_words(dict(zip(self.tiles, either, strict=True)), self.given.lexicon())

    @cached_property
    def letters(self) -> dict[Cell, str]:
        return {cell: ascii_uppercase[int(self.chances[cell].argmax())] for cell in self.tiles} | {
            cell: letter for cell, letter in self.squares.accented.items() if cell in self.tiles
        }

    @cached_property
    def blank_chances(self) -> dict[Cell, float]:
        own, blank = self.faces.likelihoods(self.values)
        shares = blank / (own + blank)
        return {cell: float(row @ self.chances[cell]) for cell, row in zip(self.tiles, shares, strict=True)}

    @cached_property
    def rack(self) -> tuple[str, bool]:
        """As it is shown, and whether it is sure."""
        if not self.hand:
            return "", False
        own, _ = self.hand.faces.likelihoods(self.values)
        chances = own / own.sum(axis=1, keepdims=True)
        letters = (ascii_uppercase[place] for place in chances.argmax(axis=1))
        rack = "".join(next(letters) if tile == EMPTY else tile for tile in self.hand.order)
        return rack, self.hand.sure and chances.max(axis=1).min(initial=1) > SURE and rack.count(
            BLANK
        ) <= self.rules.bag[BLANK]

    @property
    def missing(self) -> int:
        """How many tiles the rack lacks, though the bag cannot be empty."""
        held, tiles = len(self.rack[0]), self.rules.tile_count(self.squares.lattice.height)
        return RACK_SIZE - held if held and len(self.tiles) + held + RACK_SIZE < tiles else 0

    @cached_property
    def taken_back(self) -> list[Cell]:
        return unsent(self.squares, self.tiles, self.centre, self.missing) if self.missing else []

    def reading(self) -> Reading:
        grid = Grid(self.squares.lattice, {cell: self._letter(cell) for cell in self.squares.lattice.cells})
        blanks = [cell for cell, chance in self.blank_chances.items() if chance > 0.5]
        doubts = tuple(self._doubts(len(blanks)))
        in_play = max(0, self.rules.bag[BLANK] - self.rack[0].count(BLANK))
        blanks = sorted(blanks, key=self.blank_chances.__getitem__, reverse=True)[:in_play]
        back = "".join(BLANK if cell in blanks else self.letters[cell] for cell in self.taken_back)
        board = replace(Board.of(grid.rows), bonuses=self._bonuses(), blanks=frozenset(blanks) - set(self.taken_back))
        clues = {
            "rack": self.rack[0] + back or None,
            "rules": self.rules.name,
            "letter_values": tuple(f"{letter}{value}" for letter, value in self.own_values.items()),
        }
        notices = doubts + (TAKEN_BACK.about(tiles=back),) * bool(back)
        return Reading(self._evidence(), grid, clues, notices, board=board)

    def _letter(self, cell: Cell) -> Letter:
        lettered, hidden = float(self.lettered[cell]), self.squares.hidden[cell] > 0.5
        if cell not in self.letters or cell in self.taken_back:
            is_unsure = hidden or (cell not in self.letters and lettered > (0.1 if cell in self._beside_tiles else 0.5))
            guess = ascii_uppercase[int(self.squares.letters[cell].argmax())]
            return Letter(EMPTY, 1 - lettered, (guess,) * (lettered > 0.1), bool(is_unsure))
        chances = self.chances[cell]
        others = tuple(ascii_uppercase[place] for place in np.argsort(-chances)[1:4] if chances[place] > 0.002)
        is_unsure = hidden or chances.max() < SURE or cell in self._strays
        return Letter(self.letters[cell], float(chances.max()), others + (EMPTY,) * (lettered < SURE), bool(is_unsure))

    @cached_property
    def _beside_tiles(self) -> set[Cell]:
        return {(r + dr, c + dc) for r, c in self.tiles for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))}

    @cached_property
    def _strays(self) -> set[Cell]:
        """Tiles that do not hang together with the rest."""
        cells = set(self.tiles) - set(self.taken_back)
        return cells - max((joined_to(cell, cells) for cell in {self.centre, *self.tiles[::8]}), key=len)

    def _bonuses(self) -> dict[Cell, str]:
        """What no tile hides any more is what the layout, or else the opposite square, has."""
        height, width = self.squares.lattice.height, self.squares.lattice.width
        premiums = self.premiums
        bared = self.taken_back + [self.centre] * (self.centre not in self.tiles)
        bared += [cell for cell in self.squares.lattice.cells if self.squares.hidden[cell] >= 0.5]
        known = premiums.usual_in.layouts[height] if premiums.usual_in else {}
        if not known and premiums.symmetry > SURE:
            known = {other: bonus for cell, bonus in premiums.squares.items() for other in mirrored(cell, width)}
        return {**premiums.squares, **{cell: known[cell] for cell in bared if cell in known}}

    def _doubts(self, blanks: int) -> Iterator[Notice]:
        lattice, premiums, (rack, is_rack_sure) = self.squares.lattice, self.premiums, self.rack
        is_off_centre = self.tiles and self.centre not in self.tiles and not self.taken_back
        if (lattice.height, lattice.width) not in USUAL_SIZES or is_off_centre or (self.squares.hidden > 0.5).sum() > 2:
            yield CUT_OFF
        if premiums.unsure or (self.taken_back and premiums.symmetry <= SURE) or (self.squares.hidden > 0.5).any():
            yield UNSURE_PREMIUMS
        (odds, rules), *others = self.ranked_rules
        if self.own_values:
            yield OWN_VALUES.about(game=rules.title)
        elif others and odds - others[0][0] < CLEAR_RULES:
            yield UNSURE_RULES.about(game=rules.title)
        unseen = rules.bag[BLANK] - blanks - rack.count(BLANK)
        is_unsure = any(abs(chance - 0.5) < 0.25 for chance in self.blank_chances.values())
        if is_unsure or unseen < 0 or (unseen and self.tiles and not self.faces.are_valued):
            yield UNSURE_BLANKS
        if (self.missing or (self.hand and self.hand.has_gap)) and not self.taken_back:
            yield SHORT_RACK.about(rack=rack)
        elif rack and not is_rack_sure:
            yield UNSURE_RACK.about(rack=rack)

    def _evidence(self) -> dict[str, float]:
        lexicon, premiums = self.given.lexicon(), self.premiums
        words = [is_word("".join(map(self.letters.__getitem__, run)), lexicon) for run in runs(self.letters)]
        return {
            "premium squares": ramp(len(premiums.squares), 0, 20, 6) - 2,
            "a usual layout": 4.0 * bool(premiums.usual_in),
            "symmetry": ramp(premiums.symmetry, 0.5, 1, 1),
            "a rack": ramp(self.hand.merit, 0, 4, 5) if self.hand else 0,
            "tile values": 4.0 * self.has_values,
            "no words": ramp(sum(words) / len(words), 0.7, 0.2, -4) if words else 0,
        }

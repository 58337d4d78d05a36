"""Reading the cells of a lattice, with all that the board net adds: holes, small print, long tiles and dice."""

from collections.abc import Mapping

import numpy as np

from solve_shot.vision.cell_chances import OPEN, UNLIKELY, WHOLE, CellChances, Flags
from solve_shot.vision.cell_net import FLAGS, TURNED
from solve_shot.vision.cells import blank_cells, with_letters
from solve_shot.vision.colour import colours_at, usual_colour
from solve_shot.vision.lattice import Cell
from solve_shot.vision.obscured import drawn_over
from solve_shot.vision.scene import EMPTY, HOLE, UNREAD, Grid, SeenCell, SmallPrint
from solve_shot.vision.small_print import read_small_print
from solve_shot.vision.writing.letters import Predictions, Reader, Spot, see
from solve_shot.vision.writing.long_tiles import read_long_tile, read_words
from solve_shot.vision.writing.net import QU, classify_patches
from solve_shot.vision.writing.patches import CAP_HEIGHT, cut_patches, halved

SMALL_BOARD = 49  # cells; a larger one has no dice, and seldom any long tile but QU
MOST_VALUED = 100  # cells; small print is slow to read, and a larger board that is full of letters has none
FAINT_PRINT = 0.008  # the board net sees a cell too small to be sure that it has none
MOST_LONG_TILES = 40
ASK = 0.015  # the chance of several letters at which a small board's tile is read again: a thin I is easily missed
ASIDE = 0.3  # in a letter's heights
PLAIN_DIE, LEGIBLE, UPRIGHT = 0.9, 0.85, 0.93
FEWEST_TURNED = 8  # letters, from which to tell which way up they are
_PRINT_FLAGS = [FLAGS.index(name) for name in ("number", "bonus", "disc", "bar_right", "bar_below")]
_NO_PRINT = SmallPrint()[len(_PRINT_FLAGS) :]


def read_board(
    chances: CellChances,
    glyphs: Mapping[Cell, Spot],
    outlined: Flags,
    reader: Reader,
    *,
    second_opinion: bool = True,
    least_prior: float = 0.0,
) -> Grid:
    """`glyphs` are the letters that a finder seated on it. The board net cannot put them below `least_prior`."""
    lattice, picture = chances.lattice, chances.picture
    cells = dict(zip(lattice.cells, blank_cells(picture, lattice.centres(lattice.cells), lattice.pitch), strict=True))
    prints = [
        SmallPrint._make((*flags, *_NO_PRINT))
        for flags in chances.flags[..., _PRINT_FLAGS].reshape(len(cells), -1).tolist()
    ]
    priors = chances.kind("letter", "digit")
    if chances.flags[..., _PRINT_FLAGS[:2]].max() > (
        FAINT_PRINT if lattice.height == lattice.width <= 6 else UNLIKELY
    ) and (len(cells) <= MOST_VALUED or priors.mean() < 0.7):
        values, bonuses, chances = read_small_print(chances, priors > 0.3)
        prints = [own._replace(values=values[at], bonuses=bonuses[at]) for own, at in zip(prints, cells, strict=True)]

    inked, legibility, quarters = priors > UNLIKELY, 0.0, 0
    for at in glyphs:
        inked[at], priors[at] = True, max(priors[at], least_prior)
    if places := [at for at in cells if inked[at]]:
        spots = dict(zip(places, chances.spots(inked), strict=True))
        seen = _looked_at(chances, spots, glyphs)
        sample = np.isin(np.arange(len(places)), [n for n, at in enumerate(places) if at in glyphs or priors[at] > 0.5])
        legibility = float((seen.clarity + seen.several)[sample].sum() / max(sample.sum(), 1))
        plain = _plain_by_turn(seen.only(sample)) if legibility < UPRIGHT and sample.sum() >= FEWEST_TURNED else None
        if plain is not None and (shares := plain.mean(axis=1)).max() > max(LEGIBLE, shares[0] + 0.1):
            quarters = int(shares.argmax())
        if plain is not None and _are_dice(chances, plain):
            cells, legibility = _dice(chances, cells), 1.0
        else:
            read = with_letters(
                [cells[at] for at in places], seen, priors[inked], reader, second_opinion=second_opinion
            )
            cells |= dict(zip(places, read, strict=True))
            cells |= _long_tiles(chances, cells, spots, seen, glyphs)
            cells |= {at: cells[at].doubted() for at in drawn_over(picture, cells, lattice.pitch)}

    covered = np.maximum(chances.kind("covered"), chances.shown < WHOLE).ravel().tolist()
    facts = zip(cells.items(), chances.kind(*OPEN).ravel().tolist(), covered, outlined.ravel().tolist(), strict=True)
    for ((at, cell), is_open, is_covered, is_outlined), marks in zip(list(facts), prints, strict=True):
        cell = cell._replace(open=is_open, covered=is_covered, outlined=is_outlined, small_print=marks)
        cells[at] = _or_hole(cell, float(chances.kind("covered")[at]) if is_covered > UNLIKELY else 0.0)
    corners = lattice.cropped(0, 0, lattice.height + 1, lattice.width + 1)
    ground = usual_colour(colours_at(picture, lattice.centres(np.array(corners.cells) - 0.5)))
    return Grid(lattice, cells, ground, legibility, quarters)


def _or_hole(cell: SeenCell, under_something: float) -> SeenCell:
    if cell.text != EMPTY:
        return cell._replace(text=UNREAD, doubtful=True) if under_something > 0.5 else cell
    there = cell.open + under_something
    return cell._replace(text=EMPTY if there > 0.65 else HOLE).doubted(0.3 < there < 0.8)


def _looked_at(chances: CellChances, spots: Mapping[Cell, Spot], glyphs: Mapping[Cell, Spot]) -> Predictions:
    """Centred on each cell's glyph; where that is unconvincing, where the board net sees the letter too."""
    firsts = [Spot(*glyphs[at][:3], *spot[3:]) if at in glyphs else spot for at, spot in spots.items()]
    seen, places, several = see(chances.picture, firsts), list(spots), chances.flag("several")
    unclear = seen.clarity < 0.95
    if again := [n for n, at in enumerate(places) if at in glyphs and (unclear[n] or several[at] > 0.2)]:
        second = see(chances.picture, [spots[places[n]] for n in again])
        trust = np.where(second.several > 0.5, 0.7, 0.15 + 0.35 * second.letter)
        seen.chances[again] += trust[:, None] * (second.chances - seen.chances[again])
    return seen


def _plain_by_turn(seen: Predictions) -> Flags:
    """Which of a sample of the letters are plain after each quarter turn."""
    patches = seen.patches[:: 1 + len(seen.patches) // (SMALL_BOARD + 1)]
    turns = (np.ascontiguousarray(np.rot90(halved(patches), k, axes=(1, 2))) for k in range(4))
    views = [Predictions(patches, *classify_patches(turned)) for turned in turns]
    return np.array([view.clarity + view.several for view in views]) > 0.7


def _are_dice(chances: CellChances, plain: Flags) -> bool:
    """Whether the letters lie every way up. On a board that is merely on its side, one turn makes them all plain."""
    if chances.shown.size > SMALL_BOARD or chances.flag("turned").mean() < 0.2:
        return False
    return bool(plain.mean(axis=1).max() < LEGIBLE <= plain.any(axis=0).mean())


def _dice(chances: CellChances, cells: Mapping[Cell, SeenCell]) -> dict[Cell, SeenCell]:
    dice = {}
    for (at, cell), row in zip(cells.items(), chances.turned_letters(), strict=True):
        texts = {TURNED[place]: float(row[place]) for place in np.argsort(-row)[:4]}
        text, chance = next(iter(texts.items()))
        dice[at] = cell._replace(text=text, confidence=chance, chances=texts, doubtful=chance < PLAIN_DIE, lettered=1.0)
    return dice


def _may_be_parts(cells: Mapping[Cell, SeenCell], glyphs: Mapping[Cell, Spot]) -> set[Cell]:
    """Whatever the nets say, a Q may share its tile, and so may a letter that stands to one side."""
    offsets = {at: (spot.x - cells[at].centre[0]) / spot.height for at, spot in glyphs.items()}
    usual = np.median([0, *offsets.values()])
    return {at for at, cell in cells.items() if cell.text == "Q" or abs(offsets.get(at, usual) - usual) > ASIDE}


def _long_tiles(
    chances: CellChances,
    cells: Mapping[Cell, SeenCell],
    spots: Mapping[Cell, Spot],
    seen: Predictions,
    glyphs: Mapping[Cell, Spot],
) -> dict[Cell, SeenCell]:
    """The cells that may hold several letters, read as such if they do."""
    lattice, places, small = chances.lattice, list(spots), chances.shown.size <= SMALL_BOARD
    parts = _may_be_parts(cells, glyphs) if small else set()
    several = np.maximum(seen.several, [chances.flag("several")[at] for at in places])
    several = np.maximum(several, [ASK * (at in parts) for at in places]) * [cells[at].text != EMPTY for at in places]
    height = float(np.median([spot.height for spot in spots.values()]))
    room = float(np.linalg.norm(lattice.steps[0])) / height  # a cell's width, in capitals' heights
    least, read = ASK if small else 0.1, {}
    for n in np.argsort(-several)[: min((several >= least).sum(), MOST_LONG_TILES)].tolist():
        at, cell, qu = places[n], cells[places[n]], float(seen.chances[n, QU])
        spot = spots[at]._replace(x=(cell.centre[0] + spots[at].x) / 2, height=height)
        patch = cut_patches(chances.picture, [spot], int(min(room, 3.5) * CAP_HEIGHT))[0]
        plainly_long = several[n] > 0.9 and qu < 0.5 and (several > 0.9).sum() < 4
        whole = read_words(chances.picture, lattice, [at]).get(at) if small and several[n] > 0.9 and qu < 0.5 else None
        tile = read_long_tile(patch, whole)
        # A line drawn over a letter may cut it in two.
        if tile and tile.text != "II" and (small or tile.text == "QU" or (plainly_long and not tile.doubtful)):
            read[at] = cell._replace(**tile._asdict()).doubted(several[n] < 0.1)
        elif qu > 0.5 and cell.confidence < 0.9 + several[n] / 10 and room > 1.9:
            texts = {"QU": qu, "Q": (1 - qu) / 2, cell.text: (1 - qu) / 2}
            read[at] = cell._replace(
                text="QU",
                confidence=qu,
                chances=texts,
                doubtful=qu < (0.6 if chances.flag("several")[at] > 0.95 else 0.95),
            )
        else:
            read[at] = cell.doubted(several[n] > (0.4 if small else 0.8))
    return read

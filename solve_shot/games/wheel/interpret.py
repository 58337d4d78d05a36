"""A letter wheel: a ring of letters, with a small crossword or loose slots for its words; or a row of them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from solve_shot.choice import likeliest
from solve_shot.games.blocks import with_blocks_settled
from solve_shot.games.evidence import ramp
from solve_shot.games.mender import BROKEN, Texts, mended, mended_figure
from solve_shot.games.pattern import cohesion, crossings, is_criss_cross, pattern_of, stubs, two_letter_slots
from solve_shot.games.reading import Candidate, Given, Reading, against
from solve_shot.games.slots import is_bare, slots_among
from solve_shot.games.wheel import GAME, may_have_rack
from solve_shot.games.wheel.rack import rack_of
from solve_shot.solvers.board import Board
from solve_shot.solvers.language import VOWELS, Language
from solve_shot.solvers.lexicon import Lexicon
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.slots import slot_paths
from solve_shot.vision.scene import EMPTY, HOLE, UNREAD, Figure, Grid, Row, Scene, SeenCell

MOST_TRIES = 40
FAINT = 0.45
FEWEST_CELLS = 5
SHUFFLE = "XZ"  # that button's icon, in the middle of the ring, may look like these

NO_RING = Notice("no-ring", "The wheel was not found: give its letters.", "Use --wheel.", doubt="wheel")
UNSURE_LETTERS = Notice(
    "unsure-ring", "The wheel was read as {read}. Check its {letters}.", "If wrong, use --wheel.", doubt="wheel"
)
TOO_FEW_LETTERS = Notice(
    "short-ring",
    "The wheel was read as {read}, too few letters for the longest slot. Check it.",
    "If wrong, use --wheel.",
    doubt="wheel",
)
UNSURE_SLOTS = Notice(
    "unsure-slots", "A slot may have more boxes than were seen. Check their lengths.", "Use --lengths.", doubt="lengths"
)
ONLY_RING = Notice("only-ring", "The picture shows only the wheel, so every word on it is listed.")
BROKEN_GRID = Notice(
    "broken-grid", "Part of the grid seems to be covered, or was not made out. Check it.", doubt="edges"
)
MAY_BE_HIVE = Notice("may-be-hive", "If these letters are part of a hive, choose that game.", doubt="game")
NO_SLOTS = Notice("no-slots", "No slots were found, so every word on the wheel is listed.", doubt="lengths")


def interpret(scene: Scene, given: Given) -> Candidate | None:
    rack = rack_of(scene, given) if given.named or may_have_rack(scene) else None
    return likeliest(GAME.name, filter(None, (_ring_of(scene, given), rack)))


def _ring_of(scene: Scene, given: Given) -> Candidate | None:
    if not (seen := next((figure for figure in scene.figures if figure.shape == "ring"), None)):
        grid = _word_grid(scene, None) if given.named else None
        return Candidate({}, lambda: Reading(grid, notices=(NO_RING,))) if grid else None
    has_middle = seen.middle.text.isalpha() and seen.middle.text not in SHUFFLE and seen.middle.confidence > 0.9
    cells = [cell for cell in seen.cells if cell.text != EMPTY] + [seen.middle] * has_middle
    if len(cells) < 3:
        return None
    ring, grid = replace(seen, cells=tuple(cells)), _word_grid(scene, seen)
    slots = [] if grid else _slots(scene, ring)
    lengths = (
        [len(path) for *_, path in slot_paths(Board.of(grid.rows))] if grid else [len(slot.cells) for slot in slots]
    )
    spokes = (seen.centres - seen.middle.centre) @ (1, 1j)
    facts = {
        "on a disc": ring.on_disc,
        "on tiles": ring.on_tiles,
        "a grid for its words": bool(grid),
        "slots": bool(slots),
        "slots that it can fill": 0 < max(lengths, default=0) <= len(cells),
    } | against(
        {
            "three or four letters": len(cells) < 5,
            "few letters in a square": len(cells) == 4 and np.abs(spokes / np.abs(spokes) + 1j).min() > 0.3,
            "out of place": ramp(ring.error, 0.02, 0.12),
            "bare points": ramp(seen.text.count(EMPTY), 0, 2),
            "stray letters": ramp(ring.strays, 0, 3),
            "unsure letters": ramp(sum(1 - cell.confidence for cell in cells) / len(cells), 0.02, 0.4),
            "no vowel": not set(ring.text) & {*VOWELS, "Y"},
            "small letters": ramp(ring.size / min(scene.size), 0.04, 0.015),
            "on a board of letters": any(_is_on(ring, board) for board in scene.boards),
            "a letter in the middle": has_middle,
        }
    )
    return Candidate(facts, lambda: _read(scene, ring, grid, slots, lengths, given))


def _is_on(ring: Figure, board: Grid) -> bool:
    """Some cells of a board may happen to form a ring."""
    others = sum(cell.text != HOLE and cell.open > 0.9 for cell in board.cells.values()) - len(ring.cells)
    return bool(others > 1 and board.lattice.holds(ring.centres).all())


def _word_grid(scene: Scene, ring: Figure | None) -> Grid | None:
    """It is large and hangs together. Loose slots may lie on a lattice too, but apart or stacked."""
    for board in (board for board in scene.boards if not (ring and board.lattice.holds(ring.centres).mean() > 0.5)):
        cells = pattern_of(grid := with_blocks_settled(board))
        pitch, longer_step = np.sort(np.linalg.norm(grid.lattice.steps, axis=1))
        if cells.sum() < FEWEST_CELLS or not crossings(cells).any():
            continue
        large = not ring or (max(cells.shape) + 2) * pitch > np.ptp(ring.centres, axis=0).max()
        if scene.marked or (large and is_criss_cross(cells) and longer_step < 1.2 * pitch and min(cells.shape) > 2):
            return grid.changed({(r, c): grid.cells[r, c].doubted() for r, c in np.argwhere(stubs(cells)).tolist()})
    return None


def _slots(scene: Scene, ring: Figure) -> list[Row]:
    reach = np.linalg.norm(ring.centres - ring.middle.centre, axis=1).max() + ring.size
    clear = (
        row
        for row in scene.rows
        if np.linalg.norm(row.centres - ring.middle.centre, axis=1).min() > reach
        or (len(row.cells) > 2 and all(map(is_bare, row.cells)))
    )
    rivals = slots_among(row for row in clear if row.size > ring.size / 5 and len(row.cells) <= len(ring.cells) + 1)
    return list(rivals[0].rows) if rivals else []


def _read(
    scene: Scene, ring: Figure, grid: Grid | None, slots: Sequence[Row], lengths: Sequence[int], given: Given
) -> Reading:
    typed, language = given.clues.get("wheel"), given.language
    written = list(grid.cells.values()) if grid else [cell for slot in slots for cell in slot.cells]
    if not typed and any(cell.doubtful for cell in ring.cells):
        ring = _settled(ring, max(lengths, default=len(ring.cells)), written, given.lexicon())
    allowed = language.fold(typed or ring.text) if typed or UNREAD not in ring.text else language.alphabet
    clues: dict[str, object] = {"wheel": ring.text}
    if grid:
        grid = grid.changed({at: _from(allowed, cell, language) for at, cell in grid.cells.items()})
    elif slots:
        hints = tuple("".join(_from(allowed, cell, language).text for cell in slot.cells) for slot in slots)
        clues |= {"lengths": tuple(lengths), "hints": hints if "".join(hints).strip(EMPTY) else ()}
    has_room = np.ptp(ring.centres, axis=0).max() < 0.5 * max(scene.size)
    if grid:
        is_broken = cohesion(cells := pattern_of(grid)) < 0.5 or two_letter_slots(cells) > int(cells.sum()) / 8
    else:
        is_covered = any(c.covered > 0.5 and c.text != HOLE for board in scene.boards[:1] for c in board.cells.values())
        is_broken = (has_room and len(slots) < 2) or is_covered or _are_of_a_grid(slots)
    is_unsure = (
        any(slot.may_go_on for slot in slots)
        or (lengths.count(2) == 1 and len(slots) > 2 and len(ring.cells) > 3)
        or len(slots) == 1
        or any(len(row.cells) > len(ring.cells) for row in scene.rows if slots and row.family == slots[0].family)
    )
    notices = _notices(ring, lengths, has_room=has_room) + (UNSURE_SLOTS,) * is_unsure + (BROKEN_GRID,) * is_broken
    is_half_a_hive = len(ring.cells) < 4 and not (lengths and (grid or ring.on_disc or ring.on_tiles))
    may_be_hive = (is_half_a_hive or (not lengths and ring.cells[6:] == (ring.middle,))) and not given.named
    return Reading(grid, clues, notices + (MAY_BE_HIVE,) * may_be_hive, ring, slots)


def _are_of_a_grid(slots: Sequence[Row]) -> bool:
    """Whether they lie on one square lattice with lines left free, as the words across do in a grid that was missed."""
    if len(slots) < 2:
        return False
    starts = np.array([slot.centres[0] - slots[0].centres[0] for slot in slots])
    places = starts / np.diff(slots[0].centres[:, 0]).mean()
    return bool(np.abs(places - places.round()).max() < 0.08 and np.diff(places[:, 1]).max() > 1.5)


def _notices(ring: Figure, lengths: Sequence[int], *, has_room: bool) -> tuple[Notice, ...]:
    wheel = ring.text
    if unsure := [letter.text for letter in ring.cells if letter.doubtful]:
        return (UNSURE_LETTERS.about(read=wheel, letters=", ".join(unsure)),)
    if max(lengths, default=0) > len(wheel):
        return (TOO_FEW_LETTERS.about(read=wheel),)
    return () if lengths else (NO_SLOTS if has_room else ONLY_RING,)


def _settled(ring: Figure, longest: int, written: Iterable[SeenCell], lexicon: Lexicon) -> Figure:
    """The likeliest reading of the wheel that has the letters already written, and a word for the longest slot."""
    fold = lexicon.language.fold
    needed = {fold(letter.text) for letter in written if letter.text.isalpha() and not letter.doubtful}
    words = np.flatnonzero(lexicon.playable & (lexicon.lengths == min(longest, len(ring.cells))))
    spelt = lexicon.letters[words, : min(longest, len(ring.cells))]
    repeats = (spelt[:, :, None] == spelt[:, None]).sum(axis=2)

    def fit(texts: Texts) -> float:
        letters = fold("".join(texts))
        stock = np.array([letters.count(letter) for letter in lexicon.language.alphabet])
        best = lexicon.familiarity(words[(repeats <= stock[spelt]).all(axis=1)]).max(initial=-1)
        return float(3 * (best - 1) - 2 * len(needed - set(letters)))

    return mended_figure(ring, fit, MOST_TRIES)


def _from(wheel: str, cell: SeenCell, language: Language) -> SeenCell:
    """A letter that the wheel lacks was misread, or is an icon or scenery in an empty cell."""
    if cell.text in (HOLE, EMPTY):
        return cell
    if cell.text == UNREAD or cell.confidence < FAINT:  # a wrong letter would hide the word, and none does no harm
        return cell._replace(text=EMPTY, doubtful=cell.text in wheel)
    read = mended({0: cell}, [([0], lambda texts: BROKEN * (language.fold(texts[0]) not in wheel))])[0]
    return (
        read.doubted(cell.lettered < 0.8)
        if language.fold(read.text) in wheel
        else read._replace(text=EMPTY, doubtful=True)
    )

"""Finding the slot of each clue in a file. It is placed, or kept as an extra, or the file is refused."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from solve_shot.clues import shorten
from solve_shot.solvers.board import Cell, Path
from solve_shot.solvers.crossword.grid import EXTRA, label
from solve_shot.solvers.crossword.report import named
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.notice import Notice
from solve_shot.solvers.slots import Direction

MOST_EXTRAS = 0.25  # the share of a crossword's clues that may be for no plain slot
LEAST_CLUED = 1 / 3  # and the share of each direction's slots that must have a clue, if there is such an extra
_HEADINGS: dict[Direction, str] = {
    "across": r"a$|across|hori[sz]|orizz|wa+ge?recht|vågr|vannr|vandr",
    "down": r"d$|down|verti[ck]|senkr|lod+r",
}

RENUMBERED = Notice("renumbered", "The file numbers its clues in its own way. They are given under the usual numbers.")
LINKED = Notice("linked-clues", "These clues' answers run on through other slots: {slots}.")
EXTRAS = Notice("extra-clues", "These clues are for no plain slot, and are kept as extras: {clues}.")

Slots = Sequence[tuple[int, Direction, Path]]


class FileClue(NamedTuple):
    heading: str  # of its list
    number: str
    text: str
    cells: Path = ()  # if it names its own

    @property
    def direction(self) -> Direction | None:
        return next((way for way, words in _HEADINGS.items() if re.match(words, self.heading.strip().lower())), None)


class Placed(NamedTuple):
    clues: dict[str, str]
    extras: dict[str, Path]  # by their keys among the clues
    notices: tuple[Notice, ...]


def refusal(kind: str) -> InputError:
    return InputError(f"This file holds {kind}, which is no crossword that can be solved here. Open it in its own app.")


def placed(clues: Sequence[FileClue], slots: Slots, numbers: Mapping[str, Cell]) -> Placed:
    """`numbers` has the cell of each that the grid shows. The usual ones serve if they place more clues."""
    usual = {str(number): path[0] for number, _, path in slots}
    names = {path: label(number, direction) for number, direction, path in slots}
    starts = {(path[0], direction): path for _, direction, path in slots}
    ways = ([_slots_of(clue, starts, numbering) for clue in clues] for numbering in (numbers, usual))
    homes = max(ways, key=lambda homes: sum(map(bool, homes)))

    found: dict[str, FileClue] = {}
    extras, linked = [], []
    for clue, paths in zip(clues, homes, strict=True):
        if not paths or names[paths[0]] in found:
            extras.append(clue)
        else:
            found[names[paths[0]]] = clue
            linked += [" + ".join(map(names.__getitem__, paths))] * (len(paths) > 1)
    if extras:
        _check_plain(clues, extras, [name in found for name in names.values()], slots)
    keyed = {f"{place}{EXTRA}": clue for place, clue in enumerate(extras, 1)}
    told = [f"{key} ({f'{clue.heading} {clue.number}'.strip()[:40] or 'unnumbered'})" for key, clue in keyed.items()]
    notices = (
        (RENUMBERED, any(clue.number and _first(clue.number) != name[:-1] for name, clue in found.items())),
        (LINKED.about(slots=named(linked)), linked),
        (EXTRAS.about(clues=named(told)), extras),
    )
    return Placed(
        {name: found[name].text for name in names.values() if name in found} | {k: c.text for k, c in keyed.items()},
        {key: clue.cells for key, clue in keyed.items()},
        tuple(notice for notice, applies in notices if applies),
    )


def _slots_of(clue: FileClue, starts: Mapping[tuple[Cell, Direction], Path], numbers: Mapping[str, Cell]) -> list[Path]:
    """Those that its answer fills, in order; none, unless it fills each from end to end."""
    if not (rest := clue.cells):
        start = numbers.get(clue.number) or numbers.get(_first(clue.number))
        return [starts[start, way]] if start and (way := clue.direction) and (start, way) in starts else []
    paths = []
    while rest:
        options = (starts.get((rest[0], direction), ()) for direction in _HEADINGS)
        if not (path := next((path for path in options if path and rest[: len(path)] == path), None)):
            return []
        paths.append(path)
        rest = rest[len(path) :]
    return paths


def _first(number: str) -> str:
    """Of the numbers of a clue for several slots: 1/5, or 1,5."""
    return re.split(r"[\s,/&+-]", number.strip())[0]


def _check_plain(clues: Sequence[FileClue], extras: Sequence[FileClue], is_clued: Sequence[bool], slots: Slots) -> None:
    by_way = ([it for it, slot in zip(is_clued, slots, strict=True) if slot[1] == way] for way in _HEADINGS)
    if len(extras) <= MOST_EXTRAS * len(clues) and all(sum(way) >= LEAST_CLUED * len(way) for way in by_way):
        return
    if any(clue.cells or not clue.direction for clue in extras):
        headings = named([shorten(heading) for heading in dict.fromkeys(clue.heading for clue in clues) if heading])
        lists = f" (its clues are for {headings})" * bool(headings)
        raise refusal(f"a variety puzzle whose answers do not run in plain rows and columns{lists}")
    if not any(re.search(r"\w", clue.number) for clue in extras):
        raise refusal("a jigsaw, a variety puzzle in which the player finds where each clue goes")
    raise InputError(
        f"The file's clues do not match its grid: {len(extras)} of {len(clues)} have no slot, such as "
        f"{shorten(f'{extras[0].heading} {extras[0].number}')}. Check the grid's blocks and the clues' numbers."
    )

"""A result as text for a person. Rows and columns count from 1 here, as people count them."""

import os
import sys
import textwrap
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import pairwise

from solve_shot import showing
from solve_shot.games import GAMES
from solve_shot.result import Result
from solve_shot.solvers.answer import Entry, Solution
from solve_shot.solvers.board import Board, Cell, Path

WIDTH = 80
_MOST_OTHERS = 4
_LONGEST_LEFTOVER = 400  # more letters than this are filler, not a message
_LONGEST_NAME = 18  # a longer word does not push the other words' directions aside
_BOLD, _DIM, _REVERSE = "1", "2", "7"
# Each step's name, its arrow, and its compass point for a terminal that has no arrows.
_WAYS = {
    (0, 1): ("right", "→", "E"),
    (1, 1): ("down-right", "↘", "SE"),
    (1, 0): ("down", "↓", "S"),
    (1, -1): ("down-left", "↙", "SW"),
    (0, -1): ("left", "←", "W"),
    (-1, -1): ("up-left", "↖", "NW"),
    (-1, 0): ("up", "↑", "N"),
    (-1, 1): ("up-right", "↗", "NE"),
}

Lines = Iterator[str]


def describe(result: Result, number: int | None = None) -> str:
    """The board as read and its best solution, or solution `number`, counted from 1."""
    game, message = GAMES.get(str(result.game)), list(_wrapped(result.message or ""))
    title = ": ".join(filter(None, [result.input, game and game.title]))
    # A stranded level must be restarted, and nothing below that advice is worth playing.
    before, after = (message, []) if result.game == "wordbrain" else ([], message)
    sections = [
        [_styled(_plain(title), _BOLD), *before],
        _grid(result.puzzle.board, result.doubtful),
        _clues(result),
        _answer(result, number),
        [line for text in showing.loose_ends(result, _LONGEST_LEFTOVER) for line in _wrapped(text)],
        [*after, *_wrapped(doubts(result) if result.doubtful else "")],
        [f"Overlay: {_plain(result.overlay)}"] if result.overlay else [],
    ]
    return "\n\n".join(filter(None, ("\n".join(lines).strip("\n") for lines in sections)))


def doubts(result: Result) -> str:
    tiles = result.puzzle.board.tiles
    cells = "; ".join(f"{tiles.get(cell, 'the gap')} at {_place(cell)}" for cell in result.doubtful)
    return f"Check {cells}. To correct the board, save it with --read, edit it and pass it to --board."


def _clues(result: Result) -> Lines:
    puzzle = result.puzzle
    clues = {
        "Theme": puzzle.theme,
        "Words to find": puzzle.count,
        "Wheel": " ".join(puzzle.wheel or ""),
        "List": ", ".join(puzzle.words),
        "Lengths": ", ".join(map(str, puzzle.lengths)),
        "Hints": ", ".join(puzzle.hints),
    }
    for name, clue in clues.items():
        yield from _wrapped(f"{name}: {clue}" if clue else "")


def _answer(result: Result, number: int | None) -> Lines:
    index = 0 if number is None else number - 1
    if not 0 <= index < len(result.solutions):
        if result.solutions:
            yield f"There is no solution {number}: {len(result.solutions)} were found."
    elif result.hinted:
        yield _hint(result.solutions[0])
    elif showing.is_guess(result) and number is None:
        yield from _candidates(result)
    else:
        yield from _VIEWS[str(result.game)](result, result.solutions[index])
        yield from _others(result, index)


def _hint(solution: Solution) -> str:
    entry = next((entry for entry in solution if not entry.played), None)
    if not entry:
        return "Every word has been played."
    where = f" at {_winding(entry.path)}" if entry.path else ""
    return f"Hint: the next word starts with {_styled(_plain(entry.word), _BOLD)}{where}"


def _wordsearch(result: Result, solution: Solution) -> Lines:
    yield from _listed(solution, [_straight(entry.path) for entry in solution])


def _strands(result: Result, solution: Solution) -> Lines:
    yield from _listed(solution, [_winding(entry.path) for entry in solution])


def _boggle(result: Result, solution: Solution) -> Lines:
    best, rest = solution[: showing.BEST_BOGGLE_WORDS], solution[showing.BEST_BOGGLE_WORDS :]
    yield from _listed(best, [_winding(entry.path) for entry in best])
    yield from _word_run(f"{len(rest)} more", [entry for entry in rest if not entry.played])
    yield from _word_run("Played", [entry for entry in rest if entry.played])


def _wordbrain(result: Result, solution: Solution) -> Lines:
    paths = [path for _, path in showing.falls(result.puzzle.board, solution)]
    if len(solution) > 1:
        yield "In playing order; each place is where the tile stands after the falls."
    yield from _listed(solution, list(map(_winding, paths)))


def _crossword(result: Result, solution: Solution) -> Lines:
    if showing.is_guess(result):
        yield from _wrapped(showing.ONE_OF_MANY)
    yield from _filled(result, showing.written(result, solution))
    words = {entry.path: entry.word for entry in solution}
    for slot in sorted(result.answer.slots, key=lambda slot: (slot.direction, slot.number)):
        word = _plain(words.get(showing.slot_path(slot), slot.pattern))
        yield f"{slot.number:>3} {slot.direction:<6}  {_place(slot.start):<17}  {slot.length:>2} letters  {word}"


def _wheel(result: Result, solution: Solution) -> Lines:
    seated = [entry for entry in solution if not entry.bonus]
    if any(entry.path for entry in seated):
        yield from _filled(result, showing.written(result, seated))
        yield from _listed(seated, [_straight(entry.path) if entry.path else "" for entry in seated])
    elif result.puzzle.lengths or result.puzzle.hints:
        yield from _listed(seated, [""] * len(seated))
    else:
        yield from _word_run("Words", seated)
    yield from _word_run("Bonus", [entry for entry in solution if entry.bonus and not entry.played])


_VIEWS: dict[str, Callable[[Result, Solution], Lines]] = {
    "wordsearch": _wordsearch,
    "boggle": _boggle,
    "wordbrain": _wordbrain,
    "strands": _strands,
    "crossword": _crossword,
    "wheel": _wheel,
}


def _candidates(result: Result) -> Lines:
    if result.answer.forced:
        yield "With the letters that are forced:"
        yield from _filled(result, result.answer.forced)
    for slot in showing.started_slots(result):
        yield from _wrapped(f"{slot.number:>3} {slot.direction:<6}  {slot.pattern}  {', '.join(slot.candidates)}", 12)
    yield f"\nTo see a possible fill, add --draw 1 ({len(result.solutions)} found)."


def _others(result: Result, index: int) -> Lines:
    """The other solutions, by the words in which they differ from this one."""
    shown = [entry.word for entry in result.solutions[index] if not entry.bonus]
    others = [(number, other) for number, other in enumerate(result.solutions, 1) if number != index + 1]
    if others:
        yield "\nOther solutions (--draw N shows one):"
    for number, other in others[:_MOST_OTHERS]:
        words = [entry.word for entry in other if not entry.bonus]
        yield f"{number:>3}  {textwrap.shorten(_plain(_difference(shown, words)), WIDTH - 5, placeholder=' ...')}"
    if len(others) > _MOST_OTHERS:
        yield f"     and {len(others) - _MOST_OTHERS} more"


def _difference(shown: list[str], other: list[str]) -> str:
    new, old = [word for word in other if word not in shown], [word for word in shown if word not in other]
    if not new and not old:
        return "the same words, on other tiles" if other == shown else "the same words, in another order"
    return f"{', '.join(new) or 'nothing'} in place of {', '.join(old)}" if old else f"{', '.join(new)} as well"


def _listed(entries: Sequence[Entry], routes: Sequence[str]) -> Lines:
    """Words with the numbers that they have in the overlay."""
    width = min(_LONGEST_NAME, max((len(entry.word) for entry in entries), default=0))
    for number, (entry, route) in enumerate(zip(entries, routes, strict=True), 1):
        word = _plain(entry.word).ljust(width)
        marks = "  (spangram)" * entry.spangram + "  (played)" * entry.played
        line = f"{number:>3}  {word if entry.played else _styled(word, _BOLD)}  {route}{marks}".rstrip()
        yield _styled(line, _DIM) if entry.played else line


def _word_run(name: str, entries: Sequence[Entry]) -> Lines:
    if entries:
        yield ""
        yield from _wrapped(f"{name}: {', '.join(entry.word for entry in entries)}")


def _filled(result: Result, letters: Mapping[Cell, str]) -> Lines:
    new = {cell: letter for cell, letter in letters.items() if showing.is_open(result, cell)}
    yield from _grid(result.puzzle.board.changed(new), written=new)
    yield ""


def _grid(board: Board, doubtful: Collection[Cell] = (), written: Collection[Cell] = ()) -> Lines:
    """A doubtful cell is in brackets."""
    if not board.tiles:
        return
    width = max(len(str(board.width)), *map(len, board.tiles.values())) + (2 if doubtful else 1)

    def shown(cell: Cell, tile: str) -> str:
        if cell in doubtful:
            return " " * (width - len(tile) - 2) + _styled(f"[{_plain(tile)}]", _REVERSE)
        text = _plain(tile).rjust(width - 1) + " "
        return _styled(text, _BOLD) if cell in written else text

    yield _styled("     " + " ".join(str(c + 1).rjust(width - 1) for c in range(board.width)), _DIM)
    for r, row in enumerate(board.grid):
        cells = "".join(shown((r, c), tile) for c, tile in enumerate(row))
        yield f"{_styled(f'{r + 1:>3}', _DIM)}  {cells}".rstrip()


def _place(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def _ways(path: Path) -> Iterator[tuple[str, str, str]]:
    for before, after in pairwise(path):
        leap = f"({_place(after)})"  # WordBrain's tiles may touch only after a fall
        yield _WAYS.get((after[0] - before[0], after[1] - before[1]), (leap, leap, leap))


def _straight(path: Path) -> str:
    return ", ".join([_place(path[0]), *(name for name, _, _ in _ways(path[:2]))])


def _winding(path: Path) -> str:
    has_arrows = (getattr(sys.stdout, "encoding", None) or "utf").lower().startswith("utf")
    steps = " ".join(arrow if has_arrows else point for _, arrow, point in _ways(path))
    return f"{_place(path[0])}  {steps}".rstrip()


def _wrapped(text: str, indent: int = 2) -> Lines:
    yield from textwrap.wrap(_plain(text), WIDTH, subsequent_indent=" " * indent, break_on_hyphens=False)


def _plain(text: str) -> str:
    """A file's name or a theme must not be able to send the terminal commands."""
    return "".join(mark if mark.isprintable() else " " if mark.isspace() else ascii(mark)[1:-1] for mark in text)


def _styled(text: str, code: str) -> str:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return f"\x1b[{code}m{text}\x1b[0m" if text and wanted and sys.stdout and sys.stdout.isatty() else text

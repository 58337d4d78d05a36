"""A result as text for a person."""

import textwrap

from solve_shot import directions
from solve_shot.console import BOLD, WIDTH, Text, grid, plain, styled, wrapped
from solve_shot.games import GAMES
from solve_shot.result import Result
from solve_shot.view import MeaningHint

_MOST_OTHERS = 4
_MOST_NAMED = 8
_LONGEST_LEFTOVER = 400  # more letters than this are filler, not a message


def describe(result: Result, number: int | None = None) -> str:
    """The board as read and its best solution, or solution `number`, counted from 1."""
    game, view, message = GAMES.get(str(result.game)), result.view, list(wrapped(result.message or ""))
    title = ": ".join(filter(None, [result.input, game and game.title]))
    before, after = (message, []) if view.message_first else ([], message)
    sections = [
        [styled(plain(title), BOLD), *before],
        grid(result.puzzle.board, result.doubtful),
        _clues(result),
        _answer(result, number),
        [line for text in view.loose_ends(_LONGEST_LEFTOVER) for line in wrapped(text)],
        [*after, *wrapped(doubtful_cells(result) if result.doubtful else "")],
    ]
    return "\n\n".join(filter(None, ("\n".join(lines).strip("\n") for lines in sections)))


def doubtful_cells(result: Result) -> str:
    tiles = result.puzzle.board.tiles
    cells = "; ".join(f"{tiles.get(cell, 'the gap')} at {directions.place(cell)}" for cell in result.doubtful)
    if len(result.doubtful) > max(_MOST_NAMED, len(tiles) / 2):
        cells = "the whole board"
    return f"Check {cells}. To correct the board, save it with --read, edit it and pass it to --board."


def _clues(result: Result) -> Text:
    for field in GAMES[result.game].fields if result.game in GAMES else ():
        if field.name in result.puzzle.given and not field.keys and field.kind != "file":
            yield from wrapped(f"{field.label}: {field.format(result.puzzle.given[field.name])}")


def _answer(result: Result, number: int | None) -> Text:
    view, index = result.view, 0 if number is None else number - 1
    if not 0 <= index < len(result.solutions):
        if result.solutions:
            yield f"There is no solution {number}: {len(result.solutions)} were found."
    elif result.hinted:
        is_meaning = isinstance(result.answer, MeaningHint)
        yield from wrapped(" ".join(view.hint_text())) if is_meaning else view.hint_lines()
    elif view.caveat and number is None:
        yield from view.summary_lines()
    else:
        yield from wrapped(view.caveat or "")
        yield from view.lines(result.solutions[index])
        yield from _others(result, index)
        yield from _meanings(result, index)


def _meanings(result: Result, index: int) -> Text:
    """A player who was given the words has no need of them."""
    view, told = result.view, dict[str, str]()
    for entry in () if result.puzzle.words else view.defined(result.solutions[index]):
        if meaning := view.meaning(entry):
            told.setdefault(meaning.rpartition(": ")[2], f"  {entry.word}: {meaning}")  # once for all of a word's forms
    if told:
        yield "\nMeanings:"
    for line in told.values():
        yield from wrapped(line, indent=4)


def _others(result: Result, index: int) -> Text:
    """The other solutions, by the words in which they differ from this one."""
    shown = [entry.word for entry in result.solutions[index] if not entry.bonus]
    others = [(number, other) for number, other in enumerate(result.solutions, 1) if number != index + 1]
    if others:
        yield "\nOther solutions (--draw N shows one):"
    if result.view.headline(result.solutions[index]):
        for number, other in others:
            yield from wrapped(f"{number:>3}  {result.view.headline(other)}", indent=5)
        return
    for number, other in others[:_MOST_OTHERS]:
        words = [entry.word for entry in other if not entry.bonus]
        difference = plain(_difference(shown, words, result.view.in_order))
        yield f"{number:>3}  {textwrap.shorten(difference, WIDTH - 5, placeholder=' ...')}"
    if len(others) > _MOST_OTHERS:
        yield f"     and {len(others) - _MOST_OTHERS} more"


def _difference(shown: list[str], other: list[str], order_matters: bool) -> str:
    new, old = [word for word in other if word not in shown], [word for word in shown if word not in other]
    if not new and not old:
        return (
            "the same words, in another order" if order_matters and other != shown else "the same words, on other tiles"
        )
    return f"{', '.join(new) or 'nothing'} in place of {', '.join(old)}" if old else f"{', '.join(new)} as well"

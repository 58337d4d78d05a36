"""A result as text for a person."""

from solve_shot.result import Result


def describe(result: Result, number: int | None = None) -> str:
    """The board as read and its best solution, or solution `number`, counted from 1."""
    solutions = result.solutions[(number or 1) - 1 :][:1]
    words = [" ".join(entry.word for entry in solution) for solution in solutions]
    return "\n".join([f"{result.input}: {result.game}", *result.rows, *words, *filter(None, [result.message])])


def doubts(result: Result) -> str:
    return "Check " + ", ".join(f"row {r + 1} column {c + 1}" for r, c in result.doubtful) + "."

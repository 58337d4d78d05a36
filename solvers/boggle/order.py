"""The order in which to play a board's words."""

from collections.abc import Sequence

from solve_shot.solvers.answer import Entry

FIRST_BATCH = 12
STEM = 4  # letters


def by_stem(entries: Sequence[Entry]) -> list[Entry]:
    """Words that start alike are put together, since the thumb already knows the way.

    A word moves only within its batch, so the first dozen stay the best dozen. Each batch is twice the one before.
    """
    ordered: list[Entry] = []
    while batch := entries[len(ordered) : 2 * len(ordered) + FIRST_BATCH]:
        families: dict[str, list[Entry]] = {}
        for entry in batch:
            families.setdefault(entry.word[:STEM], []).append(entry)
        ordered += [entry for family in families.values() for entry in family]
    return ordered


def by_length(entries: Sequence[Entry]) -> list[Entry]:
    """For a game that wants every word and lists them by length. Those that it does not need come last."""
    return sorted(entries, key=lambda entry: (entry.bonus, len(entry.word), entry.word))

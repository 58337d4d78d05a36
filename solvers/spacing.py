"""Putting the spaces back in a run of letters."""

from functools import cache

from solve_shot.solvers.lexicon import MAX_WORD_LENGTH, NO_WORD, Lexicon

_UNKNOWN_COST = 3.5  # for each letter that is in no word
_MESSAGE_COST = 1.6  # for each letter: real text costs about 1.2, and chance words twice that


def likeliest_words(letters: str, lexicon: Lexicon) -> tuple[float, tuple[str, ...]]:
    """How unlikely the best way to cut them is, and its words. The last may be no word."""

    def cost_of(part: str) -> float | None:
        if (number := lexicon.find(part)) == NO_WORD:
            return 4.0 if part in ("A", "I") else None
        return 10 - max(float(lexicon.zipf[number]), 1.5) + 3 * (len(part) < 4 and not lexicon.playable[number])

    @cache
    def cheapest(rest: str) -> tuple[float, tuple[str, ...]]:
        options: list[tuple[float, tuple[str, ...]]] = [(4 + _UNKNOWN_COST * len(rest), (rest,)) if rest else (0, ())]
        for end in range(1, min(len(rest), MAX_WORD_LENGTH) + 1):
            if (cost := cost_of(rest[:end])) is not None:
                more, parts = cheapest(rest[end:])
                options.append((cost + more, (rest[:end], *parts)))
        return min(options)

    return cheapest(letters)


def message_in(letters: str, lexicon: Lexicon) -> str | None:
    """What the letters spell, if they read as words."""
    cost, words = likeliest_words(letters, lexicon)
    return " ".join(words) if cost < _MESSAGE_COST * len(letters) + 1 else None

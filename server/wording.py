"""Messages as a page shows them."""

import re

# Remedies that need the command's options.
_FOR_THE_COMMAND = re.compile(
    r""" \ \(--[^)]*\)                     # choose it (--game NAME)
       | ,?\ or\ [^.,]*\ --[a-z][^.,]*     # Check it, or add words with --add-words
       | \ [A-Z][a-z]+\ --[a-z][^.]*\.     # Raise --time-limit.
       | (?<=as\ in\ )--[a-z-]+\           # as in --lengths 3,6
    """,
    re.VERBOSE,
)


def for_page(message: object) -> str:
    return _FOR_THE_COMMAND.sub("", str(message)).replace("`", "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"

"""Messages as a page shows them."""

import re

# Remedies that need the command's options: "(--game NAME)", ", or add words with --add-words", "Raise --time-limit."
_FOR_THE_COMMAND = re.compile(r" \(--[^)]*\)|,? or [^.,]* --[a-z][^.,]*| [A-Z][a-z]+ --[a-z][^.]*\.")


def for_page(message: object) -> str:
    return _FOR_THE_COMMAND.sub("", str(message)).replace("`", "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"

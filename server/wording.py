"""Messages as a page shows them."""

from collections.abc import Sequence

from solve_shot import InputError, Notice

Message = str | InputError | Notice | Sequence[Notice]


def for_page(message: Message) -> str:
    """Without the remedies that need the command's options."""
    if isinstance(message, InputError):
        message = message.notice
    if isinstance(message, Notice):
        message = message.text
    return message.replace("`", "") if isinstance(message, str) else " ".join(map(for_page, message))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"

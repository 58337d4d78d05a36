"""Messages as a page shows them."""

from solve_shot import InputError, Notice


def for_page(message: object) -> str:
    """Without the remedies that need the command's options."""
    notices = [message.notice] if isinstance(message, InputError) else message if type(message) is tuple else [message]
    return " ".join(said.text if isinstance(said, Notice) else str(said) for said in notices).replace("`", "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"

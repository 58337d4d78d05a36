"""A board of premium squares and crossing words, with a rack beside it."""


def interpret(*_: object) -> None:
    return None

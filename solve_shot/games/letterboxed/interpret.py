"""This game is not yet read from screenshots."""


def interpret(*_: object) -> None:
    return None

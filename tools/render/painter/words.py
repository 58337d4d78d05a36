"""Writing that means nothing, for labels, banners and columns of print."""

from functools import cache
from random import Random

LETTERS = "EEEEAAAIIIOOONNRRTTLLSSUUDDGGBBCCMMPPFFHHVWYKJXQZABCDEFGHIJKLMNOPQRSTUVWXYZ"
BUTTONS = (
    *("Hint", "New game", "Reset", "Menu", "Next", "Back", "Play", "Restart", "Pause", "Quit", "Help", "Done"),
    *("Print", "Share", "Easy", "Home", "Undo", "Shop", "Start", "Give up", "Settings", "Submit", "Exit", "Clear"),
)
SCRAPS = 24  # of each length: few enough for a face to draw each only once


def scrap(rng: Random, words: int) -> str:
    return _scrap(rng.randrange(SCRAPS), words)


@cache
def _scrap(seed: int, words: int) -> str:
    rng = Random(seed * 100 + words)
    text = " ".join("".join(rng.choices(LETTERS, k=rng.randint(2 if words > 1 else 4, 8))) for _ in range(words))
    text = text if rng.random() < (0.5 if words == 1 else 0.2) else text.capitalize()
    return f"{rng.randint(1, 40)} {text}" if words > 1 and rng.random() < 0.3 else text

"""One screenshot of each game, drawn by `tools/make_samples.py`."""

from pathlib import Path


def paths() -> list[Path]:
    """The samples, each named for its game."""
    return sorted(Path(__file__).parent.glob("*.png"))

"""The fonts that screenshots are drawn in."""

from pathlib import Path

import solve_shot

DEFAULT_FONT = Path(solve_shot.__file__).parent / "overlay" / "data" / "Inter-SemiBold.otf"
SYSTEM_FONTS = Path("/usr/share/fonts")

# The letter net is not trained on these families, so they measure how it reads a font that it has never seen.
HELD_OUT = (
    *("OpenSans", "Cabin", "Karla", "Manrope", "Vollkorn"),
    *("Go", "ClearSans", "Tuffy", "Inconsolata", "Caladea"),
)
_UNLIKE_GAMES = ("italic", "oblique", "thin", "extralight", "smallcaps", "[")


def held_out_fonts() -> list[Path]:
    """The upright faces of the held-out families that are installed."""
    return sorted(
        path
        for path in SYSTEM_FONTS.rglob("*.[ot]tf")
        if path.stem.replace("_", "-").split("-")[0] in HELD_OUT
        and not any(mark in path.stem.lower() for mark in _UNLIKE_GAMES)
    )

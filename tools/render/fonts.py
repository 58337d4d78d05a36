"""The fonts, which fonts.tsv lists. `python -m tools.render [USE ...]` names their Debian packages.

print, hand  the nets are trained on these. A weight is how often one is drawn: games mostly use plain or rounded sans
icons        pictograms
held out     no net is trained on these, so they measure how a font is read that has never been seen
"""

import csv
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from PIL import ImageFont
from platformdirs import user_data_path

import solve_shot
from tools.render.painter.typefaces import Face, Typefaces

DEFAULT_FONT = Path(solve_shot.__file__).parent / "overlay" / "data" / "Inter-SemiBold.otf"
SYSTEM_FONTS = Path("/usr/share/fonts")
FOLDERS = (SYSTEM_FONTS, Path("/usr/share/texlive/texmf-dist/fonts"), user_data_path() / "fonts")
FAMILIES = list(csv.DictReader(Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines(), delimiter="\t"))

_UNLIKE_GAMES = re.compile(r"Thin|Hair|ExtraLight|UltraLight|Outline|\[")
_LETTERLIKE_ICONS = {0xF031, 0xF032, 0xF033, 0xF034, 0xF035, 0xF0CC, 0xF0CD, 0xF00D, 0xF10C, 0xF1DB, 0xF1DC, 0xF1A0}
_SIGNS = [code for code in range(0xF000, 0xF2E0) if code not in _LETTERLIKE_ICONS]
_FOOD_AND_ANIMALS = [*range(0x1F330, 0x1F394), *range(0x1F400, 0x1F440)]
_TICKS = "\uf00c\uf058\uf05d\uf046\uf096\uf10c\uf111\uf005\uf006\uf14a\uf0c8\uf1db\uf0da\uf004"


@cache
def _catalogue(folder: Path) -> dict[str, list[Path]]:
    families = defaultdict(list)
    for file in sorted(folder.rglob("*.[ot]tf"), key=str):
        if not _UNLIKE_GAMES.search(file.name):
            families[ImageFont.truetype(file).getname()[0]].append(file)
    return families


def _files_of(family: str) -> tuple[Path, ...]:
    return tuple(next(filter(None, (_catalogue(folder).get(family) for folder in FOLDERS)), ()))


def _required(family: str) -> tuple[Path, ...]:
    if not (files := _files_of(family)):
        raise SystemExit(f"The font {family} is not installed. Run: sudo apt install $(python -m tools.render)")
    return files


def installed(use: str) -> list[Path]:
    """The upright faces of those families for this use that are installed."""
    files = (file for row in FAMILIES if row["use"] == use for file in _files_of(row["family"]))
    return sorted(file for file in files if not Face(file).is_slanted)


def held_out_fonts() -> list[Path]:
    return installed("held out")


@cache
def typefaces(*, held_out: bool = False) -> Typefaces:
    """For the painter: every family that the nets are trained on, or every one that they are not."""
    uses = ["held out"] if held_out else ["print", "hand"]
    families = {_required(row["family"]): float(row["weight"]) for row in FAMILIES if row["use"] in uses}
    signs, hands = Face(_required("FontAwesome")[0]), [] if held_out else installed("hand")
    icons = signs.pictograms(_SIGNS)
    icons += [] if held_out else Face(_required("Noto Emoji")[0]).pictograms(_FOOD_AND_ANIMALS)
    return Typefaces(families, hands, icons, [signs.ink(tick).mask for tick in _TICKS], finished=0.18)

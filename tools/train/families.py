"""The families of fonts that the nets are trained on. docs/data.md lists their packages, and those kept out."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from PIL import ImageFont

_FOLDERS = (Path("/usr/share/fonts"), Path("/usr/share/texlive/texmf-dist/fonts"))


def _weighed(weight: float, names: str) -> dict[str, float]:
    return dict.fromkeys(re.split(r",\s+", names.strip()), weight)


HANDS = _weighed(
    0.5,
    """Breip, DkgHandwriting, Humor Sans, Rufscript, Tomson Talks, Domestic Manners, Delphine, Steve, Yusei Magic,
    Klee One, Because We Build, Because We Connect, Because We Create, Because We Learn, Because We Mentor,
    Because We Organize, QTCasual, QTGraphLite, QTMagicMarker, QTTechtone""",
)
# How often each family is drawn: games are mostly set in plain or rounded sans.
TRAINING = {
    **_weighed(7, "Roboto, Inter, Liberation Sans, Nimbus Sans"),
    **_weighed(
        4,
        """Lato, Noto Sans, DejaVu Sans, URW Gothic, Montserrat, Nunito, Baloo 2, Libre Franklin, QTVagaRound,
        Comic Neue, Liberation Serif""",
    ),
    **_weighed(
        2,
        """League Spartan, Quicksand, Sora, Carlito, Roboto Condensed, Nimbus Sans Narrow, PT Sans, DejaVu Sans Mono,
        Liberation Mono, Gillius ADF, Dosis, Roboto Slab, Comfortaa, Source Sans Pro, Fira Sans, Raleway, M PLUS 1,
        Lexend Deca, IBM Plex Sans, Chivo, Arvo, Courier Prime, QTFuture, QTHelvet-Black, Hind Madurai""",
    ),
    **_weighed(
        1,
        """Andika, Cantarell, JetBrains Mono, Fira Code, Hack, Play, B612, Averia Sans GWF, DejaVu Serif, Noto Serif,
        C059, URW Bookman, P052, PT Serif, CMU Serif, CMU Typewriter Text, Jura, Yanone Kaffeesatz, Bebas Neue,
        FreeMono, PT Sans Narrow, Oxygen-Sans, League Mono, Dustismo, Asap, Archiv0, Atkinson Hyperlegible, Bitter,
        Cooper Hewitt, IBM Plex Sans Condensed, IBM Plex Mono, IBM Plex Serif, Josefin Sans, Merriweather,
        Merriweather Sans, Mukta, Overlock, Roboto Mono, Source Code Pro, Alpha Slab One, Cherry Bomb, RocknRoll One,
        National Park, Universalis ADF Std, QTFrankHeavy, QTHelvetCnd-Black, QTKooper, QTEurotype""",
    ),
    **_weighed(
        0.4,
        """Old Standard TT, Beteckna, Penguin Attack, Z003, Alegreya, Cinzel, Cuprum, EB Garamond, Eczar, Inria Sans,
        Libre Baskerville, Libre Bodoni, Marcellus, Playfair Display, Rosario, Montserrat Alternates, CMU Concrete,
        Lexend Exa, GNUTypewriter, Leckerli One, OpenDyslexic, Routed Gothic, StayPuft,
        Tiresias Infofont, DotGothic16, Px IBM EGA8, Px IBM VGA9, QTAncientOlive, QTAntiquePost, QTBengal,
        QTBodiniPoster, QTChicagoland, QTDoghaus, QTDoghausHeavy, QTEraType, QTFrank, QTFrizQuad, QTHoboken,
        QTHowardTypeFat, QTImpromptu, QTKorrin, QTOptimum, QTAgateType""",
    ),
    **HANDS,
}


@cache
def _catalogue(folder: Path) -> dict[str, list[Path]]:
    families = defaultdict(list)
    for file in sorted(folder.rglob("*.[ot]tf"), key=str):
        if not re.search("Thin|Hair|ExtraLight|UltraLight|Outline", file.name):
            families[ImageFont.truetype(file).getname()[0]].append(file)
    return families


def files_of(family: str) -> list[Path]:
    for folder in _FOLDERS:
        if files := _catalogue(folder).get(family):
            return files
    raise LookupError(f"The font {family} is not installed. docs/data.md lists the packages.")


@cache
def is_slanted(file: Path) -> bool:
    return bool(re.search("Italic|Oblique", ImageFont.truetype(file).getname()[1]))


def upright_files(families: dict[str, float]) -> dict[tuple[Path, ...], float]:
    upright = {tuple(f for f in files_of(name) if not is_slanted(f)): weight for name, weight in families.items()}
    return {files: weight for files, weight in upright.items() if files}

"""The languages of puzzles, and how each one's games match letters."""

import string
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from solve_shot.solvers.errors import InputError

_LIGATURES = str.maketrans({"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D", "Ħ": "H", "ẞ": "SS"})


class Language(NamedTuple):
    code: str
    name: str
    tesseract: str  # the name of its Tesseract model
    accented: str = ""  # the accented letters that its tiles may show
    distinct: str = ""  # those of them that are letters of their own, and match no plain one
    digraphs: tuple[tuple[str, str], ...] = ()  # how boards without such a tile write it
    word_list: str = ""  # its file under /usr/share/dict
    package: str = ""  # the Debian package that holds that file
    capitalises_nouns: bool = False  # so a capital does not mark a name

    @property
    def alphabet(self) -> str:
        return string.ascii_uppercase + self.distinct

    def fold(self, text: str) -> str:
        """The letters by which a word matches: upper case, with no spaces, punctuation or accents."""
        if text.isascii() and text.isalpha():
            return text.upper()
        shown = unicodedata.normalize("NFC", text.upper())
        return "".join(letter if letter in self.distinct else _bare(letter) for letter in shown)

    def written_out(self, word: str) -> str:
        """The word as a board with no accented tiles has it: KAESE for KÄSE."""
        for letter, digraph in self.digraphs:
            word = word.replace(letter, digraph)
        return word


@lru_cache(maxsize=1024)
def _bare(letter: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", letter).upper().translate(_LIGATURES)))


_UMLAUTS = (("Ä", "AE"), ("Ö", "OE"), ("Ü", "UE"))

LANGUAGES = {
    language.code: language
    for language in (
        Language("en", "English", "eng"),
        Language("es", "Spanish", "spa", "ÁÉÍÑÓÚÜ", "Ñ", word_list="spanish", package="wspanish"),
        Language("fr", "French", "fra", "ÀÂÇÈÉÊËÎÏÔÙÛÜŸ", word_list="french", package="wfrench"),
        Language("de", "German", "deu", "ÄÖÜ", "ÄÖÜ", _UMLAUTS, "ngerman", "wngerman", capitalises_nouns=True),
        Language("it", "Italian", "ita", "ÀÈÉÌÒÙ", word_list="italian", package="witalian"),
    )
}
ENGLISH = LANGUAGES["en"]


def find_language(code: str) -> Language:
    """By its code or its name; a region, as in es-MX, makes no difference."""
    wanted = code.strip().lower().replace("_", "-").partition("-")[0]
    for language in LANGUAGES.values():
        if wanted in (language.code, language.name.lower(), language.tesseract):
            return language
    raise InputError(
        f"Unknown language {code[:40]!r}: choose from {', '.join(LANGUAGES)}. "
        "A word search with a list needs no language, so leave it out."
    )

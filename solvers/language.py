"""The languages of puzzles, and how each one's games match letters."""

import string
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from solve_shot.solvers.errors import InputError

VOWELS = "AEIOUÄÅÆÖØÜ"
_LIGATURES = str.maketrans({"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D", "Ħ": "H", "ẞ": "SS"})


class Language(NamedTuple):
    code: str
    name: str
    tesseract: str  # the name of its Tesseract model
    accented: str = ""  # the accented letters that its tiles may show
    distinct: str = ""  # those of them that are letters of their own, and match no plain one; in Latin-1's order
    digraphs: tuple[tuple[str, str], ...] = ()  # how boards without such a tile write it
    long_tiles: tuple[str, ...] = ()  # the pairs of letters that are one tile in some sets
    hunspell: str = ""  # the name of its Hunspell dictionary
    corpus: str = ""  # its code in wordfreq and simplemma, if that is another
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

    def fold_all(self, words: list[str]) -> list[str]:
        """The same for many words, far faster. None may hold a line break."""
        text = unicodedata.normalize("NFC", "\n".join(words).upper())
        for letter in set(text) - set(self.alphabet) - {"\n"}:
            text = text.replace(letter, _bare(letter))
        return text.split("\n") if words else []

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
        Language("es", "Spanish", "spa", "ÁÉÍÑÓÚÜ", "Ñ", long_tiles=("CH", "LL", "RR"), hunspell="es_ES"),
        Language("fr", "French", "fra", "ÀÂÇÈÉÊËÎÏÔÙÛÜŸ", hunspell="fr"),
        Language("de", "German", "deu", "ÄÖÜ", "ÄÖÜ", _UMLAUTS, hunspell="de_DE", capitalises_nouns=True),
        Language("it", "Italian", "ita", "ÀÈÉÌÒÙ", hunspell="it_IT"),
        Language("nl", "Dutch", "nld", "ÈÉËÏÖÜ", long_tiles=("IJ",), hunspell="nl_NL"),
        Language("sv", "Swedish", "swe", "ÄÅÉÖ", "ÄÅÖ", hunspell="sv_SE"),
        Language("no", "Norwegian", "nor", "ÅÆÉØ", "ÅÆØ", hunspell="nb_NO", corpus="nb"),
        Language("da", "Danish", "dan", "ÅÆÉØ", "ÅÆØ", hunspell="da_DK"),
        Language("pt", "Portuguese", "por", "ÀÁÂÃÇÉÊÍÓÔÕÚ", "Ç", (("Ç", "C"),), hunspell="pt_PT"),
    )
}
ENGLISH = LANGUAGES["en"]


def languages_with(letters: Iterable[str]) -> list[Language]:
    """Those in which all of these are letters of their own."""
    return [language for language in LANGUAGES.values() if set(letters) <= set(language.distinct)]


def is_mere_accent(letter: str) -> bool:
    """Whether our languages have it, and every one of them matches it as the plain letter."""
    return any(letter in language.accented for language in LANGUAGES.values()) and not languages_with(letter)


def find_language(code: str) -> Language:
    """By its code or its name; a region, as in es-MX, makes no difference."""
    wanted = code.strip().lower().replace("_", "-").partition("-")[0]
    for language in LANGUAGES.values():
        if wanted in (language.code, language.name.lower(), language.tesseract, language.corpus or None):
            return language
    raise InputError(
        f"Unknown language {code[:40]!r}: choose from {', '.join(LANGUAGES)}. "
        "A word search with a list needs no language, so leave it out."
    )

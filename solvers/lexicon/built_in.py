"""The built-in lexicon of each language, built once on the user's machine and then mapped from the cache."""

import zlib
from functools import cache, partial
from pathlib import Path

from solve_shot.solvers.cache import Arrays, cached_arrays, log
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import ENGLISH, Language
from solve_shot.solvers.lexicon.lexicon import ACCEPTANCE, Lexicon
from solve_shot.solvers.lexicon.offensive import PATTERNS

DATA = Path(__file__).with_name("data")
SYSTEM_LISTS = Path("/usr/share/dict")
FORMAT = 4  # raise it with any change to what `sources` builds


@cache
def built_in(language: Language = ENGLISH) -> Lexicon:
    if not (source := _source(language)).is_file():
        raise InputError(
            f"There is no {language.name} dictionary at {source}: run `sudo apt-get install {language.package}`, "
            "or give a word list with --dictionary."
        )
    return Lexicon(language, cached_arrays(f"lexicon-{edition(language)}", partial(_build, language, source)))


def edition(language: Language) -> str:
    """Changes with the built-in words, for the names of caches that are made from them."""
    size = source.stat().st_size if (source := _source(language)).is_file() else 0
    return f"{language.code}-{FORMAT}-{zlib.crc32(PATTERNS.read_bytes() + ACCEPTANCE.read_bytes(), size):08x}"


def _source(language: Language) -> Path:
    return SYSTEM_LISTS / language.word_list if language.word_list else DATA / "english.tsv.xz"


def _build(language: Language, source: Path) -> Arrays:
    from solve_shot.solvers.lexicon import acceptance, sources  # slow to import, and needed once

    log.info("Building the %s dictionary; this happens once.", language.name)
    columns = sources.columns(language, source)
    lexicon = Lexicon(language, columns)
    return {**columns, **lexicon.trie._asdict(), **acceptance.chances(lexicon)}

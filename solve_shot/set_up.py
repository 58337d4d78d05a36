"""What is done once: fetching the model of word meanings, and building the caches. Nothing else uses the network."""

from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from solve_shot.games import GAMES
from solve_shot.pipeline import warm_up
from solve_shot.solvers import meaning
from solve_shot.solvers.cache import cache_folder
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import ENGLISH, find_language
from solve_shot.solvers.lexicon import built_in
from solve_shot.solvers.lexicon.likeness import likeness
from solve_shot.solvers.meaning.libraries import absent_libraries
from solve_shot.solvers.whole_files import sweep_drafts


def set_up(lang: str | None = None) -> list[str]:
    """Gives the cause of each step that failed. Without the model every game still works, so the rest is done."""
    failures = list(dict.fromkeys(_failures(lang)))
    warm_up()
    sweep_drafts(cache_folder())
    if not failures or absent_libraries():
        with suppress(OSError):
            _receipt().touch()
    return failures


def is_due() -> bool:
    """Whether this release has never been set up here, as far as its libraries allow."""
    return not _receipt().exists()


def _failures(lang: str | None) -> Iterator[str]:
    def build_dictionary() -> None:
        if lang and (language := find_language(lang)) != ENGLISH:
            built_in(language)
            likeness([])

    for install in (meaning.install, *(game.install for game in GAMES.values()), build_dictionary):
        try:
            install()
        except InputError as error:
            yield str(error)


def _receipt() -> Path:
    return cache_folder() / f"set-up-{version('solve-shot')}{'-without-meanings' * bool(absent_libraries())}"

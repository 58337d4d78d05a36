"""What whole sentences mean. Unlike looking a word up, this runs the model, which takes about 2 ms for each."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from solve_shot.solvers.cache import bulky
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.meaning.folder import model_folder
from solve_shot.solvers.meaning.libraries import require_libraries
from solve_shot.solvers.meaning.vectors import Vectors

if TYPE_CHECKING:
    from solve_shot.solvers.meaning.model import Model


def embed(texts: Sequence[str]) -> Vectors | None:
    """A unit vector for each text, if the model is at hand. Never uses the network."""
    try:
        model = _model(model_folder(), download=False)
    except InputError:
        return None
    return model.embed(texts)


def embedder(progress: str) -> Callable[[Sequence[str]], Vectors]:
    """For an install: fetches the model if need be, and shows its progress under this label."""
    model = _model(model_folder(), download=True)
    return lambda texts: model.embed(texts, progress)


@bulky
@cache
def _model(folder: Path | None, *, download: bool) -> "Model":
    require_libraries()
    from solve_shot.solvers.meaning.model import Model  # slow to import

    return Model(folder, download=download)

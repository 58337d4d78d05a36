"""What English words mean, as vectors: the dot product of two says how related they are.

    meanings = load()                      # None until `install` has run
    cat, dog = meanings.vectors(["CAT", "HOT DOG"])

The model runs once, in `install`, over the dictionary. Solving maps that table from the cache and needs only numpy;
only `embed` runs the model again, for a few sentences.
`load_associations` gives a second table, which is the better judge of what belongs on one list.
"""

from solve_shot.solvers.meaning.folder import MODEL_VARIABLE
from solve_shot.solvers.meaning.sentences import embed, embedder
from solve_shot.solvers.meaning.table import (
    NOT_INSTALLED,
    Meanings,
    install,
    install_table,
    installed_table,
    load,
    load_associations,
)
from solve_shot.solvers.meaning.vectors import Vectors, packed, unit

__all__ = [
    "MODEL_VARIABLE",
    "NOT_INSTALLED",
    "Meanings",
    "Vectors",
    "embed",
    "embedder",
    "install",
    "install_table",
    "installed_table",
    "load",
    "load_associations",
    "packed",
    "unit",
]

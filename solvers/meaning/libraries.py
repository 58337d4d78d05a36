"""What runs the model is an optional extra, since it is large and some platforms have no build of it."""

from importlib.util import find_spec

from solve_shot.solvers.errors import InputError

LIBRARIES = ("huggingface_hub", "onnxruntime", "tokenizers", "tqdm")


def absent_libraries() -> list[str]:
    return [name for name in LIBRARIES if not find_spec(name)]


def require_libraries() -> None:
    if absent := absent_libraries():
        raise InputError(
            f"Word meanings need the `meaning` extra, and this install lacks {', '.join(absent)}. "
            "Install solve-shot again with it, as in `pip install '.[meaning]'` in a clone, and rerun "
            "`solve-shot --setup`. Until then every game works, but answers are ranked less well."
        )

"""Where the user keeps the model, if it is not to be downloaded."""

import os
from pathlib import Path

MODEL_VARIABLE = "SOLVE_SHOT_MODEL"  # names a folder that holds the model, in place of the download


def model_folder() -> Path | None:
    return Path(named).expanduser().absolute() if (named := os.environ.get(MODEL_VARIABLE)) else None

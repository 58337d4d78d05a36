"""Where each input's overlay goes."""

import os
from itertools import count
from pathlib import Path

from solve_shot.solvers.errors import InputError

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".puz")


def destinations(inputs: list[str], output: str | None, also_read: list[str]) -> list[Path]:
    """A file for each input: none of them is a file that is read, and no two are the same."""
    taken = {_identity(Path("/dev/stdin" if name == "-" else name)) for name in (*inputs, *also_read)}
    target = Path(output or "")
    if output == "-":
        raise InputError("An overlay cannot go to standard output, which holds the answer. Give -o a file's name.")
    if output and target.suffix and not output.endswith(("/", os.sep)) and not os.path.isdir(output):  # noqa: PTH112
        is_file = target.suffix.lower() in SUFFIXES
        if is_file and len(inputs) > 1:
            raise InputError(f"-o {output} is one file, and there are {len(inputs)} inputs. Name a folder.")
        if not is_file and len(inputs) == 1:
            raise InputError(f"-o {output} should end in one of {', '.join(SUFFIXES)}, or in / for a folder.")
        if _identity(target) in taken:
            raise InputError(f"-o {output} would overwrite an input. Choose another name.")
        if is_file:
            return [target]

    chosen = []
    for name in inputs:
        stem = "stdin" if name == "-" else Path(name).stem
        names = (f"{stem}{f'-{n}' if n > 1 else ''}.solved.png" for n in count(1))
        chosen.append(next(target / name for name in names if _identity(target / name) not in taken))
        taken.add(_identity(chosen[-1]))
    return chosen


def _identity(path: Path) -> str:
    return os.path.realpath(path).casefold()  # many file systems ignore case

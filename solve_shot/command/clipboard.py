"""The clipboard as an input."""

import io

from PIL import ImageGrab

from solve_shot.files import File
from solve_shot.solvers.errors import InputError

NAME = "clipboard"


def copied() -> list[str | File]:
    """The image that was copied, or the names of the files that were."""
    try:
        found = ImageGrab.grabclipboard()
    except NotImplementedError:
        raise InputError("Reading the clipboard needs xclip, or wl-clipboard under Wayland. Install it.") from None
    except OSError as error:
        raise InputError(f"The clipboard holds no image that can be read ({error}). Copy a screenshot.") from None
    if not found:
        raise InputError("The clipboard holds no image. Copy a screenshot, or give a file's name.")
    if isinstance(found, list):
        return list(found)
    found.save(file := io.BytesIO(), "PNG", compress_level=1)
    return [File(NAME, file.getvalue())]

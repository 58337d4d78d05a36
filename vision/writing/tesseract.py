"""Calling Tesseract: once for a sheet of lines that were cut out and cleaned, since each call is slow to start."""

import signal
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from solve_shot.vision.picture import Pixels

TIMEOUT_SECONDS = 8
MARGIN = 12
INSTALL = "`sudo apt-get install tesseract-ocr` or `brew install tesseract`"
_SETTINGS = "--psm 6 --dpi 300 -c tessedit_create_tsv=1 -c tessedit_do_invert=0"
_NO_DICTIONARY = "".join(f" -c load_{name}_dawg=0" for name in ("system", "freq", "punc", "number"))


class Word(NamedTuple):
    text: str
    confidence: float  # from 0 to 1
    left: int
    right: int


class Tesseract:
    """Reads for one image. A failure is kept as a notice, and reads as no text."""

    def __init__(self, model: str = "eng") -> None:
        self.model = model
        self.notices: dict[str, None] = {}
        self.failed = False

    def read(self, lines: Sequence[Pixels], *, prose: bool) -> list[list[Word]]:
        """The words in each strip of ink, which is light on black. Only prose gets the language's dictionary."""
        words: list[list[Word]] = [[] for _ in lines]
        if not lines or self.failed:
            return words
        tops = np.cumsum([MARGIN, *(len(line) + MARGIN for line in lines)])
        sheet = np.full((tops[-1], max(line.shape[1] for line in lines) + 2 * MARGIN), 255, np.uint8)
        for top, line in zip(tops, lines, strict=False):
            sheet[top : top + len(line), MARGIN : MARGIN + line.shape[1]] = ~line
        table = self._run(sheet, self.model if prose else "eng", _SETTINGS + ("" if prose else _NO_DICTIONARY))
        for fields in (row.split("\t") for row in table.splitlines()):
            if len(fields) == 12 and fields[0] == "5" and fields[11].strip():
                left, top, width, height = map(int, fields[6:10])
                place = int(np.searchsorted(tops[1:-1], top + height / 2 + MARGIN / 2))
                words[place].append(Word(fields[11], float(fields[10]) / 100, left - MARGIN, left + width - MARGIN))
        return words

    def _run(self, sheet: Pixels, model: str, settings: str) -> str:
        import pytesseract

        image = Image.fromarray(sheet)
        image.format = "BMP"  # pytesseract would compress it to a PNG
        try:
            return str(pytesseract.run_and_get_output(image, "tsv", model, settings, timeout=TIMEOUT_SECONDS))
        except pytesseract.TesseractNotFoundError:
            cause = f"Tesseract is not installed: run {INSTALL}."
        except pytesseract.TesseractError as error:
            if model != "eng" and "Failed loading language" in str(error.message):
                remedy = f"`sudo apt-get install tesseract-ocr-{model}` or `brew install tesseract-lang`"
                self.notices[f"Tesseract lacks this language, so lists and themes may be misread: run {remedy}."] = None
                return self._run(sheet, "eng", settings)
            cause = f"Tesseract failed with status {error.status}: reinstall it with {INSTALL}."
            if error.status == -signal.SIGINT:
                cause = "Tesseract was interrupted."
        except RuntimeError:  # what pytesseract raises on a timeout
            cause = f"Tesseract did not answer in {TIMEOUT_SECONDS} s: try again, or reinstall it with {INSTALL}."
        except OSError as error:
            cause = f"Tesseract could not be run ({error.strerror}): check it and the temporary folder."
        self.failed = True
        self.notices[f"{cause} The board was read without it, and lists and themes were not read."] = None
        return ""

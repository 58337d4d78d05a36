"""Calling Tesseract: once for a sheet of lines that were cut out and cleaned, since each call is slow to start."""

import signal
import subprocess
import sys
from collections.abc import Sequence

import numpy as np

from solve_shot.vision.picture import Pixels
from solve_shot.vision.writing import tesseract_process

TIMEOUT_SECONDS = 8
MARGIN = 12
INSTALL = {"win32": "`winget install UB-Mannheim.TesseractOCR`", "darwin": "`brew install tesseract`"}.get(
    sys.platform, "`sudo apt-get install tesseract-ocr`"
)


class Tesseract:
    """Reads for one image. A failure is kept as a notice, and reads as no text."""

    def __init__(self, model: str = "eng") -> None:
        self.model = model
        self.notices: dict[str, None] = {}
        self.failed = False

    def expect_prose(self) -> None:
        tesseract_process.start_ahead(self.model, prose=True)

    def read(self, lines: Sequence[Pixels], *, prose: bool) -> list[str]:
        """The text in each strip of ink, which is light on black. Only prose gets the language's dictionary."""
        texts = [""] * len(lines)
        if not lines or self.failed:
            return texts
        tops = np.cumsum([MARGIN, *(len(line) + MARGIN for line in lines)])
        sheet = np.full((tops[-1], max(line.shape[1] for line in lines) + 2 * MARGIN), 255, np.uint8)
        for top, line in zip(tops, lines, strict=False):
            sheet[top : top + len(line), MARGIN : MARGIN + line.shape[1]] = ~line
        table = self._run(sheet, prose)
        for fields in (row.split("\t") for row in table.splitlines()):
            if len(fields) == 12 and fields[0] == "5" and fields[11].strip():
                place = int(np.searchsorted(tops[1:-1], int(fields[7]) + (int(fields[9]) + MARGIN) / 2))
                texts[place] = f"{texts[place]} {fields[11]}".lstrip()
        return texts

    def _run(self, sheet: Pixels, prose: bool) -> str:
        image = b"P5 %d %d 255\n" % sheet.shape[::-1] + sheet.tobytes()  # a PGM file
        try:
            done = tesseract_process.run(tesseract_process.command_for(self.model, prose=prose), image, TIMEOUT_SECONDS)
        except FileNotFoundError:
            return self._fail(f"Tesseract is not installed: run {INSTALL}.")
        except subprocess.TimeoutExpired:
            return self._fail(
                f"Tesseract did not answer in {TIMEOUT_SECONDS} s: try again, or reinstall it with {INSTALL}."
            )
        except OSError as error:
            return self._fail(f"Tesseract could not be run ({error.strerror}): reinstall it with {INSTALL}.")
        if done.returncode == 0 and done.stdout:  # even a blank sheet gets the table's heading
            return done.stdout.decode(errors="replace")
        if self.model != "eng" and b"Failed loading language" in done.stderr:
            remedy = f"`sudo apt-get install tesseract-ocr-{self.model}` or `brew install tesseract-lang`"
            self.notices[f"Tesseract lacks this language, so lists and themes may be misread: run {remedy}."] = None
            self.model = "eng"
            return self._run(sheet, prose)
        if done.returncode == -signal.SIGINT:
            return self._fail("Tesseract was interrupted.")
        return self._fail(f"Tesseract failed with status {done.returncode}: reinstall it with {INSTALL}.")

    def _fail(self, cause: str) -> str:
        self.failed = True
        self.notices[f"{cause} The picture was read without its second opinion."] = None
        return ""

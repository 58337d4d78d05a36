import cv2
import numpy as np

from solve_shot.vision.writing.sheet import votes
from solve_shot.vision.writing.tesseract import Tesseract


class Counting(Tesseract):
    calls = 0

    def read(self, lines, *, prose):
        self.calls += 1
        return super().read(lines, prose=prose)


def masks_of(letters):
    masks = []
    for letter in letters:
        ink = cv2.putText(np.zeros((80, 80), np.uint8), letter, (10, 60), cv2.FONT_HERSHEY_SIMPLEX, 1.5, 255, 3)
        left, top, width, height = cv2.boundingRect(ink)
        masks.append(ink[top : top + height, left : left + width])
    return masks


def test_shapes_are_read_once_however_many_finders_ask():
    tesseract, cast = Counting(), {}
    first = votes(masks_of("BRAKE"), "BRAKE", 5, tesseract, cast)
    assert "".join(tally.most_common(1)[0][0] for tally in first) == "BRAKE"
    assert votes(masks_of("KEB"), "KEB", 3, tesseract, cast) == [first[3], first[4], first[0]]
    assert tesseract.calls == 1
    votes(masks_of("TEAK"), "TEAK", 1, tesseract, cast)
    assert tesseract.calls == 2

"""Answer boxes, which lie on no lattice, cut out at one size; and what is written in each."""

import cv2
import numpy as np
from numpy.typing import NDArray

from solve_shot.vision.box_grid.boxes import Flags, Floats
from solve_shot.vision.grid import EMPTY, UNREAD, Letter
from solve_shot.vision.later import cached_property
from solve_shot.vision.lattice import Points
from solve_shot.vision.picture import Picture, Pixels, resized
from solve_shot.vision.writing.letters import Reader, Spot, see, settle

BOX, MARGIN = 40, 4  # a cutout shows its box and a little of what surrounds it
SIDE = BOX + 2 * MARGIN
MIDDLE = (SIDE - 1) / 2
RIM = MARGIN + 2  # where the inside of a box begins, clear of its outline
FAINTEST_LETTER = 20  # in levels of one channel
RINGING = 0.24  # the share of an outline's contrast that compression may echo inside the box
PLAIN_PRINT = 110  # what shows through a translucent box is fainter
THICKEST_STROKE = 0.4  # of a letter's height; a coin or an egg is solid


class Cutouts:
    def __init__(self, picture: Picture, centres: Points, axes: Points) -> None:
        """`axes` has, for each box, the vectors along its top and down its left side."""
        self.picture, self.centres, self.axes = picture, centres, axes
        self.pixels = _cut_out(picture, centres, axes)

    def __len__(self) -> int:
        return len(self.pixels)

    @cached_property
    def _rims(self) -> Pixels:
        """Sorted samples from just inside each box's edges, which a letter or an icon leaves free."""
        edges, along = [RIM + 2, SIDE - RIM - 3], slice(RIM + 5, -RIM - 5, 4)
        frame = [self.pixels[:, edges, along], self.pixels[:, along, edges].swapaxes(1, 2)]
        return np.sort(np.concatenate(frame, axis=1).reshape(len(self), -1, 3), axis=1)

    @cached_property
    def colours(self) -> Floats:
        return self._rims[:, self._rims.shape[1] // 2].astype(np.float64)

    @cached_property
    def roughness(self) -> Floats:
        """How much each box's colour varies, as a photograph's does."""
        quarter = self._rims.shape[1] // 4
        return np.asarray((self._rims[:, -1 - quarter] - self._rims[:, quarter]).max(axis=1), np.float64)

    @cached_property
    def profiles(self) -> NDArray[np.float32]:
        """For each box's top, bottom, left and right, the colours on the way in from outside."""
        along, depth = slice(MARGIN + 9, -MARGIN - 8, 5), 2 * MARGIN + 1
        rows, columns = self.pixels[:, :, along], self.pixels[:, along].swapaxes(1, 2)
        sides = [view[:, ::way][:, :depth] for view in (rows, columns) for way in (1, -1)]
        return np.sort(np.stack(sides, axis=1), axis=3)[:, :, :, 2].astype(np.float32)

    @cached_property
    def ink(self) -> Pixels:
        """How far each pixel inside a box is from the box's colour."""
        inside = np.ascontiguousarray(self.pixels[:, RIM:-RIM, RIM:-RIM])
        plain = np.repeat(self.colours.astype(np.uint8), inside.shape[1] ** 2, axis=0)
        red, green, blue = cv2.split(cv2.absdiff(inside.reshape(len(self), -1, 3), plain.reshape(len(self), -1, 3)))
        return np.asarray(cv2.max(cv2.max(red, green), blue), np.uint8).reshape(inside.shape[:3])

    @cached_property
    def peaks(self) -> Floats:
        """The strongest ink in the middle of each box."""
        peaks = self.ink[:, 13:-8, 10:-10].max(axis=(1, 2))
        outlines = np.ptp(self.profiles, axis=2).max(axis=2).min(axis=1)
        return np.where(peaks > RINGING * outlines, peaks, 0.0)

    @cached_property
    def marks(self) -> Floats:
        """The centre x and y, height and stroke of what is written large in each box; NaN where nothing is."""
        marks = np.full((len(self), 4), np.nan)
        for index in np.flatnonzero(self.peaks > FAINTEST_LETTER + 2 * self.roughness):
            marks[index] = _mark(self.ink[index] > self.peaks[index] / 2)
        return marks

    @property
    def marked(self) -> Flags:
        return np.asarray(np.isfinite(self.marks[:, 0]))

    @property
    def lettered(self) -> Flags:
        """Which have a mark that is drawn in strokes, as an icon is not."""
        blur = BOX / np.linalg.norm(self.axes[:, 1], axis=1)  # one of the picture's pixels
        return np.asarray(self.marks[:, 3] < THICKEST_STROKE * self.marks[:, 2] + blur)

    def read(self, chosen: Flags, reader: Reader, *, second_opinion: bool = True) -> tuple[list[Letter], float]:
        """The letter in each chosen box, or `_`, and the share of what is written in them that is digits."""
        letters = [Letter(EMPTY)] * len(self)
        inked = chosen & (self.peaks > FAINTEST_LETTER)
        if not inked.any():
            return letters[: chosen.sum()], 0.0
        predictions = see(self.picture, self._spots(inked))
        written, icons = self.lettered[inked], (self.marked & ~self.lettered)[inked]
        digits = float((predictions.digit + predictions.several)[written].sum() / max(written.sum(), 1))
        plainly = second_opinion and digits < 0.5 and bool((written & (predictions.letter > 0.5)).any())
        seen = settle(predictions, reader, second_opinion=plainly, lettered=0.95)
        for place, index in enumerate(np.flatnonzero(inked)):
            chance = predictions.letter[place] + predictions.digit[place] * (
                seen[place].text in "OI" and written[place]
            )
            letter = _believed(seen[place], float(chance), written[place], icons[place])
            if letter.text != EMPTY and self.roughness[index] > 3 and self.peaks[index] < PLAIN_PRINT:
                letter = letter._replace(confidence=letter.confidence * float(self.peaks[index] / PLAIN_PRINT) ** 2)
            letters[index] = letter
        return [letters[index] for index in np.flatnonzero(chosen)], digits

    def _spots(self, chosen: Flags) -> list[Spot]:
        """Where the chosen boxes' letters are. One that is faint is placed like the others."""
        known = self.marks[chosen & self.lettered, :3]
        usual = np.array([MIDDLE, MIDDLE, BOX / 2])
        if len(known):  # small letters with ascenders are as tall as capitals
            usual = np.append(np.median(known[:, :2], axis=0), np.percentile(known[:, 2], 70))
        marks, axes = self.marks[chosen, :3], self.axes[chosen]
        aside, lower, taller = ((marks - usual) / usual[2]).T
        alone = (np.abs(aside) < 0.25) & (np.abs(lower) < 0.4) & (np.abs(taller) < 0.45)
        marks = np.where(alone[:, None], marks, usual)
        tall = np.maximum(usual[2], marks[:, 2] / 1.15) / BOX
        points = self.centres[chosen] + np.einsum("ni,nij->nj", (marks[:, :2] - MIDDLE) / BOX, axes) + 0.5
        sizes = np.linalg.norm(axes, axis=2)
        rows = zip(points.tolist(), (sizes[:, 1] * tall).tolist(), (axes / sizes[..., None]).tolist(), strict=True)
        return [Spot(x, y, height, tuple(across), tuple(down)) for (x, y), height, (across, down) in rows]


def _believed(letter: Letter, chance: float, written: bool, icon: bool) -> Letter:
    """The readers' letter, weighed against what the box's own ink suggests."""
    if written and letter.text != EMPTY:
        return letter._replace(confidence=min(letter.confidence, chance), doubtful=letter.doubtful or chance < 0.5)
    if written:
        return letter._replace(text=EMPTY if chance < 0.01 else UNREAD, doubtful=True)
    if icon and (chance < 0.98 or letter.text in "CDGOQ"):  # as a coin or a star may be read
        return Letter(EMPTY)
    if chance > 0.7:
        return letter._replace(doubtful=letter.doubtful or icon or chance < 0.95)
    return Letter(EMPTY, 1 - chance, (letter.text, *letter.runners_up)[:3] if chance > 0.2 else (), chance > 0.2)


def _mark(ink: Flags) -> tuple[float, float, float, float]:
    size = len(ink)
    _, parts, stats, _ = cv2.connectedComponentsWithStats(ink.view(np.uint8))
    large = [
        (area, part, left + (width - 1) / 2, top + (height - 1) / 2, height)
        for part, (left, top, width, height, area) in enumerate(stats.tolist())
        if part
        and height > 0.19 * size
        and top + height > 0.56 * size
        and abs(left + width / 2 - size / 2) < size / 4
        and (min(width, height) < size - 1 or area > 0.4 * size**2)  # not the circle round a special cell
    ]
    if not large:
        return np.nan, np.nan, np.nan, np.nan
    _, part, x, y, height = max(large)
    top, width = stats[part, 1:3].tolist()
    for dot_left, dot_top, dot_width, dot_height, _ in stats[1:].tolist():  # the dot of an i
        if dot_top < top and abs(dot_left + dot_width / 2 - x) < 3 and dot_width < 1.3 * dot_height < 0.5 * height:
            y, height = (y - (top - dot_top) / 2, height + top - dot_top) if width < 0.6 * height else (y, height)
            break
    depth = cv2.distanceTransform((parts == part).view(np.uint8), cv2.DIST_L2, 3).max()
    return x + RIM, y + RIM, height, 2 * float(depth) - 1


def _cut_out(picture: Picture, centres: Points, axes: Points) -> Pixels:
    wanted = BOX / float(np.median(np.linalg.norm(axes, axis=2)))
    source, scale = (picture.small, picture.scale) if wanted < 1.1 * picture.scale <= 1.1 else (picture.rgb, 1.0)
    if wanted < 0.6 * scale:  # or thin lines would fall between the samples
        source = resized(source, wanted / scale)
    scales = np.array(source.shape[1::-1]) / (picture.width, picture.height)
    steps = axes * scales / BOX
    origins = (centres + 0.5) * scales - 0.5 - steps.sum(axis=1) * MIDDLE
    matrices = np.concatenate([steps.swapaxes(1, 2), origins[..., None]], axis=2)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cuts = [cv2.warpAffine(source, to, (SIDE, SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE) for to in matrices]
    return np.array(cuts, np.uint8)

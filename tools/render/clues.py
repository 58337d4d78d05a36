"""Word lists and answer slots, set from the foot of the free room upwards."""

from collections.abc import Sequence

from solve_shot.solvers.board import EMPTY
from tools.render.page import INNER_WIDTH, MARGIN, Page, Point
from tools.render.style import mix


def word_list(page: Page, words: Sequence[str], struck: Sequence[str] = (), *, above: bool = False) -> None:
    if not words:
        return
    layout, size = page.style.word_list, 16 if len(words) <= 15 else 13
    last = len(words) - 1
    shown = [page.cased(word) + "," * (layout == "commas" and place < last) for place, word in enumerate(words)]
    widths = [page.width_of(text, size) for text in shown]
    gap, leading = (28, size * 2.1) if layout == "chips" else (size * 0.4, size * 1.65)
    places = _in_columns(widths) if layout == "columns" else _flowed(widths, gap)
    lines = 1 + max(line for _, line in places)
    top = (page.take_top if above else page.take_bottom)(lines * leading + 16) - lines * leading / 2
    for word, text, width, (left, line) in zip(words, shown, widths, places, strict=True):
        y = top + (line + 0.5) * leading
        ink = mix(page.theme.text, page.theme.page, 0.4 * (word in struck))
        if layout == "chips":
            page.box((left + width / 2, y), (width + 20, size * 1.7), page.panel, size * 0.8)
        page.text((left, y), text, size, ink, "l")
        if word in struck:
            page.line([(left - 2, y), (left + width + 2, y)], 1.3, ink)


def slots(page: Page, patterns: Sequence[str], *, above: bool = False) -> None:
    """A run of boxes for each pattern, such as `C__`. A whole word is filled in as one that was played."""
    if not patterns:
        return
    pitch = min(30 if sum(map(len, patterns)) <= 25 else 20, INNER_WIDTH / max(map(len, patterns)))
    places = _flowed([pitch * len(pattern) for pattern in patterns], 0.8 * pitch)
    height = (1 + places[-1][1]) * pitch * 1.4 + 16
    top = (page.take_top if above else page.take_bottom)(height) - height / 2 + 8
    for pattern, (left, line) in zip(patterns, places, strict=True):
        for place, letter in enumerate(pattern):
            centre = (left + (place + 0.5) * pitch, top + (line + 0.5) * pitch * 1.4)
            _slot_box(page, centre, pitch, letter, played=EMPTY not in pattern)


def _slot_box(page: Page, centre: Point, pitch: float, letter: str, *, played: bool) -> None:
    solid = played or page.style.cells == "ruled"
    page.box(centre, (0.88 * pitch,) * 2, page.theme.tile if solid else None, pitch / 8, page.faint)
    if letter != EMPTY:
        page.text(centre, page.cased(letter), 0.62 * pitch, page.theme.letter if solid else page.theme.text)


def _in_columns(widths: Sequence[float]) -> list[tuple[float, int]]:
    """Each item's left edge and line."""
    columns = max(1, min(4, int(INNER_WIDTH // (max(widths) + 22))))
    lines, pitch = -(-len(widths) // columns), INNER_WIDTH / columns
    left = MARGIN + (pitch - max(widths)) / 2
    return [(left + place // lines * pitch, place % lines) for place in range(len(widths))]


def flowed(widths: Sequence[float], gap: float, room: float, align: float = 0.5) -> list[tuple[float, int]]:
    """Each item's left edge in the room, and its line. An `align` of 0.5 centres the lines."""
    lines: list[list[float]] = [[]]
    for width in widths:
        if lines[-1] and sum(lines[-1]) + width > room:
            lines.append([])
        lines[-1].append(width + gap)
    spare = [align * (room - sum(line) + gap) for line in lines]
    return [(spare[number] + sum(line[:n]), number) for number, line in enumerate(lines) for n in range(len(line))]


def _flowed(widths: Sequence[float], gap: float) -> list[tuple[float, int]]:
    return [(MARGIN + gap / 2 + left, line) for left, line in flowed(widths, gap, INNER_WIDTH - gap)]

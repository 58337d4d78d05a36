"""What an app shows around its puzzle."""

from collections.abc import Sequence

from tools.render.page import INNER_WIDTH, MARGIN, MIDDLE, WIDTH, Page
from tools.render.style import Colour, is_dark

KEYBOARDS = (
    *3 * [("QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM")],
    ("AZERTYUIOP", "QSDFGHJKLM", "WXCVBN"),
    ("QWERTZUIOP", "ASDFGHJKL", "YXCVBNM"),
)
_CLUES = ("Found in most kitchens", "Not quite on time", "It may follow a storm", "Small part of a whole")


def heading(page: Page, title: str, subtitle: str = "") -> None:
    if not page.style.chrome:
        return
    _status_bar(page)
    y = page.take_top(44)
    page.line([(30, y - 7), (23, y), (30, y + 7)], 2.2, page.theme.text)
    page.text((MIDDLE, y), page.titled(title), 20)
    for offset in (-6, 0, 6):
        page.line([(WIDTH - 38, y + offset), (WIDTH - 22, y + offset)], 2, page.theme.text)
    if subtitle:
        page.text((MIDDLE, page.take_top(22)), subtitle, 13, page.faint)


def buttons(page: Page, labels: Sequence[str]) -> None:
    if not page.style.chrome:
        return
    y, fill = page.take_bottom(54), page.theme.accent
    for place, label in enumerate(labels := page.labelled(labels)):
        centre = (MIDDLE + (place - (len(labels) - 1) / 2) * 118, y)
        page.box(centre, (104, 36), fill, 18)
        page.text(centre, label, 15, (255, 255, 255) if is_dark(fill) else (0, 0, 0))


def keys(page: Page, rows: Sequence[str], fill: Colour | None, height: float = 48, *, staggered: bool = True) -> None:
    for row in reversed(rows):
        y, middle = page.take_bottom(height), (len(row) - 1) / 2 if staggered else 4.5 - (10 - len(row)) // 2
        for place, key in enumerate(row):
            centre = (MIDDLE + (place - middle) * 37.5, y)
            if fill:
                page.box(centre, (32, height - 7), fill, 5)
            page.text(centre, page.cased(key), 19)


def keyboard(page: Page) -> None:
    keys(page, KEYBOARDS[0], page.panel)
    y = page.take_bottom(46)
    page.box((MIDDLE, y), (INNER_WIDTH, 34), page.panel, 6)
    page.text((MARGIN + 12, y), f"1. {page.rng.choice(_CLUES)}", 15, align="l")


def clue_list(page: Page) -> None:
    for number, clue in reversed(list(enumerate(_CLUES, 1))):
        page.text((MARGIN + 8, page.take_bottom(30)), f"{2 * number - 1}. {clue} ({number + 3})", 15, align="l")
    page.text((MARGIN + 8, page.take_bottom(34)), "Across", 17, page.theme.accent, "l")


def theme_card(page: Page, theme: str) -> None:
    y = page.take_top(84)
    page.box((MIDDLE, y), (300, 62), None, 8, page.faint)
    page.box((MIDDLE, y - 20), (300, 22), (174, 223, 238), 8)
    page.text((MIDDLE, y - 20), "TODAY\N{RIGHT SINGLE QUOTATION MARK}S THEME", 11.5, (18, 18, 18))
    page.text((MIDDLE, y + 11), theme, page.fitted(theme, 19, 280))


def tally(page: Page, found: int, count: int) -> None:
    y = page.take_bottom(60)
    page.box((72, y), (84, 38), None, 19, page.faint)
    page.text((72, y), "Hint", 15, page.faint)
    page.text((WIDTH - 28, y), f"{found} of {count} theme words found.", 16, align="r")


def _status_bar(page: Page) -> None:
    y, ink = page.take_top(16), page.theme.text
    page.text((30, y), f"{page.rng.randint(1, 12)}:{page.rng.randrange(60):02}", 14, align="l")
    for bar in range(4):
        page.box((WIDTH - 78 + 5 * bar, y + 3 - bar), (3, 4 + 2 * bar), ink)
    page.box((WIDTH - 40, y), (23, 11), None, 3, ink)
    page.box((WIDTH - 42, y), (14, 6), ink, 1)

"""From the writing around a grid to paragraphs, each perhaps a clue, and the columns in which they stand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from solve_shot.vision.writing.phrases import Phrase, Word, phrase_of

_WAY = r"across|down|ac|dn|[ad]"
# What stands before a clue: 12, 12., 12A, 12 Across:, (Across) 12.
LABEL = re.compile(
    rf"\W{{0,2}}(?:(?P<before>across|down)\W{{1,3}})?(?P<number>\d{{1,3}})"
    rf"(?:(?P<after>(?:{_WAY})\b|[ -](?:across|down)\b)[.:)]?|[.,:)]|(?=\s|$))(?: [-:.](?= ))?\s*",
    re.IGNORECASE,
)
# The answer's length, as in (5) or (3,4). At the end of a line, one bracket may have been missed.
_LENGTHS = r"\d{1,2}(?:[-,.' ]{1,2}\d{1,2})*"
ENUMERATION = re.compile(rf"(?:[(\[{{] ?|(?<= )[CLl/]?(?={_LENGTHS}\)))({_LENGTHS})(?: letters)?(?: ?[)\]}}]|$)")
_HEADING = re.compile(
    r"\W*(?:clues\W+)?(?:(?P<across>across|horizont\w+|orizzontali|waagerecht)|(?P<down>down|vertic\w+|senkrecht))(?:\W+clues)?\W*",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\d{1,3}[.,:)]?")


@dataclass
class Paragraph:
    lines: list[Phrase]
    number: int | None
    direction: str | None  # A or D, if its label or its words say so
    is_heading: bool = False

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def length(self) -> int | None:
        """Of the answer, where the clue gives it."""
        found = ENUMERATION.findall(self.text)
        return sum(map(int, re.findall(r"\d+", found[-1]))) if found else None

    @property
    def indent(self) -> float:
        """Where its words start, after any number."""
        words = self.lines[0].words
        return words[1 if self.number and len(words) > 1 and words[0].text[-1:] in "0123456789.,:)ADad" else 0].box.left


def find_columns(phrases: Sequence[Phrase]) -> list[list[Paragraph]]:
    """Each from the top down, and the highest first."""
    columns: list[list[Paragraph]] = []
    for line in sorted(
        _with_numbers([line for phrase in phrases for line in _parted(phrase)]), key=lambda line: line.box.y
    ):
        paragraph = _paragraph(line)
        column = max((c for c in columns if _is_under(line, c[-1])), key=lambda c: c[-1].lines[-1].box.y, default=None)
        if column is None:
            columns.append([paragraph])
        elif _runs_on(column, paragraph):
            column[-1].lines.append(line)
        else:
            column.append(paragraph)
    return columns


def size_of(line: Phrase) -> float:
    return sorted(word.size for word in line.words)[len(line.words) // 2]


def _parted(phrase: Phrase) -> Iterator[Phrase]:
    """Narrow columns run together: a number after a gap, or after a clue's length, starts the next one's line."""
    words = [word for word in phrase.words if word.text]
    cuts = [place for place, pair in enumerate(pairwise(words), 1) if place > 1 and _are_apart(*pair)]
    for start, stop in pairwise([0, *cuts, len(words)]) if words else ():
        yield phrase_of(words[start:stop])


def _are_apart(word: Word, following: Word) -> bool:
    gap = (following.box.left - word.box.right) / word.size
    return bool(ENUMERATION.search(word.text) or (gap > 0.6 and _NUMBER.fullmatch(following.text)))


def _with_numbers(lines: list[Phrase]) -> list[Phrase]:
    """Each line with what stands level with it and belongs to it: a number set apart, or the words after a blank."""
    whole: list[Phrase] = []
    for line in sorted(lines, key=lambda line: line.box.left):
        level = (place for place, other in enumerate(whole) if _goes_on(other, line))
        if (before := max(level, key=lambda place: whole[place].box.right, default=None)) is None:
            whole.append(line)
        else:
            whole[before] = phrase_of(whole[before].words + line.words)
    return whole


def _goes_on(line: Phrase, following: Phrase) -> bool:
    last, first = line.words[-1], following.words[0]
    gap = (first.box.left - last.box.right) / first.size
    if abs(last.box.y - first.box.y) > 0.45 * first.size or gap < -0.5:
        return False
    if LABEL.fullmatch(line.text):
        return gap < 5
    return (
        gap < 2.6
        and not LABEL.match(following.text)
        and not ENUMERATION.search(line.text)
        and not _HEADING.fullmatch(following.text)
        and line.box.width < 25 * first.size
        and bool(LABEL.match(line.text))
        and 0.8 < first.size / last.size < 1.25
    )


def _paragraph(line: Phrase) -> Paragraph:
    if heading := _HEADING.fullmatch(line.text):
        return Paragraph([line], None, "A" if heading["across"] else "D", is_heading=True)
    if not (label := LABEL.match(line.text)):
        return Paragraph([line], None, None)
    way = (label["before"] or label["after"] or "").strip(" -")[:1].upper()
    return Paragraph([line], int(label["number"]), way or None)


def _is_under(line: Phrase, paragraph: Paragraph) -> bool:
    first, last = paragraph.lines[0].box, paragraph.lines[-1].box
    size = size_of(line)
    shared = min(line.box.right, first.right) - max(line.box.left, first.left)
    in_line = abs(line.box.left - first.left) < 3 * size or abs(line.box.x - first.x) < 1.5 * size
    return (
        0.5 * size < line.box.y - last.y < 6 * size
        and shared > -size
        and (in_line or (paragraph.is_heading and shared > 0))
    )


def _hangs(paragraph: Paragraph) -> bool:
    """Its second line starts under its first word. In such a list, what starts farther left is a new clue."""
    first, *rest = paragraph.lines
    size = size_of(first)
    return (
        bool(rest and paragraph.number)
        and first.box.left + 0.7 * size < rest[0].box.left < paragraph.indent + 0.5 * size
    )


def _runs_on(column: Sequence[Paragraph], following: Paragraph) -> bool:
    paragraph = column[-1]
    line, last = following.lines[0], paragraph.lines[-1]
    size = size_of(paragraph.lines[0])
    if paragraph.is_heading or following.is_heading or paragraph.length or len(paragraph.lines) > 5:
        return False
    if line.box.y - last.box.y > 1.75 * size or not 0.75 < size_of(line) / size < 1.35:
        return False
    hanging = abs(line.box.left - paragraph.indent) < 0.5 * size
    if following.number:  # a clue may hold a number, which then stands with the words and not with the numbers
        return (
            hanging
            and paragraph.number is not None
            and line.box.left - paragraph.lines[0].box.left > 0.9 * size
            and not 0 < following.number - paragraph.number < 9
        )
    letters = re.sub(r"[\W\d]", "", line.text)
    centred = abs(line.box.x - paragraph.lines[0].box.x) < size
    apart = size_of(line) < 0.93 * size or (centred and not paragraph.text.isupper())
    answer = len(letters) > 2 and letters.isupper() and apart  # apps show it, as typed so far
    hanging |= not paragraph.number and 0 < line.box.left - paragraph.indent < 2.5 * size  # its number was scored out
    return not answer and (hanging or (not any(map(_hangs, column)) and (centred or line.box.left < paragraph.indent)))

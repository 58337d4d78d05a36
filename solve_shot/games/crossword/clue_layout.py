"""From the writing around a grid to paragraphs, each perhaps a clue, and the columns in which they stand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from solve_shot.vision.writing.phrases import Phrase, Word, phrase_of

# What stands before a clue: 12, 12., 12A, 12-A, A12, 12 Across:, (Across) 12.
LABEL = re.compile(
    r"""\W{0,2} (?:(?P<before>across|down|[ad](?=\d)) \W{0,3})? (?P<number>\d{1,3})
    (?: (?P<after>[ -]{0,3}(?:across|down) | ac | dn | (?:-\ ?)?[ad]) \b
        (?!\ (?-i:[b-hj-z]))  # or it is the clue's first word
        [.:)]?
      | [.,:)] | (?=\s|$|(?-i:"?[A-Z][a-z]|A\ ))
    ) (?:\ [-:.](?=\ ))? \s*""",
    re.IGNORECASE | re.VERBOSE,
)
# The answer's length, as in (5) or (3,4). At the end of a line, one bracket may have been missed.
_LENGTHS = r"\d{1,2}(?:[-,.:' ]{1,2}\d{1,2})*"
ENUMERATION = re.compile(rf"(?:[(\[{{] ?|(?<= )[CLl/]?(?={_LENGTHS}\)))({_LENGTHS})(?: letters)?(?: ?[)\]}}]|$)")
_HEADING = re.compile(
    r"\W*(?:clues\W+)?(?:(?P<across>across|horizont\w+|orizzontali|waagerecht)|(?P<down>down|vertic\w+|senkrecht))(?:\W+clues)?\W*",
    re.IGNORECASE,
)
WIDEST_BLANK = 8  # in the size of the type
_STROKES = re.compile(r"[Iil!:'.]{1,2} \d{1,3}\b")  # a rule or a grid's edge, before a number
_STRAY = re.compile(r"\W*\d{1,3}[\WJj]*")  # a number or a length with no words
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
    def is_midway(self) -> bool:
        """It begins as no sentence does. A capital I or J is often read as a small letter."""
        return self.text[0].islower() and not re.match(r"[il][tln]|j", self.text)

    @property
    def indent(self) -> float:
        """Where its words start, after any number."""
        first = self.lines[0]
        label = LABEL.match(first.text) if self.number else None
        return first.words[label[0].count(" ") if label and label.end() < len(first.text) else 0].box.left


def find_columns(phrases: Sequence[Phrase]) -> list[list[Paragraph]]:
    """Each from the top down, and the highest first."""
    columns: list[list[Paragraph]] = []
    for line in sorted(
        _with_numbers([line for phrase in phrases for line in _parted(phrase)]), key=lambda line: line.box.y
    ):
        paragraph = _paragraph(line)
        over = [column for column in columns if _is_under(paragraph, column)]
        column = max(over, key=lambda c: (any(p.number for p in c), c[-1].lines[-1].box.y), default=None)
        if column and _runs_on(column, paragraph):
            column[-1].lines.append(line)
        elif _STRAY.fullmatch(line.text):
            continue
        elif column:
            column.append(paragraph)
        else:
            columns.append([paragraph])
    return columns


def unglued(paragraph: Paragraph, column: Sequence[Paragraph], lost: int, *, sure: bool) -> list[Paragraph]:
    """It and up to so many clues that ran into it, having lost their numbers.

    Each begins as a sentence does, under a line that ends early. Unless it is `sure` that they are there, that line
    must have had room for their first word.
    """
    lines, size = paragraph.lines, size_of(paragraph.lines[0])
    margin = max(line.box.right for other in column if other.number or other is paragraph for line in other.lines)
    rooms = {
        place: (margin - before.box.right - line.words[0].box.width) / size
        for place, (before, line) in enumerate(pairwise(lines), 1)
        if not _paragraph(line).is_midway and not ENUMERATION.match(line.text) and not LABEL.fullmatch(before.text)
    }
    cuts = sorted((place for place in rooms if sure or rooms[place] > 2), key=lambda place: -rooms[place])[:lost]
    first, *rest = (lines[start:stop] for start, stop in pairwise([0, *sorted(cuts), len(lines)]))
    return [replace(paragraph, lines=first), *(Paragraph(part, None, None) for part in rest)]


def size_of(line: Phrase) -> float:
    return sorted(word.size for word in line.words)[len(line.words) // 2]


def _parted(phrase: Phrase) -> Iterator[Phrase]:
    """Narrow columns run together: a number after a gap, or after a clue's length, starts the next one's line."""
    words = [word for word in phrase.words if word.text]
    words = words[bool(_STROKES.match(phrase.text)) :]
    cuts = [place for place, pair in enumerate(pairwise(words), 1) if place > 1 and _are_apart(*pair)]
    for start, stop in pairwise([0, *cuts, len(words)]) if words else ():
        yield phrase_of(words[start:stop])


def _are_apart(word: Word, following: Word) -> bool:
    gap = (following.box.left - word.box.right) / word.size
    return bool(ENUMERATION.search(word.text) or (gap > 0.6 and _NUMBER.fullmatch(following.text)))


def _with_numbers(lines: list[Phrase]) -> list[Phrase]:
    """Each line with what stands level with it and belongs to it: a number set apart, or the words after a blank."""
    whole: list[Phrase] = []
    for line in sorted(lines, key=lambda line: (line.box.left, line.box.y)):
        level = (place for place, other in enumerate(whole) if _goes_on(other, line, lines))
        if (before := max(level, key=lambda place: whole[place].box.right, default=None)) is None:
            whole.append(line)
        else:
            whole[before] = phrase_of(whole[before].words + line.words)
    return whole


def _goes_on(line: Phrase, following: Phrase, lines: Sequence[Phrase]) -> bool:
    last, first = line.words[-1], following.words[0]
    gap, drop = (first.box.left - last.box.right) / first.size, (last.box.y - first.box.y) / first.size
    if not -0.45 < drop < 1.4 or not -0.5 < gap < WIDEST_BLANK:
        return False
    beside = _in_line_with(following, lines)
    if LABEL.fullmatch(line.text):  # in a bar, it may stand halfway down the clue's lines
        after = (other for other in lines if 0 < other.box.left - last.box.left < WIDEST_BLANK * first.size)
        level = any(abs(other.words[0].box.y - last.box.y) < 0.45 * first.size for other in after)
        return (gap < 5 or not beside) if drop < 0.45 else (gap < 5 and not level)
    if drop > 0.45 or ENUMERATION.search(line.text) or any(map(_HEADING.fullmatch, (line.text, following.text))):
        return False
    if max(first.size, last.size) / min(first.size, last.size) > (1.6 if gap < 1.3 else 1.38):
        return False
    if LABEL.match(following.text):
        return gap < 1.3 and not beside and len(line.words) > 1 and not LABEL.fullmatch(following.text)
    in_list = bool(LABEL.match(line.text)) or len(_in_line_with(line, lines)) > 1
    return (gap < 4 or in_list) and len(beside) < 1 + (gap < 4)


def _in_line_with(line: Phrase, lines: Sequence[Phrase]) -> list[Phrase]:
    """The lines a little over or under it that start where it does, after any number: its column, if it starts one."""
    size = size_of(line)
    return [
        other
        for other in lines
        if 0.5 * size < abs(other.box.y - line.box.y) < 6 * size
        and min(abs(start - line.box.left) for start in (other.box.left, _paragraph(other).indent)) < 0.5 * size
    ]


def _paragraph(line: Phrase) -> Paragraph:
    if heading := _HEADING.fullmatch(line.text):
        return Paragraph([line], None, "A" if heading["across"] else "D", is_heading=True)
    if not (label := LABEL.match(line.text)):
        return Paragraph([line], None, None)
    way = (label["before"] or label["after"] or "").strip(" -")[:1].upper()
    return Paragraph([line], int(label["number"]), way or None)


def _is_under(following: Paragraph, column: Sequence[Paragraph]) -> bool:
    line = following.lines[0]
    drop = (line.box.y - column[-1].lines[-1].box.y) / size_of(line)
    return 0.5 < drop < (10 if column[-1].number else 6) and any(_in_line(following, other) for other in column[-3:])


def _in_line(following: Paragraph, paragraph: Paragraph) -> bool:
    """By their numbers, their words or their middles. One that lost its number may also begin with a blank."""
    box, first, size = following.lines[0].box, paragraph.lines[0].box, size_of(following.lines[0])
    shared = min(box.right, first.right) - max(box.left, first.left)
    after_blank = paragraph.number and not following.number and 0 < box.left - first.left < 6 * size
    return shared > -3 * size and bool(
        abs(box.left - first.left) < 3 * size
        or abs(box.x - first.x) < 1.5 * size
        or abs(following.indent - paragraph.indent) < size
        or ((paragraph.is_heading or after_blank) and shared > 0)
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
    if paragraph.direction and LABEL.fullmatch(paragraph.text):  # a bar may name the slot on a line of its own
        return line.box.y - last.box.y < 2.6 * size_of(line) and not following.number
    leeway = (
        1.25 if paragraph.number and following.is_midway else 1
    )  # the size of small or blurred type is only roughly known
    if line.box.y - last.box.y > 1.8 * leeway * size or not 0.68 / leeway < size_of(line) / size < 1.45 * leeway:
        return False
    hanging = abs(line.box.left - paragraph.indent) < (0.5 if leeway == 1 else 1.2) * size
    if following.number:  # a clue may hold a number, which then stands with the words and not with the numbers
        return (
            hanging
            and paragraph.number is not None
            and line.box.left - paragraph.lines[0].box.left > 0.9 * size
            and not 0 < following.number - paragraph.number < 9
        )
    letters = re.sub(r"[\W\d]", "", line.text)
    centred = abs(line.box.x - paragraph.lines[0].box.x) < size
    spaced = len(line.words) > 1 and len(letters) < 3 * len(line.words)
    apart = size_of(line) < 0.93 * size or ((centred or spaced) and not paragraph.text.isupper())
    answer = (
        len(letters) > 2 and letters.isupper() and apart and not re.match(r"\d\d", line.text)
    )  # apps show it, as typed so far
    hanging |= not paragraph.number and 0 < line.box.left - paragraph.indent < 2.5 * size  # its number was scored out
    return not answer and (hanging or (not any(map(_hangs, column)) and (centred or line.box.left < paragraph.indent)))

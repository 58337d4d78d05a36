"""Crossword files. Each format's module turns a file into a `Document`, and two turn one back."""

from solve_shot.games.game import FileFormat

_TEXT = rb"(?:\xef\xbb\xbf)?\s{0,99}"
# A clue with its answer; or else the headers that a typed puzzle never has, over a grid.
_XD = (
    rb"[^\0]{0,20000}[\r\n][ \t]{0,9}[AD]\d{1,4}\. [^\r\n]{0,4000}~"
    rb"|(?i:" + _TEXT + rb"(?:## Metadata|(?:title|author|editor|date|rebus|copyright) ?:)"
    rb"[^\0]{0,5000}?(?:## Grid|(?:[ \t]{0,9}(?:\r\n|\r(?!\n)|\n)){3}))"
)
FORMATS = tuple(
    FileFormat(suffix, signature, f"{__name__}.{module}", written=suffix in (".puz", ".ipuz"))
    for suffix, module, signature in (
        (".puz", "across_lite", rb".{0,52}ACROSS&DOWN\0"),
        (".txt", "across_text", _TEXT + rb"<ACROSS PUZZLE"),
        (".ipuz", "ipuz", _TEXT + rb"(?:ipuz\()?\s{0,99}\{.*ipuz\.org"),
        (".jpz", "jpz", rb"PK\x03\x04|" + _TEXT + rb"<.{0,20000}rectangular-puzzle"),
        (".xd", "xd", _XD),
    )
)

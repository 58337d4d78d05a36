"""Something that a person should know, as data. Each interface words it in its own way, and none parses the words."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Notice(NamedTuple):
    """Declared once, beside what gives it; `about` adds the facts of one occasion."""

    code: str
    template: str  # with {names} from `data`, in words that suit any interface
    for_command: str = ""  # a further sentence for those who can give options, which a page leaves out
    spoils: bool = False  # it gives away some of the answer, so a hint withholds it
    doubt: str | None = None  # what it casts doubt on: `game`, `edges` or a field's name
    once: bool = False  # it holds for a whole run, and not for one input
    data: Mapping[str, Any] = {}

    def about(self, **data: object) -> "Notice":
        return self._replace(data=data)

    @property
    def text(self) -> str:
        return self.template.format_map(self.data)

    def __str__(self) -> str:
        return f"{self.text} {self.for_command.format_map(self.data)}".rstrip()


CUT_SHORT = Notice("cut-short", "The search was cut short, so there may be a better answer.", "Raise --time-limit.")

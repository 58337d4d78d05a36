"""What the command says: results on standard output, and all else on standard error."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Timer

import solve_shot
from solve_shot.command import terminal
from solve_shot.console import plain
from solve_shot.result import Result

PATIENCE_SECONDS = 2.0


@dataclass
class Printer:
    total: int  # of inputs
    as_json: bool
    draw: int | None
    done: int = 0
    told: set[str] = field(default_factory=set)  # what holds for the whole run is said once

    def answer(self, result: Result) -> None:
        """What need not wait for the overlay."""
        if not self.as_json and result.status not in ("read", "error", "no-board"):
            print(self._count() + terminal.describe(result, self.draw), flush=True)

    def finish(self, result: Result) -> None:
        if self.as_json:
            print(json.dumps(result.to_dict()), flush=True)
            if self.total > 1 and _is_watched():
                tell(f"{self._count()}{result.input}: {result.status}")
        elif result.status not in ("error", "no-board"):
            ending = f"\nOverlay: {plain(result.overlay)}\n" if result.overlay else ""
            text = solve_shot.format_puzzle(result.puzzle) if result.status == "read" else ending
            print(text, end="\n" if self.done + 1 < self.total else "", flush=True)
        self.done += 1

        remarks = [notice for notice in result.notices if notice not in self.told]
        self.told.update(str(notice) for notice in result.remarks if notice.once)
        if result.status == "read" and result.doubtful:
            remarks.append(terminal.doubtful_cells(result))
        if result.status in ("error", "no-board"):
            remarks.append(str(result.message))
        for remark in remarks:
            tell(f"{result.input}: {remark}")

    def _count(self) -> str:
        return f"[{self.done + 1}/{self.total}] " if self.total > 1 else ""


def tell(text: str) -> None:
    """A standard error that is closed or full must not cost the answer."""
    if sys.stderr:
        try:
            print(plain(text), file=sys.stderr, flush=True)
        except OSError:
            sys.stderr = None  # or Python fails to flush it at exit, and changes the exit status


@contextmanager
def reassuring(name: str) -> Iterator[None]:
    timer = Timer(PATIENCE_SECONDS, tell, [f"{name}: still working; Ctrl-C stops and keeps the best so far."])
    timer.daemon = True
    if _is_watched():
        timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _is_watched() -> bool:
    return bool(sys.stderr and sys.stderr.isatty())

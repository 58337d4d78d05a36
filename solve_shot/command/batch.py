"""Runs the command over its inputs, giving each result in order as it is ready."""

import argparse
import io
import json
import logging
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any

from solve_shot import heap
from solve_shot.command import destinations
from solve_shot.command.inputs import options_of, read_input
from solve_shot.command.interrupts import on_interrupt, stop_searching
from solve_shot.command.printing import Printer, reassuring, tell
from solve_shot.console import wrapped
from solve_shot.files import File
from solve_shot.loading import is_named_as_image, pixels_to_decode
from solve_shot.pipeline import solve
from solve_shot.result import Result
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import ENGLISH
from solve_shot.solvers.notice import Notice

EXIT_STATUS = {"solved": 0, "read": 0, "partial": 1, "unsolved": 1, "error": 2, "no-board": 3}
WORKERS = min((os.cpu_count() or 1) // 2, 2)  # images read at once; one alone keeps two cores busy

CLUES_ALONE = File("puzzle", b"")  # stands for the input when the options are the whole puzzle

NOT_TRIED = Notice("not-tried", "Stopped before this input was tried. Run it again.")
NOT_WRITTEN = Notice("not-written", "Could not write {path}: {cause}")


@dataclass(frozen=True)
class Job:
    """One input, and where its overlay goes."""

    source: File | Result  # a result, if it could not be read
    target: Path | None = None
    stamp: bytes = b""

    def solve(self, options: dict[str, Any], stop: Event) -> Result:
        if isinstance(self.source, Result):
            return self.source
        if stop.is_set():
            return Result(self.source.name, "unsolved", (NOT_TRIED,))
        try:
            with reassuring(self.source.name):
                result = solve(None if self.source is CLUES_ALONE else self.source, stop=stop, **options)
                return replace(result, input=self.source.name)
        except Exception as error:  # one input's surprise must not lose the others' answers
            return Result.refused(self.source.name, InputError(_cause(error)))

    def drawn(self, result: Result, number: int | None) -> Result:
        """The result with its overlay written, if one is due; or with a notice of why it was not."""
        if not self.target or not result.solutions:
            return result
        try:
            data = destinations.encode(result, self.target, number and number - 1, self.stamp)
            destinations.write(self.target, data)
        except Exception as error:
            cause = f"{error.strerror}. Choose another with -o." if isinstance(error, OSError) else _cause(error)
            return result.with_remarks(NOT_WRITTEN.about(path=self.target, cause=cause))
        return replace(result, overlay=str(self.target))


def run(arguments: argparse.Namespace) -> int:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("solve_shot").setLevel(logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A text puzzle is UTF-8 whatever the locale, or it could not be read back.
        sys.stdout.reconfigure(encoding="utf-8" if arguments.read else None, errors="backslashreplace")

    stop, worst = Event(), _set_up(arguments.lang) if arguments.setup else 0
    if (arguments.install_words or arguments.remove_words) and not _change_word_lists(arguments):
        return EXIT_STATUS["error"]
    if arguments.check:
        return max(worst, _check_words(arguments))
    with on_interrupt(partial(stop_searching, stop)):
        return max(worst, _solve_inputs(arguments, stop))


def _solve_inputs(arguments: argparse.Namespace, stop: Event) -> int:
    sources: list[str | File] = [CLUES_ALONE] if arguments.clues_alone else list(arguments.inputs)
    printer = Printer(len(sources), arguments.json, arguments.draw)
    try:
        options, also_read = options_of(arguments)
        if arguments.clipboard:
            from solve_shot.command.clipboard import copied

            sources += copied()
            printer.total = len(sources)
        if len(sources) > 1 or arguments.watch or any(is_named_as_image(_name(source)) for source in sources):
            heap.keep_small()
        solved = partial(_solved, arguments, options, also_read, stop)
        worst = _report(solved(sources), printer) if sources else 0
        if arguments.watch:
            _watch(arguments, lambda name: _report(solved([name]), replace(printer, total=1, done=0)), stop)
        return worst
    except InputError as error:
        names = list(map(_name, sources[printer.done :])) or [arguments.watch or "clipboard"]
        refusals = [Result.refused(name, error) for name in names]
        return _report(((Job(each), each) for each in refusals), replace(printer, total=len(names), done=0))


def _report(outcomes: Iterable[tuple[Job, Result]], printer: Printer) -> int:
    """Gives the worst exit status."""
    worst = 0
    for job, result in outcomes:
        printer.answer(result)
        drawn = job.drawn(result, printer.draw)
        printer.finish(drawn)
        failed = any(notice.code == NOT_WRITTEN.code for notice in drawn.remarks)
        worst = max(worst, EXIT_STATUS[result.status], EXIT_STATUS["error"] if failed else 0)
        del job, result, drawn  # or this image would be held while the next is read
    return worst


def _watch(arguments: argparse.Namespace, answer: Callable[[str], object], stop: Event) -> None:
    from solve_shot.command.watching import arrivals

    arriving = arrivals(arguments.watch, stop)
    tell(f"Watching {arguments.watch} for screenshots. Ctrl-C stops.")
    for name in arriving:
        if not arguments.output or os.path.realpath(name) != os.path.realpath(arguments.output):
            answer(name)
            heap.tidy()


def _set_up(lang: str | None) -> int:
    from solve_shot.set_up import set_up

    for failure in (failures := set_up(lang)):
        tell(failure)
    return int(bool(failures))


def _check_words(arguments: argparse.Namespace) -> int:
    from solve_shot.checking import check_words

    try:
        checked = check_words(arguments.check, **options_of(arguments)[0])
    except InputError as error:
        tell(str(error))
        return EXIT_STATUS["error"]
    for word in checked:
        lines = [*wrapped(str(word)), *wrapped(f"  {word.meaning or ''}")]
        print(json.dumps(word.to_dict()) if arguments.json else "\n".join(lines))
    return EXIT_STATUS["solved" if all(word.verdict == "yes" for word in checked) else "unsolved"]


def _change_word_lists(arguments: argparse.Namespace) -> bool:
    from solve_shot.word_lists import install_words, remove_words

    lang, installs = arguments.lang or ENGLISH.code, arguments.install_words or []
    try:
        if len({ENGLISH.fold(name) for name, _ in installs}) < len(installs):
            raise InputError("A game has one list, and two were given for the same one. Join them into one file.")
        for name in arguments.remove_words or ():
            remove_words(name, lang)
            tell(f"Removed the word list for {name}.")
        for name, file in installs:
            tell(f"Installed {install_words(name, read_input(file), lang):,} words for {name}.")
    except InputError as error:
        tell(str(error))
        return False
    return True


def _solved(
    arguments: argparse.Namespace, options: dict[str, Any], also_read: list[str], stop: Event, sources: list[str | File]
) -> Iterator[tuple[Job, Result]]:
    names, is_long = list(map(_name, sources)), len(sources) > 1 or arguments.watch
    places = None if arguments.no_overlay else destinations.Destinations(names, arguments.output, also_read)

    def outcome(job: Job) -> tuple[Job, Result]:
        if is_long and isinstance(job.source, File) and is_named_as_image(job.source.name):
            heap.make_room(pixels_to_decode(job.source.data))
        return job, job.solve(options, stop)

    jobs = (_job(source, places) for source in sources)
    # Reading an image is mostly OpenCV's and Tesseract's work, which frees Python for the next. A search is not.
    if WORKERS > 1 and len(names) > 1 and not arguments.improve and all(map(is_named_as_image, names)):
        yield outcome(next(jobs))  # alone, since it may have to build the caches
        yield from _side_by_side(outcome, jobs)
    else:
        yield from map(outcome, jobs)


def _job(source: str | File, places: destinations.Destinations | None) -> Job:
    try:
        file = source if isinstance(source, File) else read_input(source)
    except InputError as error:
        return Job(Result.refused(_name(source), error))
    stamp = destinations.stamp_of(file.data)
    return Job(file, places.choose(file.name, stamp) if places else None, stamp)


def _name(source: str | File) -> str:
    return source.name if isinstance(source, File) else source


def _side_by_side(outcome: Callable[[Job], tuple[Job, Result]], jobs: Iterable[Job]) -> Iterator[tuple[Job, Result]]:
    """The jobs' outcomes in order. Unlike the pool's own `map`, it never runs far ahead, holding images."""
    from concurrent.futures import Future, ThreadPoolExecutor

    with ThreadPoolExecutor(WORKERS) as pool:
        waiting: deque[Future[tuple[Job, Result]]] = deque()
        for job in jobs:
            waiting.append(pool.submit(outcome, job))
            if len(waiting) > WORKERS:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory. Close other programs, or send a smaller input."
    return f"solve-shot failed on this input ({error!r}). Please report it."

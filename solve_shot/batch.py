"""Runs the command over its inputs, printing each result in order as it is ready."""

import argparse
import io
import json
import logging
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import fields
from functools import partial
from pathlib import Path
from threading import Event, Timer
from typing import Any

from solve_shot import files, limits, terminal
from solve_shot.clues import listed_words, parse_words
from solve_shot.destinations import destinations
from solve_shot.loading import IMAGE_SUFFIXES
from solve_shot.options import Options
from solve_shot.pipeline import solve, warm_up
from solve_shot.result import Result
from solve_shot.solvers.errors import InputError
from solve_shot.text_puzzle import format_puzzle

EXIT_STATUS = {"solved": 0, "read": 0, "partial": 1, "unsolved": 1, "error": 2, "no-board": 3}
BAD_INPUT = EXIT_STATUS["error"]
PATIENCE_SECONDS = 2.0
WORKERS = 2
_OF_THE_RUN = ("Tesseract", "Entries of")  # how such notices start


def run(arguments: argparse.Namespace) -> int:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("solve_shot").setLevel(logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A text puzzle is UTF-8 whatever the locale, or it could not be read back.
        sys.stdout.reconfigure(encoding="utf-8" if arguments.read else None, errors="backslashreplace")

    stop, worst = Event(), _set_up() if arguments.setup else 0
    told: set[str] = set()
    with _on_interrupt(partial(_stop_searching, stop)):
        for number, (result, status) in enumerate(_results(arguments, stop), 1):
            _report(result, arguments, number)
            _remark(result, told)
            worst = max(worst, status)
    return worst


def _set_up() -> int:
    """Only this ever uses the network. Without the model every game still works, so the caches are built anyway."""
    from solve_shot.solvers import meaning

    status = 0
    try:
        meaning.install()
    except InputError as error:
        print(error, file=sys.stderr)
        status = 1
    warm_up()
    return status


def _results(arguments: argparse.Namespace, stop: Event) -> Iterator[tuple[Result, int]]:
    """Each input's result and exit status."""
    names: list[str] = arguments.inputs
    try:
        options, also_read = _options(arguments)
        targets = destinations(names, None if arguments.no_overlay else arguments.output, also_read)
    except InputError as error:
        yield from ((Result(name, "error", str(error)), BAD_INPUT) for name in names)
        return

    def outcome(name: str, target: Path) -> tuple[Result, int]:
        try:
            result, saved = _solve(name, None if arguments.no_overlay else target, arguments.draw, options, stop)
        except InputError as error:
            result, saved = Result(name, "error", str(error)), True
        except Exception as error:  # one input's surprise must not lose the others' answers
            result, saved = Result(name, "error", _surprise(error)), True
        return result, max(EXIT_STATUS[result.status], 0 if saved else BAD_INPUT)

    # Reading an image is mostly OpenCV's and Tesseract's work, which frees Python for the next. A search is not.
    if len(names) > 1 and not arguments.improve and all(name.lower().endswith(IMAGE_SUFFIXES) for name in names):
        yield outcome(names[0], targets[0])  # alone, since it may have to build the caches
        yield from _side_by_side(partial(outcome, *job) for job in zip(names[1:], targets[1:], strict=True))
    else:
        yield from map(outcome, names, targets)


def _side_by_side(jobs: Iterable[Callable[[], tuple[Result, int]]]) -> Iterator[tuple[Result, int]]:
    """The jobs' outcomes in order. Unlike the pool's own `map`, it never runs far ahead, holding images."""
    from concurrent.futures import Future, ThreadPoolExecutor

    with ThreadPoolExecutor(WORKERS) as pool:
        waiting: deque[Future[tuple[Result, int]]] = deque()
        for job in jobs:
            waiting.append(pool.submit(job))
            if len(waiting) > WORKERS:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _options(arguments: argparse.Namespace) -> tuple[dict[str, Any], list[str]]:
    """The options of `solve`, with the files that they name read once for all inputs; and those files' names."""
    values = vars(arguments)
    options = {field.name: values[field.name] for field in fields(Options) if values.get(field.name) is not None}
    named: dict[str, str] = {key: options[key] for key in ("board", "dictionary", "add_words") if key in options}
    if options.get("words", "").startswith("@"):
        named["words"] = options["words"][1:]
    if [*arguments.inputs, *named.values()].count("-") > 1:
        raise InputError("Standard input can be read only once. Give - once, and files for the rest.")
    options |= {key: _read(name) for key, name in named.items()}
    if "words" in named:
        options["words"] = listed_words(options["words"].text)
        if not parse_words(options["words"]):
            raise InputError(f"{named['words']!r} holds no words. Write one word on each line.")
    options["hint"] |= "reveal" in options
    if arguments.draw is not None:
        options.setdefault("top", min(max(Options.top, arguments.draw), limits.MAX_TOP))
    return options, list(named.values())


def _read(name: str) -> files.File:
    if name != "-":
        return files.read(name)
    if not sys.stdin:
        raise InputError("Standard input is closed. Give a file's name.")
    with _on_interrupt(signal.default_int_handler):  # there is no answer yet to keep
        return files.File(name, files.read_stream(sys.stdin.buffer))


def _solve(
    name: str, target: Path | None, draw: int | None, options: dict[str, Any], stop: Event
) -> tuple[Result, bool]:
    """The result, and whether its overlay was written if one was due."""
    if stop.is_set():
        return Result(name, "unsolved", "Stopped before this input was tried. Run it again."), True
    with _reassuring(name):
        result = solve(_read(name), stop=stop, **options)
        failure = _save(result, target, draw) if target and result.solutions else None
    result.notices += [f"Could not write {target}: {failure}"] if failure else []
    return result, not failure


def _save(result: Result, target: Path, number: int | None) -> str | None:
    """Why the overlay could not be written, if it could not. The answer is kept all the same."""
    try:
        with suppress(FileExistsError):  # the write then names the cause
            target.parent.mkdir(parents=True, exist_ok=True)
        result.save(target, None if number is None else number - 1)
    except OSError as error:
        return f"{error.strerror}. Choose another place with -o."
    except InputError as error:
        return str(error)
    except Exception as error:
        return _surprise(error)
    return None


def _surprise(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "There is not enough memory. Close other programs, or send a smaller input."
    return f"solve-shot failed on this input ({error!r}). Please report it."


def _report(result: Result, arguments: argparse.Namespace, number: int) -> None:
    total = len(arguments.inputs)
    if arguments.json:
        print(json.dumps(result.to_dict()), flush=True)
        if total > 1 and sys.stderr.isatty():
            print(f"[{number}/{total}] {result.input}: {result.status}", file=sys.stderr)
    elif result.status == "read":
        print(format_puzzle(result.puzzle), end="\n" if number < total else "", flush=True)
    elif result.status not in ("error", "no-board"):
        heading = f"[{number}/{total}] " if total > 1 else ""
        print(heading + terminal.describe(result, arguments.draw), end="\n\n" if number < total else "\n", flush=True)


def _remark(result: Result, told: set[str]) -> None:
    """What holds for the whole run, and not for one input, is said once."""
    remarks = [notice for notice in result.notices if notice not in told]
    told.update(notice for notice in remarks if notice.startswith(_OF_THE_RUN))
    if result.status == "read" and result.doubtful:
        remarks.append(terminal.doubts(result))
    if result.status in ("error", "no-board"):
        remarks.append(str(result.message))
    for remark in remarks:
        print("".join(filter(str.isprintable, f"{result.input}: {remark}")), file=sys.stderr)


def _stop_searching(stop: Event, *_: object) -> None:
    """The first Ctrl-C ends the search and keeps the best so far. The second ends the command."""
    stop.set()
    signal.signal(signal.SIGINT, signal.default_int_handler)


@contextmanager
def _on_interrupt(handler: Callable[[int, Any], object]) -> Iterator[None]:
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def _reassuring(name: str) -> Iterator[None]:
    message = f"{name}: still working; Ctrl-C stops and keeps the best so far."
    timer = Timer(PATIENCE_SECONDS, print, [message], {"file": sys.stderr})
    timer.daemon = True
    if sys.stderr.isatty():
        timer.start()
    try:
        yield
    finally:
        timer.cancel()

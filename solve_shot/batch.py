"""Runs the command over its inputs, printing each result in order as it is ready."""

import argparse
import io
import json
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from threading import Event, Timer
from typing import Any

from solve_shot import files, terminal
from solve_shot.destinations import destinations
from solve_shot.options import Options
from solve_shot.pipeline import solve, warm_up
from solve_shot.result import Result
from solve_shot.text_puzzle import format_puzzle
from solvers.errors import InputError

EXIT_STATUS = {"solved": 0, "read": 0, "partial": 1, "unsolved": 1, "error": 2, "no-board": 3}
PATIENCE_SECONDS = 2.0


def run(arguments: argparse.Namespace) -> int:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("solve_shot").setLevel(logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")

    stop, worst = Event(), _set_up() if arguments.setup else 0
    with _stopping_on_interrupt(stop):
        for number, result in enumerate(_results(arguments, stop), 1):
            _report(result, arguments, number)
            worst = max(worst, EXIT_STATUS[result.status])
    return worst


def _set_up() -> int:
    """Only this ever uses the network. Without the model every game still works, so the caches are built anyway."""
    from solvers import meaning

    status = 0
    try:
        meaning.install()
    except InputError as error:
        print(error, file=sys.stderr)
        status = 1
    warm_up()
    return status


def _results(arguments: argparse.Namespace, stop: Event) -> Iterator[Result]:
    names: list[str] = arguments.inputs
    try:
        options = _options(arguments) | {"stop": stop}
        also_read = [arguments.board, arguments.dictionary, arguments.add_words]
        targets = destinations(names, arguments.output, list(filter(None, also_read)))
    except InputError as error:
        yield from (Result(name, "error", str(error)) for name in names)
        return
    for name, target in zip(names, targets, strict=True):
        if stop.is_set():
            yield Result(name, "unsolved", "Stopped before this input was tried.")
            continue
        with _reassuring(name):
            result = _solve(name, options)
            if not arguments.no_overlay:
                _save(result, target, arguments.draw)
        yield result


def _options(arguments: argparse.Namespace) -> dict[str, Any]:
    values = vars(arguments)
    options = {field.name: values[field.name] for field in fields(Options) if values.get(field.name) is not None}
    if options.get("words", "").startswith("@"):
        options["words"] = files.read_text(options["words"][1:])
    options["hint"] |= "reveal" in options
    if arguments.draw is not None:
        options.setdefault("top", max(Options.top, arguments.draw))
    return options


def _solve(name: str, options: dict[str, Any]) -> Result:
    try:
        result = solve(files.read_stream(sys.stdin.buffer) if name == "-" else name, **options)
    except InputError as error:
        return Result(name, "error", str(error))
    except Exception as error:  # one input's surprise must not lose the others' answers
        return Result(name, "error", f"solve-shot failed on this input ({error!r}). Please report it.")
    result.input = name
    return result


def _save(result: Result, target: Path, number: int | None) -> None:
    """A failure here is reported, and keeps the answer."""
    if not result.solutions:
        return
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        result.save(target, None if number is None else number - 1)
    except OSError as error:
        result.notices.append(f"Could not write {target}: {error.strerror}. Choose another place with -o.")
    except InputError as error:
        result.notices.append(f"Could not write {target}: {error}")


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

    remarks = list(result.notices)
    if result.status == "read" and result.doubtful:
        remarks.append(terminal.doubts(result))
    if result.status in ("error", "no-board"):
        remarks.append(str(result.message))
    for remark in remarks:
        print(f"{result.input}: {remark}", file=sys.stderr)


@contextmanager
def _stopping_on_interrupt(stop: Event) -> Iterator[None]:
    """The first Ctrl-C ends the search and keeps the best so far. The second ends the command."""

    def on_interrupt(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before = signal.signal(signal.SIGINT, on_interrupt)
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

"""The files that the command's arguments name."""

import argparse
import signal
import sys
from dataclasses import fields
from typing import Any

from solve_shot import files, limits
from solve_shot.clues import listed_words, parse_words
from solve_shot.command.interrupts import on_interrupt
from solve_shot.options import Options
from solve_shot.solvers.errors import InputError


def options_of(arguments: argparse.Namespace) -> tuple[dict[str, Any], list[str]]:
    """The options of `solve`, with the files that they name read once for all inputs; and those files' names."""
    values = vars(arguments)
    options = {field.name: values[field.name] for field in fields(Options) if values.get(field.name) is not None}
    named: dict[str, str] = {key: options[key] for key in ("board", "dictionary", "add_words") if key in options}
    if options.get("words", "").startswith("@"):
        named["words"] = options["words"][1:]
    if [*arguments.inputs, *named.values()].count("-") > 1:
        raise InputError("Standard input can be read only once. Give - once, and files for the rest.")
    options |= {key: read_input(name) for key, name in named.items()}
    if "words" in named:
        options["words"] = listed_words(options["words"].text)
        if not parse_words(options["words"]):
            raise InputError(f"{named['words']!r} holds no words. Write one word on each line.")
    options["hint"] |= "reveal" in options
    if arguments.draw is not None:
        options.setdefault("top", min(max(Options.top, arguments.draw), limits.MAX_TOP))
    return options, list(named.values())


def read_input(name: str) -> files.File:
    if name != "-":
        return files.read(name)
    if not sys.stdin:
        raise InputError("Standard input is closed. Give a file's name.")
    with on_interrupt(signal.default_int_handler):  # there is no answer yet to keep
        return files.File(name, files.read_stream(sys.stdin.buffer))

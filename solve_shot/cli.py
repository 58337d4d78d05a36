"""The `solve-shot` command's arguments. Everything else is imported after them, so that `--help` is instant."""

import argparse
import gc
import os
import sys
from collections.abc import Callable
from typing import NoReturn

from solve_shot.fields import Field
from solve_shot.games import KEYS
from solve_shot.images.formats import SUFFIXES
from solve_shot.solvers.language import ENGLISH, LANGUAGES

EXIT_STATUSES = "Exit status: 0 answered; 1 no answer, or part of one; 2 bad input or usage; 3 no board in the image."


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """It may quote a file's name, which must not be able to send the terminal commands."""
        super().error("".join(filter(str.isprintable, message)))


def parser() -> argparse.ArgumentParser:
    command = _Parser(
        prog="solve-shot",
        usage="%(prog)s INPUT... [options]",
        description="Solve a word game from its screenshot, and draw the answer on it. "
        "Options only override what it finds by itself.",
        epilog=EXIT_STATUSES,
    )
    command.add_argument("inputs", nargs="*", metavar="INPUT", help="an image, a text puzzle, a puzzle file, or -")
    command.add_argument("--clipboard", action="store_true", help="solve the screenshot that was copied")
    command.add_argument("--watch", metavar="FOLDER", help="solve each screenshot that arrives there, until Ctrl-C")
    command.add_argument("--setup", action="store_true", help="download the meaning model and build the caches, once")
    command.add_argument(
        "--check", action="append", metavar="WORDS", help="is it a word, and what does it mean? QAT,ZO"
    )

    add = command.add_argument_group("output").add_argument
    add("-o", "--output", metavar="PATH", help="the overlay's file or folder (default: NAME.solved.png here)")
    add("--no-overlay", action="store_true", help="write no image")
    add("--json", action="store_true", help="print one JSON line for each input")
    add("--hint", action="store_true", help="give away only where the next word starts")
    add("--reveal", type=int, metavar="N", help="a hint that shows N tiles of the next word; 0, only what it means")
    add("--draw", type=int, metavar="N", help="show solution N, counted from 1, in place of the best")
    add("--read", action="store_true", help="print the board and clues as a text puzzle, and do not solve")

    add = command.add_argument_group("the puzzle").add_argument
    for field in KEYS.values():
        _add_field(add, field)
    add("--lang", metavar="CODE", help=f"the puzzle's language: {', '.join(LANGUAGES)}")
    add("--board", metavar="FILE", help="solve this text puzzle and draw on the image: corrects a reading")

    add = command.add_argument_group("the search").add_argument
    add("--top", type=int, metavar="N", help="how many solutions to give (default: 5)")
    add("--min-length", type=int, metavar="N", help="the shortest word to offer")
    add("--seed", type=int, metavar="N", help="other fills of a grid, repeatably")
    add("--time-limit", type=float, metavar="SECONDS", help="the most that one search may take (default: 10)")
    add("--improve", action="store_true", help="spend the whole time limit looking for better answers")
    add("--dictionary", metavar="FILE", help="use these words in place of the built-in ones: WORD or WORD;SCORE")
    add("--add-words", metavar="FILE", help="add these words to the built-in ones")

    add = command.add_argument_group("a game's own word list").add_argument
    add(
        "--install-words",
        action="append",
        nargs=2,
        metavar=("NAME", "FILE"),
        help="use these words from now on",
    )
    add("--remove-words", action="append", metavar="NAME", help="go back to the built-in words")
    return command


def _add_field(add: Callable[..., object], field: Field) -> None:
    if field.kind == "flag":
        add(field.option, action="store_true", default=None, help=field.help)
        return
    metavar = {"choice": "NAME", "number": "N", "file": "PATH"}.get(
        field.kind, "LIST" if field.default == () else "TEXT"
    )
    told = [field.help, " or ".join(field.choices), field.example and f"as in {field.example}"]
    told += ["@FILE reads them"] * (field.name == "words")
    action = "append" if field.name in ("lock", "ban") else "store"
    add(field.option, action=action, metavar=metavar, help="; ".join(filter(None, told)))


def _values_joined(argv: list[str]) -> list[str]:
    """A clue such as -Y--G would pass for an option, but no option has a capital or ends in a dash."""
    options, joined = {field.option for field in KEYS.values() if field.kind != "flag"}, list[str]()
    for word in argv:
        if joined and joined[-1] in options and word.startswith("-") and (not word.islower() or word.endswith("-")):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def limit_threads() -> None:
    """A thread pool is slow to start. A command may set this; a library may not."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _start_tesseract(arguments: argparse.Namespace) -> None:
    """It loads while the rest is imported."""
    images = arguments.clipboard + sum(name.lower().endswith(SUFFIXES) for name in arguments.inputs)
    if images or arguments.watch:
        from solve_shot.vision.writing.tesseract_process import keep_ready, start_ahead

        if images > 1 or arguments.watch:
            keep_ready(LANGUAGES.get(arguments.lang, ENGLISH).tesseract)
        else:
            start_ahead(prose=False)


def main(argv: list[str] | None = None) -> int:
    command = parser()
    arguments = command.parse_intermixed_args(_values_joined(sys.argv[1:] if argv is None else argv))
    has_input = arguments.inputs or arguments.clipboard or arguments.watch
    has_job = arguments.setup or arguments.check or arguments.install_words or arguments.remove_words
    arguments.clues_alone = not (has_input or has_job)
    if arguments.clues_alone and not any(getattr(arguments, key) for key in KEYS):
        command.error(
            "give a screenshot or a text puzzle, as in `solve-shot shot.png`; or the clues of a game with no board"
        )
    if arguments.check and has_input:
        command.error("--check takes no input. Separate its words with commas, as in `--check QAT,ZO`")
    if arguments.draw is not None and arguments.draw < 1:
        command.error("--draw counts solutions from 1")
    limit_threads()
    sys.setswitchinterval(0.0005)  # or a thread that comes back from a library waits 5 ms to go on
    gc.set_threshold(300_000)  # start-up makes many objects and no garbage
    try:
        _start_tesseract(arguments)
        from solve_shot.command.batch import run

        status = run(arguments)
        print(end="", flush=True)
        return status
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python fails to flush it at exit
        if isinstance(error, BrokenPipeError):
            return 141
        print(f"Could not write the results: {error.strerror}. Send them somewhere else.", file=sys.stderr)
        return 2


def run_and_exit() -> NoReturn:
    """Every file is closed by now, so the process is spared the taking apart of its modules and arrays."""
    status = main()
    from solve_shot.vision.writing.tesseract_process import stop_spares

    stop_spares(wait=False)
    os._exit(status)

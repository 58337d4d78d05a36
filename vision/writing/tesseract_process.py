"""Tesseract's processes. One loads its model and then waits for its image, so it can be started ahead of need.

This module imports nothing heavy, so that a command can start one before its other imports.
"""

import atexit
import os
import subprocess
import sys
import threading
from contextlib import suppress

Command = tuple[str, ...]
Process = subprocess.Popen[bytes]

_SETTINGS = "--psm 6 --dpi 300 -c tessedit_create_tsv=1 -c tessedit_do_invert=0"
_ON_WINDOWS = r"%ProgramFiles%\Tesseract-OCR\tesseract.exe"
_NO_DICTIONARY = "".join(f" -c load_{name}_dawg=0" for name in ("system", "freq", "punc", "number"))

_lock = threading.Lock()
_waiting: dict[Command, Process] = {}
_kept: set[Command] = set()  # those that are started again whenever they are used


def command_for(model: str, *, prose: bool) -> Command:
    """Only prose gets the language's model and dictionary."""
    settings = f"-l {model} {_SETTINGS}" if prose else f"-l eng {_SETTINGS}{_NO_DICTIONARY}"
    return (_program(), "stdin", "stdout", *settings.split())


def _program() -> str:
    """Its installer for Windows leaves it off the PATH."""
    if sys.platform == "win32" and os.path.isfile(usual := os.path.expandvars(_ON_WINDOWS)):  # noqa: PTH113
        return usual
    return "tesseract"


def start_ahead(model: str = "eng", *, prose: bool) -> None:
    """Loading slows whatever runs beside it, so only what is likely to be used should be started."""
    _start_spare(command_for(model, prose=prose))


def keep_ready(model: str = "eng") -> None:
    """For a program that reads many images: from now on, a process of each kind always waits."""
    for prose in (False, True):
        _kept.add(command_for(model, prose=prose))
        start_ahead(model, prose=prose)


def run(command: Command, image: bytes, timeout: float) -> subprocess.CompletedProcess[bytes]:
    """As `subprocess.run`, in a process that is already waiting if there is one."""
    with _lock:
        spare = _waiting.pop(command, None)
    if spare and spare.poll() is not None:
        _end(spare)
        spare = None
    process = spare or _start(command)
    try:
        output, complaint = process.communicate(image, timeout)
    finally:
        _end(process)
    if command in _kept:
        _start_spare(command)
    return subprocess.CompletedProcess(command, process.returncode, output, complaint)


@atexit.register
def stop_spares(*, wait: bool = True) -> None:
    """If this program is killed instead, they find their input closed and end by themselves."""
    with _lock:
        _kept.clear()
        while _waiting:
            (_end if wait else subprocess.Popen.kill)(_waiting.popitem()[1])


def _start_spare(command: Command) -> None:
    with _lock, suppress(OSError):  # `run` meets the same fault, and reports it
        if command not in _waiting:
            _waiting[command] = _start(command)


def _start(command: Command) -> Process:
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}  # its threads only slow each other down
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment)


def _end(process: Process) -> None:
    with suppress(BrokenPipeError), process:  # leaving closes its pipes and waits for it
        process.kill()


def _forget_spares() -> None:
    """They are the parent's, and would never see their input end while a forked child held it open."""
    global _lock
    _lock = threading.Lock()
    while _waiting:
        if pipe := _waiting.popitem()[1].stdin:
            pipe.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_spares)

"""Tesseract's processes: started ahead, used once, and never left behind."""

import os
import shutil
import subprocess
import sys

import pytest

from solve_shot.vision.writing import tesseract_process
from solve_shot.vision.writing.tesseract_process import command_for, keep_ready, run, start_ahead, stop_spares

PROSE = command_for("eng", prose=True)


@pytest.fixture(autouse=True)
def stand_in(tmp_path, monkeypatch):
    """A program that answers with its process number, its thread limit and its input."""
    (tmp_path / "tesseract").write_text('#!/bin/sh\nread image\necho $$ "$OMP_THREAD_LIMIT" "$image"\n')
    (tmp_path / "tesseract").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("OMP_THREAD_LIMIT", raising=False)
    stop_spares()
    yield
    stop_spares()


def test_the_process_that_was_started_ahead_reads_the_image_with_one_thread():
    start_ahead(prose=True)
    waiting = tesseract_process._waiting[PROSE].pid
    assert run(PROSE, b"sheet\n", 30).stdout.split() == [b"%d" % waiting, b"1", b"sheet"]
    assert "OMP_THREAD_LIMIT" not in os.environ
    assert PROSE not in tesseract_process._waiting


def test_a_kept_spare_is_replaced_even_after_it_died():
    keep_ready()
    dead = tesseract_process._waiting[PROSE]
    dead.kill()
    dead.wait()
    assert run(PROSE, b"sheet\n", 30).returncode == 0
    assert tesseract_process._waiting[PROSE].poll() is None


def test_starting_ahead_is_light_and_leaves_no_process():
    program = (
        "import sys; from solve_shot.vision.writing import tesseract_process as t; t.keep_ready();"
        "assert not {'numpy', 'cv2'} & set(sys.modules); print(*(p.pid for p in t._waiting.values()))"
    )
    numbers = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout.split()
    assert len(numbers) == 2
    for number in numbers:
        with pytest.raises(ProcessLookupError):
            os.kill(int(number), 0)


@pytest.mark.skipif(not hasattr(os, "fork") or not shutil.which("tesseract"), reason="it forks beside a real Tesseract")
def test_a_forked_child_does_not_keep_a_waiting_process_from_answering():
    script = """
import os
from solve_shot.vision.writing import tesseract_process as processes
processes.start_ahead(prose=False)
waiting, release = os.pipe()
if not os.fork():
    os.close(release)
    os.read(waiting, 1)
    os._exit(0)
print(processes.run(processes.command_for("eng", prose=False), b"P5 9 9 255\\n" + bytes(81), 20).returncode)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "0\n"

"""The inputs of bots and desktops: arrays, open files, the clipboard and a watched folder."""

import io
import json
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageGrab

from solve_shot import read, samples
from solve_shot.cli import main
from solve_shot.command import watching

SAMPLE = next(path for path in samples.paths() if path.stem == "boggle")


@pytest.fixture(scope="module")
def rows():
    return read(SAMPLE).rows


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA"])
def test_an_array_is_read_as_its_image(mode, rows):
    padded = np.pad(pixels := np.asarray(Image.open(SAMPLE).convert(mode)), [(0, 0), (0, 1), (0, 0)][: pixels.ndim])
    assert read(padded[:, :-1]).rows == rows


@pytest.mark.parametrize("array", [np.zeros((9, 9)), np.zeros((3, 9, 9), np.uint8), np.zeros((0, 9), np.uint8)])
def test_an_array_that_is_no_image_is_told_what_one_is(array):
    assert "Give uint8 pixels" in read(array).message


def test_an_open_file_is_read_and_left_open(rows):
    with SAMPLE.open("rb") as file:
        result = read(file)
        assert (result.input, result.rows, file.closed) == (str(SAMPLE), rows, False)
    assert "closed file" in read(file).message
    assert read(io.StringIO("game: boggle\nCA\nTS")).rows == ["C A", "T S"]
    with SAMPLE.open(encoding="utf-8") as file:
        assert "binary mode" in read(file).message


@pytest.fixture
def paste(monkeypatch, tmp_path, capsys):
    def run(grab):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(ImageGrab, "grabclipboard", grab)
        return main(["--clipboard", "--json"]), json.loads(capsys.readouterr().out)

    return run


def test_a_copied_image_or_file_is_solved(paste, rows):
    for copied, overlay in [(Image.open(SAMPLE), "clipboard.solved.png"), ([str(SAMPLE)], "boggle.solved.png")]:
        status, result = paste(lambda copied=copied: copied)
        assert (status, result["rows"], result["overlay"]) == (0, rows, overlay)


def test_a_clipboard_that_cannot_serve_says_why(paste):
    def lacking():
        raise NotImplementedError

    for grab, said in [(lambda: None, "holds no image"), (lacking, "xclip")]:
        status, result = paste(grab)
        assert status == 2 and said in result["message"]


def test_a_file_arrives_once_and_only_when_it_has_stopped_growing(tmp_path):
    (tmp_path / "old.png").write_text("there before")
    steps = iter([("new.png", "ha"), ("new.png", "half and more"), ("a.solved.png", "x"), (".b.png", "x"), ("c", "x")])

    class Clock:
        def wait(self, _):
            if step := next(steps, None):
                (tmp_path / step[0]).write_text(step[1])
            return not step

    assert [Path(name).read_text() for name in watching.arrivals(str(tmp_path), Clock())] == ["half and more"]


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there")
def test_a_watched_folder_is_answered_until_ctrl_c(tmp_path, rows):
    call = [sys.executable, "-m", "solve_shot", "--watch", ".", "--json"]
    with subprocess.Popen(call, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as watcher:
        try:
            assert "Watching" in watcher.stderr.readline()
            for name, data, expected in [("bad.png", b"no image", []), ("shot.png", SAMPLE.read_bytes(), rows)]:
                (tmp_path / name).write_bytes(data)
                assert json.loads(watcher.stdout.readline())["rows"] == expected
        finally:
            watcher.send_signal(signal.SIGINT)
        assert (watcher.stdout.read(), watcher.wait()) == ("", 0)
    assert (tmp_path / "shot.solved.png").is_file()


def test_a_folder_that_is_not_there_is_named(tmp_path, capsys):
    assert main(["--watch", str(tmp_path / "absent")]) == 2
    assert "Cannot watch" in capsys.readouterr().err

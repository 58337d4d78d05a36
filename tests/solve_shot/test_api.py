import copy
import io
import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError, fields

import numpy as np
import pytest
from PIL import Image

import solve_shot
from solve_shot import GAMES, Entry, InputError, Puzzle, parse_puzzle, solve
from solve_shot.vision.writing import letters, tesseract, tesseract_process
from tools.render import puzzles, render

KEYS = {
    *("input", "status", "message", "notices", "game", "rows", "corners", "doubtful", "words", "lengths", "hints"),
    *("theme", "count", "wheel", "solutions", "missing", "leftover", "slots", "exhaustive", "overlay", "doubts"),
}
SEARCH = "words: cat, fox\nCAT\nXYZ\n"
TYPED = {
    "wordsearch": SEARCH,
    "boggle": "QU I\nE T",
    "wordbrain": "lengths: 3, 6\nCAT\nSER\nTET",
    "strands": "count: 1\nlock: jackalope\nJAC\nOLK\nPEA",
    "crossword": "_A_\n_#_\n___",
    "wheel": "wheel: STONE\nlengths: 5, 4",
}


@pytest.fixture(scope="module")
def screen():
    return render(puzzles.boggle(1).puzzle)


def saved(image, kind, **settings):
    file = io.BytesIO()
    image.save(file, kind, **settings)
    return file.getvalue()


def test_every_public_name_is_there():
    assert all(getattr(solve_shot, name) for name in solve_shot.__all__)


@pytest.mark.parametrize("game", TYPED)
def test_every_game_gives_every_key_an_overlay_and_the_same_again(game):
    result = solve(TYPED[game], top=2)
    data = result.to_dict()
    assert json.loads(json.dumps(data)) == data == solve(TYPED[game], top=2).to_dict()
    assert data.keys() >= KEYS and (data["game"], data["status"], data["message"]) == (game, "solved", None)
    assert 1 <= len(data["solutions"]) <= 2 and bool(data["slots"]) == (game == "crossword")
    assert Image.open(io.BytesIO(result.png())).size == result.draw().size


def test_a_puzzle_may_be_a_path_bytes_text_or_a_puzzle(tmp_path):
    path = tmp_path / "puzzle.txt"
    path.write_text(SEARCH)
    results = [solve(source) for source in (path, str(path), SEARCH.encode(), SEARCH, parse_puzzle(SEARCH))]
    assert [result.input for result in results] == [str(path), str(path), None, None, None]
    assert {result.solutions[0][0].word for result in results} == {"CAT"}


def test_options_override_clues_but_add_to_locks_and_bans():
    result = solve("words: cat\nban: hen\nCAT\nDOG\nHEN", words=iter(["dog", "hen", "cat"]), ban={"cat"})
    assert [entry.word for entry in result.solutions[0]] == ["DOG"]


def test_outer_holes_are_trimmed():
    result = solve("words: cat\n....\n.CAT\n....")
    assert (result.rows, result.solutions[0][0].path[0]) == (["C A T"], (0, 0))


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("absent.png", {}, "No such file"),
        (b"", {}, "empty"),
        (SEARCH.encode("utf-16"), {}, "UTF-8"),
        ("words: café\nCAFÉ".encode("cp1252"), {}, "UTF-8"),
        (bytes(5000), {}, "not an image"),
        (b"%PDF-1.7\n", {}, "a PDF"),
        (b"{\\rtf1\\ansi CAT}", {}, "rich text"),
        (b"\0\0\0\x14ftypqt  \0\0", {}, "a video"),
        (b"\x89PNG\r\n\x1a\n", {}, "cut short"),
        (SEARCH, {"dictionary": "absent.txt"}, "absent.txt"),
        (SEARCH, {"board": SEARCH}, "no image"),
        (SEARCH, {"lock": "cat", "ban": "CAT"}, "both taken and refused"),
        (SEARCH, {"time_limit": float("nan")}, "time-limit"),
        (SEARCH, {"corners": [[0, 0]]}, "corners"),
        ("game: boggle\nC_\nAT", {}, "no empty cells"),
    ],
)
def test_bad_input_is_a_result_that_names_the_cause(source, options, cause):
    result = solve(source, **options)
    assert (result.status, result.solutions, KEYS - result.to_dict().keys()) == ("error", (), set())
    assert cause in result.message and isinstance(result.error, InputError)


@pytest.mark.parametrize("text", ["BMW\nCAT", "II*\nCAT", "GIF\nCAT"])
def test_rows_that_start_like_an_image_are_text(text):
    assert "image" not in (solve(text.encode(), words="cat").message or "")


def test_a_text_file_named_like_an_image_is_no_image(tmp_path):
    (tmp_path / "shot.PNG").write_text("not\nfound")
    assert "not an image" in solve(tmp_path / "shot.PNG").message


def test_a_mistake_in_the_calling_code_raises():
    with pytest.raises(TypeError):
        solve(SEARCH, colour="red")
    with pytest.raises(TypeError):
        solve(42)


def test_a_mistyped_attribute_raises():
    result = solve(SEARCH)
    for value in (result, result.solutions[0][0], result.answer, result.puzzle, solve_shot.Options()):
        with pytest.raises(AttributeError, match="wrod"):
            _ = value.wrod


@pytest.mark.parametrize("game", [None, "strands"])
@pytest.mark.parametrize("value", ["Pets", None])
def test_a_mistyped_key_raises(game, value):
    with pytest.raises(TypeError, match="themee"):
        Puzzle(game, themee=value)
    with pytest.raises(TypeError, match="themee"):
        Puzzle(game, theme="Pets").changed(themee=value)


def test_what_only_another_game_says_is_empty():
    result = solve(SEARCH)
    entry = result.solutions[0][0]
    assert all(game.puzzle_type for game in GAMES.values())  # every solver is now imported
    kinds = (kind for kind in Entry.__subclasses__() if ".solvers." in kind.__module__)  # a view's steps are no words
    marks = {field.name for kind in kinds for field in fields(kind)} - vars(entry).keys()
    assert "spangram" in marks and not any(getattr(entry, mark) for mark in marks)
    assert not any(getattr(result.answer, key) for game in GAMES.values() for key in game.findings)
    assert not result.puzzle.theme


def test_a_result_cannot_be_changed_but_names_the_file_that_it_saved(tmp_path):
    reading = solve_shot.read(SEARCH)
    result = solve(reading)
    assert (reading.status, reading.solutions, result.overlay) == ("read", (), None)
    with pytest.raises(FrozenInstanceError):
        result.status = "unsolved"
    result.save(tmp_path / "out.png")
    assert result.overlay == result.to_dict()["overlay"] == str(tmp_path / "out.png")


@pytest.mark.parametrize("source", [*TYPED.values(), "game: chess\nAB\nCD"])
def test_a_result_can_be_copied_and_pickled(source):
    result = solve(source, top=1)
    for twin in (copy.copy(result), copy.deepcopy(result), pickle.loads(pickle.dumps(result))):
        assert twin.to_dict() == result.to_dict()


def test_a_puzzle_that_is_refused_is_still_given_as_it_was_read():
    result = solve("game: boggle\nlock: cat\nban: cat\nCA\nTS")
    assert (result.status, result.game, result.rows) == ("error", "boggle", ["C A", "T S"])


def test_threads_do_not_disturb_each_other():
    texts = [TYPED["boggle"], TYPED["wordsearch"], TYPED["wheel"]] * 2
    with ThreadPoolExecutor(3) as pool:
        assert [result.answer for result in pool.map(solve, texts)] == [solve(text).answer for text in texts]


def test_a_turned_photo_with_a_wrong_name_is_read_upright_and_its_overlay_is_bare(screen, tmp_path):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Phone maker"})
    turned = screen.image.transpose(Image.Transpose.ROTATE_90)
    (tmp_path / "shot.png").write_bytes(saved(turned, "JPEG", exif=exif, quality=90))
    result = solve(tmp_path / "shot.png")
    assert result.rows == screen.puzzle.board.rows
    assert np.abs(np.array(result.corners) - screen.corners).max() < 15
    result.save(tmp_path / "out.jpg")
    assert b"Phone maker" not in (tmp_path / "out.jpg").read_bytes() + result.png()


@pytest.mark.parametrize("size", [(1, 1), (1, 9000), (9000, 2), (300, 600)])
def test_an_image_of_nothing_has_no_board(size):
    result = solve(Image.new("RGB", size, "white"))
    assert (result.status, result.rows, result.corners) == ("no-board", [], None) and result.message


def test_a_shot_is_solved_again_with_a_correction(screen):
    board = screen.puzzle.board.changed({(0, 0): "QU"})
    result = solve(screen.shot, board="\n".join(board.rows))
    assert (result.game, result.rows) == ("boggle", board.rows)
    assert np.allclose(result.corners, screen.corners, atol=0.1)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "not installed"),
        ("kill -SEGV $$", "failed"),
        ("exit 0", "failed"),
        ("exec /bin/sleep 60", "did not answer"),
    ],
)
def test_a_faulty_tesseract_is_reported_once_and_loses_no_answer(screen, empty_path, monkeypatch, script, cause):
    if script:
        (empty_path / "tesseract").write_text(f"#!/bin/sh\n{script}\n")
        (empty_path / "tesseract").chmod(0o755)
    tesseract_process.stop_spares()
    monkeypatch.setattr(letters, "BEYOND_VOTES", 2)  # or the net, being sure of this board, would not ask
    monkeypatch.setattr(tesseract, "TIMEOUT_SECONDS", 0.3 if "answer" in cause else 60)
    result = solve(screen.image, game="boggle")
    assert (result.status, result.rows) == ("solved", screen.puzzle.board.rows)
    assert [cause in notice for notice in result.notices if "Tesseract" in notice] == [True]


def test_a_clue_that_the_game_does_not_use_is_named():
    result = solve("game: Word search\ncount: 3\nwords: cat\nCAT\nXYZ")
    assert [(notice.code, notice.data["key"]) for notice in result.remarks] == [("unused-clue", "count")]

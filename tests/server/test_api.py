import io
import struct
import tempfile
import zlib
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from solve_shot import Result, limits, parse_puzzle, solve
from solve_shot.server.jobs import MAX_REQUESTS

PUZZLE = "words: CAT, DOG\nCATX\nXDOG"
KEYS = list(Result(None, "error").to_dict())


def post(client, body=PUZZLE, content_type="text/plain", headers=None, **query):
    return client.post("/api/solve", data=body, content_type=content_type, query_string=query, headers=headers)


def words(response):
    return [entry["word"] for entry in response.json["solutions"][0]["words"]]


def png_claiming(image, width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + image[24:29]
    return image[:12] + header + struct.pack(">I", zlib.crc32(header)) + image[33:]


def test_a_text_puzzle_gives_what_solve_gives(client):
    assert post(client).json == solve(PUZZLE.encode()).to_dict()


@pytest.mark.parametrize("game", ["wheel", "wordsearch"])
def test_an_image_gives_what_solve_gives_and_is_not_kept(client, store, sample, game):
    reply = post(client, sample[game], "image/png").json
    assert (reply["game"], reply["status"]) == (game, "solved")
    assert reply == solve(sample[game]).to_dict()
    assert len(store.images) == len(store.attempts) == 0


def test_a_body_that_curl_calls_a_form_is_still_the_input(client):
    assert words(post(client, content_type="application/x-www-form-urlencoded")) == ["CAT", "DOG"]


def test_options_may_be_form_fields(client):
    form = {"image": (io.BytesIO(PUZZLE.encode()), "mine.txt"), "ban": "CAT"}
    response = client.post("/api/solve", data=form)
    assert (words(response), response.json["input"]) == (["DOG"], "mine.txt")
    assert words(client.post("/api/solve", data={"board": PUZZLE, "ban": "DOG"})) == ["CAT"]


def test_lists_repeat_and_names_take_hyphens(client):
    board = "game: boggle\nCA\nST"
    found = words(post(client, board, **{"min-length": 4, "ban": ["CATS", "ACTS"]}))
    assert "CAST" in found
    assert not {"CATS", "ACTS", "CAT"} & set(found)


def test_a_hint_gives_only_the_start(client):
    assert words(post(client, hint="1")) == ["C"]
    assert words(post(client, reveal=2)) == ["CA"]


@pytest.mark.parametrize(
    ("accept", "query", "mimetype"),
    [
        ("*/*", {}, "application/json"),
        ("image/png", {}, "image/png"),
        ("image/png, */*;q=0.1", {}, "image/png"),
        ("application/json, image/png;q=0.5", {}, "application/json"),
        ("*/*", {"format": "png", "step": 2}, "image/png"),
        ("image/png", {"format": "json"}, "application/json"),
    ],
)
def test_the_reply_is_in_the_form_asked_for(client, accept, query, mimetype):
    response = post(client, headers={"Accept": accept}, **query)
    assert (response.status_code, response.mimetype) == (200, mimetype)
    assert response.headers["Solve-Shot-Status"] == "solved"
    assert response.is_json or Image.open(io.BytesIO(response.data)).format == "PNG"


def test_no_answer_is_still_a_result(client):
    assert post(client, words="FOX").json["status"] == "unsolved"
    assert post(client, words="FOX", format="png").mimetype == "image/png"


def test_a_typed_board_is_drawn_on_the_image_even_with_a_row_gone(client, sample):
    board = "game: boggle\n....\nCATS\nXXXX\nXXXX"
    reply = post(client, sample["boggle"], board=board).json
    assert reply == solve(sample["boggle"], board=parse_puzzle(board)).to_dict()
    assert reply["corners"]


def test_corners_read_where_they_say(client, sample):
    whole = post(client, sample["boggle"], read="").json
    (left, top), _, (right, bottom), _ = whole["corners"]
    right, bottom = left + (right - left) * 2 / 3, top + (bottom - top) / 3
    corners = ",".join(map(str, (left, top, right, top, right, bottom, left, bottom)))
    part = post(client, sample["boggle"], corners=corners, size="2x3", game="boggle").json
    assert part["rows"] == [row[:5] for row in whole["rows"][:2]]


@pytest.mark.parametrize(
    ("body", "query", "code", "said"),
    [
        ("", {}, 400, "Send an image"),
        ("CAT\nDO", {}, 400, "Line"),
        (b"\x89PNG\r\n\x1a\n\0\0", {}, 400, "image"),
        (PUZZLE, {"top": "many"}, 400, "whole number"),
        (PUZZLE, {"time_limit": "nan"}, 400, "time-limit"),
        (PUZZLE, {"lnag": "fr"}, 400, "Unknown option"),
        (PUZZLE, {"format": "gif"}, 400, "json or png"),
        (PUZZLE, {"step": 3}, 400, "no step 3"),
        (PUZZLE, {"draw": 2}, 400, "no solution 2"),
        (PUZZLE, {"time-limit": 999}, 413, "time-limit"),
        ("A" * 101 + "\n" + "B" * 101, {}, 413, "100 cells"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_are_json_even_when_a_picture_was_wanted(client, body, query, code, said):
    response = post(client, body, headers={"Accept": "image/png"}, **query)
    assert (response.status_code, list(response.json), response.json["status"]) == (code, KEYS, "error")
    assert said in response.json["message"]


def test_no_board_is_422(client, blank_image):
    response = post(client, blank_image, format="png")
    assert (response.status_code, response.json["status"]) == (422, "no-board")


def test_too_many_pixels_or_bytes_is_413(client, blank_image):
    assert post(client, png_claiming(blank_image, 20_000, 20_000)).status_code == 413
    response = client.post("/api/solve", data=b"x", environ_overrides={"CONTENT_LENGTH": str(4 * limits.MAX_BYTES)})
    assert (response.status_code, list(response.json)) == (413, KEYS)


def test_no_value_names_a_file(client, tmp_path):
    listed, puzzle = tmp_path / "words", tmp_path / "puzzle"
    listed.write_text("CAT")
    puzzle.write_text(PUZZLE)
    assert post(client, words=f"@{listed}").json["status"] != "solved"
    for query in ({"dictionary": listed}, {"add-words": listed}, {"board": puzzle}):
        assert post(client, **query).status_code == 400
    assert post(client, str(puzzle)).status_code in (400, 413)


def test_a_large_upload_never_touches_the_disk(client, monkeypatch, blank_image):
    cut_short = blank_image[:60] + bytes(2**20)
    body = b'--x\r\nContent-Disposition: form-data; name="image"; filename="a"\r\n\r\n' + cut_short + b"\r\n--x--"
    monkeypatch.setattr(tempfile, "TemporaryFile", None)
    assert post(client, body, "multipart/form-data; boundary=x").status_code == 400


def test_a_full_server_refuses_and_says_when_to_retry(client, jobs):
    with ExitStack() as others:
        for _ in range(MAX_REQUESTS):
            others.enter_context(jobs.limit.admitted(0))
        response = post(client)
        assert (response.status_code, list(response.json)) == (503, KEYS)
        assert response.retry_after
        assert client.get("/").status_code == 200
    assert post(client).status_code == 200


def test_a_search_ends_when_its_client_has_gone(client):
    gone = {"waitress.client_disconnected": lambda: True}
    assert not client.post("/api/solve", data="game: boggle\nCA\nST", environ_overrides=gone).json["exhaustive"]


def test_the_wrong_method_is_refused_in_json(client):
    response = client.get("/api/solve")
    assert (response.status_code, list(response.json)) == (405, KEYS)


NAMES = "game words lengths hints theme count wheel lock ban lang top min-length seed reveal board corners size step"


@settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(st.sampled_from(NAMES.split()), st.text("AC T-1209,.@x_?é\0\n", max_size=8), max_size=3))
def test_no_options_give_a_500(client, query):
    assert post(client, format="png", **query).status_code in (200, 400, 413)

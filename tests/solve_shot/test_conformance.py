"""Every game, through every interface. A new game needs a file in typed/ and a sample."""

import io
import json
from pathlib import Path

import pytest
from PIL import Image

from solve_shot import GAMES, cli, format_puzzle, parse_puzzle, read, samples, solve
from solve_shot.playing import play
from solve_shot.server.app import create_app

TYPED = Path(__file__).with_name("typed")
CHECKOUT = Path(__file__).parents[2]
INPUTS = [TYPED / f"{name}.txt" for name in GAMES] + list(samples.paths())


@pytest.fixture(scope="module", params=INPUTS, ids=lambda path: path.name)
def solved(request):
    return request.param, solve(request.param)


def comparable(result):
    return {key: value for key, value in result.items() if key not in ("input", "overlay")}


def test_every_game_has_a_sample_and_a_page_in_the_manual():
    assert {path.stem for path in samples.paths()} == set(GAMES)
    assert {path.stem for path in (CHECKOUT / "docs/games").glob("*.md")} == set(GAMES)


def test_python_answers_with_every_key_and_no_doubt(solved):
    path, result = solved
    assert (result.game, result.doubts, result.doubtful) == (path.stem, [], [])
    assert result.solutions
    assert json.loads(json.dumps(result.to_dict())).keys() == solve(b"").to_dict().keys()


def test_reading_and_then_solving_is_solving(solved):
    path, result = solved
    reading = read(path)
    assert (reading.status, reading.solutions) == ("read", ())
    assert solve(reading).to_dict() == result.to_dict()


def test_the_puzzle_survives_as_text(solved):
    puzzle = solved[1].puzzle
    again = parse_puzzle(format_puzzle(puzzle))
    assert (again.game, again.board, again.given, again.lock) == (puzzle.game, puzzle.board, puzzle.given, puzzle.lock)


def test_the_command_agrees_and_draws(solved, tmp_path, capsys):
    path, result = solved
    cli.main([str(path), "--json", "-o", str(tmp_path / "out.png")])
    assert comparable(json.loads(capsys.readouterr().out)) == comparable(result.to_dict())
    assert Image.open(tmp_path / "out.png").width >= 700
    cli.main([str(path), "--no-overlay", "--draw", "1"])
    assert result.solutions[0][0].word in capsys.readouterr().out


def test_http_agrees(solved):
    path, result = solved
    answered = create_app().test_client().post("/api/solve", data=path.read_bytes())
    assert comparable(answered.json) == comparable(result.to_dict())


def test_a_hint_is_drawn_and_keeps_the_word_secret(solved):
    result = solved[1]
    hint, word = result.as_hint(1), result.view.next_word().word
    assert word not in json.dumps(hint.to_dict()["solutions"]) + str(hint.message) + " ".join(hint.notices)
    assert Image.open(io.BytesIO(hint.png())).width >= 700


def test_a_refused_word_is_not_offered_next(solved):
    result = solved[1]
    entry = result.view.next_word()
    if not (refusal := result.view.refused(entry)):
        pytest.skip("This game refuses no step")
    offered = play(result, refusal).solutions
    assert entry.word not in [other.word for solution in offered for other in solution if not other.played]


def test_the_pages_show_the_answer_its_steps_and_its_form(solved):
    path, result = solved
    client = create_app().test_client()
    sent = client.post("/", data={"image": (io.BytesIO(path.read_bytes()), path.name)})
    answer = sent.location.partition("?")[0]
    assert result.solutions[0][0].word in client.get(f"{answer}?solution=0&step=0").text
    assert client.get(f"{answer}/view.jpg?solution=0&step=0").mimetype == "image/jpeg"
    for page in (f"{answer}/edit", f"/type?game={result.game}"):
        form = client.get(page).text
        assert all(f'name="{field.name}"' in form for field in GAMES[result.game].fields if field.kind != "file")

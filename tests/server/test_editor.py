import io
import math
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from solve_shot import GAMES, parse_puzzle, solve
from solve_shot.server.attempts import Attempt
from tools.render import render


def result_of(store, page):
    return store.find(page.url.split("/")[2]).result


def typed(visitor, game, rows, **fields):
    cells = [cell.replace("_", "") for row in rows for cell in row.split()]
    form = visitor.get(f"/type?game={game}&rows={len(rows)}&columns={len(cells) // max(1, len(rows))}")
    return visitor.submit(form, cell=cells, **fields)


@pytest.mark.parametrize(
    ("game", "rows", "clues", "word"),
    [
        ("boggle", ["Qu i", "e t"], {}, "QUITE"),
        ("wordsearch", ["C A T", "X . X"], {"words": "cat"}, "CAT"),
        ("wordbrain", ["_ _ T", "_ C A"], {"lengths": "3", "hints": "c__"}, "CAT"),
        ("strands", ["J A C", "O L K", "P E A"], {"count": "1", "took": "jackalope"}, "JACKALOPE"),
        ("crossword", ["_ A _", "_ # _", "_ _ _"], {"words": "BAT\r\nBED\r\nTEN\r\nDEN"}, "BED"),
        ("bee", [], {"wheel": "unchpi", "centre": "g"}, "PUNCHING"),
        ("wordle", ["C R A N E"], {"marks": "GGG-G", "hard": "on", "refused": "crate, crave, crape"}, "CRAZE"),
        ("wheel", [], {"wheel": "stone", "lengths": "5"}, "STONE"),
    ],
)
def test_each_game_can_be_typed(visitor, store, game, rows, clues, word):
    result = result_of(store, typed(visitor, game, rows, **clues))
    assert (result.game, result.status) == (game, "solved")
    assert word in [entry.word for entry in result.solutions[0]]


def test_the_language_reaches_the_solver(visitor, store):
    result = result_of(store, typed(visitor, "wordsearch", ["a ñ o", "A N O"], words="año", lang="es"))
    assert [entry.path[0] for entry in result.solutions[0]] == [(0, 0)]


def test_another_games_clues_are_passed_over(visitor, store):
    assert result_of(store, typed(visitor, "boggle", ["C A", "S T"], lengths="junk")).status == "solved"


def test_the_largest_board_fits_the_form(visitor, store):
    rows = ["C A T" + " X" * 97] + [" ".join("X" * 100)] * 99
    assert result_of(store, typed(visitor, "wordsearch", rows, words="CAT")).status == "solved"


@pytest.mark.parametrize(
    ("rows", "lengths", "said", "marked"),
    [
        (["C %", "S t"], "4", "Row 1, column 2: '%' is not a tile", ["cell-0-1"]),
        (["C A", "S t"], "3, 3", "6", []),
        (["C A", "S t"], "four", "whole number", []),
    ],
)
def test_a_rejected_form_comes_back_as_it_was_typed(visitor, rows, lengths, said, marked):
    sent = {"lengths": lengths, "theme": "Pets", "words": "x y", "lang": "fr", "refused": "acts", "hint": "on"}
    page = typed(visitor, "wordbrain", rows, **sent)
    assert page.status == 400
    assert said in page.text
    assert page.fields.getlist("cell") == " ".join(rows).split()
    assert {name: page.fields[name] for name in sent} == sent
    assert [cell["id"] for cell in page.all("input", **{"aria-invalid": "true"})] == marked


def test_a_busy_server_gives_the_form_back(visitor, jobs):
    jobs.limit.max_requests = 0
    page = typed(visitor, "boggle", ["C A", "S T"])
    assert (page.status, page.fields.getlist("cell")) == (503, list("CAST"))


def test_an_outsize_form_is_refused(visitor):
    assert visitor.post("/", text="A" * 2**22).status == 413


def test_a_cell_left_empty_is_named(visitor):
    assert "Row 2, column 1: the cell is empty" in typed(visitor, "boggle", ["C A", "_ T"]).text


def test_resizing_keeps_what_fits(visitor):
    form = visitor.get("/type?game=boggle&rows=2&columns=3")
    page = visitor.submit(form, cell=list("ABCDEF"), rows="3", columns="2", resize="")
    assert page.fields.getlist("cell") == ["A", "B", "D", "E", "", ""]
    refused = visitor.submit(page, rows="101")
    assert (refused.status, refused.fields.getlist("cell")) == (413, page.fields.getlist("cell"))


def test_a_new_size_is_solved_at_once(visitor, store):
    form = visitor.get("/type?game=boggle&rows=3&columns=2")
    assert result_of(store, visitor.submit(form, cell=[*"CAST", "", ""], rows="2")).rows == ["C A", "S T"]


def test_doubts_come_first_and_a_runner_up_corrects_them(visitor, store, misread):
    form = visitor.get(f"{misread}/edit")
    assert "Check these first Row 2, column 2 Q O D Row 3, column 2 F E" in form.text
    assert [cell["id"] for cell in form.all("input", **{"class": "doubtful"})] == ["cell-1-1", "cell-2-1"]
    result = result_of(store, visitor.submit(form, **{"pick-1-1": "O", "pick-2-1": "E"}))
    assert (result.status, result.rows[1:3], result.doubtful) == ("solved", ["D O G X", "H E N X"], [])
    assert result.shot


def test_the_form_shows_the_screenshots_own_cells(visitor, client, misread):
    url = visitor.get(f"{misread}/edit").all("image")[0]["href"]
    board = Image.open(io.BytesIO(client.get(url).data)).convert("L")
    side = board.width // 4

    def likeness(first, second):
        a, b = (board.crop((c * side, r * side, (c + 1) * side, (r + 1) * side)).tobytes() for r, c in (first, second))
        return -sum(abs(x - y) for x, y in zip(a, b, strict=True))

    assert board.height == board.width
    assert likeness((3, 0), (0, 3)) > likeness((3, 0), (0, 0)) / 3  # two Xs, and an X and a C


def test_a_board_of_another_size_is_solved_without_the_screenshots_cells(visitor, client, store, misread):
    form = visitor.submit(visitor.get(f"{misread}/edit"), rows="1", resize="")
    assert not form.all("image")
    page = visitor.submit(form)
    assert result_of(store, page).rows == ["C A T X"]
    assert client.get(f"{page.url}/view.jpg").status_code == 200


def test_the_typed_board_is_solved_after_everything_has_expired(visitor, store, misread):
    form = visitor.get(f"{misread}/edit")
    store.expire(math.inf)
    page = visitor.submit(form, **{"pick-1-1": "O", "pick-2-1": "E"})
    assert result_of(store, page).status == "solved"
    assert "The screenshot has expired" in page.text


def test_no_board_leads_to_marking_the_corners(visitor, blank_image):
    page = visitor.upload(blank_image)
    assert page.status == 422
    assert visitor.get(page.all("a", **{"class": "button primary"})[0]["href"]).all("input", name="x3")


def test_marked_corners_are_read_again(visitor, store, misread):
    form = visitor.get(f"{misread}/corners")
    assert result_of(store, visitor.submit(form, game="wordsearch")).rows[:3] == ["C A T X", "D O G X", "H E N X"]


def test_a_corrected_letter_outlasts_reading_again(visitor, store, misread):
    corners = visitor.submit(visitor.get(f"{misread}/edit"), corners="", **{"pick-1-1": "U"})
    assert result_of(store, visitor.submit(corners, game="wordsearch")).rows[1:3] == ["D U G X", "H E N X"]


def test_the_first_pages_game_and_language_outlast_marking_corners(visitor, store, sample):
    page = visitor.upload(sample["wordbrain"], game="boggle", lang="es")
    result = result_of(store, visitor.submit(visitor.get(f"{page.url}/corners")))
    assert (result.game, result.puzzle.language.code) == ("boggle", "es")


def test_letters_changed_with_the_size_and_words_tried_outlast_marking_corners(visitor, store, misread):
    page = visitor.post(f"{misread}/verdicts?step=0", verdict="took")
    form = visitor.get(f"{page.url}/edit")
    corners = visitor.submit(form, corners="", rows="3", **{"pick-1-1": "U"})
    lower = {f"y{n}": float(corners.fields["y0"]) / 3 + float(corners.fields[f"y{n}"]) * 2 / 3 for n in (2, 3)}
    result = result_of(store, visitor.submit(corners, game="wordsearch", **lower))
    assert (result.rows, result.puzzle.locked) == (["C A T X", "D U G X", "H E N X"], {"CAT"})


def test_a_word_written_in_is_in_the_form_and_can_be_typed_over(visitor, store):
    page = visitor.post("/", text="game: crossword\nC _ _\n_ . .\n_ . .")
    form = visitor.get(visitor.post(f"{page.url}/verdicts", prompt="own-word", lock="cat", slot="1A").url + "/edit")
    cells = form.fields.getlist("cell")
    assert cells[:3] == list("CAT")
    beside = visitor.submit(form, cell=[*cells[:3], "O", *cells[4:]])
    assert result_of(store, visitor.post(f"{beside.url}/untried", action=0)).rows == ["C _ _", "O . .", "_ . ."]
    assert result_of(store, visitor.submit(form, cell=[*"CAB", *cells[3:]])).rows[0] == "C A B"


def test_one_row_has_corners_that_can_be_marked(visitor, store):
    shot = render(parse_puzzle("game: wordle\nmarks: --Y-Y\nSLATE")).shot
    shot = replace(shot, grid=shot.grid.cropped(0, 0, 1, 5))
    assert (
        visitor.submit(visitor.get(f"/answers/{store.keep(Attempt(solve(shot)))}/corners"), game="wordle").status == 200
    )


@pytest.mark.parametrize(
    ("change", "code"), [({"x0": "99"}, 400), ({"y2": "nan"}, 400), ({"x1": ""}, 400), ({"rows": "1"}, 400)]
)
def test_rejected_corners_come_back(visitor, misread, change, code):
    page = visitor.submit(visitor.get(f"{misread}/corners"), **change)
    assert page.status == code
    assert change.items() <= page.fields.to_dict().items()


TEXT = st.text("AQ u.#?_-/,:<é\0\n019", max_size=5)
FIELDS = st.sampled_from(["width", "rows", "columns", "words", "lengths", "hints", "wheel", "lock", "took", "lang"])


@settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(list(GAMES)),
    st.lists(st.sampled_from("AET.?") | TEXT, max_size=4),
    st.dictionaries(FIELDS, TEXT, max_size=2),
)
def test_no_form_gives_a_500(visitor, client, game, cells, fields):
    page = visitor.post("/type", **{"game": game, "cell": cells, "width": "2"} | fields)
    assert page.status in (200, 400, 413)
    for view in page.all("img", id="view"):
        assert client.get(view["src"]).status_code == 200

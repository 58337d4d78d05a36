import io
from dataclasses import replace

import pytest
from PIL import Image

from solve_shot import GAMES, InputError, parse_puzzle, solve
from solve_shot.server.desk import Attempt
from solve_shot.server.walk import WORDS_A_PAGE
from solve_shot.server.wording import for_page

SEARCH = "words: CAT, DOG, HEN\nCATX\nXGOD\nHENX"
WORDBRAIN = "lengths: 3, 3\nTAN\nCTE"


def result_of(desk, page):
    return desk.find(page.url.split("/")[2]).result


def picture(client, page):
    response = client.get(page.all("img", id="view")[0]["src"])
    assert response.status_code == 200
    return response.data


@pytest.mark.parametrize("game", GAMES)
def test_each_sample_is_answered_stepped_saved_and_open_to_correction(visitor, client, desk, game):
    page = visitor.post("/", sample=game)
    result = result_of(desk, page)
    assert (page.status, result.game, result.status) == (200, game, "solved")
    assert all(entry.word in page.text for entry in result.solutions[0][:WORDS_A_PAGE])
    assert picture(client, visitor.get(f"{page.url}?step=1")) != picture(client, page)
    assert client.get(page.all("a", download=f"{game}.solved.png")[0]["href"]).data == result.png()

    unchanged = result_of(desk, visitor.submit(visitor.get(f"{page.url}/edit")))
    assert unchanged.solutions[0] == result.solutions[0]
    assert unchanged.shot.image is result.shot.image
    assert len(desk.images) == 1


def test_a_step_says_where_the_word_starts_and_which_way_it_goes(visitor):
    page = visitor.post("/", text=SEARCH)
    assert "DOG 2 of 3 · row 2, column 4, left" in visitor.get(f"{page.url}?step=1").text


@pytest.mark.parametrize("query", ["step=99", "step=-1", "step=x", "solution=9&step=0", "reveal=-4"])
def test_a_place_that_is_not_there_is_passed_over(visitor, client, query):
    page = visitor.get(f"{visitor.post('/', text=SEARCH).url}?{query}")
    assert Image.open(io.BytesIO(picture(client, page))).format == "JPEG"


def test_a_long_list_comes_a_page_at_a_time(visitor, desk):
    page = visitor.post("/", text="game: boggle\nSERS\nPATG\nLINE\nSERS")
    last = len(result_of(desk, page).solutions[0]) - 1
    assert "more words" in page.text
    assert not page.all("a", id=f"word-{last}")
    assert visitor.get(f"{page.url}?step={last}").all("a", id=f"word-{last}")


def test_a_taken_word_keeps_its_tiles_and_can_be_taken_back(visitor, desk):
    page = visitor.post("/", text=WORDBRAIN)
    first, second = result_of(desk, page).solutions[0]
    taken = visitor.post(f"{page.url}/marks?step=0", verdict="took")
    assert result_of(desk, taken).puzzle.lock == ((first.word, first.path),)
    assert f"The game took {first.word} Undo {second.word} 2 of 2" in taken.text

    undone = visitor.post(f"{taken.url}/marks?step=1", undo=first.word)
    assert result_of(desk, undone).puzzle.lock == ()
    assert f"{first.word} 1 of 2" in undone.text


def test_a_refused_word_is_in_no_solution(visitor, desk):
    page = visitor.post("/", text=WORDBRAIN)
    word = result_of(desk, page).solutions[0][0].word
    result = result_of(desk, visitor.post(f"{page.url}/marks?step=0", verdict="refused"))
    assert result.puzzle.ban == (word,)
    assert word not in {entry.word for solution in result.solutions for entry in solution}


def test_another_solution_can_be_walked_and_judged(visitor, desk):
    page = visitor.post("/", text=WORDBRAIN)
    other = result_of(desk, page).solutions[1][1]
    assert page.all("a", id="solution-1")
    taken = visitor.post(f"{page.url}/marks?solution=1&step=1", verdict="took")
    assert result_of(desk, taken).puzzle.lock == ((other.word, other.path),)


def test_a_search_that_was_cut_short_can_be_run_longer(visitor, desk):
    result = solve(SEARCH.encode())
    result.answer = replace(result.answer, exhaustive=False)
    url = f"/answers/{desk.keep(Attempt(result))}"
    assert "Search longer" in visitor.get(url).text
    page = visitor.post(f"{url}/longer")
    assert result_of(desk, page).status == "solved"
    assert "Search longer" not in page.text


def test_a_verdict_on_no_word_is_refused(visitor):
    assert visitor.post(f"{visitor.post('/', text=SEARCH).url}/marks", verdict="took").status == 400


def test_a_mark_keeps_the_doubts_and_the_screenshot(visitor, desk, misread):
    page = visitor.post(f"{misread}/marks?step=0", verdict="took")
    assert "2 letters may be misread" in page.text
    assert result_of(desk, page).shot


def test_doubts_that_were_checked_do_not_come_back(visitor, misread):
    checked = visitor.submit(visitor.get(f"{misread}/edit"))
    assert "may be misread Check" not in visitor.post(f"{checked.url}/marks?step=0", verdict="took").text


def test_hints_give_away_one_step_at_a_time(visitor, client):
    page = visitor.post("/", text="words: WOLF, APPLE\nWOLFX\nELPPA", hint="on")
    pages = [visitor.get(f"{page.url}?reveal={tiles}&step=1&solution=0") for tiles in range(5)]
    assert [word for each in pages[:4] for word in ("WOLF", "APPLE") if word in each.html] == []
    assert "…" not in pages[0].text.replace("Solving…", "")
    assert "WO…" in pages[2].text
    assert "WOLF" in pages[4].text
    assert "APPLE" not in pages[4].html
    assert len({picture(client, each) for each in pages}) == 5

    found = visitor.post(f"{page.url}/marks?reveal=1", verdict="took")
    assert "APPLE" not in found.html
    assert "AP…" in visitor.get(f"{found.url}?reveal=2").text
    assert "APPLE" in visitor.post(f"{found.url}/spoil").text


def test_hint_mode_and_the_language_are_remembered(visitor):
    visitor.post("/", text=SEARCH, hint="on", lang="es")
    fields = visitor.get("/").fields
    assert (fields["hint"], fields["lang"]) == ("on", "es")
    visitor.post("/", text=SEARCH)
    assert "hint" not in visitor.get("/").fields


def test_a_clued_crossword_gives_candidates_and_a_fill_only_on_request(visitor, desk):
    result = solve(replace(parse_puzzle("CA_\n_#_\n___"), pictured=True))
    url = f"/answers/{desk.keep(Attempt(result))}"
    page, candidate = visitor.get(url), result.answer.slots[0].candidates[0]
    assert f"Across 1 CA_ {candidate}" in page.text
    assert "Show a possible fill" in page.text
    assert not page.all("a", id="word-0")

    fill = visitor.get(f"{url}?solution=0")
    assert fill.all("a", id="word-0")
    assert "guesses in it" in fill.text

    written = visitor.post(f"{url}/marks", lock=page.all("button", name="lock")[0]["value"])
    assert result_of(desk, written).puzzle.lock == ((candidate, ((0, 0), (0, 1), (0, 2))),)


def test_text_stays_text(visitor):
    markup = '<IMG SRC=X>"><B>'
    page = visitor.post("/", text=f"theme: {markup}\nban: {markup}\nwords: CAT, {markup}\nCAT\nXXX")
    for each in (page, visitor.get(f"{page.url}/edit"), visitor.post("/", text=f"{markup}\n{markup}")):
        assert "&lt;IMG" in each.html
        assert "<IMG" not in each.html


@pytest.mark.parametrize("tail", ["", "/edit", "/corners", "/view.jpg", "/overlay.png", "/cells.jpg"])
def test_what_has_expired_gets_a_clear_page(visitor, tail):
    page = visitor.get(f"/answers/forgotten{tail}")
    assert page.status == 410
    assert "Send the screenshot again" in page.text


def test_an_answer_outlives_its_screenshot(visitor, client, desk, misread):
    desk.images.clock = lambda: float("inf")
    page = visitor.post(f"{misread}/marks?step=0", verdict="took")
    assert "The screenshot has expired" in visitor.get(page.url).text
    assert picture(client, page)
    assert len(desk.images) == 0


@pytest.mark.parametrize(("data", "said"), [(b"", "empty"), (b"\x89PNG\r\n\x1a\n\0\0", "damaged")])
def test_a_bad_upload_comes_back_to_the_first_page(visitor, data, said):
    page = visitor.upload(data, game="strands")
    assert (page.status, page.fields["game"]) == (400, "strands")
    assert said in page.text


def test_remedies_that_need_the_command_are_left_out():
    assert for_page(GAMES["boggle"].assumed).endswith("choose it.")
    assert for_page(InputError("Give the `lengths`.", "Use --lengths.")) == "Give the lengths."

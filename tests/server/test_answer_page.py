import io
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from solve_shot import GAMES, InputError, Notice, parse_puzzle, samples, solve
from solve_shot.server.attempts import Attempt
from solve_shot.server.wording import for_page

TYPED = Path(__file__).parents[1] / "solve_shot" / "typed"
SEARCH = "words: CAT, DOG, HEN\nCATX\nXGOD\nHENX"
WORDBRAIN = "lengths: 3, 3\nTAN\nCTE"


def result_of(store, page):
    return store.find(page.url.split("/")[2]).result


def picture(client, page):
    response = client.get(page.all("img", id="view")[0]["src"])
    assert response.status_code == 200
    return response.data


@pytest.mark.parametrize("game", [path.stem for path in samples.paths()])
def test_each_sample_is_answered_and_its_form_changes_nothing(visitor, client, store, game):
    page = visitor.post("/", sample=game)
    result = result_of(store, page)
    assert (page.status, result.game, result.status) == (200, game, "solved")
    assert result.solutions[0][0].word in page.text
    stepped = picture(client, visitor.get(f"{page.url}?step=1"))
    assert stepped != picture(client, page) or not result.solutions[0][0].path

    unchanged = result_of(store, visitor.submit(visitor.get(f"{page.url}/edit")))
    assert (unchanged.puzzle.board, unchanged.puzzle.given) == (result.puzzle.board, result.puzzle.given)
    assert unchanged.solutions[0] == result.solutions[0]
    assert unchanged.shot.image is result.shot.image
    assert len(store.images) == 1


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_hinted_to_its_word_and_goes_on_after_each_verdict(visitor, client, store, game):
    page = visitor.post("/", text=(TYPED / f"{game}.txt").read_text(), hint="on")
    word = result_of(store, page).view.hinted_word().word
    assert word not in page.text
    while onward := page.all("a", id="next"):
        page = visitor.get(onward[0]["href"])
        assert picture(client, page)
    assert word in page.text + page.fields.get("word", "")
    for button in page.all("button", name="verdict"):
        after = visitor.send(page.form(id="dock"), verdict=button["value"])
        assert after.status == 200
        assert result_of(store, after).puzzle != result_of(store, page).puzzle
        assert picture(client, after)


def test_a_clue_that_the_picture_leaves_out_is_shown_as_read(visitor, store):
    page = visitor.post("/", sample="scrabble")
    assert f"Rack: {result_of(store, page).puzzle.rack}" in page.text


def test_a_word_of_the_players_own_is_taken_or_else_refused_with_a_reason(visitor, store):
    url = visitor.post("/", text=SEARCH).url
    assert result_of(store, visitor.post(f"{url}/verdicts", prompt="own-word", lock="hen")).solutions[0][-1].played
    refused = visitor.post(f"{url}/verdicts", prompt="own-word", lock="zebra")
    assert (refused.status, "ZEBRA" in refused.text) == (400, True)


def test_only_words_that_were_stepped_past_count_as_played(visitor, store):
    url = visitor.post("/", text=SEARCH).url

    def taken(query):
        puzzle = result_of(store, visitor.post(f"{url}/verdicts?{query}", verdict="refused")).puzzle
        return [lock.word for lock in puzzle.lock]

    assert (taken("step=2"), taken("step=2&past=2"), taken("step=1&past=7")) == ([], ["DOG"], ["CAT", "HEN"])


def test_a_typed_guess_is_the_one_refused_and_the_sixth_is_the_last(visitor, store):
    page = visitor.post("/", text="game: wordle\n")
    page = visitor.send(page.form(id="dock"), verdict="refused", word="xylyl")
    assert result_of(store, page).puzzle.ban == ("XYLYL",)
    for _ in range(6):
        page = visitor.send(page.form(id="dock"), verdict="replied", word="fuzzy")
    assert ("Next puzzle" in page.text, "to win" in page.text, page.all("button", id="took")) == (True, False, [])


def test_several_words_are_given_with_commas_or_without(visitor, store):
    page = visitor.post("/", text=(TYPED / "bee.txt").read_text())
    page = visitor.post(f"{page.url}/verdicts", prompt="own-word", lock="moon room, horn")
    assert result_of(store, page).puzzle.locked == {"MOON", "ROOM", "HORN"}


def test_a_word_taken_back_is_not_played_again_by_a_later_one(visitor, store):
    page = visitor.post(f"{visitor.post('/', text=WORDBRAIN).url}/verdicts?step=0", verdict="took")
    page = visitor.post(f"{page.url}/untried?step=1", action=0)
    assert result_of(store, visitor.post(f"{page.url}/verdicts?step=1", verdict="refused")).puzzle.lock == ()


def test_once_all_of_a_partial_answer_is_taken_a_word_can_be_given(visitor):
    page = visitor.post("/", text="game: wordsearch\nlengths: 3, 4\nCAT\nXXX")
    page = visitor.post(f"{page.url}/verdicts?step=0", verdict="took")
    assert ("Next puzzle" in page.text, "Give a word" in page.text) == (False, True)


def test_a_word_in_two_places_has_the_boards_number_in_both(visitor):
    assert "1 CAT 1 CAT 2 DOG" in visitor.post("/", text="words: CAT, DOG\nCAT\nDOG\nCAT").text


def test_the_page_names_the_app_and_any_other_language(visitor):
    page = visitor.post("/", sample="scrabble")
    assert page.text.startswith("Words With Friends") and "wwf" not in page.text
    assert "Word search Spanish · 3 words" in visitor.post("/", text=SEARCH, lang="es").text


def test_a_doubted_game_is_confirmed_or_changed_in_one_tap(visitor, store):
    page = visitor.post("/", text="CATS\nXOXX\nXXWX")
    assert result_of(store, page).doubts == ["game"]
    for game in ("boggle", "wordsearch"):
        assert page.all("button", name="game", value=game)
        result = result_of(store, visitor.post(f"{page.url}/game", game=game))
        assert (result.game, result.doubts, result.status) == (game, [], "solved")


def test_a_doubt_shows_its_crops_and_leads_to_its_remedy(visitor, client, store, misread):
    shot = store.fetch_shot(misread.split("/")[2])
    unread = Notice("unread", "An entry was not read.", doubt="words").about(boxes=[(10.4, -2, 120, 40)])
    cut = Notice("cut", "The board may be cut off.", doubt="edges")
    url = f"/answers/{store.keep(Attempt(solve(replace(shot, notices=(unread, cut)))))}"
    page, form = visitor.get(url), visitor.get(f"{url}/edit")
    remedies = {link["href"] for link in page.all("a", **{"class": "banner warning"})}
    assert {f"{url}/edit#field-words", f"{url}/corners"} <= remedies
    assert form.all("label", id="field-words")
    for each in (page, form):
        (crop,) = each.all("img", alt="That part of your screenshot")
        assert Image.open(io.BytesIO(client.get(crop["src"]).data)).size == (142, 52)
    assert client.get(f"{url}/crops/9000,0,10,10.jpg").status_code == 404


def test_a_step_says_where_the_word_starts_and_which_way_it_goes(visitor):
    page = visitor.post("/", text=SEARCH)
    assert "DOG 2 of 3 · row 2, column 4, left" in visitor.get(f"{page.url}?step=1").text


@pytest.mark.parametrize("query", ["step=99", "step=-1", "step=x", "solution=9&step=0", "reveal=-4"])
def test_a_place_that_is_not_there_is_passed_over(visitor, client, query):
    page = visitor.get(f"{visitor.post('/', text=SEARCH).url}?{query}")
    assert Image.open(io.BytesIO(picture(client, page))).format == "JPEG"


def test_a_long_list_comes_a_page_at_a_time(visitor, store):
    page = visitor.post("/", text="game: boggle\nSERS\nPATG\nLINE\nSERS")
    last = len(result_of(store, page).solutions[0]) - 1
    assert "more words" in page.text
    assert not page.all("a", id=f"word-{last}")
    assert visitor.get(f"{page.url}?step={last}").all("a", id=f"word-{last}")


def test_a_taken_word_keeps_its_tiles_and_can_be_taken_back(visitor, store):
    page = visitor.post("/", text=WORDBRAIN)
    first, second = result_of(store, page).solutions[0]
    taken = visitor.post(f"{page.url}/verdicts?step=0", verdict="took")
    assert result_of(store, taken).puzzle.lock == ((first.word, first.path),)
    assert (
        f"The game took {first.word} Undo {result_of(store, page).meaning(second)} {second.word} 2 of 2" in taken.text
    )

    undone = visitor.get(taken.all("a", id="undo")[0]["href"])
    assert f"{first.word} 1 of 2" in undone.text
    assert result_of(store, visitor.post(f"{taken.url}/untried", action=0)).puzzle.lock == ()


def test_a_refused_word_is_in_no_solution(visitor, store):
    page = visitor.post("/", text=WORDBRAIN)
    word = result_of(store, page).solutions[0][0].word
    result = result_of(store, visitor.post(f"{page.url}/verdicts?step=0", verdict="refused"))
    assert result.puzzle.ban == (word,)
    assert word not in {entry.word for solution in result.solutions for entry in solution}


def test_another_solution_can_be_walked_and_judged(visitor, store):
    page = visitor.post("/", text=WORDBRAIN)
    other = result_of(store, page).solutions[1][0]
    assert page.all("a", id="solution-1")
    taken = visitor.post(f"{page.url}/verdicts?solution=1&step=0", verdict="took")
    assert result_of(store, taken).puzzle.lock == ((other.word, other.path),)


def test_a_search_that_was_cut_short_can_be_run_longer(visitor, store):
    result = solve(SEARCH.encode())
    result = replace(result, answer=replace(result.answer, exhaustive=False))
    url = f"/answers/{store.keep(Attempt(result))}"
    assert "Search longer" in visitor.get(url).text
    page = visitor.post(f"{url}/longer")
    assert result_of(store, page).status == "solved"
    assert "Search longer" not in page.text


def test_a_verdict_on_no_word_is_refused(visitor):
    assert visitor.post(f"{visitor.post('/', text=SEARCH).url}/verdicts", verdict="took").status == 400


def test_a_mark_keeps_the_doubts_and_the_screenshot(visitor, store, misread):
    page = visitor.post(f"{misread}/verdicts?step=0", verdict="took")
    assert "2 letters may be misread" in page.text
    assert result_of(store, page).shot


def test_doubts_that_were_checked_do_not_come_back(visitor, misread):
    checked = visitor.submit(visitor.get(f"{misread}/edit"))
    assert "may be misread Check" not in visitor.post(f"{checked.url}/verdicts?step=0", verdict="took").text


def test_hints_give_away_one_step_at_a_time(visitor, client):
    page = visitor.post("/", text="words: WOLF, APPLE\nWOLFX\nELPPA", hint="on")
    pages = [visitor.get(f"{page.url}?reveal={tiles}&step=1&solution=0") for tiles in range(5)]
    assert [word for each in pages[:4] for word in ("WOLF", "APPLE") if word in each.html] == []
    assert "…" not in pages[0].text.replace("Solving…", "")
    assert "WO…" in pages[2].text
    assert "WOLF" in pages[4].text
    assert "APPLE" not in pages[4].html
    assert len({picture(client, each) for each in pages}) == 5

    assert visitor.post(f"{page.url}/verdicts?reveal=3", verdict="took").status == 400
    found = visitor.post(f"{page.url}/verdicts?reveal=4", verdict="took")
    assert "APPLE" not in found.html
    assert "AP…" in visitor.get(f"{found.url}?reveal=2").text
    assert "APPLE" in visitor.post(f"{found.url}/spoil").text


def test_hint_mode_and_the_language_are_remembered(visitor):
    visitor.post("/", text=SEARCH, hint="on", lang="es")
    fields = visitor.get("/").fields
    assert (fields["hint"], fields["lang"]) == ("on", "es")
    assert "Show a hint" in visitor.post("/share", image=(io.BytesIO(SEARCH.encode()), "shared")).text
    visitor.post("/", text=SEARCH)
    assert "hint" not in visitor.get("/").fields


def test_a_clued_crossword_gives_candidates_and_a_fill_only_on_request(visitor, store):
    result = solve(replace(parse_puzzle("CA_\n_#_\n___"), pictured=True))
    url = f"/answers/{store.keep(Attempt(result))}"
    page, candidate = visitor.get(url), result.answer.slots[0].candidates[0]
    assert f"Across 1 CA_ {candidate}" in page.text
    assert "Show a guess at all of it" in page.text
    assert not page.all("a", id="word-0")

    fill = visitor.get(f"{url}?solution=0")
    assert fill.all("a", id="word-0")
    assert "guesses in it" in fill.text

    written = visitor.post(f"{url}/verdicts", prompt="own-word", lock=page.all("button", name="lock")[0]["value"])
    assert result_of(store, written).rows[0] == " ".join(candidate)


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


def test_an_answer_outlives_its_screenshot(visitor, client, store, misread):
    store.images.expire(float("inf"))
    page = visitor.post(f"{misread}/verdicts?step=0", verdict="took")
    assert "The screenshot has expired" in visitor.get(page.url).text
    assert picture(client, page)
    assert len(store.images) == 0


@pytest.mark.parametrize(("data", "said"), [(b"", "empty"), (b"\x89PNG\r\n\x1a\n\0\0", "damaged")])
def test_a_bad_upload_comes_back_to_the_first_page(visitor, data, said):
    page = visitor.upload(data, game="strands")
    assert (page.status, page.fields["game"]) == (400, "strands")
    assert said in page.text


def test_remedies_that_need_the_command_are_left_out():
    assert for_page(GAMES["boggle"].assumed).endswith("choose it.")
    assert for_page(InputError("Give the `lengths`.", "Use --lengths.")) == "Give the lengths."


def test_a_hint_by_meaning_comes_only_when_asked_for_and_holds_no_letter(visitor, store):
    page = visitor.post("/", text="lengths: 5\nHOR\n.ES", hint="on")
    entry = result_of(store, page).solutions[0][0]
    meaning = result_of(store, page).meaning(entry)
    assert meaning not in page.html
    hinted = visitor.get(page.all("a", id="meaning")[0]["href"])
    assert meaning in hinted.text
    assert entry.word not in hinted.html
    assert meaning in visitor.get(hinted.all("a", id="next")[0]["href"]).text


def test_a_word_is_checked_on_a_page_and_over_the_api(visitor, client):
    assert "ZO: no. Only Collins" in visitor.get("/check?words=qat+zo").text
    assert "ZO: yes." in visitor.get("/check?words=zo&lexicon=collins").text
    assert (visitor.get("/check").status, visitor.get("/check?words=a").status) == (200, 400)
    assert [word["verdict"] for word in client.get("/api/check?words=qat,zo").json] == ["yes", "no"]
    for query in ("", "words=qat&top=2", "words=qat&lexicon=x", "words=qat&dictionary=x"):
        assert client.get(f"/api/check?{query}").status_code == 400


def test_collins_words_are_remembered_for_the_next_puzzle(visitor, store):
    page = visitor.post("/", text="rack: Z\n_ _ _ _\n_ _ O X\n_ _ _ _", collins="on")
    assert result_of(store, page).solutions[0][0].word == "ZO"
    assert visitor.get("/").fields["collins"] == "on"
    assert "ZO: yes." in visitor.get("/check?words=zo").text


def test_refusing_a_try_bans_the_word_that_was_in_doubt(visitor, store):
    page = visitor.post("/", text="rack: SOUTHED\nA P O Z E M _ _\n" + "_ _ _ _ _ _ _ _\n" * 8)
    moves = result_of(store, page).solutions
    step = next(step for step, move in enumerate(moves) if move[0].risks == ("APOZEMS",) != (move[0].word,))
    assert result_of(store, visitor.post(f"{page.url}/verdicts?step={step}", verdict="refused")).puzzle.ban == (
        "APOZEMS",
    )

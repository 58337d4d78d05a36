"""The app under waitress, in Chromium at a small phone's size."""

import http.client
import io
import json
import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from solve_shot import parse_puzzle, solve
from solve_shot.overlay.palette import AMBER
from solve_shot.server.attempts import Attempt
from tools.render import render

SEARCH = "words: CAT, DOG, HEN, OWL\nCATX\nDOGX\nHENX\nOWLX"
FALLING = "lengths: 3, 3\nhints: C__, D__\nDOG\nCAT"


@pytest.fixture
def app(lasting_app):
    return lasting_app


@pytest.fixture
def page(phone, port):
    return phone(f"http://127.0.0.1:{port}")


@pytest.fixture
def answer(store):
    """Gives the address of a puzzle's answer; on a screenshot, if it is `pictured`."""

    def keep(text, *, hint=False, pictured=False):
        return f"/answers/{store.keep(Attempt(solve(render(parse_puzzle(text)).shot if pictured else text), hint))}"

    return keep


def choose(page, data):
    page.locator("input[type=file]").first.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": data})


def control(page, name):
    return page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True))


def tap(page, *names):
    for name in names:
        control(page, name).tap()


def expect_word(page, word):
    expect(page.locator(".caption strong")).to_have_text(word)


def rows(page):
    script = "rows => rows.map(row => [...row.querySelectorAll(':enabled')].map(cell => cell.value || '_').join(' '))"
    return [row.upper() for row in page.locator(".rows .row:visible").evaluate_all(script)]


def paste(page, cell, text):
    script = """(cell, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        cell.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
    }"""
    page.locator(cell).evaluate(script, text)


def picture(page):
    return np.asarray(Image.open(io.BytesIO(page.request.get(page.locator("#view").get_attribute("src")).body())), int)


def shown_result(page, store):
    return store.fetch(re.search(r"answers/([\w-]+)", page.url)[1]).result


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_the_first_word_is_one_tap_from_choosing_a_screenshot(page, sample):
    page.goto("/")
    assert fits_the_screen(page)
    choose(page, sample["wordbrain"])
    tap(page, "One word at a time")
    first, second, *_ = page.locator(".word span").all_inner_texts()
    expect_word(page, first)
    expect(page.locator("#view")).to_be_in_viewport(ratio=0.99)
    tap(page, "Took it")
    expect_word(page, second)
    page.reload()
    expect(page.locator(".word.played")).to_have_text(first)
    tap(page, "Back", "Back to your last puzzle")
    expect_word(page, second)


@pytest.mark.parametrize(
    ("hint", "query", "name", "then"),
    [
        (True, "", "Show a hint", "C…"),
        (True, "?reveal=2", "Next letter", "CAT"),
        (False, "", "One word at a time", "CAT"),
        (False, "?step=0", "Refused it", "DOG"),
    ],
)
def test_a_double_tap_is_one_step(page, answer, hint, query, name, then):
    page.goto(answer(SEARCH, hint=hint) + query)
    control(page, name).tap(trial=True)
    box, asked = control(page, name).bounding_box(), []
    spot = box["x"] + 20, box["y"] + box["height"] / 2
    page.on("request", lambda sent: sent.resource_type == "fetch" and not sent.redirected_from and asked.append(sent))
    page.animate_at(0)  # so that the second tap comes at once, however slow this machine
    page.touchscreen.tap(*spot)
    expect_word(page, then)
    page.touchscreen.tap(*spot)
    page.animate_at(100)
    control(page, "Correct").tap(trial=True)
    assert len(asked) == 1


def test_i_found_it_shows_the_word_and_the_next_hint_is_after_the_falls(page, answer, store):
    page.goto(answer(FALLING, hint=True))
    unplayed = picture(page)
    tap(page, "Show a hint", "I found it")
    expect(page.locator(".caption")).to_have_text("CAT Is this the word that you found?")
    assert not shown_result(page, store).puzzle.lock
    tap(page, "Yes")
    expect(page.locator(".said")).to_contain_text("CAT")
    top = slice(0, len(unplayed) // 2 - 20)
    assert unplayed[top].min() < 100 < picture(page)[top].min()  # the top row's letters have gone
    tap(page, "Show a hint")
    expect(page.locator(".caption")).to_have_text("D… row 2, column 1")
    assert "DOG" not in page.content()


def test_words_stepped_past_stay_played_and_undo_takes_all_back(page, answer, store):
    page.goto(answer(SEARCH) + "?step=0")
    tap(page, "Next word", "Next word", "Refused it")
    expect_word(page, "OWL")
    puzzle = shown_result(page, store).puzzle
    assert (puzzle.locked, puzzle.ban) == ({"CAT", "DOG"}, ("HEN",))
    tap(page, "Undo")
    expect_word(page, "HEN")
    assert not shown_result(page, store).puzzle.lock


def test_no_quick_step_is_dropped(page, answer):
    page.goto(answer(SEARCH) + "?step=0")
    control(page, "Next word").tap(trial=True)
    box = control(page, "Next word").bounding_box()
    page.animate_at(0)
    for taps, word in ((1, "DOG"), (2, "OWL")):  # on a page that has just come, and while one is coming
        for _ in range(taps):
            page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        expect_word(page, word)
    page.animate_at(100)
    tap(page, "All")
    expect(page.locator(".word.played")).to_have_text(["CAT", "DOG", "HEN"])


def test_the_next_hint_is_where_the_first_was_and_another_move_can_be_given(page, answer):
    page.goto(answer("rack: SO\n_ _ _ _ _\n_ C A T _\n_ _ _ _ _", hint=True))
    place = control(page, "Show a hint").bounding_box()
    tap(page, "Show a hint")
    assert control(page, "Next letter").bounding_box() == pytest.approx(place, abs=8)
    tap(page, "I found it", "No, another")
    expect(page.locator("#own-word :focus")).to_be_in_viewport()


def test_a_picture_that_fails_can_be_tried_again(page, answer):
    page.route(re.compile(r"view\.jpg$"), lambda route: route.abort(), times=1)
    page.goto(answer(SEARCH))
    expect(page.get_by_role("alert")).to_have_text("The picture could not be loaded.")
    tap(page, "Try again")
    expect(page.locator("#view")).not_to_have_js_property("naturalWidth", 0)


def test_trying_again_sends_the_form_as_it_is_now(page, answer):
    page.goto(answer(SEARCH) + "/edit")
    page.route("**/edit", lambda route: route.abort(), times=1)
    tap(page, "Solve")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.locator("[name=words]").fill("owl")
    tap(page, "Try again")
    expect(page.locator(".word span")).to_have_text(["OWL"])


def test_the_reading_outlasts_clearing_and_a_reload(page, answer):
    page.goto(answer(SEARCH) + "/edit")
    read = rows(page)
    tap(page, "Clear")
    page.reload()
    assert rows(page) == read
    tap(page, "Clear")
    page.keyboard.type("z")
    page.reload()
    assert rows(page)[0] == "Z _ _ _"
    tap(page, "Undo")
    assert rows(page) == read


def test_guesses_are_typed_in_rows_and_their_colours_tapped(page, store):
    page.goto("/type?game=wordle")
    page.keyboard.type("slatecream")
    for row, letter in [(1, 3), (1, 5), *((2, letter) for letter in (2, 3, 4, 5) for _ in "YG")]:
        page.get_by_label(f"Row {row}, letter {letter}:").tap()
    tap(page, "Solve")
    expect(control(page, "These colours")).to_be_visible()
    result = shown_result(page, store)
    assert (result.rows, result.puzzle.marks) == (["S L A T E", "C R E A M"], ("--Y-Y", "-GGGG"))


def test_each_of_several_boards_is_drawn_and_has_its_colours_tapped(page, answer):
    page.goto(answer("boards: 2\nmarks: -Y--G/GG---\nSLATE\n"))
    assert picture(page).shape[1] > 2 * picture(page).shape[0]
    page.get_by_label("2, letter 1").tap()
    tap(page, "These colours")
    expect(page.locator(".said")).to_be_visible()
    tap(page, "Correct the puzzle")
    page.get_by_label("Board 1, row 2, letter 5:").tap()
    expect(page.locator("[name=marks]")).to_have_value("-Y--G/GG---, ----Y/Y----")


def test_long_tiles_are_typed_with_spaces_between(page):
    page.goto("/type?game=quartiles&rows=2&columns=2")
    page.keyboard.type("rsy ligh tr\nsi")
    assert rows(page) == ["RSY LIGH", "TR SI"]


def test_refusing_one_place_of_a_word_leaves_the_other(page, answer):
    page.goto(answer("words: CAT\nCAT\nXXX\nCAT") + "?step=0")
    tap(page, "Refused it")
    expect(page.locator(".caption")).to_have_text("CAT 1 of 1 · row 3, column 1, right")


def test_the_same_file_is_sent_again_after_back(page):
    page.goto("/")
    for _ in range(2):
        assert page.locator("input[type=file]").first.input_value() == ""
        choose(page, SEARCH.encode())
        expect(page.locator("h1")).to_have_text("Word search")
        page.go_back()


@pytest.mark.parametrize("stalled", ["upload", "step", "picture"])
def test_a_stalled_request_times_out_and_can_be_tried_again(page, answer, stalled):
    page.clock.install()
    page.goto("/" if stalled == "upload" else answer(SEARCH))
    held = re.compile({"upload": r"\d/$", "step": r"(?<!jpg)\?step=2", "picture": r"jpg\?step=2"}[stalled])
    routes = []
    page.route(held, lambda route: routes.append(route), times=1)
    with page.expect_request(held):
        choose(page, SEARCH.encode()) if stalled == "upload" else page.locator("#word-2").tap()
    page.clock.fast_forward(60_000)
    expect(page.get_by_role("alert")).to_have_text("The server is taking too long.")
    routes[0].abort()
    tap(page, "Try again")
    expect(page.locator(".word") if stalled == "upload" else page.locator("[aria-current].word")).to_contain_text(
        ["HEN"]
    )


def test_while_stepping_the_warning_stays_and_the_path_is_clear(page, store):
    result = solve("game: boggle\nwords: CAT\nCAT\nXXX\nTAC")
    result = replace(result, doubtful=[(row, column) for row in (0, 2) for column in range(3)])
    page.goto(f"/answers/{store.keep(Attempt(result))}")
    tap(page, "One word at a time")
    expect(page.locator(".warned")).to_contain_text("A letter of this word may be")
    page.mouse.wheel(0, 500)
    expect(page.locator(".warned")).to_be_in_viewport()
    red, _, blue = picture(page).transpose(2, 0, 1)
    amber, (height, width) = red - blue > (AMBER[0] - AMBER[2]) / 2, red.shape
    # From the middle of a row's first tile to that of its last: the frames cross the row that has no path.
    crossed = [amber[round(height * (row + 0.9) / 3.8), width // 4 : -width // 4].any() for row in (0, 2)]
    assert sorted(crossed) == [False, True]


def test_the_picture_in_view_is_saved_and_nothing_scrolls_sideways(page, answer, store):
    word = "ABCDEFGHIJKLMNOPQRSTUVWXYZABCDEFGH"
    page.goto(answer(f"words: CAT, {word}\n{word}\n{'CAT'.ljust(len(word), 'X')}"))
    page.locator("#word-1").tap()
    expect_word(page, word)
    assert fits_the_screen(page)
    with page.expect_download() as saved:
        tap(page, "Save")
    assert saved.value.path().read_bytes() == shown_result(page, store).png(0, 1)
    for url in (answer(SEARCH, hint=True) + "?reveal=1", "/type?game=scrabble", "/type?game=wheel", "/type", "/phone"):
        page.goto(url)
        assert fits_the_screen(page), url


def test_colours_are_entered_by_tapping(page, answer, store):
    page.goto(answer("game: wordle\n"))
    assert page.locator("#view").evaluate("view => view.naturalWidth")
    page.get_by_label("The word that you played").fill("crane")
    for letter in (2, 5, 5):
        page.get_by_label(f"Letter {letter}").tap()
    assert fits_the_screen(page)
    tap(page, "These colours")
    expect(page.locator(".said")).to_contain_text("You played CRANE")
    result = shown_result(page, store)
    assert (result.rows, result.puzzle.marks) == (["C R A N E"], ("-Y--G",))


@pytest.mark.parametrize(
    "event", ["new ClipboardEvent('paste', {clipboardData: data})", "new DragEvent('drop', {dataTransfer: data})"]
)
def test_paste_and_drop(page, event):
    page.goto("/")
    script = "const data = new DataTransfer(); data.items.add(new File([text], 'a.png'));"
    page.evaluate(f"text => {{ {script} document.dispatchEvent({event}); }}", SEARCH)
    expect(page.locator("h1")).to_have_text("Word search")


def test_hint_only_is_remembered_and_showing_all_asks_first(page):
    page.goto("/")
    page.get_by_role("switch", name="Hint only").check()
    page.reload()
    choose(page, SEARCH.encode())
    page.once("dialog", lambda dialog: dialog.dismiss())
    tap(page, "Show all", "Show a hint")
    expect_word(page, "C…")
    page.once("dialog", lambda dialog: dialog.accept())
    tap(page, "Show all")
    expect(page.locator(".word")).to_have_count(4)


def test_a_doubtful_letter_is_corrected_in_three_taps(page, misread):
    page.goto(misread)
    page.get_by_text("2 letters may be misread").tap()
    page.locator(".doubt").first.get_by_text("O", exact=True).tap()
    tap(page, "Solve")
    expect(page.locator(".word span")).to_have_text(["CAT", "DOG"])


def test_typed_letters_land_in_their_row(page, misread):
    page.goto(f"{misread}/edit")
    page.locator("#cell-1-0").tap()
    page.keyboard.type("abcd\nefghi")
    assert rows(page) == ["C A T X", "A B C D", "E F G I", "X X X X"]
    page.goto("/type?game=boggle&rows=3&columns=2")
    page.keyboard.type("ab\ncdef")
    assert rows(page) == ["A B", "C D", "E F"]


def test_tiles_of_several_letters_with_values_and_bonuses_are_typed(page, store):
    page.goto("/type?game=boggle&rows=2&columns=3")
    page.keyboard.type("qu10i1")
    tap(page, "Hole or block", "Several letters")
    page.keyboard.type("th\ne1t2")
    tap(page, "2W")
    page.keyboard.type("s")
    assert rows(page) == ["QU10 I1 .", "TH E1 S2+2W"]
    tap(page, "Solve")
    expect(page.locator(".word", has_text="THIS").first).to_be_visible()
    board = shown_result(page, store).puzzle.board
    assert (board.values[0, 0], board.bonuses) == (10, {(1, 2): "2W"})


def test_a_typed_puzzle_outlasts_a_reload_a_refusal_and_back(page):
    page.goto("/type?game=boggle")
    page.get_by_label("Rows", exact=True).fill("2")
    page.locator("[name=game]").select_option("wordbrain")
    page.locator("#cell-0-0").tap()
    page.keyboard.type("catsdogs")
    page.get_by_label("Word lengths").fill("four")
    page.reload()
    tap(page, "Solve")
    expect(page.get_by_role("alert")).to_contain_text("whole number")
    page.get_by_label("Word lengths").fill("4, 4")
    tap(page, "Solve")  # and it solves, though the size was changed
    expect(page.locator(".word")).to_have_count(2)
    page.go_back()
    expect(page.get_by_label("Word lengths")).to_have_value("4, 4")
    assert rows(page) == ["C A T S", "D O G S"]
    page.goto("/")
    page.goto("/type?game=boggle")
    assert rows(page) == ["_ _ _ _"] * 4


def test_shrinking_and_pasting_can_be_undone(page, answer):
    page.goto(answer(SEARCH) + "/edit")
    typed = rows(page)
    page.get_by_label("Columns", exact=True).fill("2")
    assert rows(page) == [row[:3] for row in typed]
    tap(page, "Undo")
    assert rows(page) == typed
    paste(page, "#cell-3-2", "a b c\ndef")
    assert rows(page)[2:] == ["H E N X _", "O W A B C", "_ _ D E F"]
    tap(page, "Undo")
    assert rows(page) == typed


def test_corrections_and_rings_are_kept_while_corners_are_marked(page, misread, store):
    def rings():
        return page.locator(".handle").evaluate_all("rings => rings.map(ring => ring.style.cssText)")

    def mark_corners():
        """The form has its own Rows and Back, and stays until the next page has come."""
        tap(page, "Wrong grid? Mark its corners")
        page.wait_for_url("**/corners")

    page.goto(f"{misread}/edit")
    page.locator("[name=game]").select_option("boggle")
    page.locator("[name=words]").fill("cot, hen")
    mark_corners()
    tap(page, "Back")
    expect(page.locator("[name=words]")).to_have_value("cot, hen")
    mark_corners()
    page.get_by_label("Rows", exact=True).fill("3")
    page.locator(".handle").nth(2).tap(trial=True)
    boxes = [handle.bounding_box() for handle in page.locator(".handle").all()]
    for box in boxes[2:]:
        page.mouse.move(box["x"] + 20, box["y"] + 20)
        page.mouse.down()
        page.mouse.move(box["x"] + 20, box["y"] + 20 - (box["y"] - boxes[0]["y"]) / 3)
        page.mouse.up()
    marked = rings()
    tap(page, "Read the letters")
    expect(page.locator("h1")).to_have_text("Boggle")
    result = shown_result(page, store)
    assert (result.rows, result.puzzle.words) == (["C A T X", "D O G X", "H E N X"], ("COT", "HEN"))
    page.go_back()
    expect(page.get_by_label("Rows", exact=True)).to_have_value("3")
    assert rings() == marked


@pytest.mark.parametrize("clues", ["game: crossword", "game: wheel\nwheel: TACB"])
def test_a_word_written_in_is_drawn_on_the_screenshot(page, answer, clues):
    url, pictures = answer(f"{clues}\n_ _ _\n_ . .\n_ . .", hint=True, pictured=True), []
    for word in ("cat", "cab"):
        page.goto(f"{url}/edit")
        page.locator("#cell-0-0").tap()
        page.keyboard.type(word)
        tap(page, "Solve")
        expect(control(page, "Show a hint")).to_be_visible()
        pictures.append(picture(page))
    assert np.abs(pictures[0] - pictures[1]).max() > 60


def test_an_empty_crossword_has_a_way_on(page, answer):
    page.goto("/type?game=crossword&rows=3&columns=3")
    tap(page, "Solve", "One word at a time")
    expect(page.locator(".caption")).to_contain_text("1 of 6")
    page.goto(answer("game: crossword\n_ _ _\n_ . _\n_ _ _", pictured=True))
    tap(page, "Add letters or clues")
    expect(page.locator("h1")).to_have_text("Correct the puzzle")


def test_without_javascript_a_puzzle_is_sent_resized_and_gone_back_to(phone, port):
    page = phone(f"http://127.0.0.1:{port}", java_script_enabled=False, reduced_motion="reduce")
    page.goto("/")
    choose(page, SEARCH.encode())
    for name in ("Solve", "Correct the puzzle"):
        control(page, name).press("Enter")
    page.get_by_label("Rows", exact=True).fill("2")
    control(page, "Resize").press("Enter")
    expect(page.locator("[name=cell]")).to_have_count(8)
    control(page, "Solve").press("Enter")
    expect(page.locator(".word span")).to_have_text(["CAT", "DOG"])
    page.go_back()
    expect(page.locator("[name=cell]")).to_have_count(8)


def test_an_absurd_body_is_refused_in_json_before_it_is_sent(port):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("POST", "/api/solve", headers={"Content-Length": str(2**32)})
    response = connection.getresponse()
    assert (response.status, json.load(response)["status"]) == (413, "error")

"""The app under waitress, in Chromium at a phone's size."""

import http.client
import json
import shutil
import socket
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from solve_shot.server.app import create_app
from solve_shot.server.serving import create_server

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def app():
    return create_app()


@pytest.fixture(scope="module")
def port(app):
    listener = socket.create_server(("127.0.0.1", 0))
    server = create_server(app, listener)
    Thread(target=server.run, daemon=True).start()
    yield listener.getsockname()[1]
    server.task_dispatcher.shutdown()


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on the PATH; `make test` installs it")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, port, request):
    """A phone, on which no script may fail and nothing may break the content security policy."""
    with browser.new_context(base_url=f"http://127.0.0.1:{port}", **PHONE, **getattr(request, "param", {})) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        yield page
    assert faults == []


def choose(page, data):
    page.locator("input[type=file]").first.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": data})


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def cells(page):
    return page.locator("[name=cell]").evaluate_all("cells => cells.map(cell => cell.value)")


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_upload_step_lock_ban_and_undo(page, sample):
    page.goto("/")
    choose(page, sample["wordbrain"])
    expect(page.locator("h1")).to_have_text("WordBrain")
    first, second, third, *_ = page.locator(".word span").all_inner_texts()
    caption = page.locator(".caption strong")

    page.locator("#word-1").tap()
    expect(caption).to_have_text(second)
    assert page.locator("#view").evaluate("view => view.naturalWidth && view.src.includes('step=1')")
    expect(page.locator("#view")).to_be_in_viewport(ratio=0.99)
    page.get_by_label("Next word").tap()
    expect(caption).to_have_text(third)
    page.evaluate("previous.click(), previous.click()")
    expect(caption).to_have_text(first)

    button(page, "The game took it").tap()
    expect(page.locator(".word.played")).to_have_text(first)
    expect(caption).to_have_text(second)
    button(page, "The game refused it").tap()
    expect(page.locator(".said")).to_contain_text(f"refused {second}")
    assert second not in page.locator(".word span").all_inner_texts()
    button(page, "Undo").tap()
    expect(caption).to_have_text(second)
    page.reload()
    expect(caption).to_have_text(second)
    assert fits_the_screen(page)


@pytest.mark.parametrize(
    "event", ["new ClipboardEvent('paste', {clipboardData: data})", "new DragEvent('drop', {dataTransfer: data})"]
)
def test_paste_and_drop(page, sample, event):
    page.goto("/")
    script = "const data = new DataTransfer(); data.items.add(new File([new Uint8Array(bytes)], 'a.png'));"
    page.evaluate(f"bytes => {{ {script} document.dispatchEvent({event}); }}", list(sample["boggle"]))
    expect(page.locator("h1")).to_have_text("Boggle")


def test_a_correction_by_runner_up_and_by_typing(page, misread):
    page.goto(misread)
    page.get_by_text("2 letters may be misread").tap()
    page.locator(".doubt").first.get_by_text("O", exact=True).tap()
    expect(page.locator("#cell-1-1")).to_have_value("O")
    page.locator("#cell-2-1").tap()
    expect(page.locator(".keys .choices")).to_have_text("E")
    page.keyboard.type("e")
    expect(page.locator(".doubtful")).to_have_count(0)
    button(page, "Solve").tap()
    expect(page.locator(".word span")).to_have_text(["CAT", "DOG", "HEN"])


def test_typing_goes_from_one_doubt_to_the_next(page, misread):
    page.goto(f"{misread}/edit")
    page.locator("#cell-1-1").tap()
    page.locator(".keys .choices").get_by_text("O").tap()
    expect(page.locator("#cell-2-1")).to_be_focused()


def test_hint_mode_is_remembered_and_spoils_nothing(page):
    page.goto("/")
    page.get_by_role("switch").check()
    page.reload()
    expect(page.get_by_role("switch")).to_be_checked()
    choose(page, b"words: GALAXY\nGALAXY\nXXXXXX")
    page.get_by_text("Show where a word starts").tap()
    expect(page.locator(".caption strong")).to_have_text("G…")
    page.get_by_text("Next letter").tap()
    expect(page.locator(".caption strong")).to_have_text("GA…")
    assert "GALAXY" not in page.content()
    page.get_by_text("Whole word").tap()
    expect(page.locator(".caption strong")).to_have_text("GALAXY")


def test_a_typed_puzzle(page):
    page.goto("/")
    page.get_by_text("Type it in").tap()
    page.get_by_text("Boggle").tap()
    page.get_by_label("Rows", exact=True).fill("2")
    button(page, "Resize").tap()
    expect(page.locator("[name=cell]")).to_have_count(8)
    expect(page.locator("#cell-0-0")).to_be_focused()
    page.keyboard.type("quix")
    page.keyboard.press("Backspace")
    button(page, "Hole or block").tap()
    button(page, "Several letters").tap()
    page.keyboard.type("th\netsa")
    assert [cell.upper() for cell in cells(page)] == ["QU", "I", ".", "TH", "E", "T", "S", "A"]
    button(page, "Solve").tap()
    expect(page.locator(".word", has_text="QUIET").first).to_be_visible()


def test_a_big_grid_takes_a_paste_and_scrolls_within_the_screen(page):
    page.goto("/type?game=wordsearch&rows=20&columns=20")
    page.locator("#cell-1-0").evaluate("""cell => {
        const data = new DataTransfer();
        data.setData("text", "c a t\\ndog");
        cell.dispatchEvent(new ClipboardEvent("paste", {clipboardData: data, bubbles: true}));
    }""")
    assert cells(page)[20:23] + cells(page)[40:43] == list("CATDOG")
    assert page.locator("#cell-0-0").bounding_box()["width"] >= 28
    assert fits_the_screen(page)


def test_dragging_the_corners_reads_another_grid(page, misread):
    page.goto(f"{misread}/corners")
    page.get_by_label("Rows", exact=True).fill("3")
    page.locator(".handle").nth(2).scroll_into_view_if_needed()
    boxes = [handle.bounding_box() for handle in page.locator(".handle").all()]
    for box in boxes[2:]:
        page.mouse.move(box["x"] + 20, box["y"] + 20)
        page.mouse.down()
        page.mouse.move(box["x"] + 20, box["y"] + 20 - (box["y"] - boxes[0]["y"]) / 3)
        page.mouse.up()
    button(page, "Read the letters").tap()
    page.get_by_text("Correct", exact=True).click()
    expect(page.locator("[name=cell]")).to_have_count(12)
    assert "".join(cells(page)) == "CATXDOGXHENX"


@pytest.mark.parametrize("page", [{"java_script_enabled": False}], indirect=True)
def test_without_javascript(page, sample):
    page.goto("/")
    choose(page, sample["wordsearch"])
    button(page, "Solve").click()
    page.get_by_text("Correct", exact=True).click()
    first, *_, last = page.locator("[name=words]").input_value().split(", ")
    page.locator("[name=words]").fill(f"{last}, {first}".lower())
    button(page, "Solve").click()
    expect(page.locator(".word")).to_have_count(2)
    page.locator(".word", has_text=last).click()
    expect(page.locator(".caption strong")).to_have_text(last)


def test_an_absurd_body_is_refused_in_json_before_it_is_sent(port):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("POST", "/api/solve", headers={"Content-Length": str(2**32)})
    response = connection.getresponse()
    assert (response.status, json.load(response)["status"]) == (413, "error")

import io
import shutil
import socket
from dataclasses import replace
from html.parser import HTMLParser
from threading import Thread
from typing import NamedTuple

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from werkzeug.datastructures import MultiDict

from solve_shot import parse_puzzle, samples, solve
from solve_shot.server.app import create_app
from solve_shot.server.attempts import Attempt
from solve_shot.server.serving import create_server
from solve_shot.vision.scene import SeenCell
from tools.render import render

PHONE = {"viewport": {"width": 320, "height": 640}, "is_mobile": True, "has_touch": True}
expect.set_options(timeout=30_000)


class Form(NamedTuple):
    attributes: dict
    fields: MultiDict


class Page(HTMLParser):
    """A reply's text, elements and form fields."""

    def __init__(self, response):
        super().__init__()
        self.status, self.html, self.url = response.status_code, response.text, response.request.path
        self.address = response.request.full_path.rstrip("?")
        self.elements, self.fields, self._texts, self._open = [], MultiDict(), [], {}
        self.forms, self._strays = [], []
        self.feed(self.html)
        for form_id, name, value in self._strays:
            self.form(id=form_id).fields.add(name, value)
        self.text = " ".join(" ".join(self._texts).split())

    def all(self, tag, **attributes):
        return [found for name, found in self.elements if name == tag and attributes.items() <= found.items()]

    def form(self, **attributes):
        return next(form for form in self.forms if attributes.items() <= form.attributes.items())

    def _add(self, name, value, form_id=None):
        self.fields.add(name, value)
        if form_id:
            self._strays.append((form_id, name, value))
        elif "form" in self._open:
            self.forms[-1].fields.add(name, value)

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        self.elements.append((tag, attributes))
        if tag == "form":
            self.forms.append(Form(attributes, MultiDict()))
        ticked = attributes.get("type") not in ("checkbox", "radio") or "checked" in attributes
        if tag == "input" and ticked and "name" in attributes:
            self._add(attributes["name"], attributes.get("value", "on"), attributes.get("form"))
        if tag == "option" and "selected" in attributes:
            self._add(self._open["select"], attributes["value"])
        self._open[tag] = attributes.get("name")

    def handle_endtag(self, tag):
        self._open.pop(tag, None)

    def handle_data(self, data):
        self._texts.append(data)
        if name := self._open.get("textarea"):
            self._add(name, data)


class Visitor:
    """A browser without JavaScript."""

    def __init__(self, client):
        self.client = client

    def get(self, url):
        return Page(self.client.get(url))

    def post(self, url, /, **fields):
        return Page(self.client.post(url, data=fields, follow_redirects=True))

    def upload(self, data, **fields):
        return self.post("/", image=(io.BytesIO(data), "shot.png"), **fields)

    def submit(self, page, **changes):
        return self.post(page.address, **page.fields.to_dict(flat=False) | changes)

    def send(self, form, **changes):
        return self.post(form.attributes["action"], **form.fields.to_dict(flat=False) | changes)


@pytest.fixture
def app():
    return create_app()


@pytest.fixture
def store(app):
    return app.extensions["store"]


@pytest.fixture
def jobs(app):
    return app.extensions["jobs"]


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def visitor(client):
    return Visitor(client)


@pytest.fixture(scope="session")
def sample():
    """Each game's sample, as bytes."""
    return {path.stem: path.read_bytes() for path in samples.paths()}


@pytest.fixture(scope="session")
def blank_image():
    file = io.BytesIO()
    Image.new("RGB", (300, 500), "white").save(file, "PNG")
    return file.getvalue()


@pytest.fixture
def misread(store):
    """The address of an answer in which the O of DOG, and the E of HEN, were misread and doubted."""
    shot = render(parse_puzzle("game: wordsearch\nwords: CAT, DOG, HEN\nCATX\nDOGX\nHENX\nXXXX")).shot
    doubts = {
        (1, 1): SeenCell("Q", 0.5, {"O": 0.3, "D": 0.2}, doubtful=True),
        (2, 1): SeenCell("F", 0.5, {"E": 0.5}, doubtful=True),
    }
    board = shot.puzzle.board.changed({cell: letter.text for cell, letter in doubts.items()})
    shot = replace(shot, grid=shot.grid.changed(doubts), puzzle=replace(shot.puzzle, board=board))
    return f"/answers/{store.keep(Attempt(solve(shot)))}"


@pytest.fixture(scope="module")
def serve():
    """Runs an app under waitress on loopback, and gives its port."""
    servers = []

    def start(app):
        listener = socket.create_server(("127.0.0.1", 0))
        servers.append(create_server(app, listener))
        Thread(target=servers[-1].run, daemon=True).start()
        return listener.getsockname()[1]

    yield start
    for server in servers:
        server.task_dispatcher.shutdown()


@pytest.fixture(scope="module")
def lasting_app():
    return create_app()


@pytest.fixture(scope="module")
def port(lasting_app, serve):
    """A module that uses it makes `lasting_app` its `app`."""
    return serve(lasting_app)


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on the PATH; `make test` installs it")
    with sync_playwright() as playwright:
        # The hosting test's certificate is from its own proxy's authority.
        yield playwright.chromium.launch(executable_path=program, args=["--ignore-certificate-errors"])


@pytest.fixture
def phone(browser):
    """Opens a small phone's page, on which no script may fail and nothing may break the content security policy."""
    contexts, faults = [], []

    def open_page(base_url, **options):
        contexts.append(browser.new_context(base_url=base_url, **PHONE, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        session = contexts[-1].new_cdp_session(page)
        session.send("Animation.enable")
        page.animate_at = lambda rate: session.send("Animation.setPlaybackRate", {"playbackRate": rate})
        page.animate_at(100)  # a new page takes no taps for a moment
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []

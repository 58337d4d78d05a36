import io
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from PIL import Image
from werkzeug.datastructures import MultiDict

from solve_shot import parse_puzzle, samples, solve
from solve_shot.server.app import create_app
from solve_shot.server.desk import Attempt
from solve_shot.vision.grid import Letter
from tools.render import render


class Page(HTMLParser):
    """A reply's text, elements and form fields."""

    def __init__(self, response):
        super().__init__()
        self.status, self.html, self.url = response.status_code, response.text, response.request.path
        self.elements, self.fields, self._texts, self._open = [], MultiDict(), [], {}
        self.feed(self.html)
        self.text = " ".join(" ".join(self._texts).split())

    def all(self, tag, **attributes):
        return [found for name, found in self.elements if name == tag and attributes.items() <= found.items()]

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        self.elements.append((tag, attributes))
        ticked = attributes.get("type") not in ("checkbox", "radio") or "checked" in attributes
        if tag == "input" and ticked:
            self.fields.add(attributes["name"], attributes.get("value", "on"))
        if tag == "option" and "selected" in attributes:
            self.fields.add(self._open["select"], attributes["value"])
        self._open[tag] = attributes.get("name")

    def handle_endtag(self, tag):
        self._open.pop(tag, None)

    def handle_data(self, data):
        self._texts.append(data)
        if name := self._open.get("textarea"):
            self.fields.add(name, data)


class Visitor:
    """A browser without JavaScript."""

    def __init__(self, client):
        self.client = client

    def get(self, url):
        return Page(self.client.get(url))

    def post(self, url, **fields):
        return Page(self.client.post(url, data=fields, follow_redirects=True))

    def upload(self, data, **fields):
        return self.post("/", image=(io.BytesIO(data), "shot.png"), **fields)

    def submit(self, page, **changes):
        return self.post(page.url, **page.fields.to_dict(flat=False) | changes)


@pytest.fixture
def app():
    return create_app()


@pytest.fixture
def desk(app):
    return app.extensions["desk"]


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
def misread(desk):
    """The address of an answer in which the O of DOG, and the E of HEN, were misread and doubted."""
    shot = render(parse_puzzle("game: wordsearch\nwords: CAT, DOG, HEN\nCATX\nDOGX\nHENX\nXXXX")).shot
    doubts = {(1, 1): Letter("Q", 0.5, ("O", "D"), doubtful=True), (2, 1): Letter("F", 0.5, ("E",), doubtful=True)}
    board = shot.puzzle.board.changed({cell: letter.text for cell, letter in doubts.items()})
    shot = replace(shot, grid=shot.grid.changed(doubts), puzzle=replace(shot.puzzle, board=board))
    return f"/answers/{desk.keep(Attempt(solve(shot)))}"

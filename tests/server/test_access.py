import logging
import re
from pathlib import Path

import pytest

from solve_shot import server
from solve_shot.server.app import create_app
from solve_shot.server.settings import Settings

TOKEN = "a-token-of-22-letters_"
PUZZLE = "words: CAT\nCAT\nXXX"


@pytest.fixture
def lan_client():
    return create_app(Settings(TOKEN)).test_client()


@pytest.mark.parametrize(
    ("host", "alone", "on_lan"),
    [
        ("localhost:8000", 200, 200),
        ("127.0.0.1:8000", 200, 200),
        ("[::1]:8000", 200, 200),
        ("192.168.1.20:8000", 400, 200),
        ("other.example", 400, 400),
        ("localhost.other.example", 400, 400),
    ],
)
def test_only_our_own_hosts_are_answered(client, lan_client, host, alone, on_lan):
    assert client.get("/", headers={"Host": host}).status_code == alone
    assert lan_client.get(f"/?token={TOKEN}", headers={"Host": host}).status_code == on_lan


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({}, 200),
        ({"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_posts_from_other_sites_are_refused(client, headers, code):
    assert client.post("/api/solve", data=PUZZLE, headers=headers).status_code == code


@pytest.mark.parametrize("query", ["", "?token=", "?token=wrong", "?token=é"])
def test_the_network_needs_the_token(lan_client, query):
    page, reply = lan_client.get(f"/{query}"), lan_client.post(f"/api/solve{query}", data=PUZZLE)
    assert (page.status_code, reply.status_code, reply.json["status"]) == (401, 401, "error")
    assert "QR code" in page.text
    assert TOKEN not in page.text + str(page.headers)


def test_the_link_lets_a_browser_in_for_good(lan_client):
    assert "HttpOnly" in lan_client.get(f"/?token={TOKEN}").headers["Set-Cookie"]
    assert lan_client.get("/type").status_code == 200


@pytest.mark.parametrize("way", [{"query_string": {"token": TOKEN}}, {"headers": {"Authorization": f"Bearer {TOKEN}"}}])
def test_a_script_sends_the_token_either_way(lan_client, way):
    assert lan_client.post("/api/solve", data=PUZZLE, **way).status_code == 200


@pytest.mark.parametrize("url", ["/", "/type?game=boggle", "/nowhere"])
def test_pages_have_a_policy_and_are_not_cached(client, url):
    headers = client.get(url).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"


def test_nothing_is_loaded_from_other_hosts():
    files = [path for path in Path(server.__file__).parent.rglob("*") if path.suffix in (".html", ".css", ".js")]
    assert files
    assert not [path for path in files if re.search(r"https?://", path.read_text())]


def test_a_failure_is_logged_without_the_screenshots_id(client, store, monkeypatch, caplog):
    monkeypatch.setattr(store, "fetch", lambda _: 1 / 0)
    with caplog.at_level(logging.ERROR):
        response = client.get("/answers/private-id")
    assert "ZeroDivisionError" in caplog.text
    assert "private-id" not in caplog.text
    assert "ZeroDivisionError" not in response.text

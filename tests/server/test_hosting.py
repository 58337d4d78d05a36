"""The hosted mode, behind a real Caddy on loopback."""

import http.client
import json
import os
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import closing, suppress
from itertools import count
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from solve_shot.server.app import create_app
from solve_shot.server.settings import Settings

TOKEN = "a-token-of-22-letters_"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
PUZZLE = "words: CAT\nCAT\nXXX"
RATE_LIMIT = 8
CADDYFILE = """{{
    admin off
    auto_https disable_redirects
    skip_install_trust
    default_bind 127.0.0.1
}}
{url} {{
    tls internal
    reverse_proxy 127.0.0.1:{port}
}}
"""
_ADDRESSES = (f"127.0.0.{last}" for last in count(2))


class Hosted(NamedTuple):
    url: str
    proxy_port: int
    own_port: int
    authority: str


def ask(connection, path, body=None, headers=None):
    with closing(connection):
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        response = connection.getresponse()
        response.text = response.read().decode()
        return response


def through_proxy(hosted, address="127.0.0.1"):
    trust = ssl.create_default_context(cafile=hosted.authority)
    return http.client.HTTPSConnection("localhost", hosted.proxy_port, context=trust, source_address=(address, 0))


@pytest.fixture(scope="module")
def hosted(serve, tmp_path_factory):
    if not shutil.which("caddy"):
        pytest.skip("Caddy is not on the PATH; `make test` installs it")
    with socket.create_server(("127.0.0.1", 0)) as free:
        proxy_port = free.getsockname()[1]
    url, home = f"https://localhost:{proxy_port}", tmp_path_factory.mktemp("caddy")
    port = serve(create_app(Settings(TOKEN, url, rate_limit=RATE_LIMIT)))
    (home / "Caddyfile").write_text(CADDYFILE.format(url=url, port=port))
    environment = os.environ | dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(home))
    hosted = Hosted(url, proxy_port, port, str(home / "caddy/pki/authorities/local/root.crt"))
    with subprocess.Popen(["caddy", "run"], cwd=home, env=environment) as caddy:
        try:
            deadline = time.monotonic() + 120
            while caddy.poll() is None and time.monotonic() < deadline:
                with suppress(OSError):
                    ask(through_proxy(hosted), "/offline")
                    break
                time.sleep(0.1)
            yield hosted
        finally:
            caddy.kill()


@pytest.fixture
def another_address():
    """Gives another client's address on loopback each time."""
    try:
        socket.create_server((next(_ADDRESSES), 0)).close()
    except OSError:
        pytest.skip("This system's loopback has one address")
    return _ADDRESSES.__next__


def test_the_token_is_required_and_its_cookie_is_secure(hosted):
    assert ask(through_proxy(hosted), "/").status == ask(through_proxy(hosted), "/api/solve", PUZZLE).status == 401
    page = ask(through_proxy(hosted), f"/?token={TOKEN}")
    assert page.status == 200
    assert {"Secure", "HttpOnly"} <= set(page.headers["Set-Cookie"].split("; "))
    assert page.headers["Strict-Transport-Security"]
    assert json.loads(ask(through_proxy(hosted), "/api/solve", PUZZLE, BEARER).text)["status"] == "solved"


def test_what_needs_no_token_does_not_hold_it(hosted):
    for path in ("/manifest.webmanifest", "/service-worker.js", "/offline"):
        reply = ask(through_proxy(hosted), path)
        assert (reply.status, TOKEN in reply.text) == (200, False)


def test_the_shortcuts_page_has_this_servers_address(hosted):
    page = ask(through_proxy(hosted), "/phone", headers=BEARER)
    assert f"{hosted.url}/api/solve?format=png&amp;token={TOKEN}" in page.text


def test_forwarded_headers_are_believed_only_from_the_proxy(hosted, another_address):
    headers = BEARER | {"Host": "localhost", "X-Forwarded-Proto": "https", "X-Forwarded-For": another_address()}
    from_proxy, from_other = (
        ask(http.client.HTTPConnection("127.0.0.1", hosted.own_port, source_address=(address, 0)), "/", None, headers)
        for address in ("127.0.0.1", another_address())
    )
    assert (from_proxy.status, from_other.status) == (200, 403)
    assert "--proxy" in from_other.text


def test_each_client_has_its_own_rate_limit_whatever_it_says_of_itself(hosted, another_address):
    def post(address):
        return ask(through_proxy(hosted, address), "/api/solve", "", BEARER | {"X-Forwarded-For": another_address()})

    address = another_address()
    *allowed, refused = (post(address) for _ in range(RATE_LIMIT + 1))
    assert ({reply.status for reply in allowed}, refused.status) == ({400}, 429)
    assert f"{RATE_LIMIT} puzzles a minute" in json.loads(refused.text)["message"]
    assert 0 < int(refused.headers["Retry-After"]) <= 60
    assert post(another_address()).status == 400


def test_ipv4_clients_behind_an_ipv6_proxy_have_a_limit_each(hosted):
    def post(client):
        headers = BEARER | {"Host": "localhost", "X-Forwarded-Proto": "https", "X-Forwarded-For": client}
        return ask(http.client.HTTPConnection("127.0.0.1", hosted.own_port), "/api/solve", "", headers).status

    assert [post("::ffff:192.0.2.1") for _ in range(RATE_LIMIT + 1)][-2:] == [400, 429]
    assert (post("::ffff:192.0.2.2"), post("192.0.2.1")) == (400, 429)


def test_it_can_be_installed_and_takes_a_share_even_while_offline(hosted, phone):
    page = phone(hosted.url)
    page.goto("/")
    page.get_by_label("Or paste the link here").fill(f"{hosted.url}/?token={TOKEN}")
    page.get_by_role("button", name="Go in").tap()
    expect(page.get_by_text("Choose a screenshot")).to_be_visible()
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.reload()
    session = page.context.new_cdp_session(page)
    errors = {error["errorId"] for error in session.send("Page.getInstallabilityErrors")["installabilityErrors"]}
    assert errors <= {"in-incognito"}
    target = json.loads(session.send("Page.getAppManifest")["data"])["share_target"]

    # As the system posts it, and as any site could: a navigation with no referrer.
    page.context.set_offline(True)
    page.evaluate(
        """([target, text]) => {
            const { action, method, enctype } = target;
            const form = Object.assign(document.createElement("form"), { action, method, enctype });
            const [input, shared] = [form.appendChild(document.createElement("input")), new DataTransfer()];
            shared.items.add(new File([text], "shot.png"));
            Object.assign(input, { type: "file", name: target.params.files[0].name, files: shared.files });
            const policy = { name: "referrer", content: "no-referrer" };
            document.head.append(Object.assign(document.createElement("meta"), policy));
            document.body.appendChild(form).submit();
        }""",
        [target, PUZZLE],
    )
    expect(page.locator("h1")).to_have_text("No connection")
    page.context.set_offline(False)
    posts = []
    page.on("request", lambda request: posts.extend([request.url] * (request.method == "POST")))
    page.get_by_role("link", name="Try again").tap()
    expect(offer := page.get_by_role("button", name="Solve the screenshot that you shared")).to_be_focused()
    assert not posts
    offer.tap()
    expect(page.locator(".word span")).to_have_text("CAT")
    assert page.evaluate("caches.keys()") == ["offline"]
    assert all(cookie["secure"] for cookie in page.context.cookies())

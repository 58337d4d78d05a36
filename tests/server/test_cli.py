import queue
import socket
import stat

import ifaddr
import pytest

from solve_shot import set_up, solve
from solve_shot.server import cli, lan, serving
from solve_shot.server.token_file import saved_token


@pytest.fixture(autouse=True)
def already_set_up(monkeypatch):
    monkeypatch.setattr(set_up, "is_due", lambda: False)


@pytest.fixture
def token_file(tmp_path, monkeypatch):
    monkeypatch.setenv("SOLVE_SHOT_TOKEN_FILE", str(tmp_path / "config" / "token"))
    return tmp_path / "config" / "token"


@pytest.fixture
def start(monkeypatch, capsys, token_file):
    """Runs the command up to the point of serving: gives the address asked for, the token and what was printed."""
    seen, listen = {}, socket.create_server

    def listen_on_loopback(address):
        seen["host"] = address[0]
        return listen(("127.0.0.1", 0))

    def serve(app, listener):
        run.settings = app.extensions["settings"]

    monkeypatch.setattr(socket, "create_server", listen_on_loopback)
    monkeypatch.setattr(serving, "warm_up", lambda _: print("loaded"))
    monkeypatch.setattr(serving, "serve", serve)

    def run(*arguments):
        assert cli.main(list(arguments)) == 0
        return seen["host"], run.settings.token, capsys.readouterr().out

    return run


def test_by_default_it_is_on_loopback_and_says_how_a_phone_gets_in(start, token_file):
    host, token, printed = start()
    assert (host, token, token_file.exists()) == ("127.0.0.1", None, False)
    assert printed.index("loaded") < printed.index("http://127.0.0.1:") < printed.index("--lan")


def test_the_first_start_sets_up_unless_told_not_to(start, monkeypatch):
    calls = []
    monkeypatch.setattr(cli.subprocess, "run", lambda call, check: calls.append(call[-1]))
    start()
    monkeypatch.setattr(set_up, "is_due", lambda: True)
    start("--no-setup")
    assert not calls
    start()
    assert calls == ["--setup"]


def test_a_desktop_gets_the_app_in_its_browser_but_never_the_token(start, monkeypatch):
    opened = queue.Queue()
    monkeypatch.setattr(cli.webbrowser, "open", opened.put)
    monkeypatch.setenv("DISPLAY", ":0")
    start()
    monkeypatch.setattr(cli.sys.stdout, "isatty", lambda: True)
    start("--lan"), start("--no-browser"), start()
    assert opened.get(timeout=10).startswith("http://127.0.0.1:") and opened.empty()


def test_lan_prints_a_link_and_a_code_with_a_token_that_lasts(start, token_file):
    host, token, printed = start("--lan")
    assert host == "0.0.0.0"
    assert f"/?token={token}" in printed
    assert "█" in printed
    assert stat.S_IMODE(token_file.stat().st_mode) == 0o600
    assert start("--lan")[1] == token
    renewed = start("--lan", "--renew-token")[1]
    assert token != renewed == start("--lan")[1]


@pytest.mark.parametrize("spoil", [lambda path: path.chmod(0o644), lambda path: path.write_bytes(b"\xff")])
def test_a_token_that_is_exposed_or_damaged_is_replaced(start, token_file, spoil):
    token = start("--lan")[1]
    spoil(token_file)
    assert token != start("--lan")[1] == saved_token(token_file)


def test_a_token_that_cannot_be_saved_still_guards_this_run(start, token_file):
    token_file.parent.write_text("a file, where the folder should be")
    assert start("--lan")[1]


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert cli.main(["--port", str(taken.getsockname()[1])]) == 2
    assert "Choose another with --port" in capsys.readouterr().err


def test_a_hosted_server_stays_on_loopback_and_prints_its_public_link_and_its_limit(start):
    host, token, printed = start("--public-url", "https://Words.Example.com:443/", "--rate-limit", "7")
    assert host == "127.0.0.1"
    assert f"https://words.example.com/?token={token}" in printed
    assert "7 puzzles a minute" in printed


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--public-url http://words.example.com", "must be https://"),
        ("--public-url https://example.com/words", "no path"),
        ("--public-url https://example.com --lan", "not allowed with"),
        ("--public-url https://example.com --proxy *", "one IPv4 address"),
        ("--listen 127.0.0.1", "give --public-url too"),
    ],
)
def test_unsafe_hosting_is_refused(arguments, said, capsys):
    with pytest.raises(SystemExit):
        cli.main(arguments.split())
    assert said in capsys.readouterr().err


def test_the_default_routes_address_comes_first(monkeypatch, tmp_path):
    adapters = {"lo": "127.0.0.1", "eth0": "192.168.56.1", "eth1": "172.16.0.2", "wlan0": "10.0.0.7"}
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    routes = tmp_path / "route"
    routes.write_text(
        "Iface Destination Gateway Flags RefCnt Use Metric Mask\n"
        "eth0 0038A8C0 00000000 0001 0 0 0 00FFFFFF\n"
        "eth1 00000000 010010AC 0003 0 0 900 00000000\n"
        "wlan0 00000000 0100000A 0003 0 0 600 00000000\n"
    )
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(lan, "ROUTES", routes)
    monkeypatch.setattr(lan.sys, "platform", "linux")
    assert lan.addresses() == ["10.0.0.7", "192.168.56.1", "172.16.0.2"]


def test_a_clue_book_is_set_once_for_every_request(monkeypatch, tmp_path, capsys):
    book, answers = tmp_path / "book.tsv", []

    def serve(app, _):
        puzzle = "1A: Grandmother's name for her green teapot\n_ _ _ _ _"
        answers.append(app.test_client().post("/api/solve", data=puzzle).json["solutions"][0]["words"][0]["word"])

    solve("1A: Pet\nC _ T")  # so that only the book is left to index
    monkeypatch.setenv("SOLVE_SHOT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(serving.solve_shot, "warm_up", lambda: None)
    monkeypatch.setattr(serving, "serve", serve)
    book.write_text("no table")
    assert cli.main(["--port", "0", "--clue-book", str(book)]) == 2
    assert "clue book" in capsys.readouterr().err
    book.write_text("answer\tclue\nZOLTA\tGrandmother's name for her green teapot\n")
    assert cli.main(["--port", "0", "--clue-book", str(book)]) == 0
    assert answers == ["ZOLTA"]

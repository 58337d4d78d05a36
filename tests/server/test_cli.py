import socket
import stat

import pytest

from solve_shot.server import cli, lan, serving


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
        seen["token"] = app.config["TOKEN"]
        listener.close()

    monkeypatch.setattr(socket, "create_server", listen_on_loopback)
    monkeypatch.setattr(serving, "warm_up", lambda _: print("loaded"))
    monkeypatch.setattr(serving, "serve", serve)

    def run(*arguments):
        assert cli.main(list(arguments)) == 0
        return seen["host"], seen["token"], capsys.readouterr().out

    return run


def test_by_default_it_is_on_loopback_and_says_how_a_phone_gets_in(start, token_file):
    host, token, printed = start()
    assert (host, token, token_file.exists()) == ("127.0.0.1", None, False)
    assert printed.index("loaded") < printed.index("http://127.0.0.1:") < printed.index("--lan")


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
    assert token != start("--lan")[1] == lan.saved_token(token_file)


def test_a_token_that_cannot_be_saved_still_guards_this_run(start, token_file):
    token_file.parent.write_text("a file, where the folder should be")
    assert start("--lan")[1]


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert cli.main(["--port", str(taken.getsockname()[1])]) == 2
    assert "Choose another with --port" in capsys.readouterr().err

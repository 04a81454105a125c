"""``wurmeln serve`` when it cannot serve. `test_web_page` runs it when it can."""

import socket
import sys

import pytest

from wurmeln_theory.cli import main


def refusal(capsys, *options):
    with pytest.raises(SystemExit) as stop:
        main(["serve", *options])
    printed = capsys.readouterr()
    assert stop.value.code == 2 and not printed.out and printed.err.count("\n") == 1
    return printed.err


def test_a_port_in_use(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in refusal(capsys, "--port", str(port))


@pytest.mark.parametrize("library", ["flask", "waitress"])
def test_without_the_web_extra(capsys, monkeypatch, library):
    monkeypatch.setitem(sys.modules, library, None)
    assert ".[web]" in refusal(capsys)


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--port", "70000"], "--port"), (["--length", "0"], "length"), (["--host", ""], "--host")],
)
def test_bad_options(capsys, options, cause):
    assert cause in refusal(capsys, *options)

"""``wurmeln serve`` when it cannot serve. `test_page` runs it when it can."""

import socket
import sys

import pytest


def refusal(run, *options):
    status, out, errors = run("serve", *options)
    assert status == 2 and not out and errors.count("\n") == 1
    return errors


def test_a_port_in_use(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in refusal(run, "--port", str(port))


@pytest.mark.parametrize("library", ["flask", "waitress"])
def test_without_the_web_extra(run, monkeypatch, library):
    monkeypatch.setitem(sys.modules, library, None)
    assert ".[web]" in refusal(run)


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--port", "70000"], "--port"), (["--length", "0"], "length"), (["--host", ""], "--host")],
)
def test_bad_options(run, options, cause):
    assert cause in refusal(run, *options)

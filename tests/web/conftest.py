import re
import subprocess
import sys

import pytest


@pytest.fixture(scope="session")
def page_address():
    """The address of ``wurmeln serve``, in a process of its own."""
    command = [sys.executable, "-m", "wurmeln_theory", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", address)
            yield address
        finally:
            server.terminate()

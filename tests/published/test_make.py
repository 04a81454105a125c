"""``make`` ends with a working .venv, whatever an earlier try left behind."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

MAKEFILE = Path(__file__).parents[2] / "Makefile"
pytestmark = pytest.mark.skipif(os.name == "nt" or not shutil.which("make"), reason="needs make and a shell")


@pytest.fixture
def old_python(tmp_path):
    """This Python, saying that it is 3.9."""
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "sitecustomize.py").write_text(
        "import sys\nsys.version_info = (3, 9, 0, 'final', 0)\n"
    )
    script = tmp_path / "old" / "python"
    script.write_text(f'#!/bin/sh\nPYTHONPATH="{script.parent}" exec "{sys.executable}" "$@"\n')
    script.chmod(0o755)
    return script


def make(folder, python):
    command = ["make", "-f", MAKEFILE, ".venv/pyvenv.cfg", f"PYTHON={python}"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def works(folder):
    code = "import pip, sys; assert sys.version_info >= (3, 11)"
    return subprocess.run([folder / ".venv/bin/python", "-c", code]).returncode == 0


def test_an_old_python_is_refused_and_leaves_nothing(tmp_path, old_python):
    done = make(tmp_path, old_python)
    assert done.returncode != 0
    assert "needs Python 3.11" in done.stderr
    assert not (tmp_path / ".venv").exists()


@pytest.mark.parametrize("fault", ["old", "gone", "no pip"])
def test_a_broken_venv_is_mended_and_a_sound_one_is_kept(tmp_path, old_python, fault):
    venv.create(tmp_path / ".venv", symlinks=True)
    python = tmp_path / ".venv/bin/python"
    if fault != "no pip":
        python.unlink()
        python.symlink_to(old_python if fault == "old" else tmp_path / "uninstalled")
    assert make(tmp_path, sys.executable).returncode == 0
    assert works(tmp_path)
    assert make(tmp_path, old_python).returncode == 0
    assert works(tmp_path)

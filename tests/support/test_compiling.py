"""Machine code is kept between runs, and is never stale, nor a cause of failure."""

import ast
import io
import os
import shutil
import subprocess
import sys
import tokenize
from pathlib import Path

import pytest

import wurmeln_theory as wt
from wurmeln_theory._support.compiling import _without_prose

PACKAGE = Path(wt.__file__).parent
HEADER = "from wurmeln_theory._support.compiling import kernel, subroutine\n"
OUTER = f"{HEADER}from wurmeln_theory.inner import inner\n@kernel\ndef outer():\n    return inner()\n"
CALL = "from wurmeln_theory.outer import outer; print(outer(), sum(outer.stats.cache_misses.values()))"


class Toy:
    """A package with our plumbing, and one kernel that calls into another file."""

    def __init__(self, folder):
        self.folder = folder
        self.package = folder / "wurmeln_theory"
        shutil.copytree(PACKAGE / "_support", self.package / "_support")
        shutil.copy(PACKAGE / "errors.py", self.package)
        (self.package / "__init__.py").touch()
        (self.package / "outer.py").write_text(OUTER)
        self.set_inner("return 1")

    def set_inner(self, body):
        (self.package / "inner.py").write_text(f"{HEADER}@subroutine\ndef inner():\n    {body}\n")

    def run(self, before="", cache="code"):
        """The kernel's answer, the number of times that it was compiled, and standard error."""
        environment = os.environ | {"NUMBA_CACHE_DIR": cache, "WURMELN_CACHE": cache}
        command = [sys.executable, "-c", before + CALL]
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return *map(int, done.stdout.split()), done.stderr


@pytest.fixture
def toy(tmp_path):
    return Toy(tmp_path)


def test_a_called_file_is_compiled_again_for_a_change_in_its_code_but_not_in_its_prose(toy):
    assert toy.run() == (1, 1, "")
    toy.set_inner('"""It\'s "one".\n\n    # 1\n    """\n    # so\n    return 1  # it is')
    assert toy.run() == (1, 0, "")
    toy.set_inner("return 22")
    assert toy.run() == (22, 1, "")


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
def test_an_empty_or_cut_file_is_compiled_again_and_mended(toy, ending):
    toy.run()
    (file,) = toy.folder.rglob(f"*.{ending}")
    for size in (file.stat().st_size // 2, 0):
        os.truncate(file, size)
        assert toy.run() == (1, 1, "")
    assert toy.run() == (1, 0, "")


def test_with_nowhere_to_keep_machine_code_it_is_compiled_afresh(toy):
    (toy.folder / "file").touch()  # no folder can be made under a file, not even by root
    assert toy.run(cache="file/cache") == (1, 1, "")


def test_a_terminal_is_told_once_of_compiling_and_not_of_loading(toy):
    terminal = "import sys; sys.stderr.isatty = lambda: True; "
    assert toy.run(terminal)[2].count("Compiling") == 1
    assert toy.run(terminal)[2] == ""


def code_tokens(source):
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    return [token for token in tokens if token.type != tokenize.COMMENT and token.string.strip()]


def test_the_fingerprint_drops_from_our_source_just_what_python_takes_for_prose():
    for path in PACKAGE.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        statements = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Expr)]
        strings = [node for node in statements if isinstance(getattr(node.value, "value", None), str)]
        docstrings = {(node.lineno, node.col_offset) for node in strings}
        expected = [token.string for token in code_tokens(source) if token.start not in docstrings]
        assert "".join(_without_prose(source).split()) == "".join("".join(expected).split()), path

"""Every example in the package's docstrings is true.

Each docstring starts with only ``wt`` imported, in an empty folder. They are read from the source, so that those of
constants and of cached properties count too.
"""

import ast
import doctest
from pathlib import Path

import pytest

import wurmeln_theory as wt

PACKAGE = Path(wt.__file__).parent


def docstrings_with_examples():
    for path in sorted(PACKAGE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Expr(ast.Constant(str(text))) if ">>>" in text:
                    name = f"{path.relative_to(PACKAGE).as_posix()}:{node.lineno}"
                    yield pytest.param(text, path, node.lineno, id=name)


@pytest.mark.parametrize(("text", "path", "line"), list(docstrings_with_examples()))
def test_a_docstring_does_what_it_shows(text, path, line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(text, {"wt": wt}, path.stem, str(path), line - 1)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(examples).failed == 0

"""Imports run one way through the packages."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import wurmeln_theory

ORDER = """version errors _support rules colours text games track tables strategies simulation board tournaments
    advice crib logs analysis charts report rooms web cli __main__""".split()  # noqa: SIM905
PACKAGE = Path(wurmeln_theory.__file__).parent


def modules_imported(node, with_types):
    """Every module imported under `node`, in functions too. Those for type checkers count only `with_types`."""
    match node:
        case ast.Import(names):
            yield from (alias.name for alias in names)
        case ast.ImportFrom("wurmeln_theory", names):
            yield from (f"wurmeln_theory.{alias.name}" for alias in names)
        case ast.ImportFrom(module):
            yield module
        case ast.If(ast.Name("TYPE_CHECKING")) if not with_types:
            return
        case _:
            for child in ast.iter_child_nodes(node):
                yield from modules_imported(child, with_types)


def imports(layer, with_types=True):
    """Each file of a package, or a lone module, with each module that it imports."""
    files = sorted([*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")])
    assert files
    for file in files:
        for module in modules_imported(ast.parse(file.read_text(encoding="utf-8")), with_types):
            yield file.relative_to(PACKAGE).as_posix(), module


def strays(layer, allowed, with_types=True):
    """The layer's imports from those of our packages that are not `allowed`."""
    ours = [
        (file, module) for file, module in imports(layer, with_types) if module.startswith("wurmeln_theory.")
    ]
    return [(file, module) for file, module in ours if module.split(".")[1] not in allowed]


def test_every_package_has_its_place():
    assert {path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")} == {
        "__init__",
        *ORDER,
    }


@pytest.mark.parametrize("layer", [layer for layer in ORDER if layer not in ("rules", "text")])
def test_no_package_imports_a_later_one(layer):
    assert strays(layer, ORDER[: ORDER.index(layer) + 1]) == []


def test_the_rules_look_ahead_only_for_the_words_that_show_them():
    assert strays("rules", ["errors"]) == [("rules.py", "wurmeln_theory.text.rules")]


def test_text_needs_only_the_rules_so_that_any_result_can_call_it():
    assert strays("text", ["errors", "rules", "text"], with_types=False) == []


def test_the_general_solvers_know_nothing_of_worms():
    assert strays("games", ["errors", "_support", "text", "games"]) == []


def test_analysis_imports_no_matplotlib():
    """Neither by itself, in any function, nor through anything that it loads."""
    assert [file for file, module in imports("analysis") if module.startswith("matplotlib")] == []
    modules = [f"wurmeln_theory.analysis.{path.stem}" for path in (PACKAGE / "analysis").glob("[!_]*.py")]
    code = f"import sys, {', '.join(modules)}; print('matplotlib' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_commands_are_run_by_the_one_runner_in_conftest():
    others = set(Path(__file__).parent.rglob("test_*.py")) - {Path(__file__)}
    runner = re.compile(r"CliRunner|raises\(SystemExit\)")
    assert sorted(path.name for path in others if runner.search(path.read_text(encoding="utf-8"))) == []


def test_the_plain_checker_shares_nothing_with_the_package():
    assert "wurmeln" not in Path(__file__).with_name("plain.py").read_text(encoding="utf-8")

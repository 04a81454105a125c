"""Imports run one way through the layers."""

import re
from pathlib import Path

import wurmeln_theory

LAYERS = """version errors files progress compiling
    rules colours equilibrium movement turn tablebase play analysis charts report web cli __main__"""
PACKAGE = Path(wurmeln_theory.__file__).parent


def imports(path):
    return set(re.findall(r"wurmeln_theory\.(\w+)", path.read_text(encoding="utf-8")))


def test_no_layer_imports_a_later_one():
    order = LAYERS.split()
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        assert imports(path) <= set(order[: order.index(layer) + 1]), path


def test_the_general_solvers_know_nothing_of_worms():
    assert not any("rules" in imports(path) for path in (PACKAGE / "equilibrium").glob("*.py"))


def test_the_plain_checker_shares_nothing_with_the_package():
    assert "wurmeln" not in Path(__file__).with_name("plain.py").read_text(encoding="utf-8")

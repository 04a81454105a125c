"""Write docs/api.md from the docstrings of the names in ``wurmeln_theory/__init__.pyi``.

The source is read and not imported, so the page is the same whichever versions of the libraries are installed.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from inspect import cleandoc
from itertools import pairwise
from pathlib import Path

PAGE = Path(__file__).with_name("api.md")
PACKAGE = Path(__file__).parents[1] / "wurmeln_theory"

INTRODUCTION = """\
<!-- Written from the docstrings by `make api`. Edit them, not this page. -->
# The Python API

`import wurmeln_theory as wt`. Everything below is `wt.NAME`. Long work takes `progress=True`, and solves and
tournaments take `threads=`. Bad input raises `WurmelnError`. The [glossary](glossary.md) explains the words."""

# Each chapter's heading, and the packages whose names it holds.
CHAPTERS = {
    "[Rules and states](rules.md)": ["rules", "track"],
    "[Games](games.md)": ["games"],
    "[Tables](tables.md)": ["tables"],
    "[Advice](advice.md)": ["advice", "crib"],
    "[Strategies and tournaments](tournaments.md)": ["strategies", "simulation", "tournaments"],
    "[The board](board.md)": ["board"],
    "[Game logs](review.md)": ["logs"],
    "[Analysis and charts](analysis.md)": ["analysis", "charts", "colours"],
    "[Reports](report.md)": ["report"],
    "Errors and version": ["errors", "version"],
}
LISTS = {
    "Parameters",
    "Attributes",
    "Returns",
    "Yields",
    "Raises",
}  # numpydoc's sections of terms and meanings


def public_names() -> dict[str, str]:
    """Each public name, with the module that it comes from."""
    stub = ast.parse((PACKAGE / "__init__.pyi").read_text(encoding="utf-8"))
    imports = [node for node in stub.body if isinstance(node, ast.ImportFrom)]
    return {alias.name: str(node.module) for node in imports for alias in node.names}


def definition(name: str, module: str) -> tuple[ast.stmt, str]:
    """The statement that defines `name`, and its docstring. A constant's is the string that follows it."""
    path = PACKAGE.joinpath(*module.split("."))
    file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    statements = ast.parse(file.read_text(encoding="utf-8")).body
    for node, following in pairwise([*statements, None]):
        match node:
            case ast.FunctionDef() | ast.ClassDef() if node.name == name and not is_overload(node):
                return node, ast.get_docstring(node) or ""
            case ast.Assign([ast.Name(target)]) | ast.AnnAssign(ast.Name(target)) if target == name:
                match following:
                    case ast.Expr(ast.Constant(str(text))):
                        return node, cleandoc(text)
                return node, ""
    raise LookupError(f"{name} is not defined in {file}")


def decorators(node: ast.FunctionDef | ast.ClassDef) -> list[str]:
    return [ast.unparse(decorator) for decorator in node.decorator_list]


def is_overload(node: ast.FunctionDef | ast.ClassDef) -> bool:
    return "overload" in decorators(node)


def parameters(function: ast.FunctionDef) -> str:
    """The parameters and their defaults. Their types are in the docstring."""
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return re.sub(r"^(self|cls)\b(, )?", "", ast.unparse(function.args))


def fields(record: ast.ClassDef) -> Iterator[str]:
    """Those of a dataclass or a named tuple, with their defaults."""
    for member in record.body:
        if isinstance(member, ast.AnnAssign):
            name = ast.unparse(member.target)
            yield f"{name}={ast.unparse(member.value)}" if member.value else name


def call(node: ast.stmt) -> str:
    """What follows a name when it is used: its parameters in brackets, or nothing."""
    if isinstance(node, ast.FunctionDef):
        is_property = any(decorator.endswith("property") for decorator in decorators(node))
        return "" if is_property else f"({parameters(node)})"
    if isinstance(node, ast.ClassDef):
        for member in node.body:
            if isinstance(member, ast.FunctionDef) and member.name == "__init__":
                return call(member)
        if "Parameters" in sections(ast.get_docstring(node) or ""):
            return f"({', '.join(fields(node))})"
    return ""


def sections(docstring: str) -> dict[str, str]:
    """The parts of a numpydoc docstring by their headings. The summary's heading is empty."""
    summary, *rest = re.split(r"^(\w[\w ]*)\n-{3,}\n", docstring, flags=re.MULTILINE)
    return {"": summary} | dict(zip(rest[::2], rest[1::2], strict=True))


def bullets(body: str) -> str:
    lines = []
    for term, meaning in re.findall(r"^(\S.*)((?:\n+ .*)*)", body, re.MULTILINE):
        name, _, kind = term.partition(" : ")
        label = f"`{name}` (`{kind}`)" if kind else f"`{name}`"
        lines.append(f"- {label}: {' '.join(meaning.split())}".removesuffix(": "))
    return "\n".join(lines)


def paragraphs(docstring: str) -> Iterator[str]:
    for heading, body in sections(docstring).items():
        if heading:
            yield f"*{heading}*"
        if heading in LISTS:
            yield bullets(body)
            continue
        for paragraph in filter(None, body.strip().split("\n\n")):
            words, prompt, code = paragraph.partition(">>>")
            if words:
                yield words.rstrip()
            if prompt:
                yield f"```pycon\n{prompt}{code}\n```"


def entry(name: str, module: str) -> Iterator[str]:
    node, docstring = definition(name, module)
    yield f'### <a id="wt.{name}"></a>`{name}`'  # a heading's own anchor would not tell Race from race
    if call(node):
        yield f"`wt.{name}{call(node)}`"
    yield from paragraphs(docstring)
    if isinstance(node, ast.ClassDef):
        for member in node.body:
            if (
                isinstance(member, ast.FunctionDef)
                and not member.name.startswith("_")
                and ast.get_docstring(member)
            ):
                yield f"#### `{name}.{member.name}{call(member)}`"
                yield from paragraphs(ast.get_docstring(member) or "")


def page() -> str:
    chapter_of = {package: heading for heading, packages in CHAPTERS.items() for package in packages}
    modules = public_names()
    names = defaultdict(list)
    for name in sorted(modules, key=str.lower):
        names[chapter_of[modules[name].partition(".")[0]]].append(name)
    contents = ["| subject | names |", "|---|---|"]
    entries = []
    for heading in CHAPTERS:
        links = ", ".join(f"[`{name}`](#wt.{name})" for name in names[heading])
        contents.append(f"| {heading} | {links} |")
        entries.append(f"## {heading}")
        for name in names[heading]:
            entries.extend(entry(name, modules[name]))
    return "\n\n".join([INTRODUCTION, "\n".join(contents), *entries]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")

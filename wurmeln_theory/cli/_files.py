"""The check that every command makes of the files that it will write, before it does any work."""

from collections.abc import Iterable
from contextlib import suppress
from importlib.util import find_spec
from itertools import combinations, product
from pathlib import Path

from wurmeln_theory._support.files import cache_folder, real_path, writable_file
from wurmeln_theory.errors import WurmelnError

File = str | Path | None  # None is an option that was not given


def check_outputs(*outputs: File, inputs: Iterable[File] = ()) -> None:
    """Refuse an output that is one of the `inputs`, a part of a stored table or another output, or is unwritable."""
    written = [path for path in outputs if path is not None]
    read = [path for path in inputs if path is not None]
    for output, source in product(written, [*read, *_table_files()]):
        if _same_file(output, source):
            raise WurmelnError(f"writing {output} would replace the input {source}: choose a different file")
    for first, second in combinations(written, 2):
        if _same_file(first, second):
            raise WurmelnError(f"{first} and {second} are one file: each output needs a different one")
    for output in written:
        writable_file(output)


def source_files(specs: Iterable[str]) -> list[str]:
    """The Python files behind those bots or steerings that are named as FILE.py:CLASS or MODULE:CLASS."""
    files = []
    for spec in specs:
        source, _, name = spec.strip().rpartition(":")
        if source.endswith(".py"):
            files.append(source)
        elif source and name.isidentifier():
            with suppress(Exception):  # a module that cannot be found is reported when the bot is loaded
                module = find_spec(source)
                if module and module.origin:
                    files.append(module.origin)
    return files


def _table_files() -> list[Path]:
    tables = cache_folder() / "tables"
    return [*tables.glob("*/table.json"), *tables.glob("*/*.f32")]


def _same_file(first: str | Path, second: str | Path) -> bool:
    """Whether two paths name one file: by any spelling, or through a symbolic or a hard link."""
    first = real_path(first)
    second = real_path(second)
    try:
        return first.samefile(second)
    except OSError:  # one of them does not exist yet
        return first == second

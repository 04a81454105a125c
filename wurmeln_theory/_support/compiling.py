"""The one way in which this package calls numba.

numba keeps a cached kernel when a function that it calls, in another file, changes. So each module's
machine code is kept in a folder named after its code and the code of all that it imports: a stale kernel
is never found. `fastmath` stays off, because it lets a fresh build and a cached one round differently.
"""

import hashlib
import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba.core import event
from numba.core.caching import FunctionCache

from wurmeln_theory._support.files import USER_CACHE, cache_folder, writable_folder
from wurmeln_theory._support.pipelines import KernelPipeline, SubroutinePipeline
from wurmeln_theory.errors import WurmelnError

Function = TypeVar("Function", bound=Callable[..., Any])

# The package `text` is left out: it only makes sentences, which no kernel can use.
_IMPORT = re.compile(r"^from (wurmeln_theory\.(?!text\b)[\w.]+) import", re.MULTILINE)

# Strings are matched too, so that a # or a quotation mark inside one is not taken for the start of anything.
_PROSE_OR_STRING = re.compile(
    r"""
      \n[ ]*r?"{3} [^"]* (?:"(?!"")[^"]*)* "{3} (?=\n)    # a docstring
    | \#.*                                              # a comment
    | ( "{3}[\s\S]*?"{3} | '{3}[\s\S]*?'{3} | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' )
    """,
    re.VERBOSE,
)

# Without numba's runtime (`_nrt`) a kernel cannot allocate, and does not count references to the arrays
# that it passes on. The counting would cost more than the arithmetic in kernels as small as these.
_OPTIONS = {
    "nogil": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
    "no_rewrites": True,
}


class _MendingCache(FunctionCache):
    """numba's cache of one kernel, except that trouble with its files costs a compilation and not the run.

    numba writes them without a flush, so a power cut can leave one empty or cut short.
    """

    def load_overload(self, sig: object, target_context: object) -> object:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # unpickling a damaged file can raise almost anything
            self._start_afresh()
            return None

    def save_overload(self, sig: object, data: object) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)

    def _start_afresh(self) -> None:
        try:
            self.flush()
        except OSError:
            self.disable()


class _CompileListener(event.Listener):
    """Tells whoever is waiting that a kernel of ours is being compiled. Loading a cached one is no event."""

    def on_start(self, compilation: event.Event) -> None:
        from wurmeln_theory._support.progress import announce_compiling

        if compilation.data["dispatcher"].py_func.__module__.startswith("wurmeln_theory."):
            announce_compiling()

    def on_end(self, compilation: event.Event) -> None:
        from wurmeln_theory._support.progress import discount_pause

        discount_pause()


event.register("numba:compile", _CompileListener())


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It runs without the GIL, on arrays that the caller allocates."""
    compiled = numba.njit(pipeline_class=KernelPipeline, **_OPTIONS)(function)
    folder = _code_folder(function.__module__)
    if folder is not None:
        usual_folder = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(folder)
        try:
            compiled._cache = _MendingCache(function)  # as `cache=True` does, with numba's own class
        finally:
            numba.config.CACHE_DIR = usual_folder
    return compiled


def subroutine(function: Function) -> Function:
    """Compile a function that only kernels call. It is built into them, and cached as part of them."""
    return numba.njit(
        pipeline_class=SubroutinePipeline, no_cpython_wrapper=True, forceinline=True, **_OPTIONS
    )(function)


def _without_prose(source: str) -> str:
    """Python source less its docstrings, comments and blank lines. Parsing it would slow every start."""
    code = _PROSE_OR_STRING.sub(lambda found: found[1] or "", f"\n{source}")
    return "\n".join(line.rstrip() for line in code.splitlines() if line.strip())


@cache
def _fingerprint(module: str) -> str:
    path = Path(__file__).parents[1].joinpath(*module.split(".")[1:])
    file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    code = _without_prose(file.read_text(encoding="utf-8"))
    imported = "".join(_fingerprint(name) for name in _IMPORT.findall(code))
    return hashlib.sha256((code + imported).encode()).hexdigest()[:16]


@cache
def _code_folder(module: str) -> Path | None:
    """The first place that can hold this module's machine code. With none, it is compiled on each run."""
    name = f"{module}-{_fingerprint(module)}"
    if numba.config.BOUNDSCHECK:
        name += "-checked"
    for root in (os.environ.get("NUMBA_CACHE_DIR") or USER_CACHE, cache_folder()):
        with suppress(WurmelnError):
            return writable_folder(Path(root, "kernels", name).absolute())
    return None

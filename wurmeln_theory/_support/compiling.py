"""The one way in which this package calls numba.

numba keeps a cached kernel when a function that it calls, in another file, changes. So each module's
machine code is kept in a folder named after its source and the source of all that it imports: stale code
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

from wurmeln_theory._support.files import USER_CACHE, cache_folder, writable_folder
from wurmeln_theory.errors import WurmelnError

Function = TypeVar("Function", bound=Callable[..., Any])

_IMPORT = re.compile(rb"^from (wurmeln_theory[\w.]+) import", re.MULTILINE)

# Without numba's runtime (`_nrt`) a kernel cannot allocate, and does not count references to the arrays
# that it passes on. The counting would cost more than the arithmetic in kernels as small as these.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It runs without the GIL, on arrays that the caller allocates."""
    folder = _code_folder(function.__module__)
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        return numba.njit(cache=folder is not None, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = theirs


def subroutine(function: Function) -> Function:
    """Compile a function that only kernels call. It is built into them, and cached as part of them."""
    return numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)


@cache
def _fingerprint(module: str) -> str:
    path = Path(__file__).parents[1].joinpath(*module.split(".")[1:])
    source = (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_bytes()
    imported = "".join(_fingerprint(name.decode()) for name in _IMPORT.findall(source))
    return hashlib.sha256(source + imported.encode()).hexdigest()[:16]


@cache
def _code_folder(module: str) -> Path | None:
    """The first place that can hold this module's machine code. With none, it is compiled on each run."""
    name = f"{module}-{_fingerprint(module)}{'-checked' if numba.config.BOUNDSCHECK else ''}"
    for root in (os.environ.get("NUMBA_CACHE_DIR") or USER_CACHE, cache_folder()):
        with suppress(WurmelnError):
            return writable_folder(Path(root, "kernels", name))
    return None

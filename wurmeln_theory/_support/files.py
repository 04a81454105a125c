"""Where things are kept, and how a file is written whole or not at all."""

import json
import logging
import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path

from wurmeln_theory.errors import WurmelnError

USER_CACHE = user_cache_path("wurmeln-theory", appauthor=False)
DRAFT_NAME = r"\.draft-[0-9a-f]{8}(\.\w+)?"  # what a killed process may leave behind
PAUSES = (0.001, 0.01, 0.03, 0.1, 0.1, 0.25, 0.5, 1.0)  # seconds between tries at a file that is in use

Result = TypeVar("Result")

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # it warns of an empty file


def cache_folder() -> Path:
    """The folder of the solved tables: ``$WURMELN_CACHE``, or the user's cache folder."""
    return Path(os.environ.get("WURMELN_CACHE") or USER_CACHE).expanduser().absolute()


def decode(content: bytes) -> str:
    """The text of a user's file: UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252."""
    from bs4.dammit import UnicodeDammit

    encodings = [json.detect_encoding(content), "windows-1252", "latin-1"]
    return UnicodeDammit(content, user_encodings=encodings).unicode_markup or ""


def patiently(action: Callable[[], Result]) -> Result:
    """Do `action`, and try again for two seconds if it is denied.

    Windows denies replacing a file while another process reads it, and reading one while it is being replaced.
    """
    for pause in PAUSES:
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


def _draft_in(folder: Path, suffix: str = "") -> Path:
    return folder / f".draft-{secrets.token_hex(4)}{suffix}"


def writable_folder(folder: str | Path) -> Path:
    """Make `folder` and prove that it takes a file, so that long work does not fail at its end."""
    folder = Path(folder)
    # Not `tempfile`: on Windows it takes a denial for a clash of names, and tries up to two billion others.
    trial = _draft_in(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        trial.touch(exist_ok=False)
        patiently(trial.unlink)
    except OSError as error:
        raise WurmelnError(f"cannot write to the folder {folder}: {error.strerror}") from error
    return folder


def real_path(path: str | Path) -> Path:
    """Where `path` leads, through any links. Unlike `Path.resolve`, it does not raise on a loop of them."""
    return Path(os.path.realpath(path))


def writable_file(path: str | Path) -> Path:
    """Prove that a file can be put at `path`, and return where that really is."""
    path = real_path(path)
    if os.path.lexists(path):
        if not path.is_file():
            raise WurmelnError(f"cannot write {path}: it is a folder or a device, not a file")
        if not os.access(path, os.W_OK):
            raise WurmelnError(f"cannot write {path}: it is read-only")
    writable_folder(path.parent)
    return path


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Yield a draft path, with the same suffix, that takes the place of `path` if the block succeeds.

    A file that is replaced keeps its permissions, and until then its draft is private.
    """
    path = writable_file(path)
    draft = _draft_in(path.parent, path.suffix)
    try:
        if path.exists():
            draft.touch(mode=0o600)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if path.exists():
            _copy_permissions(path, draft)
        try:
            patiently(lambda: draft.replace(path))
        except PermissionError as error:
            raise WurmelnError(
                f"cannot replace {path}: it is protected, or open in another program"
            ) from error
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(old: Path, new: Path) -> None:
    """Copy the group, the owner and the mode, as far as this user and this kind of disk allow."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(new, -1, old.stat().st_gid)
            os.chown(new, old.stat().st_uid, -1)
    with suppress(OSError):
        shutil.copymode(old, new)

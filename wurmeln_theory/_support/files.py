"""Where things are kept, and how a file is written whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from platformdirs import user_cache_path

from wurmeln_theory.errors import WurmelnError

USER_CACHE = user_cache_path("wurmeln-theory", appauthor=False)


def cache_folder() -> Path:
    """The folder of the solved tables: ``$WURMELN_CACHE``, or the user's cache folder."""
    return Path(os.environ.get("WURMELN_CACHE") or USER_CACHE).expanduser()


def decode(content: bytes) -> str:
    """The text of a user's file: by its byte-order mark, or else as UTF-8, or else as Windows-1252."""
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def writable_folder(folder: str | Path) -> Path:
    """Make `folder` and prove that it takes a file, so that long work does not fail at its end."""
    folder = Path(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise WurmelnError(f"cannot write to the folder {folder}: {error.strerror}") from error
    return folder


def writable_file(path: str | Path) -> Path:
    """Prove that a file can be put at `path`, and return where that really is."""
    path = Path(path).resolve()
    if path.exists() and not path.is_file():
        raise WurmelnError(f"cannot write {path}: it is a folder or a device, not a file")
    writable_folder(path.parent)
    return path


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Yield a draft path, with the same suffix, that takes the place of `path` if the block succeeds."""
    path = writable_file(path)
    draft = path.parent / f".draft-{secrets.token_hex(4)}{path.suffix}"
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

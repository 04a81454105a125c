"""How large a log may be."""

from wurmeln_theory.errors import WurmelnError

MAX_ROWS = 1_000_000
MAX_BYTES = 400 * 10**6
HEADER_WITHIN = 100  # rows from the top of a CSV file


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise WurmelnError(f"a log may have at most {MAX_ROWS:,} rows")


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise WurmelnError(f"a log may take at most {MAX_BYTES // 10**6} MB, unpacked")

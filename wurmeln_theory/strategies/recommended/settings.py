"""The one setting of the recommended strategy."""

import zlib
from dataclasses import dataclass
from numbers import Real

from wurmeln_theory.errors import WurmelnError

REVISION = 2  # raise it with any change to how the strategy is made, so that old tables are not taken for new
MAX_CAUTION = 5


@dataclass(frozen=True)
class Settings:
    """How the recommended strategy is made.

    Parameters
    ----------
    caution : float, default 0.75
        From 0 to 5: how many points against ordinary players it would give up, to take one point from a perfect
        opponent. With two players it has no effect.

    Examples
    --------
    >>> wt.Settings(caution=1)
    Settings(caution=1.0)
    """

    caution: float = 0.75

    def __post_init__(self) -> None:
        if not isinstance(self.caution, Real) or not 0 <= self.caution <= MAX_CAUTION:
            raise WurmelnError(f"caution must be a number from 0 to {MAX_CAUTION}, not {self.caution!r}")
        object.__setattr__(self, "caution", float(self.caution))

    @property
    def fingerprint(self) -> str:
        """The part of a file's name that says which strategy it holds."""
        return f"{zlib.crc32(repr((REVISION, self.caution)).encode()):08x}"


DEFAULTS = Settings()

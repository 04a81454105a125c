"""A limit on a search. It counts steps, not seconds, so a search ends alike on every machine."""

MAX_WORK = 3e7  # of one search, in cells of a tableau pivoted: some ten seconds


class Spent(Exception):
    """The search has used up its allowance."""


class Allowance:
    """The work that a search may still do."""

    def __init__(self, work: float = MAX_WORK) -> None:
        self.left = work

    def spend(self, work: float) -> None:
        """Count `work`, and raise `Spent` if that is more than was left."""
        self.left -= work
        if self.left < 0:
            raise Spent

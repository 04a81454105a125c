"""What each analysis found, in words. Each module speaks for its namesake in `analysis`, and its neighbours."""

from typing import NamedTuple


class Caption(NamedTuple):
    finding: str  # one sentence with no full stop: the chart's title
    note: str = ""  # what a reader of the chart must know, apart from where its figures come from

"""The shape of ``report.json``."""

from typing import TypedDict


class AdviceSummary(TypedDict):
    opening: dict[str, float]
    share: float  # against ordinary players
    exploited: dict[str, object]  # the fields of an `Exposure`


class CribSummary(TypedDict):
    tips: list[str]
    x: list[str]
    share: float
    exploited: dict[str, object]


class FindingSummary(TypedDict):
    finding: str
    badges: tuple[str, ...]


class Summary(TypedDict):
    rules: dict[str, int | str]
    exact: bool
    recommended: AdviceSummary
    crib: CribSummary
    findings: dict[str, FindingSummary]
    page: str
    files: list[str]  # all that reports have put in the folder

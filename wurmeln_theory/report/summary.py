"""The names of a report's main files, and the shape of ``report.json``."""

from typing import TypedDict

# By format: the page, and the ending of its figures.
FORMATS = {"html": ("index.html", "svg"), "markdown": ("report.md", "png")}
SUMMARY = "report.json"


class AdviceSummary(TypedDict):
    opening: dict[str, float]
    share: float  # at mixed tables
    exploited: dict[str, object] | None  # the fields of an `Exposure`, if it is worked out


class CribSummary(TypedDict):
    tips: list[str]
    x: list[str]
    share: float
    exploited: dict[str, object] | None


class FindingSummary(TypedDict):
    finding: str
    badges: list[str]


class Summary(TypedDict):
    rules: dict[str, int | str]
    exact: bool
    recommended: AdviceSummary
    crib: CribSummary
    findings: dict[str, FindingSummary]
    page: str
    files: list[str]  # all that reports have put in the folder

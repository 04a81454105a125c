"""The measurements of the board in words, for the report and its chart."""

from collections.abc import Mapping
from math import isnan
from typing import TYPE_CHECKING

from wurmeln_theory.text.figures import points, share
from wurmeln_theory.text.language import _

if TYPE_CHECKING:
    from wurmeln_theory.board.measures import Measure


def title() -> str:
    return _("On the real board")


def introduction() -> str:
    return _(
        "So far a worm has been only a distance on a track. On the table it bends, blocks and is blocked, and X"
        " swings the line round a post. These races were simulated on such a board, with racers, who take the"
        " shortest free path, and with blockers, who give up ground to cost a rival more."
    )


def two_players() -> str:
    return _(
        "Two who follow the advice would stand off, so after the first table these are races between ordinary"
        " players. The forecasts assume perfect play, so they can miss even on the track."
    )


def not_measured(cause: object) -> str:
    return _("These rules could not be measured on the board: {cause}.").format(cause=cause)


def shared_races(course: str, stand_offs: int, stuck: int, races: int) -> str:
    return _(
        "In the first table nobody won some of the {races:,} races ({course}), and they count as shared."
        " Stand-offs: {stand_offs:,}. Stuck: {stuck:,}."
    ).format(course=course_label(course), stand_offs=stand_offs, stuck=stuck, races=races)


def races_left_out(course: str, stand_offs: int, stuck: int, races: int) -> str:
    return _(
        "After the first table, those of the {races:,} races that nobody won are left out ({course})."
        " Stand-offs: {stand_offs:,}. Stuck: {stuck:,}."
    ).format(course=course_label(course), stand_offs=stand_offs, stuck=stuck, races=races)


def question(exhibit: str) -> str:
    return {
        "edge": _("Does the advice keep its edge?"),
        "calibration": _("Do the track's win chances come true?"),
        "brier": _("How good are those forecasts?"),
        "blocking": _("What does blocking cost?"),
        "first-move": _("What is moving first worth?"),
        "swings": _("How far does X move the line?"),
    }[exhibit]


def small_print(exhibit: str) -> str:
    return {
        "edge": _("One seat follows it, against the players that it expects."),
        "calibration": _("Simulated races, with 95% intervals. Every seat is forecast before every turn."),
        "brier": _("A Brier score is a squared error, so lower is better."),
        "blocking": _("In segments, for one worm in one race."),
        "first-move": _("What a turn's first mover gains by not moving last."),
        "swings": _("Lengths are in segments."),
    }[exhibit]


def never_came_up(exhibit: str) -> str:
    return f"{question(exhibit)} {_('That never came up among the blockers in these races.')}"


def table_header(courses: list[str]) -> list[str]:
    names = {"track": _("Track"), "racers": _("Racers"), "blockers": _("Blockers")}
    return [_("Measure"), *(names[course] for course in courses)]


def course_label(course: str) -> str:
    return {
        "track": _("on the track itself"),
        "racers": _("on the board, racers"),
        "blockers": _("on the board, blockers"),
    }[course]


def measure_label(measure: "Measure") -> str:
    return {
        "WIN_SHARE": _("Win share"),
        "BRIER": _("Brier score"),
        "BRIER_OF_EVEN": _("Brier score of even chances"),
        "LAID": _("Segments laid"),
        "LOST_MOVING": _("Lost in its own moves"),
        "LOST_TO_RIVALS": _("Lost to rivals' moves"),
        "LOST": _("Lost in all"),
        "LEAD": _("Lead in segments"),
        "WIN_CHANCE": _("Win chance"),
        "ORDER_DECIDES": _("Share of turns in which the order changes who wins"),
        "SWUNG": _("Share of X that swing"),
        "PATH_CHANGE": _("Mean path changes by"),
        "PULL": _("A pull shortens it by"),
        "PUSH": _("A push lengthens it by"),
        "X_GAIN": _("X gains on its rivals"),
        "LINE_OFFSET": _("Line then lies from where it began"),
    }[measure.name]


def calibration_labels() -> tuple[str, str, str]:
    """The names of the calibration chart's two axes, and of its diagonal."""
    return _("Win chance that the track predicts"), _("Share of races won"), _("a perfect forecast")


def worst_forecast(predicted: float, observed: float, course: str) -> str:
    message = _("At worst, a forecast of {predicted:.0%} wins {observed:.0%} ({course})")
    return message.format(predicted=predicted, observed=observed, course=course_label(course))


def calibration_finding(misses: Mapping[str, float]) -> str:
    """`misses` holds the mean gap between forecast and win rate on each course."""
    return _(
        "On average the win rate is {racers} from the forecast among racers, and {blockers} among blockers."
        " On the track itself it is {track}"
    ).format_map({course: points(miss) for course, miss in misses.items()})


def edge_finding(won: float, low: float, high: float, fair: float) -> str:
    if low > fair:
        message = _("Among blockers the advice wins {won}, clearly above a fair share of {fair}")
    elif high < fair:
        message = _("Among blockers the advice wins {won}, clearly below a fair share of {fair}")
    else:
        message = _("Among blockers the advice wins {won}, too close to tell from a fair share of {fair}")
    return message.format(won=share(won), fair=share(fair))


def brier_finding(forecast: float, even: float) -> str:
    message = _("Among blockers they score {forecast:.2f}, where guessing even chances scores {even:.2f}")
    return message.format(forecast=forecast, even=even)


def blocking_finding(lost: float, laid: float) -> str:
    message = _("Among blockers a worm loses {lost:z.1f} of the {laid:.1f} segments that it lays")
    return message.format(lost=lost, laid=laid)


def first_move_finding(chance: float, lead: float) -> str:
    if chance >= 0:
        sentences = [_("Among blockers, moving first adds {points} of win chance")]
    else:
        sentences = [_("Among blockers, moving first costs {points} of win chance")]
    if lead >= 0:
        sentences.append(_("In a turn that nobody wins, it gains {segments:.2f} segments"))
    elif not isnan(lead):
        sentences.append(_("In a turn that nobody wins, it loses {segments:.2f} segments"))
    return ". ".join(sentences).format(points=points(chance), segments=abs(lead))


def swing_finding(change: float, assumed: float) -> str:
    if isnan(change):
        return _("No blocker swung the line")
    message = _(
        "A blocker's swing changes the paths by {change:.1f} segments, where the track assumes {assumed:g}"
    )
    return message.format(change=change, assumed=assumed)

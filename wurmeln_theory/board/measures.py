"""What the measurements of the board measure."""

from enum import StrEnum


class Measure(StrEnum):
    """The keys in the column `measure` of a measurement. What a reader sees is in `text.board`."""

    WIN_SHARE = "win share"
    BRIER = "Brier score"
    BRIER_OF_EVEN = "Brier score of even chances"
    LAID = "segments laid"
    LOST_MOVING = "lost in its own moves"
    LOST_TO_RIVALS = "lost to rivals' moves"
    LOST = "lost in all"
    LEAD = "lead in segments"
    WIN_CHANCE = "win chance"
    ORDER_DECIDES = "share of turns in which the order changes who wins"
    SWUNG = "share of X that swing"
    PATH_CHANGE = "mean path changes by"
    PULL = "a pull shortens it by"
    PUSH = "a push lengthens it by"
    X_GAIN = "X gains on its rivals"
    LINE_OFFSET = "line then lies from where it began"


SHARES = {Measure.WIN_SHARE, Measure.WIN_CHANCE, Measure.ORDER_DECIDES, Measure.SWUNG}  # parts of 1

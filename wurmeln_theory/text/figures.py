"""Figures and lists as a sentence wants them, in the reader's language."""

from collections.abc import Iterable

from wurmeln_theory.text.language import ENGLISH, _, language, ngettext


def _with_local_marks(figure: str) -> str:
    """An English figure, such as "1,234.5", with the reader's marks for thousands and decimals."""
    if language() == ENGLISH:
        return figure
    from babel.numbers import get_decimal_symbol, get_group_symbol

    marks = {",": get_group_symbol(language()), ".": get_decimal_symbol(language())}
    return figure.translate(str.maketrans(marks))


def number(value: float, decimals: int = 0) -> str:
    """Such as "1,234.5", which is "1.234,5" in German."""
    return _with_local_marks(f"{value:,.{decimals}f}")


def percent(chance: float, decimals: int = 0) -> str:
    """Such as "12.5%", which is "12,5 %" in French."""
    return _("{number}%").format(number=_with_local_marks(f"{100 * chance:.{decimals}f}"))


def listed(items: Iterable[object], link: str = "and") -> str:
    """Such as "6, 7 and X". The `link` is "and" or "or"."""
    *most, last = map(str, items)
    message = {"and": _("{most} and {last}"), "or": _("{most} or {last}")}[link]
    return message.format(most=", ".join(most), last=last) if most else last


def counted(count: float, noun: str) -> str:
    """Such as "1 segment" or "2.5 turns". It is for text that stays English: elsewhere, use `ngettext`."""
    return f"{count:g} {noun}{'' if count == 1 else 's'}"


def segments(count: int) -> str:
    """Such as "1 segment"."""
    return ngettext("{count} segment", "{count} segments", count).format(count=count)


def band(low: object, high: object = None) -> str:
    """A range, which may have no upper end."""
    message = _("{low} or more") if high is None else _("{low} to {high}")
    return message.format(low=low, high=high)


def capitalised(words: str) -> str:
    """`words` with a capital first letter, and the others as they are."""
    return words[:1].upper() + words[1:]


def points(change: float) -> str:
    """The size of a change in a chance, in percentage points."""
    count = round(100 * abs(change), 1 if abs(change) < 0.095 else 0)
    return ngettext("{count} point", "{count} points", count).format(count=_with_local_marks(f"{count:g}"))


def under_a_thousandth() -> str:
    """What to say of a share that would round to nothing."""
    return _("under {share}").format(share=percent(0.001, 1))


def share(chance: float) -> str:
    """A percentage that is never rounded to a false "never" or "always"."""
    if 1e-5 < chance < 0.001:
        return under_a_thousandth()
    if 1e-5 < 1 - chance < 0.001:
        return _("over {share}").format(share=percent(0.999, 1))
    return percent(chance, 1 if 1e-5 < min(chance, 1 - chance) < 0.02 else 0)

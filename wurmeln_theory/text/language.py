"""Marks for the text that translators will need.

A message is a whole sentence with named blanks, such as ``_("Seat {seat} wins.").format(seat=2)``. No message is put
together from parts of sentences, since another language may want the parts in another order.
"""

from gettext import NullTranslations

_catalogue = NullTranslations()


def _(message: str) -> str:
    """`message` in the reader's language."""
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form of a message that goes with `count`, in the reader's language."""
    return _catalogue.ngettext(singular, plural, count)

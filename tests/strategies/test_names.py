"""The bots that have names."""

from wurmeln_theory.strategies.names import BOTS


def test_the_help_lists_every_bot(run):
    status, out, _ = run("tournament --help")
    assert status == 0
    assert all(entry.usage in out and entry.about in out for entry in BOTS.values())

"""Game theory for Würmeln. Use it as ``import wurmeln_theory as wt``.

Each name is imported when it is first used, so a command pays only for the libraries that it needs.
The names are listed in ``__init__.pyi``.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

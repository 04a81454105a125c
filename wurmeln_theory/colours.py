"""One colour for each face and each seat, everywhere.

The faces have Okabe and Ito's colours, and the seats Paul Tol's. Both sets are made for colour-blind readers.
"""

from wurmeln_theory.rules import FACES

_OKABE_ITO = ("#F0E442", "#56B4E9", "#009E73", "#E69F00", "#0072B2", "#CC79A7")

FACE_COLOURS = dict(zip(FACES, _OKABE_ITO, strict=True))
"""The colour of each face, in every chart and page.

Examples
--------
>>> wt.FACE_COLOURS["X"]
'#CC79A7'
"""

SEAT_COLOURS = ("#332288", "#CC6677", "#44AA99", "#999933", "#882255")

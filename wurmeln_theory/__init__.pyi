from .errors import WurmelnError as WurmelnError
from .movement.state import State as State
from .movement.state import States as States
from .rules import FACES as FACES
from .rules import Rules as Rules
from .version import __version__ as __version__

"""Write a Water Balloon Wars bot: subclass `Player`, and hand the class to `serve`.

`wbw.arrays` has the form that takes all waiting turns at once, as NumPy arrays. `wbw.coding` has
the observations and actions of the training environments. Those, `run` and `compare` come with
the installed package, and not with the kit that the command gives to a bot.
"""

import importlib.util
from typing import TYPE_CHECKING

from ._actions import WAIT, Action, hit, move
from ._balloon import DROP_HEIGHT, HIT_HEIGHT, REACH, Balloon
from ._bot import Stats, parameter
from ._geometry import Vec2, Vec3
from ._player import Player
from ._serve import serve
from ._view import PlayerView, View

__all__ = [
    "DROP_HEIGHT",
    "HIT_HEIGHT",
    "REACH",
    "WAIT",
    "Action",
    "Balloon",
    "Player",
    "PlayerView",
    "Stats",
    "Vec2",
    "Vec3",
    "View",
    "hit",
    "move",
    "parameter",
    "serve",
]

if TYPE_CHECKING:
    # By its full name, so that an editor's copy of the kit leads on to the installed package.
    from wbw._package import *  # type: ignore[import-not-found, unused-ignore]  # noqa: F403

    from . import arrays as arrays
    from . import coding as coding
else:
    if importlib.util.find_spec("._package", __name__):
        from . import _package
        from ._package import *  # noqa: F403

        __all__ += _package.__all__

    def __getattr__(name: str) -> object:
        """Imports a module that needs NumPy, or more, when it is first used."""
        if name.isidentifier() and importlib.util.find_spec(f".{name}", __name__):
            return importlib.import_module(f".{name}", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

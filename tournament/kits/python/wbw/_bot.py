"""What both forms of a bot declare: a name, stats and parameters."""

from __future__ import annotations

from abc import ABC, abstractmethod
from math import isfinite
from typing import Any, ClassVar, Mapping, NamedTuple, Protocol, TypeVar

from ._protocol import Connection, Game


class Stats(NamedTuple):
    """Each is above 0, and together they are at most 10."""

    speed: float
    strength: float
    luck: float


class Parameter(float):
    """A default that knows its range."""

    low: float
    high: float
    # Those that no class has taken, and that wbw would therefore never hear of.
    unassigned: ClassVar[set[int]] = set()

    def __set_name__(self, owner: type, name: str) -> None:
        self.unassigned.discard(id(self))


def parameter(default: float, low: float, high: float) -> float:
    """Declares, in a bot's class body, a number that the user can override and `tune` can search.

    After `gap = wbw.parameter(3, 0, 8)`, `self.gap` is the value in force, in `__init__` too.
    """
    if not (low <= default <= high and isfinite(high - low)):
        raise ValueError("a parameter's range must be finite and hold its default, as in (3, 0, 8)")
    declared = Parameter(default)
    declared.low = float(low)
    declared.high = float(high)
    Parameter.unassigned.add(id(declared))
    return declared


class Batch(Protocol):
    """The games of one start frame."""

    def play(self, turns: bytes) -> bytes: ...

    def end(self, slot: int, score: int) -> None: ...


class Bot(ABC):
    """The base of `Player` and `ArrayPlayer`."""

    name: ClassVar[str]
    """Its name on the leaderboard. The default is the class's."""

    stats: ClassVar[Stats]
    """Its stats, unless the user overrides them. Read the ones in force from the view."""

    games_at_once: ClassVar[int | None] = None
    """The most games that one process plays side by side. The default is no limit."""

    @classmethod
    @abstractmethod
    def _start_batch(cls, games: list[Game], connection: Connection) -> Batch: ...


B = TypeVar("B", bound=Bot)


def construct(bot_class: type[B], attributes: Mapping[str, object]) -> B:
    """A bot that has these attributes by the time that its `__init__` runs."""
    bot = bot_class.__new__(bot_class)
    for name, value in attributes.items():
        setattr(bot, name, value)
    bot_class.__init__(bot)
    _refuse_unassigned_parameters()
    return bot


def declaration(bot_class: type[Bot]) -> dict[str, Any]:
    """The reply to hello."""
    _refuse_unassigned_parameters()
    if bot_class.__abstractmethods__:
        raise TypeError(f"{bot_class.__name__} needs a method `def act(self, view)`")
    try:
        stats = Stats(*map(float, bot_class.stats))
    except (AttributeError, TypeError, ValueError):
        raise TypeError(
            f"{bot_class.__name__} needs stats, as in `stats = wbw.Stats(3, 2, 5)`"
        ) from None
    members = {
        name: value for base in reversed(bot_class.__mro__) for name, value in vars(base).items()
    }
    parameters = [
        {"name": name, "default": value, "min": value.low, "max": value.high}
        for name, value in members.items()
        if isinstance(value, Parameter)
    ]
    limit = {} if bot_class.games_at_once is None else {"games": bot_class.games_at_once}
    name = getattr(bot_class, "name", bot_class.__name__)
    return {"protocol": 2, "name": name, **stats._asdict(), "parameters": parameters, **limit}


def _refuse_unassigned_parameters() -> None:
    if Parameter.unassigned:
        Parameter.unassigned.clear()
        raise TypeError("wbw.parameter belongs in the class body: `gap = wbw.parameter(3, 0, 8)`")

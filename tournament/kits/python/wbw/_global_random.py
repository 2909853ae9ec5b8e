"""Makes the functions of `random` and `numpy.random` draw from the current game's own generator.

Games take turns in one process, so one shared generator would make each depend on the others.
"""

from __future__ import annotations

import random
import sys
from functools import lru_cache, update_wrapper
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any, Callable, Sequence

from ._protocol import Game

# Above any game's seed, so that these generators do not repeat `view.rng`.
SEED_OFFSET = 1 << 53
NUMPY_ALIASES = {"ranf": "random_sample", "sample": "random_sample"}


class CurrentGame:
    """The game whose bot is running. Its generators are made when it first draws."""

    __slots__ = ("_generators", "_seeds", "slot")

    def __init__(self) -> None:
        self.start_batch([])

    def start_batch(self, games: list[Game]) -> None:
        # Before any game, as when the bot's file is imported, the seed is 0.
        self.slot = -1
        self._seeds: dict[int, int] = {game["slot"]: game["seed"] for game in games}
        self._generators: dict[object, Any] = {}

    def generator(self, from_seed: Callable[[int], Any]) -> Any:
        key = (from_seed, self.slot)
        if key not in self._generators:
            self._generators[key] = from_seed(self._seeds.get(self.slot, 0) + SEED_OFFSET)
        return self._generators[key]


current_game = CurrentGame()


class _Forwarder:
    """Not a function, which would be given a `self` if a bot kept it in its class."""

    def __init__(self, from_seed: Callable[[int], Any], method: str) -> None:
        self._from_seed = from_seed
        self._method = method

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        generator = current_game.generator(self._from_seed)
        return getattr(generator, self._method)(*arguments, **keywords)


@lru_cache(maxsize=None)
def install() -> None:
    """Replaces the functions, once. NumPy's are replaced if and when the bot imports them."""
    methods = {name: name for name in random.__all__ if hasattr(random.Random, name)}
    _replace_functions(random, methods, random.Random)
    if "numpy.random" in sys.modules:
        _replace_numpy_functions(sys.modules["numpy.random"])
    else:
        sys.meta_path.insert(0, _NumPyFinder)


def _replace_numpy_functions(module: ModuleType) -> None:
    methods = {name: name for name in module.__all__ if hasattr(module.RandomState, name)}
    _replace_functions(module, {**methods, **NUMPY_ALIASES}, _numpy_generator)


def _numpy_generator(seed: int) -> Any:
    return sys.modules["numpy.random"].RandomState(divmod(seed, 1 << 32))


def _replace_functions(
    module: ModuleType, methods: dict[str, str], from_seed: Callable[[int], Any]
) -> None:
    replacements = {}
    for name, method in methods.items():
        original = getattr(module, name)
        replacements[id(original)] = update_wrapper(
            _Forwarder(from_seed, method), original, updated=()
        )
    # In every module, since `from random import choice` may have run already.
    for importer in list(sys.modules.values()):
        names = getattr(importer, "__dict__", {})
        for name, value in list(names.items()):
            if id(value) in replacements:
                setattr(importer, name, replacements[id(value)])


class _NumPyLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _replace_numpy_functions(module)


class _NumPyFinder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _NumPyLoader(name, spec.loader.path)
        return spec

"""What contests give: lists of flat rows, which `pandas.DataFrame` takes as they are."""

from __future__ import annotations

import copy
from datetime import timedelta
from typing import Any

from . import _native
from ._arguments import whole
from ._replay import Replay
from ._settings import Listener, Settings

Row = dict[str, Any]


class Results(list[Row]):
    """A leaderboard: the rows of `wbw run --format csv`, best first."""

    def __init__(self, document: dict[str, Any], settings: Settings) -> None:
        self.document = document
        """All of `results.json`."""
        self.seed = int(document["seed"])
        """The seed, which was drawn if none was given."""
        self._settings = settings
        super().__init__(map(self._row, document["standings"]))

    def replay(self, game: int = 0) -> Replay:
        """Plays one of the games again, to watch it. The bots' files must be as they were."""
        document, settings = self.document, copy.copy(self._settings)
        game = whole("game", game, 0, document["games"] - 1)
        # A resumed run has these from its folder, and not from the call.
        settings.bots = [bot["bot"] for bot in document["bots"]]
        settings.seed, settings.steps = self.seed, document["steps"]
        limits = document["limits"]
        settings.turn_timeout = timedelta(milliseconds=limits["turn_ms"])
        settings.start_timeout = timedelta(milliseconds=limits["start_ms"])
        settings.memory = limits["sandbox_mib"]
        settings.sandbox = settings.memory is not None
        log = _native.game_log(settings, document["table"], game, Listener())
        return Replay(f"Game {game} of seed {self.seed}", log)

    def _row(self, standing: Row) -> Row:
        def same(*keys: str) -> Row:
            return {key: standing[key] for key in keys}

        best, worst = standing["rank"]
        return {
            **same("name", "place"),
            "rank_best": best,
            "rank_worst": worst,
            **same("mean"),
            **_interval(standing),
            **same("win_share", "credits", "splashes", "hits"),
            **{f"discarded_{cause}": count for cause, count in standing["discarded"].items()},
            **same("faults", "games"),
            "steps": self.document["steps"],
            "seed": self.seed,
            "partial": self.document["partial"],
            **_interval(standing, "win_interval"),
        }


class Compared(list[Row]):
    """A comparison: a row for each bot, in the order named."""

    def __init__(self, answer: dict[str, Any]) -> None:
        bots, best = answer["bots"], answer["best"]
        self.document: dict[str, Any] = answer["document"]
        """All that `wbw compare --format json` prints."""
        self.seed = int(self.document["seed"])
        """The seed, which was drawn if none was given."""
        self.verdict: str = self.document["verdict"] if best is None else "winner"
        """One of "winner", "equal" and "inconclusive"."""
        self.winner: str | None = None if best is None else bots[best]["bot"]
        """The bot that does better than each other, if one does."""
        self.differences: list[Row] = [
            {
                **{side: bots[pair[side]]["bot"] for side in "ab"},
                **{key: pair[key] for key in ("field", "difference")},
                **_interval(pair),
            }
            for pair in answer["differences"]
        ]
        """A row for each pair, with a's figure less b's: over all fields, and in each."""
        keys = ("bot", "name", "mean", "figure", "faults")
        super().__init__(
            {
                **{key: bot[key] for key in keys},
                "games": self.document["games"],
                "is_winner": index == best,
            }
            for index, bot in enumerate(bots)
        )


def _interval(figures: Row, key: str = "interval") -> Row:
    low, high = figures[key] or (None, None)
    return {f"{key}_low": low, f"{key}_high": high}

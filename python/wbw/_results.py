"""What contests give: lists of flat rows, which `pandas.DataFrame` takes as they are."""

from __future__ import annotations

import json
from typing import Any

from . import _native
from ._arguments import whole
from ._replay import Replay
from ._settings import Listener, Settings

Row = dict[str, Any]


class Results(list[Row]):
    """A leaderboard: the rows of `wbw run --format csv`, best first."""

    def __init__(
        self, document: dict[str, Any], settings: Settings, resumed_from: str | None = None
    ) -> None:
        self.document = document
        """All of `results.json`."""
        self.seed = int(document["seed"])
        """The seed, which was drawn if none was given."""
        self._settings = settings
        self._resumed_from = resumed_from
        super().__init__(map(self._row, document["standings"]))

    def replay(self, game: int = 0) -> Replay:
        """Plays one of the games again, to watch it. It warns if the bots have changed."""
        game = whole("game", game, 0, self.document["games"] - 1)
        listener = Listener()
        results = json.dumps(self.document)
        folder = self._resumed_from
        log, warnings = _native.game_log(self._settings, results, folder, game, listener)
        if json.loads(log)["seed"] != self.document["seed"]:
            raise ValueError(f"{folder} now holds another run: put this one back to replay it")
        for warning in warnings:
            listener.warn(warning)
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

    def __init__(self, document: dict[str, Any]) -> None:
        self.document = document
        """All that `wbw compare --format json` prints."""
        self.seed = int(document["seed"])
        """The seed, which was drawn if none was given."""
        self.verdict: str = document["verdict"]
        """One of "winner", "equal" and "inconclusive"."""
        self.winner: str | None = document["winner"]
        """The name of the bot that does better than each other, if one does."""
        self.differences: list[Row] = [
            {**{key: pair[key] for key in ("a", "b", "field", "difference")}, **_interval(pair)}
            for pair in document["differences"]
        ]
        """A row for each pair, with a's figure less b's: over all fields, and in each."""
        super().__init__(
            {
                **{key: bot[key] for key in ("bot", "name", "mean", "figure", "faults")},
                "games": document["games"],
                "is_winner": bot["name"] == self.winner,
            }
            for bot in document["bots"]
        )


def _interval(figures: Row, key: str = "interval") -> Row:
    low, high = figures[key] or (None, None)
    return {f"{key}_low": low, f"{key}_high": high}

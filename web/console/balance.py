"""Balance: a guide's own simulation, in short stretches, so that the page can show its progress and stop it."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

from msgspec import Struct

from engine.game import AnyGame, Trial
from engine.messages import say, say_count
from engine.setup import settle
from firmware.app.host import Host
from firmware.app.places import Places
from web.console.draft import TextFile, lay_out

_STRETCH = 0.3  # seconds, shared among the levels
_FIRST_SEED = 1
_ENOUGH_STOPS = 3  # if the first games all stop, more would only take time
_OUTCOMES = {"won": say("you won"), "tied": say("a tie"), "ended": say("no result"), "lost": say("you lost")}


class Spread(Struct, frozen=True):
    title: str
    tally: list[tuple[int, int]]  # each value, from the lowest, with its number of games
    mean: float


class Outcome(Struct, frozen=True):
    kind: str
    label: str
    games: int


class Column(Struct, frozen=True):
    """One level's results."""

    label: str
    games: int
    outcomes: list[Outcome]
    stops: list[str]
    cut_short: str
    spreads: list[Spread]


class Results(Struct, frozen=True):
    columns: list[Column]
    never_reached: list[int]
    is_done: bool


class _Level:
    def __init__(self, label: str, wishes: dict[str, str]) -> None:
        self.label = label
        self.wishes = wishes
        self.games = 0
        self._cut_short = 0
        self._outcomes: Counter[str] = Counter()
        self._stops: Counter[str] = Counter()
        self._tallies: defaultdict[str, Counter[int]] = defaultdict(Counter)

    @property
    def always_stops(self) -> bool:
        return self._stops.total() == self.games >= _ENOUGH_STOPS

    def add(self, data: dict[str, Any]) -> None:
        self.games += data["games"]
        self._cut_short += data["cut_short"]
        self._outcomes.update(data["outcomes"])
        self._stops.update(data["stops"])
        for title, spread in _charts(data):
            self._tallies[title].update({int(value): games for value, games in spread["tally"].items()})

    def column(self) -> Column:
        outcomes = [Outcome(kind, label, games) for kind, label in _OUTCOMES.items() if (games := self._outcomes[kind])]
        stops: list[str] = [
            say_count("{count} game stopped at {place}", "{count} games stopped at {place}", games, place=place)
            for place, games in self._stops.items()
        ]
        cut_short = say_count(
            "{count} game did not end by itself, and was cut short.",
            "{count} games did not end by themselves, and were cut short.",
            self._cut_short,
        )
        spreads = [
            Spread(title, sorted(tally.items()), fmean(tally.keys(), list(tally.values())))
            for title, tally in self._tallies.items()
        ]
        return Column(self.label, self.games, outcomes, stops, cut_short if self._cut_short else "", spreads)


def _charts(data: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    scores = {"it": say("The bot's score"), "you": say("Your score")}
    yield from ((title, data["scores"][who]) for who, title in scores.items() if who in data["scores"])
    for key, spread in data["counters"].items():
        yield say("{counter} at the end", counter=data["labels"][key]), spread
    yield say("Rounds in a game"), data["rounds"]
    yield say("Screens in a game"), data["screens"]


class Balance:
    def __init__(self, folder: Path) -> None:
        self._draft = folder / "draft"
        self._host = Host(Places(folder / "state", folder / "config.toml"))
        self._game: AnyGame
        self._games = 0
        self._levels: list[_Level] = []
        self._never_reached: list[set[int]] = []

    def begin(self, files: list[TextFile], wishes: dict[str, str], compared: str, games: int) -> None:
        """Each value of the option `compared` gets this many games, on the same seeds."""
        self._game = self._host.catalog.find(str(lay_out(files, self._draft)))
        settled = settle(self._game, wishes, self._host.library, strict=False)
        chosen = {setting.name: value for setting, value in settled}
        values = [option for setting, _ in settled if setting.name == compared for option in setting.options]
        self._levels = [_Level(option.label, chosen | {compared: str(option.value)}) for option in values]
        self._levels = self._levels or [_Level("", chosen)]
        self._games = games
        self._never_reached = []

    def play_on(self) -> Results:
        unfinished = self._unfinished()
        # The level that is furthest behind sets the pace, so that a stop leaves them all alike.
        until = self._play(unfinished[0], self._games, time.monotonic() + _STRETCH / len(unfinished))
        for level in unfinished[1:]:
            self._play(level, until, time.monotonic() + _STRETCH)
        never_reached = sorted(set.intersection(*self._never_reached))
        return Results([level.column() for level in self._levels], never_reached, not self._unfinished())

    def _unfinished(self) -> list[_Level]:
        levels = [level for level in self._levels if level.games < self._games and not level.always_stops]
        return sorted(levels, key=lambda level: level.games)

    def _play(self, level: _Level, until: int, deadline: float) -> int:
        """Return how many games it has now played."""

        def while_there_is_time(seeds: range) -> Iterator[int]:
            for seed in seeds:
                yield seed
                if time.monotonic() > deadline:
                    return

        if until > level.games:
            trial = Trial(level.wishes, _FIRST_SEED + level.games, until - level.games, while_there_is_time)
            data = self._game.simulation_report(trial, self._host.library).data
            level.add(data)
            self._never_reached.append(set(data["never_reached"]))
        return level.games

"""`odds` and `simulate`. The games work them out."""

import sys
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from unicodedata import east_asian_width

import click

from engine.game import Report, Trial
from engine.games import shipped_game
from engine.messages import say
from firmware.app.host import Host
from firmware.app.places import Places
from firmware.commands.streams import show
from firmware.consoles.protocol import encode
from firmware.language import translated


def odds(game: str, attacker: str, defender: str, *, as_json: bool) -> None:
    _print(shipped_game(game).odds_report(attacker, defender), as_json)


def simulate(
    places: Places, name: str, wishes: Mapping[str, str], seed: int, games: int | None, *, as_json: bool
) -> None:
    host = Host(places)
    trial = Trial(wishes, seed, games, progress=_with_a_bar)
    _print(host.catalog.find(name).simulation_report(trial, host.library), as_json)


def _with_a_bar(seeds: range) -> Iterator[int]:
    label = translated(say("Playing"))
    with click.progressbar(seeds, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()) as progress:
        yield from progress


def _print(report: Report, as_json: bool) -> None:
    if as_json:
        print(encode(report.data))
    else:
        show(*_lined_up(list(map(translated, report.lines))))


def _lined_up(lines: list[str]) -> Iterator[str]:
    """Lines with tabs are a table, whose first column stands to the left and the others to the right."""
    table = [line.split("\t") for line in lines if "\t" in line]
    widths = [max(map(_width, column)) for column in zip_longest(*table, fillvalue="")]
    for line in lines:
        label, *values = line.split("\t")
        if values:
            label += " " * (widths[0] - _width(label))
        yield label + "".join(
            " " * (3 + width - _width(value)) + value for value, width in zip(values, widths[1:], strict=False)
        )


def _width(text: str) -> int:
    """A terminal gives a Korean letter two places."""
    return sum(2 if east_asian_width(letter) == "W" else 1 for letter in text)

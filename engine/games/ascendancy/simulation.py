"""`tablebot simulate ascendancy`: the A.I. left alone, or whole games on the simulated galaxy."""

from collections.abc import Mapping
from functools import cache
from statistics import fmean, quantiles

from engine.errors import Refused
from engine.game import AnyGame, Report, Trial
from engine.games.ascendancy.discs import Disc, likely_names, tally_of
from engine.games.ascendancy.factions import FACTIONS
from engine.games.ascendancy.galaxy.pieces import HOME_CONNECTIONS, SPELLED, owned_faces
from engine.games.ascendancy.galaxy.play import MOST_ROUNDS, Galaxy, Outcome, play
from engine.games.ascendancy.numbers import LEVELS, numbers_with
from engine.messages import cells, decimal, say, say_count, say_in, series
from engine.play.driver import Driver
from engine.prompt import End
from engine.table import Table

_USUAL_GAMES = 10  # for each faction
_DEFAULTS = {"humans": "1", "limits": "written", "level": "standard", "tactics": "written"}
_GALAXY_OPTIONS = ("faction", "level", "tactics", "limits", "faction2", "faction3")


@cache
def known_discs() -> dict[str, int]:
    """The box's tally, once it has met all of the galaxy's discs."""
    homes = [Disc(faction.home, lanes=HOME_CONNECTIONS) for faction in FACTIONS.values()]
    others = [
        Disc(
            face.name if face.name in likely_names() else face.name[:SPELLED],
            face.is_phenomenon,
            face.hazard,
            face.slots,
            face.connections,
        )
        for face in owned_faces()
    ]
    return tally_of([*homes, *others], {})


def _new_game(game: AnyGame, wishes: Mapping[str, str], seed: int, discs: Mapping[str, int]) -> Driver:
    options = _DEFAULTS | dict(wishes)
    return Driver.new_game(game, Table(seed, options, numbers_with({}, options["level"], discs)))


def rounds_to_win(game: AnyGame, faction: str, level: str, seed: int) -> int:
    """Every question gets its quiet answer: no contact, no new world, no extra income."""
    driver = _new_game(game, {"faction": faction, "level": level}, seed, {})
    while not isinstance(driver.prompt, End):
        driver.answer(driver.prompt.default_answer())
    rounds: int = driver.state.round
    return rounds


def galaxy_game(
    game: AnyGame, wishes: Mapping[str, str], seed: int, *, is_first_game: bool = False, rounds: int = MOST_ROUNDS
) -> Outcome:
    driver = _new_game(game, wishes, seed, {} if is_first_game else known_discs())
    galaxy = Galaxy(
        seed,
        wishes,
        read_fields=lambda: game.protocol_fields(driver.state, driver.table),
        read_counters=lambda: {name: counter.value for name, counter in driver.counters().items()},
    )
    return play(driver, galaxy, rounds)


def _left_alone(game: AnyGame, chosen: Mapping[str, str], factions: list[str], seed: int) -> Report:
    if others := set(chosen) - {"faction", "level"}:
        raise Refused(
            say(
                "This simulation takes only `faction` and `level`. Leave out {others}, or add `galaxy=yes`.",
                others=series(sorted(others)),
            )
        )
    levels = [level for level in LEVELS if chosen.get("level", level) == level]
    rounds = {faction: {level: rounds_to_win(game, faction, level, seed) for level in levels} for faction in factions}
    lines = [
        say("Rounds that the A.I. needs to win on its home's income alone, with the shipped numbers"),
        cells("", *levels),
        *(cells(faction, *needed.values()) for faction, needed in rounds.items()),
    ]
    return Report(rounds, lines)


def summary(outcomes: list[Outcome]) -> dict[str, float]:
    """Of the first A.I. A shared win counts as its share. Eight games in ten lie between low and high."""
    paces = [outcome.presses / len(outcome.rounds) for outcome in outcomes]
    low, *_, high = quantiles(paces, n=10, method="inclusive") if len(paces) > 1 else paces * 2
    return {
        "won": fmean(1 / len(outcome.winners) if "ai" in outcome.winners else 0 for outcome in outcomes),
        "rounds": fmean(len(outcome.rounds) for outcome in outcomes),
        "presses": sum(outcome.presses for outcome in outcomes) / sum(len(outcome.rounds) for outcome in outcomes),
        "presses_low": low,
        "presses_high": high,
        "games": len(outcomes),
    }


def _on_the_galaxy(game: AnyGame, chosen: Mapping[str, str], factions: list[str], trial: Trial) -> Report:
    if others := set(chosen) - set(_GALAXY_OPTIONS):
        raise Refused(
            say(
                "The galaxy takes only {options}. Leave out {others}.",
                options=series(_GALAXY_OPTIONS),
                others=series(sorted(others)),
            )
        )
    taken = (chosen.get("faction2"), chosen.get("faction3"))
    outcomes: dict[str, list[Outcome]] = {faction: [] for faction in factions if faction not in taken}
    for seed in trial.progress(trial.seeds(_USUAL_GAMES)):
        for faction, played in outcomes.items():
            played.append(galaxy_game(game, {**chosen, "faction": faction}, seed))
    rows = {faction: summary(played) for faction, played in outcomes.items()}
    options = _DEFAULTS | dict(chosen)
    lines = [
        say_count(
            "{count} game each against a scripted human, on invented discs, with the shipped numbers",
            "{count} games each against a scripted human, on invented discs, with the shipped numbers",
            len(trial.seeds(_USUAL_GAMES)),
        ),
        say("Level {level}, tactics {tactics}", level=options["level"], tactics=options["tactics"]),
        cells("", say_in("a column: the share of games", "won"), say_in("a column", "rounds"), say("presses a round")),
    ]
    for faction, row in rows.items():
        lines.append(cells(faction, f"{row['won']:.0%}", decimal(row["rounds"]), decimal(row["presses"])))
    return Report(rows, lines)


def report(game: AnyGame, trial: Trial) -> Report:
    chosen = trial.chosen
    galaxy = chosen.pop("galaxy", "no")
    if galaxy not in ("yes", "no"):
        raise Refused(say("`galaxy` cannot be {value}. Use `yes` or `no`.", value=repr(galaxy)))
    factions = [faction for faction in FACTIONS if chosen.get("faction", faction) == faction]
    if galaxy == "yes":
        return _on_the_galaxy(game, chosen, factions, trial)
    return _left_alone(game, chosen, factions, trial.seed)

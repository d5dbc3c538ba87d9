"""Ascendancy as the appliance sees it: its setup, its counters and its phases."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from engine.game import Action, Amendment, Counter, Figure, Game, Library, Report, Saved, Setting, Trial, View
from engine.games.ascendancy import discs
from engine.games.ascendancy.asking import changes, corrections
from engine.games.ascendancy.factions import FACTIONS
from engine.games.ascendancy.fights.odds import exact_odds, read_side
from engine.games.ascendancy.files import KEPT, KINDS
from engine.games.ascendancy.numbers import Numbers, numbers_with, read_numbers, shipped_figures
from engine.games.ascendancy.phases import PHASES, addressed, heading_of
from engine.games.ascendancy.roster import counters, given_map, status, view
from engine.games.ascendancy.roster.pieces import RESOURCES, Arms, Empire, Human, Slot, World
from engine.games.ascendancy.roster.state import Position, Tabletop
from engine.messages import cells, say, say_in
from engine.prompt import Option
from engine.rulebook import Rule, load_rules
from engine.setup import MODE, options_to_simulate, plain_options

# How often each wins is measured on the simulated galaxy: see docs/builders/performance.md.
_LEVELS = (
    Option("standard", say("standard"), say("Wins about 1 game in 10.")),
    Option("commander", say("commander"), say("House rules: wins 2 in 10.")),
    Option("captain", say("captain"), say("House rules: wins 5 in 10.")),
    Option("admiral", say("admiral"), say("House rules: wins 9 in 10.")),
)
_LIMITS = (
    Option("written", say("written"), say("The procedure alone.")),
    Option("printed", say("printed"), say("And the box's limits.")),
)
_TACTICS = (
    Option("written", say("written"), say("Each step to the letter.")),
    Option("shrewd", say("shrewd"), say("House: barely stronger.")),
)
_NONE = "none"
_FACTION_OPTIONS = ("faction", "faction2", "faction3")


def _owners_numbers(library: Library, game: str) -> dict[str, int]:
    """The files on the device's list, then what was corrected on the device."""
    numbers: dict[str, int] = {}
    for name in library.names("numbers"):
        numbers |= read_numbers(library.read("numbers", name))
    figures = shipped_figures()
    for name, value in library.corrections(game).items():
        if name in figures and figures[name].low <= value <= figures[name].high:
            numbers[name] = value
    return numbers


def _known_discs(library: Library, game: str) -> dict[str, int]:
    tally = library.kept(game).get("tally")
    return {entry: n for entry, n in tally.items() if type(n) is int} if isinstance(tally, dict) else {}


def _upgrade(number: int) -> Callable[[Saved, Tabletop], None]:
    """Loaded only for an old save."""

    def upgrade(saved: Saved, table: Tabletop) -> None:
        from engine.games.ascendancy.saves import no_map, totals_only

        (totals_only.upgrade if number == 1 else no_map.upgrade)(saved, table)

    return upgrade


def _factions(options: Mapping[str, str]) -> list[str]:
    return [options[name] for name in _FACTION_OPTIONS if options.get(name, _NONE) != _NONE]


def _new_empire(numbers: Numbers, faction: str, number: int) -> tuple[Empire, World]:
    suffix = str(number) if number > 1 else ""
    it = Empire(
        seat=f"ai{suffix}",
        faction_name=faction,
        home=f"home{suffix}",
        stock={resource: numbers[f"start.{resource}"] for resource in RESOURCES},
        ascendancy=numbers[f"start.{FACTIONS[faction].ascendancy_figure}"],
        commands=numbers["start.commands"],
        arms=Arms(numbers["start.weapons"], numbers["start.shields"]),
    )
    if numbers["start.ships"]:
        it.add_group(numbers["start.ships"], it.home, "moving")
    slots = [Slot(resource, resource) for resource in RESOURCES]
    return it, World(it.home, it.faction.home, "settled", owner=it.seat, home_of=it.seat, slots=slots)


class AscendancyGame(Game[Position, Numbers]):
    name = "ascendancy"
    title = "Ascendancy"
    state_type = Position
    material_type = Numbers
    owners_file_kinds = KINDS
    figures_source = say("The Turn Summary card and the Command Console have them.")
    box_tally_title = say("Your discs")
    actions = (
        Action("roster", say("Correct the map"), addressed(corrections.correct_map)),
        Action("change", say("It gained or lost"), addressed(changes.table_changed)),
        Action("tie", say("Break a tie"), changes.break_tie),
    )
    amendments = (Amendment("map", given_map.check, given_map.apply),)
    views = (View("map", say("Map"), status.map_entries),)
    phases = PHASES
    save_upgrades = (_upgrade(1), _upgrade(2))
    has_every_take_back = True

    def settings(self, chosen: Mapping[str, str], library: Library) -> Iterator[Setting]:
        factions = tuple(Option(name, faction.title) for name, faction in FACTIONS.items())
        yield Setting("faction", say("The A.I. is"), factions, "federation")
        yield Setting("humans", say("Humans"), plain_options(1, 2, 3, 4), "1")
        yield Setting("level", say("Level"), _LEVELS, "standard")
        yield Setting("limits", say("Limits"), _LIMITS, "written")
        yield Setting("tactics", say("Tactics"), _TACTICS, "written")
        for number, label in ((2, say("Second A.I.")), (3, say("Third A.I."))):
            taken = [chosen[name] for name in _FACTION_OPTIONS[: number - 1]]
            others = (
                Option(_NONE, say_in("a faction", "none")),
                *(option for option in factions if option.value not in taken),
            )
            yield Setting(f"faction{number}", label, others, _NONE, say("Each A.I. needs a faction of its own."))
        yield Setting("numbers", say("Numbers"), (Option(KEPT, say("kept")),), KEPT, takes_file=True)
        yield MODE

    def prepare(self, options: Mapping[str, str], library: Library) -> Numbers:
        owners = _owners_numbers(library, self.name)
        if options["numbers"] != KEPT:
            owners |= read_numbers(library.read("numbers", options["numbers"]))
        return numbers_with(owners, options["level"], _known_discs(library, self.name))

    def figures(self, library: Library) -> Sequence[Figure]:
        owners = _owners_numbers(library, self.name)
        values = {name: owners.get(name, figure.value) for name, figure in shipped_figures().items()}
        for faction in FACTIONS:
            values[f"move.{faction}_impulse"] = values[f"move.{faction}_impulse"] or values["move.impulse"]
        return [replace(figure, value=values[name]) for name, figure in shipped_figures().items()]

    def box_tally(self, state: Position, table: Tabletop) -> Mapping[str, int]:
        return discs.tally_of(state.discs.values(), table.material.discs)

    def box_tally_labels(self, library: Library) -> Mapping[str, str]:
        known = discs.by_entry(_known_discs(library, self.name))
        return {entry: known[entry].name for entry in sorted(known)}

    def start(self, table: Tabletop) -> Position:
        numbers = table.material
        options = table.options
        empires = [_new_empire(numbers, faction, number) for number, faction in enumerate(_factions(options), 1)]
        return Position(
            empires=[it for it, _ in empires],
            humans=[Human(seat=f"human{number}", arms=Arms()) for number in range(1, int(options["humans"]) + 1)],
            worlds={home.id: home for _, home in empires},
            lanes=[],
            printed_limits=options["limits"] == "printed",
            is_shrewd=options.get("tactics") == "shrewd",
        )

    def counters(self, state: Position, table: Tabletop) -> Iterator[Counter]:
        return counters.counters(state, table)

    def heading(self, state: Position, table: Tabletop) -> tuple[str, str]:
        if len(state.empires) > 1:  # each of its prompts says whose it is
            return say_in("the game's name", "Ascendancy"), say("round {round}", round=state.round)
        return heading_of(state, state.it)

    def status(self, state: Position, table: Tabletop) -> Iterator[str]:
        return status.status(state, table)

    def protocol_fields(self, state: Position, table: Tabletop) -> Mapping[str, Any]:
        return {"roster": view.roster(state), "map": view.the_map(state)}

    def history_columns(self, options: Mapping[str, str]) -> tuple[str, str]:
        faction, level = super().history_columns(options)
        return faction, next((option.label for option in _LEVELS if option.value == level), level)

    def simulation_report(self, trial: Trial, library: Library) -> Report:
        from engine.games.ascendancy.simulation import report

        wishes = {name: value for name, value in trial.chosen.items() if name != "galaxy"}
        # With no faction given it plays each that is free, so any of those will do for the check.
        wishes.setdefault("faction", next(faction for faction in FACTIONS if faction not in wishes.values()))
        options_to_simulate(self, wishes, library)
        return report(self, trial)

    def odds_report(self, attacker: str, defender: str) -> Report:
        odds = exact_odds(read_side(attacker), read_side(defender))
        rows = {
            say("Attacker wins"): odds.attacker,
            say("Defender wins"): odds.defender,
            say("Both destroyed"): odds.both,
        }
        return Report(odds, [cells(label, f"{chance:.3%}") for label, chance in rows.items()])

    def rulebook(self, options: Mapping[str, str]) -> Sequence[Rule]:
        factions = set(_factions(options))
        return [rule for rule in load_rules(__package__) if not rule.only or factions & set(rule.only)]


GAME = AscendancyGame()

"""What the device holds of the A.I.: counts, never the map."""

from collections.abc import Mapping
from functools import cache

from msgspec import Struct, field

from engine.game import State
from engine.games.ascendancy.factions import FACTIONS, Ability, Faction
from engine.games.ascendancy.forces import Forces
from engine.games.ascendancy.numbers import Numbers
from engine.rulebook import load_rules
from engine.table import Table

RESOURCES = ("production", "research", "culture")
SLOTS = ("open", *RESOURCES)
Galaxy = Table[Numbers]


class Rival(Struct):
    """The last that was said of a human, or of an independent world."""

    name: str
    ascendancy: int = 1
    weapons: int = 5
    shields: int = 0


class Battle(Struct):
    it_attacks: bool
    rival: int
    its_ships: int
    your_ships: int
    facts: list[str]
    grouped: int = 0  # its ships in a Battle Group
    group: str = ""  # which of its forces, if the player said
    round: int = 1
    lost: int = 0
    destroyed: int = 0
    retreated: bool = False


class Planet(Struct):
    """A system that is being contested."""

    rival: int  # an index into `rivals`
    nodes: int
    facts: list[str]
    ships: int = 0  # the invader's
    round: int = 1
    lost: int = 0
    is_taken: bool = False
    retreated: bool = False


class Turn(Struct):
    """What is left to do in the A.I.'s turn."""

    worlds: int = 0
    contacts: list[str] = []
    stage: int = 0
    surveys: int = 0
    fleets_done: list[int] = []
    singles_done: int = 0
    one_by_one: bool = False
    moved: int = 0
    arrivals: list[str] = []
    second_pass: bool = False


class Empire(State):
    faction_name: str
    printed_limits: bool
    rivals: list[Rival]  # the independents, then each human
    forces: Forces
    stock: dict[str, int]
    ascendancy: int
    commands: int
    weapons: int
    shields: int
    nodes: dict[str, int] = field(default_factory=lambda: dict.fromkeys(RESOURCES, 1))
    slots: dict[str, int] = field(default_factory=lambda: dict.fromkeys(SLOTS, 0))
    home: int = 1
    colonies: int = 0
    rival_homes: int = 0
    starbases: int = 0
    captured_starbases: int = 0
    surrendered_starbases: int = 0  # its own, in a rival's hands
    ambassadors: int = 0
    tokens: int = 0
    exhausted: list[str] = []
    colony_next: bool = True  # whose turn it is for the Vulcans' 5 Culture
    learned: dict[str, int] = {}  # figures read off the owner's cards during this game
    last: dict[str, int] = {}
    last_target: dict[str, str] = {}
    rolls: int = 0  # dice events so far this round, to keep their keys apart
    turn: Turn = field(default_factory=Turn)
    battle: Battle | None = None
    planet: Planet | None = None
    winner: str = ""

    @property
    def faction(self) -> Faction:
        return FACTIONS[self.faction_name]

    @property
    def humans(self) -> int:
        return len(self.rivals) - 1

    @property
    def starbases_held(self) -> int:
        return self.starbases + self.captured_starbases

    def has(self, ability: Ability) -> bool:
        return ability in self.faction.abilities

    def is_limited_by(self, ability: Ability) -> bool:
        return self.printed_limits and self.has(ability)

    def cite(self, *rules: str) -> tuple[str, ...]:
        """Those of these rules that apply to this faction."""
        return tuple(rule for rule in rules if rule in _rules_of(self.faction_name))

    def pay(self, price: Mapping[str, int]) -> None:
        # A stock that was corrected while the order was showing may no longer cover it.
        for resource, count in price.items():
            self.stock[resource] = max(0, self.stock[resource] - count)

    def spend_commands(self, count: int = 1) -> None:
        self.commands = max(0, self.commands - count)

    def dice_key(self, purpose: str, *more: int) -> tuple[str | int, ...]:
        return self.round, purpose, self.rolls, *more


@cache
def _rules_of(faction: str) -> frozenset[str]:
    return frozenset(rule.id for rule in load_rules(__package__) if not rule.only or faction in rule.only)


def in_words(amounts: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {name.title()}" for name, count in amounts.items() if count) or "nothing"


def earn_culture(game: Empire, table: Galaxy, count: int, reason: str) -> None:
    game.stock["culture"] += count
    table.record("culture", f"It earns {count} Culture for {reason}.", culture=count)


def spare_control_nodes(game: Empire, table: Galaxy) -> int:
    return max(0, table.material["supply.control_nodes"] - game.home - game.colonies)


def fleet_limit(game: Empire, table: Galaxy) -> int:
    return min(table.material["supply.fleets"], game.ascendancy)


def ascendancy_to_win(game: Empire, table: Galaxy) -> int:
    return table.material[f"victory.{game.faction.ascendancy_figure}"]


def can_buy_victory(game: Empire, table: Galaxy) -> bool:
    bought = game.stock["culture"] // table.material["cost.ascendancy"]
    return bool(game.home) and game.ascendancy + bought >= ascendancy_to_win(game, table)

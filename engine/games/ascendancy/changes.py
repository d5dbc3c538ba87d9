"""Whatever else the table does to the A.I., and ties that it must break."""

from collections.abc import Callable

from engine.game import Next
from engine.games.ascendancy.asking import (
    MOST_NODES,
    facts_about,
    how_many,
    node_types,
)
from engine.games.ascendancy.holdings import (
    facts_of_own_system,
    gain_system,
    lose_nodes,
    lose_starbase,
    lose_system,
)
from engine.games.ascendancy.ships import regroup, which_group
from engine.games.ascendancy.state import RESOURCES, Empire, Galaxy, spare_control_nodes
from engine.prompt import Choice, Number, Option, Order, Steps, ask
from engine.words import counted

_WHY = "The table is the truth. On an exploration card, the A.I. takes what is best for it (house ruling)."
Change = Callable[[Empire, Galaxy], Steps[None]]


def _resource(resource: str) -> Change:
    def change(game: Empire, table: Galaxy) -> Steps[None]:
        held = game.stock[resource]
        text = f"It has {held}. Go below 0 for a loss."
        gain = yield Number("ascendancy.gain", f"{resource.title()} gained", text, _WHY, min=-held, max=20, default=1)
        game.stock[resource] = max(0, game.stock[resource] + gain)
        table.record("change", f"It now has {game.stock[resource]} {resource.title()}.", **{resource: gain})

    return change


def _ships_lost(game: Empire, table: Galaxy) -> Steps[None]:
    count = yield from how_many("ships_lost", "Ships lost?", "", _WHY, (), 1, game.forces.total, 1)
    group = yield from which_group(game, "Lost from where?", ())
    game.forces.lose(count, group=group)
    table.record("change", f"It loses {counted(count, 'ship')}.", ships=-count)
    yield from regroup(game, table, doubtful=group == "fleet" and len(game.forces.fleets) > 1)


def _ships_gained(game: Empire, table: Galaxy) -> Steps[None]:
    room = table.material["supply.ships"] - game.forces.total
    count = yield from how_many("ships_gained", "Ships gained?", "", _WHY, (), 1, room, 1)
    game.forces.ships += count
    table.record("change", f"It gains {counted(count, 'ship')}.", ships=count)


def _node_lost(game: Empire, table: Galaxy) -> Steps[None]:
    yield from lose_nodes(game, table, 1, ())


def _node_gained(game: Empire, table: Galaxy) -> Steps[None]:
    (node,) = yield from node_types(1, "New", ())
    slot = node if game.slots[node] else "open"
    game.slots[slot] = max(0, game.slots[slot] - 1)
    game.nodes[node] += 1
    table.record("change", f"It gains a {node.title()} Node.", node=node)


def _resource_nodes(most: int) -> Steps[int]:
    text = "Leave out the Control Node."
    return (yield from how_many("resource_nodes", "Resource nodes?", text, _WHY, (), 0, min(most, MOST_NODES), 1))


def _system_lost(game: Empire, table: Galaxy) -> Steps[None]:
    facts = yield from facts_about(game.rivals[1], facts_of_own_system(game), (), arms=False)
    nodes = yield from _resource_nodes(sum(game.nodes.values()) if game.home + game.colonies > 1 else 0)
    yield from lose_system(game, table, nodes, facts, (), captured=True)


def _system_gained(game: Empire, table: Galaxy) -> Steps[None]:
    offered = {"starbase": "it has a starbase", "home": "it is a home system"}
    facts = yield from facts_about(game.rivals[1], offered, (), arms=False)
    yield from gain_system(game, table, (yield from _resource_nodes(MOST_NODES)), facts, ())


def _starbase_lost(game: Empire, table: Galaxy) -> Steps[None]:
    text = "If not, it is destroyed, and can be built again."
    lose_starbase(game, captured=(yield from ask("ascendancy.starbase_captured", "Captured?", text, _WHY)))
    table.record("change", "It loses a starbase.", starbases=-1)


def _ambassador_lost(game: Empire, table: Galaxy) -> Steps[None]:
    count = yield from how_many("ambassadors_lost", "Ambassadors lost?", "", _WHY, (), 1, game.ambassadors, 1)
    game.ambassadors = max(0, game.ambassadors - count)
    table.record("change", f"It loses {counted(count, 'Ambassador')}.", ambassadors=-count)


def _possible_changes(game: Empire, table: Galaxy) -> dict[str, tuple[str, Change]]:
    changes: dict[str, tuple[object, str, Change]] = {
        "ships_lost": (game.forces.total, "it lost ships", _ships_lost),
        **{resource: (True, f"its {resource.title()}", _resource(resource)) for resource in RESOURCES},
        "ships_gained": (
            game.forces.total < table.material["supply.ships"],
            "it gained ships",
            _ships_gained,
        ),
        "node_gained": (game.home + game.colonies, "it gained a node", _node_gained),
        "system_gained": (spare_control_nodes(game, table), "it gained a system", _system_gained),
        "ambassador_lost": (game.ambassadors, "it lost Ambassadors", _ambassador_lost),
        "starbase_lost": (game.starbases_held, "it lost a starbase", _starbase_lost),
        "node_lost": (sum(game.nodes.values()), "it lost a node", _node_lost),
        "system_lost": (game.home + game.colonies, "it lost a system", _system_lost),
    }
    return {name: (label, change) for name, (possible, label, change) in changes.items() if possible}


def enter_change(game: Empire, table: Galaxy, title: str = "What changed?", rules: tuple[str, ...] = ()) -> Steps[bool]:
    """Take one change. Return whether there was one."""
    changes = _possible_changes(game, table)
    options = (
        Option("nothing", "nothing more"),
        *(Option(name, label) for name, (label, _) in changes.items()),
    )
    chosen: str = yield Choice("ascendancy.change", title, "", _WHY, rules, options=options)
    if chosen in changes:
        yield from changes[chosen][1](game, table)
    return chosen in changes


def table_changed(game: Empire, table: Galaxy) -> Next:
    yield from enter_change(game, table)
    return None


def break_tie(game: Empire, table: Galaxy) -> Next:
    why = "The player never chooses for the A.I., so the device picks (house ruling)."
    count = yield from how_many("tie", "How many tie?", "Sites, targets or paths.", why, (), 2, 12, 2)
    ties = game.last.get("ties", 0)
    picked = table.pick(range(1, count + 1), "tie", ties)
    yield Order("ascendancy.tie_broken", f"It takes number {picked}", "Count clockwise from its home.", why)
    game.last["ties"] = ties + 1
    table.record("tie", f"It picks number {picked} of {count}.", picked=picked, of=count)
    return None

"""Systems and nodes changing hands."""

from engine.games.ascendancy.asking import Rules, empty_slots, node_types
from engine.games.ascendancy.state import Empire, Galaxy, spare_control_nodes
from engine.prompt import Steps, ask
from engine.words import listed

OWN_SYSTEM_FACTS = {
    "starbase": "it has a starbase",
    "home": "it is its home",
    "rival_home": "it was a rival's home",
}


def facts_of_own_system(game: Empire) -> dict[str, str]:
    """What could be special about one of its systems. With no colony, the system can only be its home."""
    possible = {
        "starbase": game.starbases_held,
        "home": game.home and game.colonies,
        "rival_home": game.rival_homes,
    }
    return {fact: label for fact, label in OWN_SYSTEM_FACTS.items() if possible[fact]}


def gain_system(game: Empire, table: Galaxy, resource_nodes: int, facts: list[str], rules: Rules) -> Steps[None]:
    nodes = yield from node_types(resource_nodes, "Captured", rules)
    slots = yield from empty_slots(rules, at_least_one=False)
    regained = "home" in facts and not game.home
    if regained:
        why = "It cannot win without its own home."
        regained = yield from ask("ascendancy.own_home", "Its own home?", "Or is it a human's?", why, rules)
    if regained:
        game.home = 1
    elif spare_control_nodes(game, table):
        game.colonies += 1
        game.rival_homes = min(game.humans, game.rival_homes + ("home" in facts))
    game.captured_starbases += "starbase" in facts
    game.ambassadors = max(0, game.ambassadors - ("ambassador" in facts))
    for node in nodes:
        game.nodes[node] += 1
    for slot in slots:
        game.slots[slot] += 1
    table.record("system_gained", f"It gains a system with {_described(nodes)}.", rules, nodes=nodes, slots=slots)


def lose_nodes(game: Empire, table: Galaxy, count: int, rules: Rules) -> Steps[None]:
    """Nodes are destroyed, and the system stays. The device takes each slot to be of its node's type."""
    nodes = yield from node_types(count, "Lost", rules, game.nodes)
    for node in nodes:
        game.nodes[node] = max(0, game.nodes[node] - 1)
        game.slots[node] += 1
    if nodes:
        table.record("nodes_lost", f"It loses {_described(nodes)}.", rules, nodes=nodes)


def lose_system(
    game: Empire, table: Galaxy, resource_nodes: int, facts: list[str], rules: Rules, *, captured: bool
) -> Steps[None]:
    is_home = bool(game.home) and ("home" in facts or not game.colonies)
    if game.home + game.colonies == 1:  # its last system holds all that it has
        nodes = [node for node, count in game.nodes.items() for _ in range(count)]
        slots = [slot for slot, count in game.slots.items() for _ in range(count)]
    else:
        nodes = yield from node_types(resource_nodes, "Lost", rules, game.nodes)
        slots = yield from empty_slots(rules, at_least_one=False, among=game.slots)
    for held, lost in ((game.nodes, nodes), (game.slots, slots)):
        for kind in lost:
            held[kind] = max(0, held[kind] - 1)
    if is_home:
        game.home = 0
        game.forces.leave_home()
    else:
        game.colonies = max(0, game.colonies - 1)
    game.rival_homes = min(game.colonies, max(0, game.rival_homes - ("rival_home" in facts)))
    if "starbase" in facts:
        lose_starbase(game, captured=captured)
    text = f"It loses {'its home' if is_home else 'a system'}, with {_described(nodes)}."
    table.record("system_lost", text, rules, take_back="Give it that system back.", nodes=nodes, home=is_home)


def lose_starbase(game: Empire, *, captured: bool) -> None:
    """A captured starbase stays on the map, so it cannot be built again."""
    if game.starbases:
        game.starbases -= 1
        game.surrendered_starbases += captured
    elif game.captured_starbases:
        game.captured_starbases -= 1


def _described(nodes: list[str]) -> str:
    if not nodes:
        return "no resource node"
    kinds = listed(f"{nodes.count(kind)} {kind.title()}" for kind in dict.fromkeys(nodes))
    return f"{kinds} {'Node' if len(nodes) == 1 else 'Nodes'}"

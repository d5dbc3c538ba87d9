"""Spending Culture and Research: Ascendancy, colonies, nodes and upgrades (A6-A15)."""

from collections import Counter
from collections.abc import Iterator, Mapping

from engine.game import Next
from engine.games.ascendancy.asking import (
    empty_slots,
    how_many,
)
from engine.games.ascendancy.factions import Ability
from engine.games.ascendancy.numbers import Numbers, shipped_figures
from engine.games.ascendancy.ships import regroup
from engine.games.ascendancy.state import (
    RESOURCES,
    Empire,
    Galaxy,
    ascendancy_to_win,
    can_buy_victory,
    in_words,
    spare_control_nodes,
)
from engine.prompt import Order, ask
from engine.words import counted, listed

KEPT_BACK = 1  # Production (A13, A17)


def record_purchase(
    table: Galaxy,
    item: str,
    count: int,
    paid: Mapping[str, int],
    what: str,
    rules: tuple[str, ...],
    take_back: str,
) -> None:
    paid = {resource: amount for resource, amount in paid.items() if amount}
    text = f"It buys {what} for {in_words(paid)}."
    table.record("buy", text, rules, take_back=take_back, item=item, count=count, paid=paid)


def _wants_distant_colony(game: Empire, table: Galaxy) -> bool:
    return (
        game.has(Ability.DISTANT_COLONIES)
        and game.stock["culture"] >= table.material["cost.vulcan_colony"]
        and spare_control_nodes(game, table) > 0
        and not can_buy_victory(game, table)
    )


def spend_culture(game: Empire, table: Galaxy) -> Next:
    if _wants_distant_colony(game, table) and game.colony_next:
        why = (
            "It can settle a world anywhere, with no ship. Colonies and Ascendancy take turns for its Culture, "
            "and Ascendancy comes first when it wins or no world is free (house ruling)."
        )
        if (
            yield from ask(
                "ascendancy.free_world", "A world to settle?", "Any undeveloped one, anywhere.", why, ("A9",)
            )
        ):
            return "colonize"
        game.last["no_world"] = game.round
    return "buy_ascendancy"


def buy_ascendancy(game: Empire, table: Galaxy) -> Next:
    price = table.material["cost.ascendancy"]
    count = game.stock["culture"] // price
    taking_turns = _wants_distant_colony(game, table) and game.last.get("no_world") != game.round
    if taking_turns:
        count = min(count, 1)
    if count:
        is_house_goal = shipped_figures()[f"victory.{game.faction.ascendancy_figure}"].mark == "house"
        yield Order(
            "ascendancy.ascendancy",
            f"Ascendancy {game.ascendancy + count}",
            f"It pays {count * price} Culture. It wins with {ascendancy_to_win(game, table)}.",
            f"It has {game.stock['culture']} Culture, and each Ascendancy costs {price}. It buys as often as it "
            "can (house ruling)." + " Its higher goal is a house ruling too." * is_house_goal,
            ("A6",),
        )
        game.pay({"culture": count * price})
        game.ascendancy += count
        game.colony_next = True
        record_purchase(table, "ascendancy", count, {"culture": count * price}, f"{count} Ascendancy", ("A6",), "")
    return "spend_culture" if count and taking_turns else "find_worlds"


def find_worlds(game: Empire, table: Galaxy) -> Next:
    price = table.material["cost.colony"]
    most = min(game.forces.away, spare_control_nodes(game, table), game.stock["culture"] // price if price else 99)
    if game.round == 1 or game.has(Ability.DISTANT_COLONIES):
        most = 0
    kinds = "empty" if game.is_limited_by(Ability.PRIME_DIRECTIVE) else "empty or pre-warp"
    why = f"It colonizes each {kinds} world that one of its ships orbits. It can afford {most}."
    text = f"{kinds.capitalize()} ones that it orbits."
    game.turn.worlds = yield from how_many("worlds", "Worlds to settle?", text, why, ("A7",), 0, most)
    return "colonize" if game.turn.worlds else "build_nodes"


def colonize(game: Empire, table: Galaxy) -> Next:
    distant = game.has(Ability.DISTANT_COLONIES)
    rules = game.cite("A7", "A8", "A9")
    price = {"culture": table.material["cost.vulcan_colony" if distant else "cost.colony"]}
    slots = Counter((yield from empty_slots(rules, at_least_one=True)))
    gift = next(_free_nodes(game, slots), None)
    site = "Control Node on the one nearest the enemy." if distant else "Swap one ship there for a Control Node."
    yield Order(
        "ascendancy.colony",
        "It colonizes",
        site + (f"\nAdd a free {gift[1].title()} Node." if gift else ""),
        f"A colony costs {in_words(price)}{'' if distant else ' and the ship'}. Of several worlds, it takes the one "
        "nearest the enemy (house ruling).",
        rules,
    )
    game.pay(price)
    game.colonies += bool(spare_control_nodes(game, table))
    for kind, count in slots.items():
        game.slots[kind] += count
    take_back = "Clear its new colony." if distant else "Swap its new colony back for a ship."
    record_purchase(table, "colony", 1, price, "a colony", rules, take_back)
    if gift:
        _place_node(game, *gift)
        text = f"It gets a free {gift[1].title()} Node."
        table.record("free_node", text, game.cite("A8", "A9"), take_back="Remove its free node.", node=gift[1])
    if distant:
        game.colony_next = False
        return "spend_culture"
    game.forces.lose(1)
    game.turn.worlds -= 1
    yield from regroup(game, table)
    affordable = game.stock["culture"] >= price["culture"] and game.forces.total and spare_control_nodes(game, table)
    return "colonize" if game.turn.worlds > 0 and affordable else "build_nodes"


def _free_nodes(game: Empire, slots: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    if game.has(Ability.FREE_PRODUCTION_NODE):
        yield from ((slot, "production") for slot in ("production", "open") if slots.get(slot))
    if game.has(Ability.DISTANT_COLONIES):
        yield from _wanted_nodes(game, slots, game.nodes["production"])


def _wanted_nodes(game: Empire, slots: Mapping[str, int], production_nodes: int) -> Iterator[tuple[str, str]]:
    """Each slot with the node that it takes, most wanted first."""
    if slots.get("open"):
        yield "open", "production" if production_nodes < 2 else "research"
    for slot in RESOURCES:
        if slots.get(slot):
            yield slot, "production" if slot == "culture" and game.has(Ability.NO_CULTURE_NODES) else slot


def _place_node(game: Empire, slot: str, node: str) -> None:
    game.slots[slot] = max(0, game.slots[slot] - 1)
    game.nodes[node] += 1


def _node_price(numbers: Numbers, node: str, count: int = 1) -> dict[str, int]:
    return {resource: count * numbers[f"{node}_node.{resource}"] for resource in ("production", "research")}


def _plan_nodes(game: Empire, numbers: Numbers) -> list[tuple[str, str]]:
    plan: list[tuple[str, str]] = []
    stock, slots = Counter(game.stock), Counter(game.slots)

    def affordable(node: str) -> bool:
        price = _node_price(numbers, node)
        kept = KEPT_BACK if node != "production" and price["production"] else 0
        return stock["production"] - kept >= price["production"] and stock["research"] >= price["research"]

    while True:
        production_nodes = game.nodes["production"] + sum(node == "production" for _, node in plan)
        wanted = [(slot, node) for slot, node in _wanted_nodes(game, slots, production_nodes) if affordable(node)]
        if not wanted:
            return plan
        plan.append(wanted[0])
        slots[wanted[0][0]] -= 1
        stock.subtract(_node_price(numbers, wanted[0][1]))


def build_nodes(game: Empire, table: Galaxy) -> Next:
    numbers = table.material
    plan = _plan_nodes(game, numbers)
    if not plan:
        return None
    slot, node = plan[0]
    count = next((place for place, other in enumerate(plan) if other != plan[0]), len(plan))
    price = _node_price(numbers, node, count)
    rules = ("A10", "A13") if node == "production" else ("A11", "A12", "A13") if slot == "open" else ("A12", "A13")
    what = counted(count, f"{node.title()} Node")
    yield Order(
        "ascendancy.node",
        f"Build {counted(count, 'node')}",
        f"{what} on {'its' if count == 1 else 'empty'} {slot} {'slot' if count == 1 else 'slots'} nearest the enemy.",
        f"It pays {in_words(price)}{numbers.caveat(f'{node}_node.production', f'{node}_node.research')}. An open slot "
        "gets a Production Node while it has under two, else a Research Node; other slots take their own type (house "
        "ruling). Only a Production Node may spend its last Production.",
        rules,
    )
    game.pay(price)
    for _ in range(count):
        _place_node(game, slot, node)
    record_purchase(table, f"{node}_node", count, price, what, rules, f"Remove {what}.")
    return "build_nodes"


def _next_upgrades(numbers: Numbers, weapons: int, shields: int) -> dict[str, str]:
    """The figure that prices each track's next step. Weapons come first, to win a tie."""
    steps = {"weapons": numbers["start.weapons"] - weapons, "shields": shields - numbers["start.shields"]}
    figures = {track: f"{track}.upgrade{max(0, done) + 1}" for track, done in steps.items()}
    if weapons <= 1:
        del figures["weapons"]
    return {track: figure for track, figure in figures.items() if figure in numbers.values}


def upgrade(game: Empire, table: Galaxy) -> Next:
    numbers = table.material
    research, weapons, shields = game.stock["research"], game.weapons, game.shields
    bought: list[tuple[str, str]] = []
    while affordable := [
        (track, figure)
        for track, figure in _next_upgrades(numbers, weapons, shields).items()
        if numbers[figure] <= research
    ]:
        track, figure = max(affordable, key=lambda offer: numbers[offer[1]])
        bought.append((track, figure))
        research -= numbers[figure]
        weapons, shields = weapons - (track == "weapons"), shields + (track == "shields")

    if bought:
        now = {"weapons": f"Its weapons hit on {weapons}+.", "shields": f"Its shields are {shields}."}
        prices = listed(f"{track} for {numbers[figure]}" for track, figure in bought)
        yield Order(
            "ascendancy.upgrade",
            "It upgrades",
            "\n".join(now[track] for track in now if track in dict(bought)),
            f"With {game.stock['research']} Research it buys {prices}{numbers.caveat(*(f for _, f in bought))}: the "
            "dearer upgrade that it can afford. Weapons win a tie, and it buys again while it can (house ruling).",
            ("A14",),
        )
        game.weapons, game.shields = weapons, shields
    for track, figure in bought:
        game.pay({"research": numbers[figure]})
        record_purchase(table, track, 1, {"research": numbers[figure]}, f"better {track}", ("A14",), "")
    if research and _next_upgrades(numbers, weapons, shields):
        table.record("save", f"It saves {research} Research.", ("A15",), research=research)
    return None

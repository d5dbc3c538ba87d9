"""Recharge: income, cards and Commands (A49-A54)."""

from msgspec import Struct

from engine.game import Next
from engine.games.ascendancy.asking.charting import chart
from engine.games.ascendancy.asking.corrections import is_done
from engine.games.ascendancy.asking.questions import about, yes_or_no
from engine.games.ascendancy.factions import Ability
from engine.games.ascendancy.roster.names import amounts
from engine.games.ascendancy.roster.paths import lanes_at
from engine.games.ascendancy.roster.pieces import Arms, Empire, World
from engine.games.ascendancy.roster.state import Position, Tabletop, can_buy_victory, homes_to_win, log
from engine.messages import either, lines, say, say_count, say_in, sentences, series
from engine.pictures import Goods
from engine.prompt import Order, Steps

_TRACKS = ("weapons", "shields")
_RULES = ("A49", "A50", "A51", "A52", "A53", "A54")


class _Source(Struct, frozen=True):
    resource: str
    count: int
    reason: str


def _due(state: Position) -> list[Empire]:
    """All, unless an older release had paid the first of them when it saved."""
    return state.empires[state.acting :]


def _quiet_systems(state: Position, it: Empire) -> list[World]:
    """A53: its Culture systems with no ship in them or their lanes."""
    if not it.has(Ability.MONASTERIES):
        return []
    occupied = {place for player in state.players for place in player.places}
    return [
        world
        for world in state.worlds_of(it)
        if "culture" in world.nodes and world.id not in occupied
        if all(occupied.isdisjoint(lane.sectors) for lane in lanes_at(state, world))
    ]


def _strength(arms: Arms, track: str) -> int:
    return -arms.weapons if track == "weapons" else arms.shields


def _may_lead(state: Position, it: Empire, track: str) -> bool:
    """Nobody's arms get worse, so one who has caught up stays level until it upgrades."""
    own = _strength(it.arms, track)
    rivals = [_strength(rival.arms, track) for rival in state.rivals_of(it.seat)]
    return own > max(rivals) and it.matched.get(track) != own


def _ask_best_arms(state: Position, table: Tabletop, it: Empire) -> Steps[None]:
    why = sentences(
        say("Its faction earns Culture for the best weapons, and for the best shields."),
        table.material.caveat("culture_for.pride"),
    )
    questions = {
        "weapons": (say("Best weapons?"), say("Do its {value}+ weapons beat everyone's?", value=it.arms.weapons)),
        "shields": (say("Best shields?"), say("Do its shields of {value} beat everyone's?", value=it.arms.shields)),
    }
    best = []
    for track in [track for track in _TRACKS if _may_lead(state, it, track)]:
        facts = about(it, track=track, value=getattr(it.arms, track))
        was = track in it.best_arms
        if (yield from yes_or_no("ascendancy.best_arms", *questions[track], why, ("A50",), facts, default=was)):
            best.append(track)
        else:
            it.matched[track] = _strength(it.arms, track)
    it.best_arms = best


def survey_income(state: Position, table: Tabletop) -> Next:
    """What the map cannot say of each faction's income."""
    for it in _due(state):
        for world in _quiet_systems(state, it):
            yield from chart(state, table, world)
        if it.has(Ability.CULTURE_FOR_BEST_ARMS):
            yield from _ask_best_arms(state, table, it)
    return "recharge"


def _income(state: Position, table: Tabletop, it: Empire) -> list[_Source]:
    orbited = [state.worlds[place] for place in it.places if place in state.worlds]
    production = state.nodes(it, "production")
    if it.has(Ability.GUARDS):
        production = sum(world.nodes.count("production") for world in orbited if world.owner == it.seat)
    trade = sum(world.is_foreign_to(it.seat) for world in orbited) if it.has(Ability.TRADE_ROUTES) else 0
    nodes = say("nodes")
    sources = [
        _Source("production", production, nodes),
        _Source("production", trade, say("trade")),
        _Source("research", state.nodes(it, "research"), nodes),
        _Source("culture", state.nodes(it, "culture"), nodes),
        _Source("culture", len(_quiet_systems(state, it)), say("systems with no ship near")),
        _Source("culture", state.ambassadors(it), say("Ambassadors")),
        _Source("culture", len(it.best_arms) * table.material["culture_for.pride"], say("the best arms")),
        _Source("culture", table.material.level.culture(state.round), say("its level (house rule)")),
    ]
    return [source for source in sources if source.count]


def _earned(state: Position, table: Tabletop, it: Empire) -> dict[str, int]:
    sources = _income(state, table, it)
    return {resource: sum(source.count for source in sources if source.resource == resource) for resource in it.stock}


def _commands(state: Position, table: Tabletop, it: Empire) -> int:
    return table.material["start.commands"] + state.starbases_held(it)


def _why(state: Position, table: Tabletop, it: Empire) -> str:
    sources = [
        say("{amount} from {reason}", amount=amounts({source.resource: source.count}), reason=source.reason)
        for source in _income(state, table, it)
    ]
    return sentences(
        say("{faction}: {entry}.", faction=it.faction.people, entry=series(sources) or say("nothing")),
        say("Ready again: {cards}.", cards=series(it.exhausted)) if it.exhausted else "",
    )


def _order(state: Position, table: Tabletop) -> Order:
    """One screen for all, since nobody handles an A.I.'s tokens."""
    first = state.it
    earned = {it.seat: _earned(state, table, it) for it in _due(state)}
    stocks = {it.seat: {kind: it.stock[kind] + n for kind, n in earned[it.seat].items()} for it in _due(state)}
    commands = {it.seat: _commands(state, table, it) for it in _due(state)}
    in_full = [
        say_count(
            "{who}: earned {earned}. In all, {stock}, with {count} Command.",
            "{who}: earned {earned}. In all, {stock}, with {count} Commands.",
            commands[it.seat],
            who=it.faction.people,
            earned=amounts(earned[it.seat]),
            stock=amounts(stocks[it.seat]),
        )
        for it in _due(state)
    ]
    culture = [
        say("{who}: {count} Culture.", who=it.faction.people, count=stocks[it.seat]["culture"]) for it in _due(state)
    ]
    title = say("Everyone recharges")
    is_alone = len(state.empires) == 1
    each = [{"ai": seat, "earned": earned[seat], "refreshed": commands[seat]} for seat in earned]
    base = say("Commands: {count}, and 1 for each starbase held.", count=table.material["start.commands"])
    return Order(
        "ascendancy.recharge",
        title,
        lines(*in_full),
        sentences(*(_why(state, table, it) for it in _due(state)), base),
        tuple(dict.fromkeys(rule for it in _due(state) for rule in it.cite(*_RULES))),
        Goods((*stocks[first.seat].items(), ("commands", commands[first.seat]))) if is_alone else None,
        either(say("It has these."), "") if is_alone else lines(*culture),
        spoken=lines(title, *culture),
        subject="all",
        data={**each[0], "each": each, "level_culture": table.material.level.culture(state.round)},
        heading=None
        if is_alone
        else (say_in("the game's name", "Ascendancy"), say("round {round}", round=state.round)),
    )


def recharge(state: Position, table: Tabletop) -> Next:
    # Some income rests on the map.
    if not (yield from is_done(state, table, _order(state, table), state.it.places)):
        return "survey_income"
    for it in _due(state):
        earned = _earned(state, table, it)
        for resource, count in earned.items():
            it.stock[resource] += count
        it.commands = _commands(state, table, it)
        it.exhausted = []
        text = say("It earns {earned}.", earned=amounts(earned))
        log(state, table, "income", text, it.cite(*_RULES), by=it, earned=earned)
        if can_buy_victory(state, table, it):
            log(state, table, "warning", say("It can win next round, by buying Ascendancy."), ("A6",), by=it)
        elif state.holds_home(it) and 0 < state.rival_homes(it) == homes_to_win(state) - 1:
            log(state, table, "warning", say("It can win next round, by taking one more home."), by=it)
    state.round += 1
    return "open_round"

"""Who has won, as Recharge begins."""

from engine.game import Next
from engine.games.ascendancy.asking.questions import about, yes_or_no
from engine.games.ascendancy.fights.defence import rival_homes
from engine.games.ascendancy.roster.names import seat_name
from engine.games.ascendancy.roster.paths import FAR, distances, hostile
from engine.games.ascendancy.roster.pieces import Empire, Human
from engine.games.ascendancy.roster.state import (
    Position,
    Tabletop,
    ascendancy_to_win,
    can_buy_victory,
    homes_to_win,
    qualifies,
)
from engine.messages import lines, say, say_count, say_in, series
from engine.prompt import End, Number, Steps


def holds_home(state: Position, human: Human) -> bool:
    """As far as the map shows."""
    return all(world.owner == human.seat for world in state.worlds.values() if world.home_of == human.seat)


def review_claims(state: Position) -> Steps[None]:
    """A win by homes falls with one of them, and only the table knows whether Ascendancy still carries it."""
    for human in _claimants(state):
        if rival_homes(state, human) < human.rival_homes:
            text = say("One of your captured homes is lost.")
            why = say(
                "Victory is checked as Recharge begins. Say yes if your Ascendancy, or your other homes, will do."
            )
            facts = about(state.it, rival=human.seat)
            human.has_claimed = yield from yes_or_no("ascendancy.still_won", say("Still a win?"), text, why, (), facts)
            human.rival_homes = rival_homes(state, human)


def _claimants(state: Position) -> list[Human]:
    """A claim falls with the claimant's home."""
    return [human for human in state.humans if human.has_claimed and (holds_home(state, human) or not human.had_home)]


def may_upset_a_claim(state: Position, table: Tabletop, it: Empire) -> bool:
    """It could qualify too, or take a home: one that it orbits, or by a free move after a battle."""
    if qualifies(state, table, it) or can_buy_victory(state, table, it) or state.lacks_map:
        return True
    orbited = [state.worlds[place] for place in it.places if place in state.worlds]
    to_enemy = distances(state, hostile(state, it.seat))
    could_fight = any(to_enemy.get(place, FAR) <= 1 for place in it.places)
    return could_fight or any(world.is_uncharted or (world.home_of and world.owner != it.seat) for world in orbited)


def is_last_round(state: Position, table: Tabletop) -> bool:
    """Someone wins this round, whatever the last A.I. still moves."""
    is_won = bool(_claimants(state)) or any(qualifies(state, table, it) for it in state.empires)
    return is_won and state.it is state.empires[-1]


def has_won_alone(state: Position, table: Tabletop) -> bool:
    """Nothing else in this round could change the result."""
    it = state.it
    if _claimants(state) or not qualifies(state, table, it):
        return False
    earlier = state.empires[: state.acting]
    later = state.empires[state.acting + 1 :]
    is_matched = any(qualifies(state, table, other) for other in earlier)
    return not is_matched and not any(may_upset_a_claim(state, table, other) for other in later)


def _systems(state: Position, seat: str) -> Steps[int]:
    if state.is_ai(seat):
        return len(state.worlds_of(state.empire(seat)))
    count: int = yield Number(
        "ascendancy.systems",
        say("Your systems?"),
        say("Count the home too. Most systems wins."),
        say("More than one player qualifies in this round. The one with the most systems wins, and a tie is shared."),
        max=20,
        default=max(1, sum(world.owner == seat for world in state.worlds.values())),
        **about(state.it, rival=seat),
    )
    return count


def check_victory(state: Position, table: Tabletop) -> Next:
    seats = [
        *(human.seat for human in _claimants(state)),
        *(it.seat for it in state.empires if qualifies(state, table, it)),
    ]
    if len(seats) > 1:
        systems = {}
        for seat in seats:
            systems[seat] = yield from _systems(state, seat)
        seats = [seat for seat in seats if systems[seat] == max(systems.values())]
    state.winners = seats
    for human in state.humans:
        human.has_claimed = False
    state.acting = 0
    return "game_over" if seats else "survey_income"


def _verdict(state: Position) -> tuple[str, str, str]:
    """The outcome for the humans, a title and a reason."""
    winner, *others = state.winners
    if winner == "humans":
        return "won", say_in("the A.I.", "It is wiped out"), say("It has no system and no ship.")
    if others:
        outcome = "lost" if state.is_ai(winner) else "tied" if state.is_ai(others[-1]) else "won"
        names = series(seat_name(state, seat) for seat in state.winners)
        return outcome, say("A shared win"), say("Level on systems: {players}.", players=names)
    if not state.is_ai(winner):
        title = say("You win!") if len(state.humans) == 1 else say("{player} wins!", player=seat_name(state, winner))
        best = max(it.ascendancy for it in state.empires)
        return "won", title, say("The A.I. ends with {count} Ascendancy.", count=best)
    it = state.empire(winner)
    reason = say("It has {count} Ascendancy.", count=it.ascendancy)
    if state.rival_homes(it) >= homes_to_win(state):
        reason = say("It holds its home and the homes that it needs.")
    return "lost", say_count("{who} wins", "{who} win", it.faction.number, who=it.faction.people), reason


def game_over(state: Position, table: Tabletop) -> Next:
    it = state.empires[0]
    outcome, title, reason = _verdict(state)
    yield End(
        "ascendancy.end",
        title,
        lines(reason, say_count("{count} round.", "{count} rounds.", state.round)),
        say_count(
            "It wins as Recharge begins, with {goal} Ascendancy and its home (the home is unverified), or with its "
            "home and {count} rival home. One in a duel, and the Vulcans' higher goal, are house rulings.",
            "It wins as Recharge begins, with {goal} Ascendancy and its home (the home is unverified), or with its "
            "home and {count} rival homes. One in a duel, and the Vulcans' higher goal, are house rulings.",
            homes_to_win(state),
            goal=ascendancy_to_win(table, it),
        ),
        result={
            "outcome": outcome,
            "winner": state.winners[0],
            "winners": state.winners,
            "ascendancy": it.ascendancy,
            "rounds": state.round,
        },
    )
    return "game_over"

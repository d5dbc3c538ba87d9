"""A space battle, round by round, whoever began it (A4, A24-A29)."""

from msgspec import Struct

from engine.game import Next
from engine.games.ascendancy.asking import (
    Rules,
    as_last_time,
    facts_about,
    how_many,
    regroup,
    which_human,
    withdraw,
)
from engine.games.ascendancy.cards import play_card
from engine.games.ascendancy.combat import Side, is_stalemate, strikes_first
from engine.games.ascendancy.factions import Ability
from engine.games.ascendancy.forces import SMALLEST_FLEET
from engine.games.ascendancy.odds import MOST_SHIPS, exact_odds
from engine.games.ascendancy.state import Battle, Empire, Galaxy
from engine.pictures import Dice
from engine.prompt import Choice, Option, Order, Roll, Steps
from engine.words import counted, listed

_KILLS_FOR_CULTURE = 3


class Volley(Struct, frozen=True):
    faces: tuple[int, ...] = ()
    needed: int = 0
    rerolled: int = 0

    @property
    def hits(self) -> int:
        return sum(face >= self.needed for face in self.faces)

    @property
    def picture(self) -> Dice | None:
        return Dice(self.faces, self.needed) if self.faces else None

    @property
    def report(self) -> str:
        if not self.faces:
            return "It cannot hit."
        again = f", with {self.rerolled} re-rolled" if self.rerolled else ""
        return f"Needing {self.needed}+, it rolled {listed(self.faces)}{again}: {counted(self.hits, 'hit')}."


def fire(side: Side, target: Side, title: str, key: tuple[str | int, ...], rules: Rules) -> Steps[Volley]:
    needed = side.needs(target)
    if not side.dice or needed > 6:
        return Volley()
    text, why = f"Hits on {needed}+.", f"Weapons {side.weapons}+ against shields {target.shields}."
    faces: list[int] = yield Roll("ascendancy.roll", title, text, why, rules, key=key, count=side.dice)
    again = [die for die, face in enumerate(faces) if side.rerolls(die, face, needed)]
    if again:
        what = "misses" if side.reroll_misses else "1s"
        rolled = yield Roll(
            "ascendancy.reroll",
            f"Re-roll its {what}",
            text,
            why,
            rules,
            key=(*key, "again"),
            count=len(again),
        )
        for die, face in zip(again, rolled, strict=True):
            faces[die] = face
    return Volley(tuple(faces), needed, len(again))


def your_hits(dice: int, needed: int, rules: Rules, title: str = "Your hits?") -> Steps[int]:
    roll = f"Roll {counted(dice, 'die', 'dice')}."
    text = f"{roll}\nYou hit on {needed}+." if needed <= 6 else f"{roll}\nOnly a card can hit."
    why = "You roll your own dice, since the device cannot know your Advancements."
    return (yield from how_many("your_hits", title, text, why, rules, 0, MOST_SHIPS if dice else 0))


def sides(game: Empire, battle: Battle) -> tuple[Side, Side]:
    """The A.I.'s side, then the human's."""
    rival, facts = game.rivals[battle.rival], battle.facts
    its = Side(
        battle.its_ships,
        game.weapons,
        game.shields,
        starbase="its_starbase" in facts,
        first_strike=game.has(Ability.FIRST_STRIKE),
        always_hits_on=game.faction.always_hits_on,
        harmonics=game.has(Ability.HARMONICS),
        reroll_misses="territory" in facts,
        reroll_ones=min(battle.grouped, battle.its_ships),
    )
    return its, Side(battle.your_ships, rival.weapons, rival.shields, "your_starbase" in facts, "first_strike" in facts)


def _rules(game: Empire, battle: Battle) -> Rules:
    opening = ("A24", "A25", *("A26",) * (battle.round == 1)) if battle.it_attacks else ("A4",)
    return game.cite(*opening, "A27", "A28")


def its_ships_there(game: Empire, title: str, rules: Rules) -> Steps[int]:
    forces = game.forces
    usual = forces.in_fleets // len(forces.fleets) if forces.fleets else 1
    why = "The device knows how many ships it has, but not where they are."
    return (yield from how_many("its_ships", title, "Count all of them there.", why, rules, 1, forces.total, usual))


def _muster(game: Empire, *, it_attacks: bool) -> Steps[Battle]:
    rules = game.cite("A24" if it_attacks else "A4")
    rival = yield from which_human(game, "Whose ships?" if it_attacks else "Who attacks?", rules)
    its = yield from its_ships_there(game, "Battle: its ships?", rules)
    grouped = 0
    if game.has(Ability.BATTLE_GROUP) and game.forces.fleets and its >= SMALLEST_FLEET:
        most, why = (
            min(its, game.faction.fleet.size * len(game.forces.fleets)),
            "A Battle Group re-rolls its 1s.",
        )
        text = "How many of them are in a fleet?"
        grouped = yield from how_many("grouped", "In a Battle Group?", text, why, rules, 0, most, most)
    text, why = "Count all of them there.", "One die for each ship."
    yours = yield from as_last_time(game, "your_ships", "Your ships?", text, why, rules, 1, MOST_SHIPS, 3)
    offered = {
        "your_starbase": (True, "at your starbase"),
        "its_starbase": (game.starbases_held > 0, "at its starbase"),
        "territory": (game.has(Ability.REROLLS_AT_HOME) and game.home > 0, "in its territory"),
        "first_strike": (not it_attacks or game.has(Ability.FIRST_STRIKE), "your First Strike"),
    }
    labels = {fact: label for fact, (matters, label) in offered.items() if matters}
    facts = yield from facts_about(game.rivals[rival], labels, rules)
    return Battle(it_attacks, rival, its, yours, facts, grouped)


def start_battle(game: Empire, table: Galaxy) -> Next:
    battle = yield from _muster(game, it_attacks=True)
    its, yours = sides(game, battle)
    if not its.can_hurt(yours):
        why = f"It would need {its.needs(yours)} on a die. It starts no fight that it cannot win (house ruling)."
        yield Order("ascendancy.no_battle", "It holds its fire", "It cannot get through your shields.", why, ("A24",))
        return "survey"
    game.spend_commands()
    game.battle = battle
    text = f"It attacks {counted(battle.your_ships, 'ship')} with {battle.its_ships}."
    table.record("battle", text, _rules(game, battle), commands=1, ships=battle.its_ships, against=battle.your_ships)
    return "battle_card"


def human_attacks(game: Empire, table: Galaxy) -> Next:
    battle = yield from _muster(game, it_attacks=False)
    its, yours = sides(game, battle)
    odds = exact_odds(yours, its)
    chosen = yield Choice(
        "ascendancy.odds",
        f"You win {odds.attacker:.0%}",
        f"It wins {odds.defender:.0%}.\nBoth destroyed {odds.both:.0%}.",
        "Exact odds if the battle is fought to the end, with no retreat and none of your Advancements.",
        _rules(game, battle),
        options=(
            Option("attack", "attack", short="Attack"),
            Option("call_off", "call it off", short="Call off"),
        ),
    )
    if chosen == "call_off":
        return "humans_play"
    game.battle = battle
    text = f"{counted(battle.your_ships, 'human ship')} against its {battle.its_ships}."
    table.record("battle", text, _rules(game, battle), ships=battle.its_ships, against=battle.your_ships)
    return "battle_card"


def battle_card(game: Empire, table: Galaxy) -> Next:
    battle = game.battle
    assert battle
    destroyed = (yield from play_card(game, table, "battle", battle.your_ships)) or 0
    battle.your_ships, battle.destroyed = max(0, battle.your_ships - destroyed), destroyed
    return "battle_round" if battle.your_ships else "after_battle"


def _exchange_fire(game: Empire, battle: Battle, rules: Rules) -> Steps[tuple[Volley, int, int]]:
    """Its volley, the human's losses, and its own."""
    its, yours = sides(game, battle)
    key, opening = game.dice_key("battle", battle.round), battle.round == 1
    if opening and battle.it_attacks and strikes_first(its, yours):
        volley = yield from fire(its, yours, "Its First Strike", key, rules)
        destroyed = yours.losses(volley.hits)
        dice = yours.after(destroyed).dice
        hits = yield from your_hits(
            dice, yours.needs(its), rules, f"{destroyed} lost. Your hits?" if destroyed else "Your hits?"
        )
        return volley, destroyed, its.losses(hits)
    lost = its.losses((yield from your_hits(yours.dice, yours.needs(its), rules)))
    firing = its.after(lost) if opening and not battle.it_attacks and strikes_first(yours, its) else its
    volley = yield from fire(firing, yours, "Roll its dice", key, rules)
    return volley, yours.losses(volley.hits), lost


def _ending(game: Empire, battle: Battle, its: Side, yours: Side) -> tuple[str, bool]:
    """How the battle ends with these ships left, if it does, and whether the A.I. retreats."""
    if not its.ships or not yours.ships:
        return "It wins." if its.ships else "You win." if yours.ships else "Both sides are gone.", False
    if its.ships < yours.ships and game.has(Ability.BREAKS_OFF if battle.it_attacks else Ability.EVADES_ATTACK):
        return "It retreats homeward.", True
    if is_stalemate(its, yours) and not battle.it_attacks:
        return "", False  # the human may hold a card that hits, and can always retreat
    if is_stalemate(its, yours):
        return "Stalemate. It retreats.", True
    return "", False


def battle_round(game: Empire, table: Galaxy) -> Next:
    battle = game.battle
    assert battle
    rules = _rules(game, battle)
    its, yours = sides(game, battle)
    volley, destroyed, lost = yield from _exchange_fire(game, battle, rules)
    its, yours = its.after(min(lost, its.ships)), yours.after(min(destroyed, yours.ships))
    ending, retreats = _ending(game, battle, its, yours)

    title, left = f"Lost: you {destroyed}, it {lost}", f"Left: you {yours.ships}, it {its.ships}."
    why = f"{volley.report} Its losses come off its largest fleet first (house ruling)."
    why += " It ignores its first loss in each round." * its.harmonics
    why += f" It retreats {table.material.impulse} sectors towards home." * retreats
    if ending:
        brief = f"{left}\n{ending}"
        yield Order("ascendancy.battle_end", title, f"{volley.report} {brief}", why, rules, volley.picture, brief)
    else:
        stuck = is_stalemate(its, yours)
        chosen = yield Choice(
            "ascendancy.fight_on",
            title,
            f"{volley.report} {left}",
            why + " Neither side can hit, so the attacker withdraws (house ruling)." * stuck,
            rules,
            volley.picture,
            left,
            options=(
                Option("fight", "fight on", short="Fight on"),
                Option("retreat", "retreat", short="Retreat"),
            ),
            default="retreat" if stuck else "fight",
        )
        ending = "You retreat." if chosen == "retreat" else ""

    game.forces.lose(lost, among=battle.its_ships + battle.lost)
    battle.its_ships, battle.your_ships, battle.grouped = its.ships, yours.ships, its.reroll_ones
    battle.lost, battle.destroyed, battle.retreated = (
        battle.lost + lost,
        battle.destroyed + destroyed,
        retreats,
    )
    battle.round += 1
    table.record(
        "battle_round",
        f"{volley.report} {title}. {ending}".strip(),
        rules,
        take_back=f"Put back {destroyed} of your ships and {lost} of its." if destroyed or lost else "",
        dice=list(volley.faces),
        lost=lost,
        destroyed=destroyed,
        ships=its.ships,
        against=yours.ships,
    )
    return "after_battle" if ending else "battle_round"


def after_battle(game: Empire, table: Galaxy) -> Next:
    battle = game.battle
    assert battle
    if battle.destroyed and (game.has(Ability.SALVAGE) or not game.printed_limits):
        game.stock["research"] += 1
        table.record("salvage", "It salvages 1 Research from the wreckage.", ("A29",), research=1)
    if battle.destroyed >= _KILLS_FOR_CULTURE and game.has(Ability.CULTURE_FOR_VICTORY):
        culture = table.material["culture_for.victory"]
        game.stock["culture"] += culture
        table.record("culture", f"It earns {culture} Culture for the ships it destroyed.", culture=culture)
    yield from count_the_cost(game, table, battle.its_ships, battle.lost)
    if battle.retreated and battle.it_attacks:
        yield from withdraw(game, battle.its_ships, ("A25",))
    game.battle, game.rolls = None, game.rolls + 1
    return "survey" if battle.it_attacks else "humans_play"


def count_the_cost(game: Empire, table: Galaxy, left: int, lost: int) -> Steps[None]:
    """A group that was large enough to be a fleet, and is no longer, may have been one."""
    yield from regroup(game, table, doubtful=left < SMALLEST_FLEET <= left + lost)

"""Exact odds of a space battle fought to the end. A stalemate is the defender's: the attacker withdraws."""

import re
from functools import cache, lru_cache
from typing import Any

from msgspec import Struct

from engine.errors import Refused
from engine.games.ascendancy.fights.combat import Side, is_stalemate
from engine.games.ascendancy.roster.pieces import MOST_SHIPS
from engine.messages import say, sentences
from engine.prompt import D6
from engine.words import suggestion

_BELOW_A_FLOAT = 1e-20  # too little to show in any digit of a sum near 1
_TRAITS: dict[str, tuple[str, int]] = {
    "starbase": ("starbase", True),
    "first-strike": ("first_strike", True),
    "disruptors": ("always_hits_on", 6),
    "energy-damping": ("always_hits_on", 5),
    "harmonics": ("harmonics", True),
    "reroll-misses": ("reroll_misses", True),
}
_RATINGS = {"weapons": (1, 6), "shields": (0, 6)}


class Odds(Struct, frozen=True):
    attacker: float
    defender: float
    both: float


def read_side(written: str) -> Side:
    """A side as typed: `5,weapons=4,first-strike`."""
    count, *words = (word.strip() for word in written.lower().split(","))
    if not re.fullmatch("[0-9]+", count):
        raise Refused(
            say(
                "{side} does not start with a number of ships. Write it as `5,weapons=4,starbase`.",
                side=f"{written!r:.40}",
            )
        )
    if len(count) > 9 or not 1 <= int(count) <= MOST_SHIPS:
        raise Refused(say("A side cannot have {number} ships. Use 1 to {most}.", number=count[:12], most=MOST_SHIPS))
    traits: dict[str, Any] = {}
    for word in filter(None, words):
        name, _, rating = (part.strip() for part in word.partition("="))
        if name in _RATINGS:
            low, high = _RATINGS[name]
            if not re.fullmatch(r"[0-9]\+?", rating) or not low <= int(rating[0]) <= high:
                raise Refused(
                    say(
                        "{name} cannot be {value}. Use {name}=N, from {low} to {high}.",
                        name=name,
                        value=f"{rating!r:.20}",
                        low=low,
                        high=high,
                    )
                )
            traits[name] = int(rating[0])
        elif word in _TRAITS:
            field, value = _TRAITS[word]
            traits[field] = min(value, traits.get(field, value))
        else:
            cause = say("{word} is not a trait of a side.", word=f"{word!r:.40}")
            raise Refused(sentences(cause, suggestion(name, [*_RATINGS, *_TRAITS])))
    return Side(int(count), **traits)


def exact_odds(attacker: Side, defender: Side) -> Odds:
    attackers = [attacker.after(lost) for lost in range(attacker.ships + 1)]
    defenders = [defender.after(lost) for lost in range(defender.ships + 1)]
    # reached[a][d] is the chance that some round ends with a attackers and d defenders lost.
    reached = [[0.0] * len(defenders) for _ in attackers]
    if attacker.first_strike:  # a cloak works only on its owner's turn
        for d, chance in enumerate(_losses(attacker, defender)):
            for a, reply in enumerate(_losses(defenders[d], attacker)):
                reached[a][d] += chance * reply
    else:
        reached[0][0] = 1.0

    stalemate = 0.0
    for a, attacking in enumerate(attackers[:-1]):
        for d, defending in enumerate(defenders[:-1]):
            if is_stalemate(attacking, defending):
                stalemate += reached[a][d]
            elif reached[a][d] > _BELOW_A_FLOAT:
                dealt = _losses(attacking, defending)
                taken = _losses(defending, attacking)
                # A round with no loss is fought again, so the others share its chance.
                weight = reached[a][d] / (1 - dealt[0] * taken[0])
                for row, chance in zip(reached[a:], taken, strict=False):
                    if (share := weight * chance) > _BELOW_A_FLOAT:
                        span = slice(d, d + len(dealt))
                        row[span] = [old + share * new for old, new in zip(row[span], dealt, strict=True)]
    won = sum(row[-1] for row in reached[:-1])
    lost = sum(reached[-1][:-1]) + stalemate
    return Odds(min(won, 1.0), min(lost, 1.0), min(reached[-1][-1], 1.0))


def invasion_odds(invader: Side, planet: Side) -> Odds:
    """Fought to the end. The attacker's win is the world taken, and `both` is the world wiped out."""

    @cache
    def odds(lost: int, destroyed: int) -> tuple[float, float]:
        ships, nodes = invader.after(lost), planet.after(destroyed)
        if not ships.ships or is_stalemate(ships, nodes):
            return 0.0, 0.0
        hits, losses = hit_chances(ships, nodes), _losses(nodes, ships)
        taken = sum(hits[nodes.ships + 1 :]) * sum(losses[: ships.ships])
        wiped_out = sum(hits[nodes.ships : nodes.ships + 1])
        for hit, hit_chance in enumerate(hits[: nodes.ships]):
            for loss, loss_chance in enumerate(losses):
                later = odds(lost + loss, destroyed + hit) if hit or loss else (0.0, 0.0)
                taken += hit_chance * loss_chance * later[0]
                wiped_out += hit_chance * loss_chance * later[1]
        # A round with no loss is fought again, so the others share its chance.
        decisive = 1 - hits[0] * losses[0]
        return taken / decisive, wiped_out / decisive

    taken, wiped_out = odds(0, 0)
    return Odds(taken, max(0.0, 1 - taken - wiped_out), wiped_out)


def odds_at_once(invader: Side, planet: Side, sure_hits: int, *, fires_first: bool) -> float:
    """Of taking the world in one round."""
    enough = sum(hit_chances(invader, planet)[max(0, planet.ships + 1 - sure_hits) :])
    return enough if fires_first else enough * sum(_losses(planet, invader)[: invader.ships])


def percent(chance: float, *others: float) -> str:
    """Rounding must not promise what is only likely, so it is 100% only if the other outcomes have no chance."""
    if chance >= 0.995 and any(others):
        return say("over 99%")
    return say("under 1%") if 0 < chance < 0.005 else say("{percent}%", percent=round(100 * chance))


def hit_chances(firing: Side, target: Side) -> tuple[float, ...]:
    """The chance of each number of hits from one volley."""
    return _hits(firing, target.shields)


def _losses(firing: Side, target: Side) -> list[float]:
    """The chance of each number of losses from one volley."""
    chances = [0.0] * (target.losses(firing.dice) + 1)
    for hits, chance in enumerate(hit_chances(firing, target)):
        chances[target.losses(hits)] += chance
    return chances


@lru_cache(maxsize=256)
def _hits(side: Side, shields: int) -> tuple[float, ...]:
    chances = [1.0]
    for die, needed in enumerate(side.needs_by_die(shields)):
        plain = sum(face >= needed for face in D6) / 6
        hit = plain + plain * sum(side.rerolls(die, face, needed) for face in D6) / 6
        chances = [same * (1 - hit) + fewer * hit for same, fewer in zip([*chances, 0], [0, *chances], strict=True)]
    return tuple(chances)

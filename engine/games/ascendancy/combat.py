"""The dice rules of a space battle (A26-A28). Played battles and the exact odds both use these."""

from msgspec import Struct
from msgspec.structs import replace


class Side(Struct, frozen=True):
    ships: int
    weapons: int = 5
    shields: int = 0
    starbase: bool = False
    first_strike: bool = False
    always_hits_on: int | None = None
    harmonics: bool = False
    reroll_misses: bool = False
    reroll_ones: int = 0  # how many of its ships do

    @property
    def dice(self) -> int:
        return self.ships + self.starbase if self.ships else 0

    def needs(self, target: "Side") -> int:
        """The lowest face that hits. Above 6, none does."""
        needed = self.weapons + target.shields
        return min(needed, self.always_hits_on or needed)

    def rerolls(self, die: int, face: int, needed: int) -> bool:
        return face < needed and (self.reroll_misses or (face == 1 and die < self.reroll_ones))

    def losses(self, hits: int) -> int:
        return min(self.ships, max(0, hits - self.harmonics))

    def after(self, losses: int) -> "Side":
        """Hits go on the fleet first, so its re-rolls are the first to go."""
        return replace(self, ships=self.ships - losses, reroll_ones=max(0, self.reroll_ones - losses))

    def can_hurt(self, target: "Side") -> bool:
        return self.needs(target) <= 6 and target.losses(self.dice) > 0


def strikes_first(attacker: Side, defender: Side) -> bool:
    """First Strike works only on its owner's turn, and two of them cancel."""
    return attacker.first_strike and not defender.first_strike


def is_stalemate(one: Side, other: Side) -> bool:
    return not one.can_hurt(other) and not other.can_hurt(one)

"""One side's dice in a battle or an invasion: the A.I.'s are rolled, and a human's hits are asked for."""

from msgspec import Struct
from msgspec.structs import replace

from engine.games.ascendancy.asking import Rules, how_many
from engine.games.ascendancy.combat import Side
from engine.games.ascendancy.odds import MOST_SHIPS
from engine.pictures import Dice
from engine.prompt import Option, Roll, Steps
from engine.words import counted, listed

FIGHT_OR_RETREAT = (Option("fight", "fight on", short="Fight on"), Option("retreat", "retreat", short="Retreat"))


class Volley(Struct, frozen=True):
    faces: tuple[int, ...] = ()
    needed: int = 0
    rerolled: int = 0

    def aimed(self, side: Side, target: Side) -> "Volley":
        """The same dice, judged by numbers that may have been corrected since they were rolled."""
        return replace(self, needed=side.needs(target))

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

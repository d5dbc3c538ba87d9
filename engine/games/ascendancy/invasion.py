"""One round of an invasion, by the printed rules, for either side."""

from typing import Literal

from msgspec import Struct

from engine.words import counted

Fate = Literal["taken", "wiped out", "holds"]


class Landing(Struct, frozen=True):
    fate: Fate
    destroyed: int = 0  # nodes, if the planet holds

    def cost(self, ships: int) -> str:
        nodes = f", {counted(self.destroyed, 'node')}" if self.destroyed else ""
        return f"Lost: {counted(ships, 'ship')}{nodes}."


def landing(hits: int, nodes: int, survivors: int) -> Landing:
    if hits > nodes:
        return Landing("taken" if survivors else "holds")
    return Landing("wiped out") if hits == nodes else Landing("holds", hits)


INVASION_RULE = (
    "The planet rolls a die for each node, Control Node too (unverified). More hits than nodes take it intact, "
    "if a ship survives (unverified). Exactly as many wipe it out. Fewer each destroy a resource node."
)

"""One round of an invasion, by the printed rules, for either side."""

from typing import Literal

from msgspec import Struct

from engine.words import counted

Fate = Literal["taken", "wiped out", "holds"]


class Landing(Struct, frozen=True):
    fate: Fate
    destroyed: int = 0  # nodes, if the planet holds

    def title(self, who_takes: str) -> str:
        return {"taken": f"{who_takes} the world", "wiped out": "World wiped out"}.get(self.fate, "The world holds")

    def orders(self, who_loses: str, ships: int) -> list[str]:
        nodes = "every node" if self.fate == "wiped out" else self.destroyed and counted(self.destroyed, "node")
        return [f"{who_loses} {counted(ships, 'ship') if ships else 'no ship'}.", *[f"Remove {nodes}."] * bool(nodes)]


def landing(hits: int, nodes: int, survivors: int) -> Landing:
    if hits > nodes:
        return Landing("taken" if survivors else "holds")
    return Landing("wiped out") if hits == nodes else Landing("holds", hits)


INVASION_RULE = (
    "Every node fires one die, the Control Node included (unverified). Hits above the nodes capture the world, given "
    "a surviving ship (unverified). Hits level with them leave nothing. Below that, one resource node goes for each."
)

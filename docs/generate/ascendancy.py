"""Ascendancy's screens and tables."""

from docs.generate.markdown import rule_lists, table
from engine.games.ascendancy.factions import FACTIONS
from engine.games.ascendancy.numbers import shipped_figures
from tests.support.transcript import transcript


def _first_round(player):
    player.start("ascendancy", 3, faction="klingon")
    yield "its-home", "Set out its pieces"
    player.play_until("ascendancy.humans")
    yield "waiting", "While you play"
    player.pick("done")
    yield "ships", "It pays, and you place"
    player.play_until("ascendancy.scout")
    yield "scout", "Round 1: three lanes"
    player.pick(None, "ABC", "+B")
    yield "disc-name", "Each disc by its name"
    player.pick("Bajor")
    yield "new-disc", "Asked once, and kept for later games"
    player.pick("world")
    yield "exploration", "Its exploration card"
    player.pick("civ", "STUVWXYZ", "+T", "Talos", "world", "nothing", "NOPQR", "+R", "Risa", "world", "nothing")
    player.play_until("ascendancy.move")
    yield "move", "It finds the way"
    player.play_until("ascendancy.recharge")
    yield "recharge", "Recharge"


def walk(player):
    yield from _first_round(player)
    player.pick(None, "moved", "in a lane", "l1", 1, 4, "attack", "ai l1:2")
    player.play_until("ascendancy.odds")
    yield "odds", "Your odds, before you attack"
    player.pick("call_off", "done")
    player.play_until("ascendancy.attack")
    yield "attack", "It attacks"
    player.play_until("ascendancy.your_hits")
    yield "battle", "A round of battle"
    player.menu("map")
    yield "map", "The Map screen"


def _who(rule):
    absent = [name for name in FACTIONS if name not in rule.only]
    return f"Not {absent[0].title()}" if len(absent) == 1 else ", ".join(map(str.title, rule.only))


def _factions():
    def row(faction):
        sides = [f"{side.name} ({side.size})" for side in map(faction.side, (1, 2, 3))]
        fleets = sides[0] if len(set(sides)) == 1 else ", ".join(sides)
        return faction.title, ", ".join(faction.advancements) or "none", fleets

    return table(("Faction", "Advancements to lay out", "Its three fleets: side (size)"), map(row, FACTIONS.values()))


def _numbers():
    sections = {}
    for figure in shipped_figures().values():
        section, key = figure.name.split(".")
        written = f"`{key}`" if figure.value is None else f"`{key}` {figure.value}"
        sections.setdefault(section, {}).setdefault(figure.mark, []).append(written)
    rows = [
        (f"`[{section}]`", "; ".join(f"{', '.join(keys)} ({mark})" for mark, keys in marks.items()))
        for section, marks in sections.items()
    ]
    return table(("Under", "Numbers"), rows)


BLOCKS = {"ascendancy_rules": lambda: rule_lists("ascendancy", _who), "factions": _factions, "numbers": _numbers}
FILES = {"tests/data/ascendancy-transcript.txt": transcript}

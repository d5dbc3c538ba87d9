"""Whole generated files, and the marked blocks within written ones."""

import re

from docs.generate import pictures, wiring
from engine.games.ascendancy.factions import FACTIONS
from engine.games.ascendancy.numbers import shipped_figures
from engine.games.furnace.deck import HOUSE_DECKS, house_deck, in_words
from engine.rulebook import load_rules
from hw.boards import BOARDS
from tests.support.running import EXAMPLES, ROOT
from tests.support.transcript import transcript

_BLOCK = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
_PAGES = ("wiring.md", *(f"docs/{name}.md" for name in ("furnace", "ascendancy", "gallery", "guides", "python-games")))


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(map(str, cells))} |\n" for cells in lines)


def _rules(game):
    def row(rule):
        absent = [name for name in FACTIONS if name not in rule.only]
        who = f"Not {absent[0].title()}" if len(absent) == 1 else ", ".join(map(str.title, rule.only))
        return rule.id, f"{f'*{who}.* ' if who else ''}{rule.text}", rule.mark, rule.notes

    rules = load_rules(f"engine.games.{game}")
    return "\n".join(
        f"### {section}\n\n"
        + table(("Rule", "", "Mark", "Where it is silent"), [row(rule) for rule in rules if rule.section == section])
        for section in dict.fromkeys(rule.section for rule in rules)
    )


def _decks():
    def row(name):
        deck = house_deck(name)
        bonuses = ", ".join(in_words(card.bonus) for card in deck.cards)
        return f"`{name}`", bonuses, ", ".join(map(in_words, deck.converts.values()))

    return table(("Deck", "Bonus of discs 1 to 4", "A coal, an iron, an oil"), map(row, HOUSE_DECKS))


def _factions():
    def row(faction):
        sides = [f"{side.name} ({side.size})" for side in (faction.first_fleet, faction.fleet) if side]
        return faction.title, ", ".join(faction.advancements) or "none", ", then ".join(sides)

    return table(("Faction", "Advancements to lay out", "Fleet side (size)"), map(row, FACTIONS.values()))


def _numbers():
    figures = shipped_figures().values()
    rows = [(f"`{f.name}`", f.label, "asked once" if f.value is None else f.value, f.mark) for f in figures]
    return table(("Key", "On the device", "Value", "Mark"), rows)


def _gallery():
    parts = []
    for group, shots in pictures.gallery().items():
        cells = [f"![{caption}](images/{name}.png)<br>{caption}" for name, (caption, _) in shots.items()]
        cells += [""] * (-len(cells) % 3)
        parts.append(f"## {group}\n\n" + table(("", "", ""), [cells[n : n + 3] for n in range(0, len(cells), 3)]))
    return "\n".join(parts)


def _listing(name, language):
    return lambda: f"```{language}\n{(EXAMPLES / name).read_text()}```\n"


_BLOCKS = {
    "furnace_rules": lambda: _rules("furnace"),
    "ascendancy_rules": lambda: _rules("ascendancy"),
    "decks": _decks,
    "factions": _factions,
    "numbers": _numbers,
    "gallery": _gallery,
    "boards": lambda: wiring.sections(table),
    "deck_file": _listing("furnace-deck.toml", "toml"),
    "guide_file": _listing("dock-rival.md", "markdown"),
    "plug_in": _listing("plug-in/summit.py", "python"),
}


def all_texts():
    def fill(block):
        return f"{block[1]}{_BLOCKS[block[2]]()}{block[3]}"

    return {
        **{page: _BLOCK.sub(fill, (ROOT / page).read_text()) for page in _PAGES},
        **{f"docs/images/{name}.svg": wiring.diagram(board) for name, board in BOARDS.items()},
        "tests/data/ascendancy-transcript.txt": transcript(),
    }

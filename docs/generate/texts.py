"""Whole generated files, and the marked blocks within written ones."""

import re

from docs.generate import ascendancy, furnace, guides, pictures, wiring
from docs.generate.markdown import listing, table
from tests.support.running import ROOT

_BLOCK = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def _gallery():
    parts = []
    for group, shots in pictures.gallery().items():
        cells = [f"![](../images/{name}.png)<br>{caption}" for name, (caption, _) in shots.items()]
        cells += [""] * (-len(cells) % 3)
        parts.append(f"## {group}\n\n" + table(("", "", ""), [cells[n : n + 3] for n in range(0, len(cells), 3)]))
    return "\n".join(parts)


_GAMES = (furnace, ascendancy, guides)
_BLOCKS = {
    **{name: block for game in _GAMES for name, block in game.BLOCKS.items()},
    "gallery": _gallery,
    "boards": lambda: wiring.sections(table),
    "plug_in": listing("plug-in/summit.py", "python"),
}


def all_texts():
    def fill(block):
        return f"{block[1]}{_BLOCKS[block[2]]()}{block[3]}"

    return {
        **{page: _BLOCK.sub(fill, page.read_text()) for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*/*.md"))},
        **wiring.pictures(),
        **{path: make() for game in _GAMES for path, make in game.FILES.items()},
    }

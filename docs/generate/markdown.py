"""Pieces of a page."""

from engine.rulebook import load_rules
from tests.support.running import EXAMPLES


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(map(str, cells))} |\n" for cells in lines)


def rule_lists(game, who=lambda rule: ""):
    def item(rule):
        factions = f"*{who(rule)}.*" if who(rule) else ""
        notes = f"\n  - {rule.notes}" if rule.notes else ""
        return " ".join(filter(None, ("-", f"**{rule.id}**", factions, rule.text, f"({rule.mark})"))) + f"{notes}\n"

    rules = load_rules(f"engine.games.{game}")
    return "\n".join(
        f"### {section}\n\n" + "".join(item(rule) for rule in rules if rule.section == section)
        for section in dict.fromkeys(rule.section for rule in rules)
    )


def listing(name, language):
    return lambda: f"```{language}\n{(EXAMPLES / name).read_text()}```\n"

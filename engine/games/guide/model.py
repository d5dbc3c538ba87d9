"""A guide as it is played, and as it is stored in a save."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from engine.rulebook import Rule


class Outcome(Struct, frozen=True, omit_defaults=True):
    """A row of a dice table, or a card."""

    text: str
    changes: dict[str, int] = {}
    totals: tuple[int, ...] = ()
    copies: int = 1
    reshuffles: bool = False
    deck: str = ""  # a row may draw
    draws: int = 0


class Step(Struct, frozen=True, omit_defaults=True):
    title: str
    text: str
    changes: dict[str, int] = {}
    dice: int = 0
    sides: int = 6
    rows: tuple[Outcome, ...] = ()
    deck: str = ""
    draws: int = 0
    rule: str = ""
    why: str = ""


class Section(Struct, frozen=True, omit_defaults=True):
    name: str
    steps: tuple[Step, ...]
    once: bool = False


class Guide(Struct, frozen=True, omit_defaults=True):
    title: str
    sections: tuple[Section, ...]  # those that run once come first
    decks: dict[str, tuple[Outcome, ...]] = {}
    counters: dict[str, int] = {}
    rounds: int = 0  # 0: until the player ends it


def from_rulebook(title: str, rules: Sequence[Rule], rounds: int) -> Guide:
    """Checklist mode: a game's own rules, as steps."""

    def steps(section: str) -> Iterator[Step]:
        for rule in rules:
            if rule.section == section:
                yield Step(
                    rule.title,
                    rule.text,
                    rule=rule.id,
                    why=f"Rule {rule.id} ({rule.mark}). {rule.notes}".strip(),
                )

    names = dict.fromkeys(rule.section for rule in rules)
    return Guide(title, tuple(Section(name, tuple(steps(name))) for name in names), rounds=rounds)


def describe(guide: Guide) -> Iterator[str]:
    """How a guide was read, for its owner to check."""

    def effects(changes: dict[str, int], *more: str) -> str:
        return "".join(
            f"  [{effect}]" for effect in (*more, *(f"{name} {by:+}" for name, by in changes.items())) if effect
        )

    def drawing(drawer: Step | Outcome) -> str:
        return f"draws {drawer.draws} from {drawer.deck}" if drawer.draws else ""

    def indented(text: str) -> str:
        return text.replace("\n", "\n       ")

    yield f"Guide: {guide.title}"
    for section in guide.sections:
        yield f"{section.name or 'Steps'} ({'once' if section.once else 'every round'})"
        for number, step in enumerate(section.steps, 1):
            roll = f"rolls {step.dice}d{step.sides}" if step.dice else ""
            words = ": ".join(filter(None, (step.title, step.text)))
            yield f"{number:5}. {indented(words)}{effects(step.changes, roll, drawing(step))}"
            for row in step.rows:
                totals = ", ".join(map(str, row.totals))
                yield f"       on {totals}: {indented(row.text)}{effects(row.changes, drawing(row))}"
    if all(section.once for section in guide.sections):
        yield "Nothing repeats, so the game ends after these. Put a heading above the steps of a round."
    for name, cards in guide.decks.items():
        yield f"Deck {name} ({sum(card.copies for card in cards)} cards)"
        for card in cards:
            yield f"{card.copies:5}x {indented(card.text)}{effects(card.changes, 'reshuffles' * card.reshuffles)}"
    for name, start in guide.counters.items():
        yield f"Counter {name} starts at {start}"

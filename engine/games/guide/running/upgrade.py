"""Saves of older rules: version 1, whose guides were flat lists of steps, and 2, whose decks were each apart.

A game of version 2 keeps two of its rules: it stops on a missing value, and refills a deck as soon as it runs out.
"""

from typing import Any

from engine.game import Saved
from engine.games.guide.model import (
    Body,
    Branch,
    Card,
    Case,
    Change,
    ChangeDeck,
    Deck,
    Draw,
    Guide,
    Node,
    RollDice,
    Say,
    Section,
    Step,
    Track,
)
from engine.games.guide.running.phases import GAME_OVER
from engine.games.guide.running.piles import listed_copies, shuffled_places
from engine.games.guide.running.place import GuideTable
from engine.games.guide.sums import Comparison, Joined, Name, Test
from engine.messages import plain, series

Old = dict[str, Any]
_ROLL = "(roll)"  # no counter can have these names
_CARD = "(card)"


def steps_become_frames(saved: Saved, table: GuideTable) -> None:
    old = saved.state
    frame = {"section": old.pop("section"), "at": old.pop("step")}
    old["frames"] = [] if saved.phase == GAME_OVER else [frame]
    old["counters"] = {name.lower(): count for name, count in old["counters"].items()}
    old["steps_passed"] = old.pop("steps_taken")


def decks_become_one_stock(saved: Saved, table: GuideTable) -> None:
    state = saved.state
    piles = state.pop("piles", {})
    stock = state["stock"] = {"piles": {}, "aside": [], "homes": {}, "added": []}
    copies = {name: _numbered_anew(name, piles.get(name, {}), stock, table.material) for name in table.material.decks}
    for name, pile in piles.items():
        shuffles = pile.get("shuffles", 0)
        drawn = pile.get("drawn", 0)
        members = list(copies[name])
        absent = {*pile.get("out", ()), *pile.get("aside", ())}
        order = [members[place] for place in shuffled_places(table.seed, name, shuffles, len(members))]
        undrawn = [copies[name][copy] for copy in order if copy not in absent][drawn:]
        stock["piles"][name] = {"shuffles": shuffles, "order": undrawn}
        stock["aside"] += [copies[name][copy] for copy in pile.get("aside", ())]
    stock["last_drawn"] = {name: copies[name][copy] for name, copy in state.pop("last_drawn", {}).items()}
    for frame in state["frames"]:
        frame["hand"] = [copies[frame["deck"]][copy] for copy in frame.get("hand", ())]


def _numbered_anew(name: str, pile: Old, stock: Old, guide: Guide) -> dict[int, int]:
    """Each copy's number, by its old one. Added copies were numbered after the listed ones, by their card."""
    copies = dict(enumerate(listed_copies(guide, name)))
    deck = guide.decks[name]
    for card, count in pile.get("added", {}).items():
        for nth in range(count):
            stock["added"].append({"deck": name, "card": int(card)})
            copies[deck.size + int(card) + len(deck.cards) * nth] = -len(stock["added"])
            stock["homes"][-len(stock["added"])] = name
    return copies


def guide_as_a_tree(old: Old) -> Guide:
    sections = []
    for section in old["sections"]:
        steps = tuple(_step(number, step) for number, step in enumerate(section["steps"], 1))
        sections.append(Section(section["name"], "setup" if section.get("once") else "round", steps))
    decks = {name: Deck(tuple(_card(name, card) for card in cards)) for name, cards in old.get("decks", {}).items()}
    counters = {name: Track(start) for name, start in old.get("counters", {}).items()}
    return Guide(old["title"], tuple(sections), decks, counters, rounds=old.get("rounds", 0))


def _effects(old: Old) -> Body:
    nodes: list[Node] = [Change(Name(name), "+", by) for name, by in old.get("changes", {}).items()]
    if old.get("draws"):
        nodes.append(Draw(_CARD, old["deck"], old["draws"]))
    return tuple(nodes)


def _step(number: int, old: Old) -> Step:
    body: list[Node] = [Say((old["text"],))]
    if old.get("dice"):
        body.append(RollDice(_ROLL, old["dice"], old.get("sides", 6)))
    body += _effects(old)
    if old.get("rows"):
        body.append(Branch("table", tuple(map(_row, old["rows"])), value=Name(_ROLL)))
    return Step(tuple(body), number, old["title"], rule=old.get("rule", ""), why=old.get("why", ""))


def _row(old: Old) -> Case:
    label = plain(series(old["totals"], last="or"))
    return Case(0, (Say((old["text"],)), *_effects(old)), _one_of(old["totals"]), (label,))


def _one_of(totals: list[int]) -> Test:
    """Halved, and not chained, since a row may cover hundreds of totals."""
    if len(totals) == 1:
        return Comparison(Name(_ROLL), "is", totals[0])
    half = len(totals) // 2
    return Joined(_one_of(totals[:half]), "or", _one_of(totals[half:]))


def _card(deck: str, old: Old) -> Card:
    shuffle = (ChangeDeck("shuffle", deck),) if old.get("reshuffles") else ()
    return Card(old["text"], old.get("copies", 1), body=(Say((old["text"],)), *_effects(old), *shuffle))

"""Menus are written as games are: generators that yield prompts. `back` is thrown into them."""

from collections.abc import Callable, Generator, Mapping
from typing import Any

from engine.prompt import Choice, Option, Order, Prompt, T, Value

Flow = Generator[Prompt, Any, T]
# An item runs when it is picked, and returns whether the whole menu should close.
Item = tuple[Option, Callable[[], Flow[bool | None] | bool | None]]


class Back(Exception):
    """The player left this screen without answering."""


class AnyKey(Prompt, frozen=True, kw_only=True):
    """For the wiring test: the answer is the key that was pressed, or a line from the reader."""

    kind = "order"

    border: bool = False
    hears_reader: bool = False

    def accept(self, answer: object) -> object:
        return answer


def page(name: str, title: str, text: str) -> Flow[None]:
    yield Order(f"menu.{name}", title, text)


def item(value: Value, label: str, run: Callable[[], Flow[bool | None] | bool | None], detail: str = "") -> Item:
    return Option(value, label, detail), run


def pick_from(name: str, title: str, items: Callable[[], list[Item]], cursor: Value | None = None) -> Flow[bool]:
    """A list that stays open, on the same row, until an item closes it or the player backs out."""
    while True:
        offered: Mapping[Value, Item] = {entry[0].value: entry for entry in items()}
        options = tuple(option for option, _ in offered.values())
        picked: Value = yield Choice(f"menu.{name}", title, options=options, default=cursor)
        cursor = picked
        try:
            outcome = offered[picked][1]()
            if (yield from outcome) if isinstance(outcome, Generator) else outcome:
                return True
        except Back:
            continue

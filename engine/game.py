"""What a game is: a typed state, short phases, and the few facts that the menus need."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from engine.prompt import Option, Steps
from engine.reading.text import OwnerFile
from engine.rulebook import Rule
from engine.table import M, Table


class State(Struct, kw_only=True):
    """Saved between phases. A field added in a later release needs a default."""

    round: int = 1


S = TypeVar("S", bound=State)

# A phase returns the name of the next one, or None for the one after it in the list.
Next = Steps[str | None]
Phase = Callable[[S, Table[M]], Next | str | None]


class Setting(Struct, frozen=True):
    """One line of the setup screen, and one name for `--set`."""

    name: str
    label: str
    options: tuple[Option, ...]
    default: str
    note: str = ""
    takes_file: bool = False


class Counter(Struct, frozen=True):
    """A number that the player can correct: a field of `holder`, or its key if it is a dict."""

    name: str
    label: str
    holder: Any
    field: str
    low: int = 0
    high: int = 999

    @property
    def value(self) -> int:
        held: int = self.holder[self.field] if isinstance(self.holder, dict) else getattr(self.holder, self.field)
        return held

    def set(self, value: int) -> None:
        if isinstance(self.holder, dict):
            self.holder[self.field] = value
        else:
            setattr(self.holder, self.field, value)


class Action(Struct, frozen=True):
    """A menu item that interrupts the open prompt. If its phase returns None, that prompt comes back."""

    name: str
    label: str
    phase: Callable[[Any, Table[Any]], Next]


class Figure(Struct, frozen=True):
    """A number of the game that its owner may correct once, for all later games."""

    name: str
    label: str
    mark: str
    value: int | None = None  # None: to be read off the owner's card
    low: int = 0
    high: int = 20


class Library(Protocol):
    """The owner's files and corrections."""

    def names(self, kind: str) -> list[str]: ...

    def read(self, kind: str, name_or_path: str) -> OwnerFile: ...

    def corrections(self, game: str) -> Mapping[str, int]: ...


class Game(Generic[S, M]):
    name: str
    title: str
    state_type: type[S]
    material_type: Any = None
    phases: Sequence[Phase[S, M]]
    actions: Sequence[Action] = ()

    def settings(self, chosen: Mapping[str, str], library: Library) -> Iterable[Setting]:
        """Yield the setup's lines. Each is settled in `chosen` before the next is asked for."""
        return ()

    def prepare(self, options: Mapping[str, str], library: Library) -> M | None:
        """The decks and numbers to play with. They are stored in the save, once."""
        return None

    def start(self, table: Table[M]) -> S:
        return self.state_type()

    def counters(self, state: S, table: Table[M]) -> Iterable[Counter]:
        return ()

    def heading(self, state: S, table: Table[M]) -> tuple[str, str]:
        """The left and right of the panel's top line."""
        return self.title, f"round {state.round}"

    def status(self, state: S, table: Table[M]) -> Iterable[str]:
        return [f"{counter.label}: {counter.value}" for counter in self.counters(state, table)]

    def figures(self, library: Library) -> Sequence[Figure]:
        return ()

    def rulebook(self, options: Mapping[str, str]) -> Sequence[Rule]:
        """The rules in play, for a game that offers checklist mode."""
        return ()


AnyGame = Game[Any, Any]

"""What the firmware may ask of a device, and what a device may report.

Devices do their slow work on threads of their own. They never raise into the caller once made, and they
report only by posting a message.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, Protocol

from msgspec import Struct

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTH, HEIGHT = 128, 64
Signal = Literal["ready", "accepted", "refused", "your_turn", "fault"]


class HardwareError(Exception):
    """A device could not be set up. The message names the cause and the cure."""


class KeyEdge(Struct, frozen=True):
    key: str
    down: bool
    at: float


class ReaderLine(Struct, frozen=True):
    text: str
    faces: tuple[int, ...]  # empty if the line is not a roll
    at: float


class HealthChanged(Struct, frozen=True):
    pass


Post = Callable[[KeyEdge | ReaderLine | HealthChanged], None]


class Health:
    """Whether a device works. It is neither working nor failed until the first attempt ends."""

    def __init__(self, post: Post | None = None, *, working: bool = False) -> None:
        self._post = post
        self.working = working
        self.problem = ""

    def report(self, problem: str = "") -> None:
        if (self.working, self.problem) != (not problem, problem):
            self.working, self.problem = not problem, problem
            if self._post:
                self._post(HealthChanged())

    def __str__(self) -> str:
        return "connected" if self.working else self.problem or "not tried yet"


class Device(Protocol):
    health: Health

    def close(self) -> None: ...


class Buttons(Device, Protocol):
    """Posts a KeyEdge for each change."""

    keys: tuple[str, ...]

    def held(self) -> list[str]: ...


class Panel(Device, Protocol):
    def show(self, image: "Image", brightness: int) -> None:
        """Brightness runs from 0, which is off, to 255."""


class DieReader(Device, Protocol):
    """Posts a ReaderLine for each line."""


class Speech(Device, Protocol):
    def say(self, text: str) -> None:
        """Cut short whatever is being said. An empty text only does that."""


class Signals(Device, Protocol):
    def give(self, signal: Signal, *, silent: bool = False) -> None: ...


class Power(Protocol):
    def off(self) -> None:
        """Raises HardwareError if the system refuses."""

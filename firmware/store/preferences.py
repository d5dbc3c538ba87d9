"""What the player set on the device. Small, and rewritten whole."""

import contextlib
from pathlib import Path

import msgspec
from msgspec import Struct

from firmware.store.disk import keep_aside, write_whole

_NAME = "preferences.json"


class Preferences(Struct):
    format: int = 1
    open_game: int = 0
    corrections: dict[str, dict[str, int]] = {}  # by game
    offered_check: list[str] = []
    speech: bool | None = None  # None: as the config says
    beeps: bool = True
    brightness: int = 160


def load_preferences(state: Path) -> Preferences | None:
    """None if they are damaged."""
    try:
        return msgspec.json.decode((state / _NAME).read_bytes(), type=Preferences)
    except OSError:
        return Preferences()
    except (msgspec.DecodeError, UnicodeError):
        return None


def keep_damaged_preferences(state: Path, aside: Path) -> None:
    with contextlib.suppress(OSError):
        keep_aside(state / _NAME, aside)


def store_preferences(state: Path, preferences: Preferences) -> None:
    write_whole(state / _NAME, msgspec.json.format(msgspec.json.encode(preferences)))

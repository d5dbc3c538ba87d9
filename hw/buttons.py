"""Push buttons between a pin and ground."""

import time
from collections.abc import Callable, Mapping

from gpiozero import DigitalInputDevice

from hw.devices import HardwareError, Health, KeyEdge, Post
from hw.gpio import PinFactory, explain

_STABLE_FOR = 0.02  # seconds; 0.1 would lose a quick tap


class GpioButtons:
    """Make these once and keep them: under lgpio, closing one button can deafen the others."""

    def __init__(self, pins: Mapping[str, int], factory: PinFactory, post: Post) -> None:
        self.keys = tuple(pins)
        self.health = Health(working=True)
        self._inputs = {}
        for key, pin in pins.items():
            try:
                # Not gpiozero's Button, whose hold thread wakes ten times a second.
                button = DigitalInputDevice(pin, pull_up=True, bounce_time=_STABLE_FOR, pin_factory=factory)
                button.when_activated = _reporter(post, key, down=True)
                button.when_deactivated = _reporter(post, key, down=False)
            except Exception as error:
                raise HardwareError(explain(error, f"the {key} key", pin)) from error
            self._inputs[key] = button

    def held(self) -> list[str]:
        return [key for key, button in self._inputs.items() if button.is_active]

    def close(self) -> None:
        for button in self._inputs.values():
            button.close()


def _reporter(post: Post, key: str, *, down: bool) -> Callable[[], None]:
    # All pins share one thread, which an exception would end. So this only posts.
    return lambda: post(KeyEdge(key, down, time.monotonic()))

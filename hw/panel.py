"""The OLED, through luma. Frames go out on a thread, and a lost panel is tried again."""

import contextlib
import time
from collections.abc import Sequence
from typing import Any

import luma.oled.device
from luma.core.error import DevicePermissionError
from luma.core.interface.serial import i2c, spi
from PIL.Image import Image, new

from hw.boards import Display
from hw.devices import Health, Post
from hw.gpio import PinFactory
from hw.worker import Worker

CHECK_EVERY = 2.5  # seconds
_DISPLAY_OFF, _NO_OPERATION = 0xAE, 0xE3


class _Link:
    """Stands between luma's driver and a bus that comes and goes.

    Each driver that luma makes lives until exit, so there is only one, made before any bus is open. The
    setup that it sends then is kept, for every panel that turns up later.
    """

    def __init__(self) -> None:
        self.bus: Any = None
        self.setup: tuple[int, ...] = ()

    def command(self, *command: int) -> None:
        self.setup = self.setup or tuple(command[command[0] == _DISPLAY_OFF :])
        if self.bus:
            self.bus.command(*command)

    def data(self, data: Sequence[int]) -> None:
        if self.bus:
            self.bus.data(data)

    def cleanup(self) -> None:
        bus, self.bus = self.bus, None
        with contextlib.suppress(Exception):  # an unplugged bus can fail even to close
            bus.cleanup()


class _ControlPins:
    """The part of RPi.GPIO that luma's SPI uses for DC and RST."""

    LOW, HIGH, OUT = 0, 1, 0

    def __init__(self, factory: PinFactory) -> None:
        self._factory = factory
        self._pins: dict[int, Any] = {}

    def setup(self, pin: int, direction: int) -> None:
        from gpiozero import OutputDevice

        if pin not in self._pins:
            self._pins[pin] = OutputDevice(pin, pin_factory=self._factory)

    def output(self, pin: int, level: int) -> None:
        self._pins[pin].value = level

    def close(self) -> None:
        for pin in self._pins.values():
            pin.close()


class OledPanel:
    def __init__(self, display: Display, factory: PinFactory, post: Post) -> None:
        self.health = Health(post)
        self._display = display
        self._pins = _ControlPins(factory)
        self._link = _Link()
        self._driver = getattr(luma.oled.device, display.controller)(
            self._link, rotate=display.rotation // 90, page_address_offset=display.offset
        )
        self._driver.persist = True
        self._wanted: tuple[Image, int] | None = None
        self._pixels, self._brightness, self._sent_at = b"", -1, 0.0
        self._worker = Worker[tuple[Image, int]]("panel", self._work)

    def show(self, image: Image, brightness: int) -> None:
        self._worker.ask((image, brightness))

    def close(self) -> None:
        self.show(new("1", self._driver.size), 0)
        self._worker.close()
        self._link.cleanup()
        self._pins.close()

    def _work(self, request: tuple[Image, int] | None) -> float:
        self._wanted = request or self._wanted
        assert self._wanted
        try:
            if not self._link.bus:
                self._link.bus, self._sent_at = self._open_bus(), -CHECK_EVERY
                self._pixels, self._brightness = b"", -1
            elif not request:
                self._link.command(_NO_OPERATION)
            self._send(*self._wanted)
        except Exception as error:  # luma's errors are no OSErrors, and a fault within a frame is a bare one
            self._link.cleanup()
            self.health.report(self._explain(error))
        else:
            self.health.report()
        return CHECK_EVERY

    def _send(self, image: Image, brightness: int) -> None:
        pixels = image.tobytes()
        if (pixels, brightness) == (self._pixels, self._brightness):
            return
        if time.monotonic() - self._sent_at >= CHECK_EVERY:  # it may have lost power between two checks
            self._link.command(*self._link.setup)
            self._pixels, self._brightness = b"", -1
        if pixels != self._pixels:
            self._driver.display(image)
        if brightness != self._brightness:
            self._driver.contrast(brightness)
            (self._driver.show if brightness else self._driver.hide)()
        self._pixels, self._brightness, self._sent_at = pixels, brightness, time.monotonic()

    def _open_bus(self) -> Any:
        display = self._display
        if display.bus == "i2c":
            return i2c(port=display.port, address=display.address)
        return spi(
            gpio=self._pins,
            port=display.port,
            device=display.chip_select,
            gpio_DC=display.dc,
            gpio_RST=display.reset,
            reset_hold_time=0.01,
            reset_release_time=0.05,
        )

    def _explain(self, error: Exception) -> str:
        display = self._display
        bus = display.bus.upper()
        if isinstance(error, DevicePermissionError | PermissionError):
            return f"{bus} is not open to this user. Run `sudo adduser $USER {display.bus}`, and log in again."
        if isinstance(error, ImportError):
            return f"{error.name} is missing. Run `sudo apt install python3-{error.name}`."
        if "device not found" in str(error) and "address" not in str(error):
            return f"{bus} is off. Run the installer, or `sudo raspi-config nonint do_{display.bus} 0`, and reboot."
        if display.bus == "i2c":
            return f"no answer at 0x{display.address:02X} on I2C bus {display.port}. Check its four wires and address."
        return f"SPI failed ({error}). Check the [display] settings, and that nothing else uses its pins."

"""Debian's kernel, cut down to the drivers that a tablebot uses, with its device trees and its first program."""

import lzma
from collections.abc import Iterable
from pathlib import Path

from firmware.screen.draw import draw
from firmware.screen.model import Screen
from image.debian import BACKPORTS, Archive, unpack
from image.shell import BUILD, RECIPE, Failure, empty_folder, put
from image.tools import Tools

VERSION = "7.3.8+deb13-arm64"  # change it only with a run of the trial
BOARDS = (
    "bcm2837-rpi-zero-2-w",
    "bcm2837-rpi-3-a-plus",
    "bcm2837-rpi-3-b",
    "bcm2837-rpi-3-b-plus",
    "bcm2711-rpi-4-b",
    "bcm2711-rpi-400",
)
_WITHOUT_A_JACK = ("bcm2837-rpi-zero-2-w", "bcm2711-rpi-400")
_VIDEOCORE_LINK = "/soc/mailbox@7e00b840"
_AT_START = (
    *("fixed", "gpio-regulator", "bcm2835", "sdhci-iproc"),  # the card's slot, and a Pi 4's power to it
    *("nls_cp437", "nls_ascii", "vfat", "loop", "squashfs", "ext4"),
    *("bcm2835_wdt", "i2c-bcm2835", "i2c-dev", "spi-bcm2835"),
)
# udev loads these when it finds their devices. No network driver is among them.
_ON_DEMAND = (
    *("raspberrypi-cpufreq", "cpufreq-dt"),  # the first only lists the speeds, and the second sets them
    *("bcm2835_thermal", "bcm2711_thermal", "bcm2835-rng", "iproc-rng200", "leds-gpio"),
    *("phy-generic", "dwc2", "reset-raspberrypi", "xhci-pci"),
    *("cdc-acm", "ch341", "cp210x", "ftdi_sio", "pl2303"),
    *("snd-usb-audio", "vchiq", "snd-bcm2835"),
)
_FOR_BLUETOOTH = ("hci_uart", "cmac", "algif_hash", "algif_skcipher")
FOR_TRIAL = BUILD / "modules-for-trial"
INCOMPLETE = Screen(("tablebot", ""), "Card incomplete", "Copy all of the upgrade's files onto it again.")


class Kernel:
    """The one from backports: the stable one has no gpio-sim, through which the trial presses the keys."""

    def __init__(self, tools: Tools) -> None:
        self._tools = tools
        archive = Archive("arm64", BACKPORTS)
        if not archive.has(f"linux-binary-{VERSION}"):
            raise Failure(
                f"The mirror no longer has Linux {VERSION}. Give one from snapshot.debian.org as MIRROR=URL, or "
                "name a newer kernel in image/kernel.py and run the trial."
            )
        self.packages = archive.fetch([f"linux-{part}-{VERSION}" for part in ("base", "binary", "modules")])
        self.tree = BUILD / "kernel" / self.packages[0].stem
        self._files = self.tree / "usr" / "lib" / "modules" / VERSION
        if not (self._files / "modules.dep").exists():
            empty_folder(self.tree.parent)
            unpack(self.packages, self.tree)
            tools.run("depmod", "--basedir", self.tree / "usr", "--moduledir", "/lib/modules", VERSION)

    def _write_modules(self, names: Iterable[str], folder: Path) -> None:
        """With all that they need, unpacked, and numbered in the order of loading."""
        folder.mkdir(parents=True, exist_ok=True)
        for number, module in enumerate(self._modules(names)):
            (folder / f"{number:02}-{module.stem}").write_bytes(_quick_to_load(module))

    def set_aside_for_trial(self) -> None:
        """The rig's driver must match the kernel, but is no part of the image."""
        self._write_modules(["gpio-sim"], empty_folder(FOR_TRIAL))

    def add_to_system(self, root: Path) -> None:
        folder = root / self._files.relative_to(self.tree)
        for module in self._modules([*_AT_START, *_ON_DEMAND, *_FOR_BLUETOOTH]):
            target = folder / module.relative_to(self._files).with_suffix("")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(_quick_to_load(module))
        for name in ("modules.order", "modules.builtin", "modules.builtin.modinfo"):
            put(self._files / name, folder / name)
        self._tools.run("depmod", "--basedir", root / "usr", "--moduledir", "/lib/modules", VERSION)

    def add_to_boot(self, boot: Path, busybox: Path) -> None:
        put(self._files / "vmlinuz", boot / "vmlinuz")
        overlay = BUILD / "header.dtbo"
        self._tools.run("dtc", "-@", "-o", overlay, RECIPE / "header.dts")
        for board in BOARDS:
            original = self._files / "dtb" / "broadcom" / f"{board}.dtb"
            self._tools.run("fdtoverlay", "-i", original, "-o", boot / original.name, overlay)
            if board in _WITHOUT_A_JACK:  # snd-bcm2835 would offer one all the same, and the game go on unheard
                self._tools.run("fdtput", "-t", "s", boot / original.name, _VIDEOCORE_LINK, "status", "disabled")

        tree = empty_folder(BUILD / "initrd")
        put(busybox, tree / "bin" / "busybox")
        put(RECIPE / "init.sh", tree / "init")
        self._write_modules(_AT_START, tree / "modules")
        (tree / "incomplete.hex").write_text(as_pages(INCOMPLETE))
        self._tools.pack_initrd(tree, boot / "initrd.img")

    def _modules(self, names: Iterable[str]) -> list[Path]:
        place = ("--dirname", self.tree / "usr", "--set-version", VERSION, "--config", "/dev/null")
        steps = self._tools.run("modprobe", *place, "--all", "--show-depends", *names).splitlines()
        return list(dict.fromkeys(Path(step.split()[1]) for step in steps if step.startswith("insmod")))


def _quick_to_load(module: Path) -> bytes:
    """Unpacked and unsigned. Checking signatures slows every start, and guards nothing when the Pi checks no kernel."""
    return lzma.decompress(module.read_bytes()).removesuffix(b"~Module signature appended~\n")


def as_pages(screen: Screen) -> str:
    """A line for each of the panel's eight pages, with a byte for each column of eight pixels."""
    picture = draw(screen)

    def column(x: int, top: int) -> str:
        return hex(sum(1 << bit for bit in range(8) if picture.is_lit(x, top + bit)))

    return "".join(" ".join(column(x, top) for x in range(picture.width)) + "\n" for top in range(0, 64, 8))

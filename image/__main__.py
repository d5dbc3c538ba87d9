"""`make image`: builds dist/tablebot.img.xz, the upgrade, and the list of what is in them."""

import os
import sys
import time
import zipfile
from pathlib import Path

from image import keeper, system
from image.card import MIB, Card
from image.debian import RELEASE, Archive, sources_of, unpack, versions
from image.kernel import Kernel
from image.licences import licences
from image.shell import (
    BUILD,
    CONTENTS,
    DIST,
    IMAGE,
    PROJECT,
    RECIPE,
    SOURCE_NAMES,
    UPGRADE,
    WORKBENCH,
    Failure,
    empty_folder,
    put,
)
from image.tools import Tools

_EXAMPLES = PROJECT / "examples"
_STARTING = BUILD / "starting"
_FIRMWARE = ("bootcode.bin", "start.elf", "fixup.dat", "start4.elf", "fixup4.dat")
_NOT_YET_STARTED = """tablebot has not started from this card since the card was written or upgraded.
If you have tried, check the power supply, and that the Pi is a Zero 2 W, a 3 or a 4. Then write the card
again, or copy all of the upgrade's files onto it again.
"""
_BACKUP_ROOM = 32 * MIB
_REPORT_ROOM = 16 * 1024


def main() -> None:
    started = time.monotonic()
    os.umask(0o022)
    print("Fetching the tools and the packages", flush=True)
    tools = Tools()
    kernel = Kernel(tools)
    archive = Archive("arm64", RELEASE)
    packages = archive.fetch(archive.with_dependencies(system.PACKAGES))
    for_starting = archive.fetch(["busybox-static", "raspi-firmware"])

    print("Making the system", flush=True)
    root = empty_folder(system.ROOT)
    boot = empty_folder(BUILD / "boot")
    system.build_system(packages, root)
    kernel.add_to_system(root)
    kernel.set_aside_for_trial()
    system.pack(tools, root, boot / "system.img")
    _add_starting_files(boot, kernel, for_starting)
    add_what_the_owner_reads(boot)
    from_debian = [*packages, *for_starting, *kernel.packages]
    lines = [f"# Debian {RELEASE}", *versions(from_debian), "", "# Python", *system.python_versions(root)]
    contents = "\n".join(lines) + "\n"
    (boot / "LICENCES.txt").write_text(licences(contents, (root, _STARTING, kernel.tree)), newline="\r\n")
    SOURCE_NAMES.write_text("\n".join(sources_of(from_debian)))

    print("Making the card", flush=True)
    DIST.mkdir(exist_ok=True)
    _write_upgrade(boot)
    _add_players_files(boot)
    _write_image(tools, boot)
    CONTENTS.write_text(contents)

    for made in (IMAGE, UPGRADE, CONTENTS):
        print(f"{made.relative_to(PROJECT)}: {made.stat().st_size / 1e6:.1f} MB")
    print(f"Built in {time.monotonic() - started:.0f} s.")


def _add_starting_files(boot: Path, kernel: Kernel, packages: list[Path]) -> None:
    tree = empty_folder(_STARTING)
    unpack(packages, tree)
    kernel.add_to_boot(boot, tree / "usr/bin/busybox")
    for name in _FIRMWARE:
        put(tree / "usr/lib/raspi-firmware" / name, boot / name)
    for name in ("config.txt", "cmdline.txt"):
        put(RECIPE / "boot" / name, boot / name)
    (boot / keeper.REPORT).write_bytes(keeper.as_page(_NOT_YET_STARTED, _REPORT_ROOM))


def add_what_the_owner_reads(boot: Path) -> None:
    """An upgrade replaces these. They stay out of the folder `tablebot`, where the box would take them for guides."""
    if not WORKBENCH.exists():
        raise Failure(f"{WORKBENCH.name} is missing. Build it with `make workbench`.")
    put(WORKBENCH, boot / WORKBENCH.name)
    for pattern in ("*.md", "*.txt", "*.csv"):
        for path in _EXAMPLES.glob(pattern):
            put(path, boot / "examples" / path.name)
    (boot / "README.txt").write_text((RECIPE / "boot" / "README.txt").read_text(), newline="\r\n")


def _add_players_files(boot: Path) -> None:
    """What an upgrade must leave alone."""
    put(_EXAMPLES / "config.toml", boot / "tablebot" / "config.toml")
    (boot / keeper.BACKUP).write_bytes(bytes(_BACKUP_ROOM))


def _write_upgrade(boot: Path) -> None:
    with zipfile.ZipFile(UPGRADE, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as upgrade:
        for path in sorted(boot.rglob("*")):
            upgrade.write(path, path.relative_to(boot))


def _write_image(tools: Tools, boot: Path) -> None:
    card = Card(tools, BUILD / "tablebot.img")
    card.format()
    card.copy_in(*sorted(boot.iterdir()))
    tools.run("xz", "-0", "--threads=0", "--force", card.file)
    card.file.with_name(IMAGE.name).replace(IMAGE)


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(f"The image was not built. {failure}")

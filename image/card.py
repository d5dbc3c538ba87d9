"""The card as a file: a FAT partition that any computer can open, and an ext4 one for the saves."""

import os
from pathlib import Path

from image.shell import Failure
from image.system import OWNER
from image.tools import Tools

MIB = 2**20
BOOT_AT, BOOT_SIZE = 4 * MIB, 512 * MIB
SAVES_AT, SAVES_SIZE = BOOT_AT + BOOT_SIZE, 256 * MIB


class Card:
    def __init__(self, tools: Tools, file: Path) -> None:
        self.file = file
        self.tools = tools
        self._boot = ("-i", f"{file}@@{BOOT_AT}")

    def format(self) -> None:
        self.file.write_bytes(b"")
        os.truncate(self.file, SAVES_AT + SAVES_SIZE)
        table = f"{BOOT_AT // MIB}MiB,{BOOT_SIZE // MIB}MiB,c,*\n{SAVES_AT // MIB}MiB,{SAVES_SIZE // MIB}MiB,83\n"
        self.tools.run("sfdisk", "--quiet", "--no-tell-kernel", "--no-reread", self.file, stdin=table)
        geometry = (f"--offset={BOOT_AT // 512}", "-h", str(BOOT_AT // 512), "-F", "32", "-s", "8")
        self.tools.run("mkfs.fat", *geometry, "-n", "TABLEBOT", self.file, str(BOOT_SIZE // 1024))
        extended = f"offset={SAVES_AT},root_owner={OWNER}:{OWNER},lazy_itable_init=0,lazy_journal_init=0,nodiscard"
        shape = ("-b", "4096", "-N", "16384", "-m", "0", "-E", extended)
        self.tools.run("mke2fs", "-qF", "-t", "ext4", "-L", "saves", *shape, self.file, f"{SAVES_SIZE // MIB}M")

    def copy_in(self, *paths: Path, folder: str = "") -> None:
        """As a player's computer would, replacing what has the same name."""
        self.tools.run("mcopy", *self._boot, "-s", "-o", "-Q", *paths, f"::/{folder}")

    def copy_out(self, name: str, folder: Path) -> Path:
        self.tools.run("mcopy", *self._boot, "-s", "-n", f"::/{name}", folder)
        return folder / name

    def put_among_saves(self, name: str) -> None:
        """An empty file, such as a power cut leaves."""
        empty = self.file.with_name("empty")
        empty.touch()
        script = f"write {empty.name} {name}\nset_inode_field {name} uid {OWNER}\n"
        saves = f"{self.file}?offset={SAVES_AT}"
        answer = self.tools.run("debugfs", "-w", "-f", "-", saves, stdin=script, cwd=empty.parent)
        if "Allocated inode" not in answer:  # debugfs succeeds even when its commands fail
            raise Failure(f"{name} could not be put among the saves.")

    def check(self, scratch: Path) -> None:
        """Raise Failure if either file system has a fault."""
        boot = scratch / "boot-partition"
        with self.file.open("rb") as card, boot.open("wb") as copy:  # fsck.fat takes no offset
            card.seek(BOOT_AT)
            for _ in range(BOOT_SIZE // MIB):
                copy.write(card.read(MIB))
        self.tools.run("fsck.fat", "-n", boot)
        boot.unlink()
        self.tools.run("e2fsck", "-fn", f"{self.file}?offset={SAVES_AT}")

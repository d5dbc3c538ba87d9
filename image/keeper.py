"""Runs on the Pi, and keeps two files on the boot partition up to date: the report and the backup.

A power cut while FAT's tables are being written can leave a card that never starts again. So that partition is
never mounted for writing. Both files have a fixed size, and only their own sectors are written, if they differ.

It imports nothing of tablebot's, so that it can still report when tablebot cannot start.
"""

import fcntl
import gzip
import io
import os
import struct
import subprocess
import sys
import tarfile
import zlib
from pathlib import Path
from typing import BinaryIO

REPORT = "REPORT.txt"
BACKUP = "saves-backup.tgz"
UNFINISHED = ".restoring"  # only a power cut leaves it among the saves, and then tablebot-restore.service runs again

_BOOT = Path("/boot/firmware")
_STATE = Path("/var/lib/tablebot")
_FINDINGS = Path("/run/tablebot/report.txt")
_CHECK_STATUS = Path("/run/saves-check.status")
_RESTORING = Path("/run/tablebot-restore/outcome.txt")
_NOT_BACKED_UP = ("lost+found", "voice-cache", "voices")
_FAULTS_REMAIN = 4  # e2fsck's exit status
_FIBMAP = 1  # the ioctl that tells where a file's block lies on its partition
_FIGETBSZ = 2  # and the one for the size of a block


def as_page(text: str, size: int) -> bytes:
    """Text for any computer's editor, cut or padded to the size of its file."""
    whole_letters = text.replace("\n", "\r\n").encode()[:size].decode(errors="ignore")
    return whole_letters.encode().ljust(size)


def pack(state: Path) -> bytes:
    """The same saves always give the same bytes, so that nothing is written for nothing."""
    kept = [path for top in state.iterdir() if top.name not in _NOT_BACKED_UP for path in (top, *top.rglob("*"))]
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for path in sorted(path for path in kept if path.is_file() and not path.name.startswith(".")):
            data = path.read_bytes()
            entry = tarfile.TarInfo(str(path.relative_to(state)))
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return gzip.compress(packed.getvalue(), mtime=0)


def unpack(packed: bytes, state: Path) -> None:
    """Plain files alone, and none outside the folder. Debian 12's Python has no filter of its own for that."""
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        files = {Path(entry.name): archive.extractfile(entry) for entry in archive if entry.isfile()}
        contents = {name: file.read() for name, file in files.items() if file}
    for name in contents:
        if name.is_absolute() or ".." in name.parts:
            raise tarfile.TarError(f"{name} is outside the folder of saves")
    state.mkdir(exist_ok=True)
    (state / UNFINISHED).touch()
    try:
        for name, data in contents.items():
            _write_through(state / name, data)
    finally:
        (state / UNFINISHED).unlink()


def _write_through(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def restore(backup: BinaryIO, state: Path) -> str:
    """Return a line for the report. Nothing is unpacked unless all of it is whole."""
    unpacker = zlib.decompressobj(wbits=31)  # unlike gzip, it stops where the backup ends and the padding begins
    packed = bytearray()
    try:
        while not unpacker.eof:
            if not (more := backup.read(65536)):
                raise zlib.error("it is cut short")
            packed += unpacker.decompress(more)
        unpack(bytes(packed), state)
    except (zlib.error, tarfile.TarError, OSError) as error:
        return f"{BACKUP} could not be restored ({error}). Write the card again, and try another copy."
    return f"The saves were restored from {BACKUP}."


def describe_check(status: int, *, is_mounted: bool) -> str:
    cure = f"Copy {BACKUP} off this card, write the card again, and copy that file back."
    if not is_mounted:
        return f"DAMAGED, so nothing can be saved. {cure}"
    if status >= _FAULTS_REMAIN:
        return f"checked, and NOT all repaired. {cure}"
    return "checked, and sound" if status == 0 else "checked, and repaired, as is usual after a pulled plug"


def _overwrite(path: Path, data: bytes) -> None:
    device = path.stat().st_dev
    partition = Path("/dev") / Path(f"/sys/dev/block/{os.major(device)}:{os.minor(device)}").resolve().name
    with path.open("rb") as file, partition.open("r+b", buffering=0) as disk:

        def ask(request: int, number: int = 0) -> int:
            return int(struct.unpack("i", fcntl.ioctl(file, request, struct.pack("i", number)))[0])

        size = ask(_FIGETBSZ)
        for start in range(0, len(data), size):
            place = ask(_FIBMAP, start // size) * size
            if not place:
                raise OSError(f"{path.name} is damaged")
            block = data[start : start + size]
            if os.pread(disk.fileno(), len(block), place) != block:
                os.pwrite(disk.fileno(), block, place)
        os.fsync(disk.fileno())


def _back_up() -> str:
    if not _STATE.is_mount():
        return "left as it was"
    try:
        backup = pack(_STATE)
        if len(backup) > (_BOOT / BACKUP).stat().st_size:
            return f"NOT MADE: the saves no longer fit in {BACKUP}. Delete some old games."
        _overwrite(_BOOT / BACKUP, backup)
    except OSError as error:
        return f"NOT MADE: {error}."
    return f"{BACKUP} is renewed at each start, and at Power off"


def _findings() -> str:
    """The program's own report. If it has crashed, its last words too."""
    text = _FINDINGS.read_text(errors="replace") if _FINDINGS.exists() else "tablebot gave no report.\n"
    asking = ["systemctl", "show", "--value", "--property=Result,NRestarts", "tablebot.service"]
    if sorted(subprocess.run(asking, capture_output=True, text=True, check=False).stdout.split()) == ["0", "success"]:
        return text
    asking = ["journalctl", "_SYSTEMD_UNIT=tablebot.service", "--lines=30", "--output=cat"]
    log = subprocess.run(asking, capture_output=True, text=True, errors="replace", check=False).stdout
    return f"{text}\nIt has stopped by itself since the power came on. Its last words:\n{log}"


def _update() -> None:
    release = next(Path("/opt/tablebot/current").glob("lib/*/site-packages/tablebot-*.dist-info")).stem
    model = Path("/proc/device-tree/model").read_text().rstrip("\0")
    lines = [
        f"{release.replace('-', ' ')} on a {model}",
        f"Room for saves: {describe_check(int(_CHECK_STATUS.read_text()), is_mounted=_STATE.is_mount())}",
        f"Backup: {_back_up()}",
        _RESTORING.read_text() if _RESTORING.exists() else "",
        _findings(),
    ]
    report = _BOOT / REPORT
    if report.exists():
        _overwrite(report, as_page("\n".join(lines), report.stat().st_size))


if __name__ == "__main__":
    if sys.argv[1] == "restore":
        with (_BOOT / BACKUP).open("rb") as found:
            _RESTORING.write_text(restore(found, _STATE) + "\n")
        os.sync()
    else:
        _update()

"""The Unix socket behind `tablebot attach`. Whatever a client does stays on that client's own threads."""

import contextlib
import os
import re
import socket
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from queue import SimpleQueue

from firmware import language
from firmware.consoles.attached import ClientMessage

_GREETING = re.compile(rb"tablebot attach (?P<form>text|json) ?(?P<language>\w*)\n")
_LONGEST_GREETING = 40
LONGEST_LINE = 65_536
_MOST_CLIENTS = 8
_MOST_UNSENT = 500  # messages; a client this far behind has stalled
_LONGEST_PATH = 100  # the kernel allows a socket 107 bytes


@contextlib.contextmanager
def address(path: Path) -> Iterator[str]:
    if len(os.fsencode(path)) <= _LONGEST_PATH:
        yield str(path)
        return
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        yield f"/proc/self/fd/{folder}/{path.name}"
    finally:
        os.close(folder)


def connect(path: Path, *, as_json: bool, wanted_language: str) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    try:
        with address(path) as name:
            connection.connect(name)
        words = ["tablebot attach", "json" if as_json else "text", wanted_language]
        connection.sendall(" ".join(words).strip().encode() + b"\n")
    except OSError:
        connection.close()
        raise
    return connection


def lines_of(read_line: Callable[[int], bytes]) -> Iterator[str]:
    """Each line as text. Of an overlong one only a marker is left, which no console accepts."""
    while line := read_line(LONGEST_LINE):
        is_overlong = False
        while len(line) == LONGEST_LINE and not line.endswith(b"\n"):
            line, is_overlong = read_line(LONGEST_LINE), True
        yield "(a line that is too long)" if is_overlong else line.decode(errors="replace")


class _Client:
    speaks_json = False
    language = ""

    def __init__(self, connection: socket.socket, post: Callable[[ClientMessage], None]) -> None:
        self._connection, self._post = connection, post
        self._unsent: SimpleQueue[bytes | None] = SimpleQueue()
        self._released = threading.Semaphore(0)
        self._sent = threading.Condition()
        self.is_gone = False
        for work in (self._read, self._write):
            threading.Thread(target=work, name="attach", daemon=True).start()

    def send(self, text: str) -> None:
        if self._unsent.qsize() > _MOST_UNSENT:
            self.drop()
        else:
            self._unsent.put(text.encode(errors="replace"))

    def release(self, *, hang_up: bool) -> None:
        self._released.release()
        if hang_up:
            self._unsent.put(None)

    def drop(self) -> None:
        self.is_gone = True
        with contextlib.suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)
        with self._sent:
            self._sent.notify()

    def _tell(self, message: ClientMessage) -> None:
        """One message at a time, and none while its answers pile up, so that it cannot crowd out the keys."""
        self._post(message)
        self._released.acquire()
        with self._sent:
            self._sent.wait_for(lambda: self.is_gone or self._unsent.qsize() < _MOST_UNSENT // 10)

    def _read(self) -> None:
        has_come = False
        with contextlib.suppress(OSError), self._connection.makefile("rb") as incoming:
            # Without the greeting, a stray program's blank lines would play the game.
            if greeting := _GREETING.fullmatch(incoming.readline(_LONGEST_GREETING)):
                self.speaks_json, has_come = greeting["form"] == b"json", True
                self.language = language.for_locale(greeting["language"].decode())
                self._tell(ClientMessage(self, "came"))
                for line in lines_of(incoming.readline):
                    if self.is_gone:
                        break
                    self._tell(ClientMessage(self, "said", line))
        if has_come:
            self._post(ClientMessage(self, "left"))
        else:
            self._unsent.put(None)

    def _write(self) -> None:
        while (data := self._unsent.get()) is not None:
            try:
                self._connection.sendall(data)
            except OSError:
                self.drop()
            with self._sent:
                self._sent.notify()
        self.drop()
        self._connection.close()


class AttachServer:
    """The caller holds the state folder's lock, so a socket that is already there is a dead one."""

    def __init__(self, path: Path, post: Callable[[ClientMessage], None]) -> None:
        self._path, self._post = path, post
        self._clients: list[_Client] = []
        self._listener = socket.socket(socket.AF_UNIX)
        try:
            path.unlink(missing_ok=True)
            with address(path) as name:
                self._listener.bind(name)
            path.chmod(0o660)  # before listening, so that nobody else gets in first
            self._listener.listen()
        except OSError:
            self._listener.close()
            raise
        threading.Thread(target=self._accept, name="attach", daemon=True).start()

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._path.unlink()
        with contextlib.suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        for client in self._clients:
            client.drop()

    def _accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                connection, _ = self._listener.accept()
                self._clients = [client for client in self._clients if not client.is_gone]
                if len(self._clients) >= _MOST_CLIENTS:  # stalled clients must not lock a new one out
                    self._clients.pop(0).drop()
                self._clients.append(_Client(connection, self._post))

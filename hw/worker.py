"""A thread that only ever cares about the newest request."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Worker(Generic[T]):
    """`work` gets each request, or None when the time that it last returned has passed without one."""

    def __init__(self, name: str, work: Callable[[T | None], float | None]) -> None:
        self._work = work
        self._changed = threading.Condition()
        self._request: T | None = None
        self.closing = False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def ask(self, request: T) -> None:
        with self._changed:
            self._request = request
            self._changed.notify()

    def is_wanted_within(self, seconds: float | None) -> bool:
        """Wait, unless a new request or the end comes first."""
        with self._changed:
            return self._changed.wait_for(lambda: self._request is not None or self.closing, seconds)

    def close(self) -> None:
        """Finish the last request, but wait for no device that hangs."""
        with self._changed:
            self.closing = True
            self._changed.notify()
        self._thread.join(timeout=2)

    def _run(self) -> None:
        patience = None
        while True:
            self.is_wanted_within(patience)
            with self._changed:
                request, self._request = self._request, None
            if request is None and self.closing:
                return
            patience = self._work(request)

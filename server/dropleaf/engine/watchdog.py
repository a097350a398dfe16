"""Blame for plugin code that raises, and an alarm for plugin code that does not return."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, TypeVar

from dropleaf.dice import DiceError
from dropleaf.engine.archive import NotLoaded
from dropleaf.engine.errors import PluginFault, Refusal

T = TypeVar("T")

CORE = "tabletop"
_RING_AGAIN_SECONDS = 0.05  # For a loop that swallows the first interruption.


class _Overrun(BaseException):
    """Not an Exception, so that a plugin's `except Exception` lets it through."""


class Watchdog:
    """Every call into a plugin goes through `call`. Without a budget, or without SIGALRM, it only assigns blame."""

    def __init__(self, budget_seconds: float | None = None) -> None:
        self._running: list[str] = []
        can_ring = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
        self._budget = budget_seconds if can_ring else None

    @property
    def running(self) -> str:
        return self._running[-1] if self._running else CORE

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Starts the budget for one command, one slice of a long one, or one view."""
        if not self._budget:
            yield
            return
        previous = signal.signal(signal.SIGALRM, self._ring)
        signal.setitimer(signal.ITIMER_REAL, self._budget, _RING_AGAIN_SECONDS)
        try:
            yield
        finally:
            self._running.clear()
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, previous)

    def call(self, plugin: str, where: str, function: Callable[..., T], *arguments: Any) -> T:
        depth = len(self._running)
        try:
            try:
                self._running.append(plugin)
                return function(*arguments)
            finally:
                del self._running[depth:]
        except (Refusal, PluginFault, NotLoaded, DiceError):
            raise
        except _Overrun:
            raise PluginFault(plugin, where, f"it ran for over {self._budget:g} s", overran=True) from None
        except (Exception, SystemExit) as error:
            raise PluginFault(plugin, where, f"{type(error).__name__}: {error}"[:500]) from error

    def _ring(self, _signal: int, _frame: FrameType | None) -> None:
        if self.running != CORE:
            raise _Overrun

"""Blame for plugin code that raises, and an alarm for plugin code that does not return."""

import signal
import threading
import time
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

Place = tuple[str, str]  # A plugin, and where in it.


class _Overrun(BaseException):
    """Not an Exception, so that a plugin's `except Exception` lets it through."""


class Watchdog:
    """Every call into a plugin goes through `call`. Without a budget, or without SIGALRM, it only assigns blame."""

    def __init__(self, budget_seconds: float | None = None) -> None:
        self._running: list[Place] = []
        self._spent: dict[Place, float] = {}  # Each place's own time, without that of the hooks it called.
        self._since = 0.0
        self._refused: tuple[Exception, Place] | None = None
        can_ring = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
        self._budget = budget_seconds if can_ring else None

    @property
    def running(self) -> str:
        return self._running[-1][0] if self._running else CORE

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Starts the budget for one command, one slice of a long one, or one view."""
        self._spent.clear()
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
                self._charge()
                self._running.append((plugin, where))
                return function(*arguments)
            finally:
                self._charge()
                del self._running[depth:]
        except PluginFault:
            raise
        except (Refusal, NotLoaded, DiceError) as error:
            if self._refused is None or self._refused[0] is not error:
                self._refused = error, (plugin, where)
            raise
        except _Overrun:
            # The alarm may have caught an innocent hook, called after a slow one or from inside a loop.
            spent = self._spent_by_plugins()
            slowest = max(spent, key=spent.__getitem__, default=(plugin, where))
            raise PluginFault(*slowest, f"it ran for over {self._budget:g} s", overran=True) from None
        except (Exception, SystemExit) as error:
            raise PluginFault(plugin, where, f"{type(error).__name__}: {error}"[:500]) from error

    def as_fault(self, error: Exception) -> PluginFault:
        """A view has nobody to refuse, so there a refusal too is a failure of the plugin that raised it."""
        if isinstance(error, PluginFault):
            return error
        place = self._refused[1] if self._refused and self._refused[0] is error else (CORE, "a view")
        return PluginFault(*place, f"{type(error).__name__}: {error}"[:500])

    def _charge(self) -> None:
        since, self._since = self._since, time.perf_counter()
        if self._running:
            self._spent[self._running[-1]] = self._spent.get(self._running[-1], 0) + self._since - since

    def _spent_by_plugins(self) -> dict[Place, float]:
        return {place: seconds for place, seconds in self._spent.items() if place[0] != CORE}

    def _ring(self, _signal: int, _frame: FrameType | None) -> None:
        if self.running == CORE or not self._budget:
            return
        if sum(self._spent_by_plugins().values()) + time.perf_counter() - self._since >= self._budget:
            raise _Overrun

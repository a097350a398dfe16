"""Blame for plugin code that raises, and an alarm for plugin code that does not return."""

import atexit
import signal
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from types import FrameType
from typing import Any, ClassVar, NamedTuple, NoReturn, TypeVar

from dropleaf.dice import DiceError
from dropleaf.engine.archive import NotLoaded
from dropleaf.engine.errors import PluginFault, Refusal

if sys.platform != "win32":  # Which has no alarm either.
    import resource

T = TypeVar("T")

CORE = "tabletop"
_LOOKS_PER_BUDGET = 20

Place = tuple[str, str]  # A plugin, and where in it.
_IN_THE_CORE: Place = CORE, ""


class _Overrun(BaseException):
    """Not an Exception, so that a plugin's `except Exception` lets it through."""


FAILURES = (Exception, SystemExit, _Overrun)


class _Usage(NamedTuple):
    seconds: float
    sleeps: int


def _usage() -> _Usage:
    used = resource.getrusage(resource.RUSAGE_SELF)
    return _Usage(used.ru_utime + used.ru_stime, used.ru_nvcsw)


class Watchdog:
    """Calls into plugins are made under `running`. Without a budget, or without SIGALRM, it only assigns blame."""

    _with_alarm: ClassVar["Watchdog | None"] = None  # A process has only one.

    def __init__(self, budget_seconds: float | None = None) -> None:
        self.running: Place = _IN_THE_CORE
        self._spent: dict[Place, float] = defaultdict(float)  # Sampled, so that a call costs no look at the clock.
        self._since: float | None = None  # None while nothing is timed.
        self._usage: _Usage | None = None
        self._refused: tuple[BaseException, Place] | None = None
        can_ring = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
        self._budget = budget_seconds if can_ring else None

    def __enter__(self) -> None:
        """Starts the budget for one command, one slice of a long one, or one view."""
        if self._budget:
            self._spent.clear()
            self._since, self._usage = time.perf_counter(), None
            if Watchdog._with_alarm is not self:
                signal.signal(signal.SIGALRM, self._ring)  # First, or the last holder's ring could undo the next line.
                Watchdog._with_alarm = self
                signal.setitimer(signal.ITIMER_REAL, self._budget / _LOOKS_PER_BUDGET, self._budget / _LOOKS_PER_BUDGET)

    def __exit__(self, *_: object) -> None:
        """The alarm stays set until it next rings, since setting it costs a tenth of a small command."""
        self.running, self._since = _IN_THE_CORE, None

    def call(self, plugin: str, where: str, function: Callable[..., T], *arguments: Any) -> T:
        outer = self.running
        try:
            self.running = plugin, where
            return function(*arguments)
        except FAILURES as error:
            self.blame(error)
        finally:
            self.running = outer

    def blame(self, error: BaseException) -> NoReturn:
        """Raises what an error in the running plugin amounts to."""
        place, self.running = self.running, _IN_THE_CORE
        if isinstance(error, _Overrun):
            # The alarm may have caught an innocent hook, called after a slow one or from inside a loop.
            slowest = max(self._spent, key=self._spent.__getitem__, default=place)
            raise PluginFault(*slowest, f"it ran for over {self._budget:g} s", overran=True) from None
        if not isinstance(error, PluginFault | Refusal | NotLoaded | DiceError):
            raise PluginFault(*place, f"{type(error).__name__}: {error}"[:500]) from error
        if self._refused is None or self._refused[0] is not error:
            self._refused = error, place
        raise error

    def as_fault(self, error: Exception) -> PluginFault:
        """A view has nobody to refuse, so there a refusal too is a failure of the plugin that raised it."""
        if isinstance(error, PluginFault):
            return error
        place = self._refused[1] if self._refused and self._refused[0] is error else (CORE, "a view")
        return PluginFault(*place, f"{type(error).__name__}: {error}"[:500])

    def _ring(self, _signal: int, _frame: FrameType | None) -> None:
        """It goes on ringing, for a loop that swallows the first interruption."""
        if self._since is None:
            _stop_alarm()
            return
        since, self._since = self._since, time.perf_counter()
        before, self._usage = self._usage, _usage()
        spent = self._since - since
        if before and before.sleeps == self._usage.sleeps:
            # It never chose to wait, so any time off the processor was a busy machine's doing, and not the plugin's.
            spent = min(spent, self._usage.seconds - before.seconds)
        if self.running[0] != CORE and self._budget:
            self._spent[self.running] += spent
            if sum(self._spent.values()) >= self._budget:
                raise _Overrun


@atexit.register  # Python drops its handlers as it ends, and an alarm without one kills the process.
def _stop_alarm() -> None:
    if Watchdog._with_alarm:
        Watchdog._with_alarm = None
        signal.setitimer(signal.ITIMER_REAL, 0)

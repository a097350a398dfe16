import signal
import time
from contextlib import suppress
from types import SimpleNamespace

import pytest

from dropleaf.engine.errors import PluginFault
from dropleaf.engine.watchdog import CORE, Watchdog

BUDGET = 0.1


def spin():
    while True:
        with suppress(Exception):
            sum(range(100))


def swallow_the_first_alarm():
    with suppress(BaseException):
        spin()
    spin()


def fault_of(function):
    watchdog = Watchdog(BUDGET)
    with pytest.raises(PluginFault) as caught, watchdog:
        watchdog.call("outer", "command", function, watchdog)
    signal.raise_signal(signal.SIGALRM)
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)
    return caught.value


@pytest.mark.parametrize("hook", [spin, swallow_the_first_alarm, lambda: time.sleep(60)])
def test_a_hook_that_does_not_return_is_interrupted(hook):
    fault = fault_of(lambda watchdog: watchdog.call("inner", "hook", hook))
    assert (fault.plugin, fault.where, fault.overran) == ("inner", "hook", True)


@pytest.mark.parametrize("error", [KeyError("x"), SystemExit(), RecursionError()])
def test_an_exception_is_blamed_on_the_innermost_plugin(error):
    def hook():
        raise error

    fault = fault_of(lambda watchdog: watchdog.call("inner", "hook", hook))
    assert (fault.plugin, fault.overran) == ("inner", False)
    assert type(error).__name__ in fault.problem


def test_an_overrun_is_blamed_on_who_used_the_time_and_not_on_who_ran_last(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])
    watchdog = Watchdog(1000)

    def slow():
        now[0] += 999
        signal.raise_signal(signal.SIGALRM)

    def innocent():
        now[0] += 2
        time.sleep(0.001)
        signal.raise_signal(signal.SIGALRM)

    def command():
        watchdog.call("slow", "hook", slow)
        watchdog.call("innocent", "hook", innocent)

    with pytest.raises(PluginFault, match="slow failed"), watchdog:
        watchdog.call(CORE, "command", command)


def test_the_servers_own_work_is_not_charged_to_a_plugin(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])
    watchdog = Watchdog(1000)

    def hook():
        signal.raise_signal(signal.SIGALRM)
        return "finished"

    def command():
        now[0] += 2000
        signal.raise_signal(signal.SIGALRM)
        return watchdog.call("innocent", "hook", hook)

    with watchdog:
        assert watchdog.call(CORE, "command", command) == "finished"


def test_time_lost_to_a_busy_machine_is_not_charged_to_a_plugin(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])
    monkeypatch.setattr("dropleaf.engine.watchdog._usage", lambda: SimpleNamespace(seconds=now[0] / 10, sleeps=0))
    watchdog = Watchdog(1000)

    def starved(rings):
        for _ in range(rings):
            now[0] += 100
            signal.raise_signal(signal.SIGALRM)
        return "finished"

    with watchdog:
        assert watchdog.call("starved", "hook", starved, 50) == "finished"
    with pytest.raises(PluginFault, match="starved failed"), watchdog:
        watchdog.call("starved", "hook", starved, 100)


def test_an_alarm_that_rings_as_it_changes_hands_can_still_be_stopped(monkeypatch):
    with Watchdog(1000):
        pass
    install = signal.signal

    def ring_and_install(number, handler):
        signal.raise_signal(number)
        install(number, handler)

    with monkeypatch.context() as patch:
        patch.setattr(signal, "signal", ring_and_install)
        with Watchdog(1000):
            assert signal.getitimer(signal.ITIMER_REAL) != (0, 0)
    signal.raise_signal(signal.SIGALRM)
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)

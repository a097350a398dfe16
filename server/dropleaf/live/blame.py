"""What a table remembers of its plugins' failures, so that the GM hears of each once and a slow one is switched off."""

import logging
import time

from dropleaf.engine.errors import PluginFault, Refusal
from dropleaf.engine.table import Request
from dropleaf.engine.watchdog import CORE
from dropleaf.tabletop.faults import FaultReport

log = logging.getLogger(__name__)

_OVERRUNS_BEFORE_SWITCH_OFF = 3
_OVERRUN_MEMORY_SECONDS = 600


class Blame:
    def __init__(self, table_id: str) -> None:
        self._table_id = table_id
        self._overruns: dict[str, list[float]] = {}
        self._reported: set[tuple[str, str]] = set()

    def is_news(self, fault: PluginFault) -> bool:
        known = (fault.plugin, fault.where) in self._reported
        self._reported.add((fault.plugin, fault.where))
        return not known

    def start_afresh(self) -> None:
        self._reported.clear()

    def report(self, fault: PluginFault, during: Request | None) -> Request:
        """The command that tells the GM."""
        log.error("%s", fault, exc_info=fault.__cause__, extra={"table": self._table_id})
        switch_off = fault.overran and self._keeps_overrunning(fault.plugin)
        report = FaultReport(plugin=fault.plugin, where=fault.where, problem=fault.problem, switch_off=switch_off)
        if during:
            report.command, report.seat = during.type, during.seat
        return Request(None, "plugin.report_fault", report.to_json())

    def _keeps_overrunning(self, plugin: str) -> bool:
        """A few stalls of the machine, spread over an evening, do not count."""
        now = time.monotonic()
        recent = [then for then in self._overruns.pop(plugin, ()) if now - then < _OVERRUN_MEMORY_SECONDS]
        if len(recent) + 1 >= _OVERRUNS_BEFORE_SWITCH_OFF:
            return True
        self._overruns[plugin] = [*recent, now]
        return False


def refusal_for(fault: PluginFault) -> Refusal:
    if fault.plugin == CORE:
        return Refusal("Something went wrong in the server, so nothing was changed.", code="internal")
    return Refusal("A rule failed, so nothing was changed. The GM has been told which.", code="plugin_failed")

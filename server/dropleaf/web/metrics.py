"""`/metrics`, for Prometheus. Any process answers for all that it has heard from."""

from collections.abc import Iterator, Mapping
from itertools import accumulate

from prometheus_client import CONTENT_TYPE_LATEST, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from dropleaf.engine.model import Json
from dropleaf.live.counts import BUCKETS


class _Figures(Collector):
    def __init__(self, processes: Mapping[str, Json], store_is_up: bool) -> None:
        self._processes = processes
        self._store_is_up = store_is_up

    def collect(self) -> Iterator[Metric]:
        by = ["process"]
        commands = CounterMetricFamily("dropleaf_commands", "Commands, by how they ended.", labels=[*by, "outcome"])
        seconds = HistogramMetricFamily("dropleaf_command_seconds", "From arrival to answer.", labels=by)
        cpu = CounterMetricFamily("dropleaf_cpu_seconds", "Processor time.", labels=by)
        tables = GaugeMetricFamily("dropleaf_tables_loaded", "Tables in memory.", labels=by)
        connections = GaugeMetricFamily("dropleaf_connections", "Seated connections.", labels=by)
        for process, figures in self._processes.items():
            for outcome, count in figures["outcomes"].items():
                commands.add_metric([process, outcome], count)
            buckets = zip([*map(str, BUCKETS), "+Inf"], accumulate(figures["in_bucket"]), strict=False)
            seconds.add_metric([process], list(buckets), figures["seconds"])
            for family, name in ((cpu, "cpu"), (tables, "tables"), (connections, "connections")):
                family.add_metric([process], figures[name])
        yield from (commands, seconds, cpu, tables, connections)
        yield GaugeMetricFamily("dropleaf_store_up", "Whether the store answers.", int(self._store_is_up))


def exposition(processes: Mapping[str, Json], *, store_is_up: bool) -> tuple[bytes, str]:
    return generate_latest(_Figures(processes, store_is_up)), CONTENT_TYPE_LATEST

"""`dropleaf simulate`: plays a fight many times, with and without a rule."""

import asyncio
import sys
from difflib import get_close_matches
from pathlib import Path
from typing import TextIO

import click
from pydantic import ValidationError

from dropleaf.cli.plugin import plugin_dir_option
from dropleaf.dice import SeededDice
from dropleaf.engine.archive import Archive
from dropleaf.engine.errors import PluginFault, Refusal
from dropleaf.engine.limits import Limits
from dropleaf.engine.model import Json, explain
from dropleaf.engine.model_forms import loosely
from dropleaf.engine.registry import RULES
from dropleaf.engine.table import Request, Setup, Table, finish
from dropleaf.engine.watchdog import Watchdog
from dropleaf.extensions.catalog import Catalog, switchable
from dropleaf.simulation import running
from dropleaf.simulation.plan import Job, SimulationOrder
from dropleaf.simulation.tallies import Estimate, SimulationReport
from dropleaf.tabletop import load_catalog
from dropleaf.tabletop.bouts import TABLE_EDITS

_BAR = 30


class _Arena:
    """A table that exists only here."""

    def __init__(self, catalog: Catalog, seed: int, ruleset: str | None, campaign: Path | None) -> None:
        self._has_own_cast = campaign is not None
        self._catalog = catalog
        setup = Setup(catalog, SeededDice(seed), Limits(), Watchdog(30))
        if campaign:
            from dropleaf.archives.reading import ArchiveReader

            with ArchiveReader(campaign, setup.limits) as archive:
                self.table = Table(setup, archive.manifest.seq, archive.entities())
        else:
            self.table = Table(setup)
            self.do("table.create", name="Simulation", ruleset=ruleset, gm_key="", invite_key="")

    def do(self, command: str, **args: object) -> Json:
        outcome = finish(self.table.run(Request(None, command, args), Archive(entries=[], complete=True), at=0))
        self.table.apply(outcome, ())
        return outcome.result

    def _named(self, kind: str) -> dict[str, str]:
        found = ((key, each) for key, each in self.table.state.entities.items() if each["kind"] == kind)
        return {loosely(each.get("wording", each)["name"]): key for key, each in found}

    def fighters(self, names: str) -> list[str]:
        known = self._named("character") if self._has_own_cast else {loosely(s): s for s in self.table.rules.samples}
        wanted = [loosely(name) for name in names.split(",") if name.strip()]
        for name in wanted:
            if name not in known:
                raise Refusal(f'There is no fighter called "{name}". Choose from: {", ".join(known)}.')
        keys = [known[name] for name in wanted]
        return keys if self._has_own_cast else [self.do("character.sample", sample=key)["id"] for key in keys]

    def rule(self, name: str) -> str:
        """By its id or its title."""
        known = {loosely(TABLE_EDITS): TABLE_EDITS, "": ""}
        for manifest in filter(switchable, self._catalog.fitting(self.table.state.entities[RULES]["ruleset"])):
            known |= dict.fromkeys((loosely(manifest.id), loosely(manifest.title)), manifest.id)
        known |= self._named("house_rule")
        if loosely(name) not in known:
            near = "".join(f' Did you mean "{each}"?' for each in get_close_matches(loosely(name), known, n=1))
            raise Refusal(f'There is no rule called "{name}" in this game.{near}')
        return known[loosely(name)]


@click.command()
@click.option("--ruleset", help="The game. Its ready-made characters fight.")
@click.option("--campaign", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Or an exported table.")
@click.option("--side", required=True, help="Fighters, with commas between them.")
@click.option("--against", required=True, help="Their foes.")
@click.option("--rule", default="", help="Compare with and without this: a rule's name or id, or table_edits.")
@click.option("--pack", type=click.File(encoding="utf-8-sig", errors="replace"), help="Import these house rules first.")
@click.option("--fights", default=1000, show_default=True, type=click.IntRange(1, 100_000))
@click.option("--seed", default=1, show_default=True, type=click.IntRange(0, 10**15))
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@plugin_dir_option
def simulate(
    ruleset: str | None,
    campaign: Path | None,
    side: str,
    against: str,
    rule: str,
    pack: TextIO | None,
    fights: int,
    seed: int,
    as_json: bool,
    plugin_dir: Path | None,
) -> None:
    """Play a fight many times, with and without a rule. Ctrl-C stops it."""
    if (ruleset is None) == (campaign is None):
        raise click.UsageError("Give either --ruleset or --campaign.")
    try:
        arena = _Arena(load_catalog(plugin_dir), seed, ruleset, campaign)
        if pack:
            arena.do("house_rule.import", file=pack.read())
        sides = {"side": arena.fighters(side), "against": arena.fighters(against)}
        order = SimulationOrder(**sides, rule=arena.rule(rule), fights=fights, seed=seed)
        state = arena.table.state
        report = asyncio.run(_follow(Job(order=order, seq=state.seq, entities=state.entities, plugin_dir=plugin_dir)))
    except (Refusal, PluginFault) as error:
        raise click.ClickException(str(error)) from None
    except ValidationError as error:
        raise click.ClickException(explain(error)) from None
    click.echo(report.model_dump_json() if as_json else _chart(report, seed))


async def _follow(job: Job) -> SimulationReport:
    async for report in running.simulate(job):
        if sys.stderr.isatty():
            wins = ", ".join(f"{each.label.lower()} {_figures(each, '%')}" for each in report.measures[0].estimates)
            line = f"{report.played:,} of {report.fights:,} fights. Wins: {wins}" * (report.played < report.fights)
            click.echo(f"\r\x1b[K{line}", nl=False, err=True)
    return report


def _figures(estimate: Estimate, unit: str, sign: str = "") -> str:
    form = f"{sign}z.{1 if unit else 2}f"
    return f"{estimate.value:{form}}{unit} ({estimate.low:{form}} to {estimate.high:{form}})"


def _chart(report: SimulationReport, seed: int) -> str:
    lines = [f"{report.played:,} fights, seed {seed}. The brackets hold 95% confidence intervals."]
    for measure in report.measures:
        lines += ["", measure.label]
        top = 100 if measure.unit else max(each.high for each in measure.estimates) or 1
        for each in measure.estimates:
            lines.append(
                f"  {each.label:11}{'#' * round(_BAR * each.value / top):{_BAR}} {_figures(each, measure.unit)}"
            )
        if measure.difference:
            lines.append(f"  {'Difference':{12 + _BAR}}{_figures(measure.difference, measure.unit, '+')}")
    return "\n".join([*lines, "", click.wrap_text(report.tactics)])

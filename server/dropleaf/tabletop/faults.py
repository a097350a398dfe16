"""Tells the GM which plugin failed, where, and what became of the action."""

from dropleaf.engine.context import Context
from dropleaf.engine.model import Model
from dropleaf.engine.registry import RULES
from dropleaf.engine.secrecy import GM_ONLY
from dropleaf.engine.widgets import Button
from dropleaf.extensions.catalog import switchable
from dropleaf.tabletop.core import catalog_of, core
from dropleaf.tabletop.seats import Seat
from dropleaf.tabletop.switchboard import Switches


class FaultReport(Model):
    plugin: str
    where: str
    problem: str
    command: str | None = None  # None: it failed while a sheet or panel was drawn.
    seat: str | None = None
    switch_off: bool = False


@core.command("plugin.report_fault", "Report a failing plugin", who="server", undoable=False)
def report_fault(ctx: Context, report: FaultReport) -> None:
    manifest = catalog_of(ctx).plugins[report.plugin].manifest
    card = ctx.post(f"The plugin {manifest.title} ({manifest.id}) failed", seen_by=GM_ONLY)
    card.say(f"In {report.where}: {report.problem}", tone="bad")
    if command := ctx.run.rules.commands.get(report.command or ""):
        sender = ctx.find(Seat, report.seat)
        card.say(f'"{command.label}"{f" from {sender}" if sender else ""} was dropped whole. Nothing changed.')
    else:
        card.say("Its part of that sheet or panel is left out. Nothing changed.")
    if not switchable(manifest):
        return
    if report.switch_off:
        ctx.get(Switches, RULES).switches[manifest.id] = False
        card.say("It kept running past its time, so it has been switched off.", tone="warning")
    else:
        switch_off = Button(label="Switch it off", command="plugin.disable", args={"plugin": manifest.id})
        card.buttons.append(switch_off)

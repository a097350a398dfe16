"""The GM's order among house rules. Where two disagree, the later wins."""

from collections.abc import Iterator

from dropleaf.engine.context import Context
from dropleaf.engine.errors import Refusal, not_found
from dropleaf.engine.registry import RULES, Manifest
from dropleaf.engine.widgets import Button, Note, Row, Rows, Section
from dropleaf.tabletop.core import catalog_of, core
from dropleaf.tabletop.switchboard import OnePlugin, Switches


def _house_rules(ctx: Context) -> list[Manifest]:
    return [manifest for manifest in ctx.run.rules.manifests.values() if manifest.layer == "house"]


def order_section(ctx: Context) -> Iterator[Section]:
    if len(active := _house_rules(ctx)) < 2:
        return
    rows = [Row(id=manifest.id, title=f"{place}. {manifest.title}") for place, manifest in enumerate(active, 1)]
    for row, manifest in zip(rows[:-1], active, strict=False):
        title = f"Later: {manifest.title}"
        row.widgets.append(Button(label="Later", title=title, command="plugin.postpone", args={"plugin": manifest.id}))
    note = Note(text="Where two disagree, the later one wins.", tone="muted")
    yield Section(id="rule_order", title="Order of plugins", tab="Rules", order=40, widgets=[note, Rows(rows=rows)])


@core.command("plugin.postpone", "Reorder the house rules")
def postpone(ctx: Context, args: OnePlugin) -> None:
    active = _house_rules(ctx)
    order = [manifest.id for manifest in active]
    if args.plugin not in order[:-1]:
        raise not_found("house rule with another after it")
    at = order.index(args.plugin)
    if args.plugin in catalog_of(ctx).required[order[at + 1]]:
        raise Refusal(f"{active[at + 1].title} builds on {active[at].title}, so it must come after it.")
    order[at : at + 2] = order[at + 1], order[at]
    ctx.get(Switches, RULES).order = order

"""The side panel's sections that every game has."""

from collections.abc import Iterator

from dropleaf.engine.context import Context
from dropleaf.engine.secrecy import EVERYONE
from dropleaf.engine.widgets import Button, Section, Upload
from dropleaf.tabletop.adjustments import adjustment_form
from dropleaf.tabletop.core import core
from dropleaf.tabletop.dates import date_buttons
from dropleaf.tabletop.rule_order import order_section
from dropleaf.tabletop.time_passing import jump_widgets


@core.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    yield Section(id="time", title="Time", tab="Table", order=5, widgets=[*jump_widgets(ctx), *date_buttons(ctx)])
    yield from adjustment_form(ctx)
    yield from order_section(ctx)
    upload = Upload(name="file", label="Character file", hint="One that Dropleaf exported, for this game.")
    bring = Button(label="Import a character", submit="Import", command="character.import", fields=[upload])
    yield Section(
        id="new_characters", title="More ways to add one", tab="Characters", widgets=[bring], seen_by=EVERYONE
    )

"""The plugin that the tabletop's own entities, commands and hooks are registered on."""

from typing import cast

from dropleaf.engine.calendar import Calendar
from dropleaf.engine.clock import Clock, Event
from dropleaf.engine.context import Context, react_deleted
from dropleaf.engine.model import Model
from dropleaf.engine.prompts import Prompt, StandingAnswer
from dropleaf.engine.real_dice import REAL_DICE
from dropleaf.engine.watchdog import CORE
from dropleaf.extensions.catalog import Catalog
from dropleaf.extensions.plugin import Plugin

core = Plugin(CORE, title="Tabletop", description="Seats, scenes, tokens, characters, chat and undo.", layer="core")
core.declare(react_deleted)
for kind in (Calendar, Clock, Event, Prompt, StandingAnswer):
    core.entity(kind)

real_dice = Plugin(
    REAL_DICE,
    title="Real dice",
    description="Anyone may throw real dice for their characters and type in the faces, marked as typed.",
    layer="option",
)
house_rules = Plugin(
    "house_rules",
    title="House rules",
    description="The GM's own modifiers, and changes to the book's tables.",
    layer="core",
    requires=[CORE],
)
BUILT_IN = (core, house_rules, real_dice)


class Nothing(Model):
    """For a command with no arguments, or a continuation with no payload."""


def catalog_of(ctx: Context) -> Catalog:
    return cast(Catalog, ctx.run.installed)

"""The plugin that the tabletop's own entities, commands and hooks are registered on."""

from typing import cast

from dropleaf.engine.clock import Clock, Event
from dropleaf.engine.context import Context, react_deleted
from dropleaf.engine.model import Model
from dropleaf.engine.prompts import Prompt, StandingAnswer
from dropleaf.engine.watchdog import CORE
from dropleaf.extensions.catalog import Catalog
from dropleaf.extensions.plugin import Plugin

core = Plugin(CORE, title="Tabletop", description="Seats, scenes, tokens, characters, chat and undo.", layer="core")
core.declare(react_deleted)
for kind in (Clock, Event, Prompt, StandingAnswer):
    core.entity(kind)


class Nothing(Model):
    """For a command with no arguments, or a continuation with no payload."""


def catalog_of(ctx: Context) -> Catalog:
    return cast(Catalog, ctx.run.installed)

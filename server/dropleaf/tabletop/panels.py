"""The side panel's tabs that plugins fill, and who the table is waiting for."""

from collections.abc import Iterable

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity
from dropleaf.engine.model import Model
from dropleaf.engine.prompts import Prompt
from dropleaf.engine.secrecy import EVERYONE, GM_ONLY, NOBODY, Audience, Part, Secret
from dropleaf.engine.widgets import Section
from dropleaf.tabletop.characters import Character
from dropleaf.tabletop.core import core
from dropleaf.tabletop.sections import drawn, each_plugins

PANELS = "panels"


class Waiting(Secret):
    seat: str | None  # None: the GM.
    character: str | None


class PanelsView(Model):
    sections: dict[str, Section]
    waiting: list[Waiting]


@core.entity
class Panels(Entity):
    kind = "panels"

    def audience(self, ctx: Context) -> Audience:
        return EVERYONE

    def derive(self, ctx: Context) -> PanelsView:
        waiting = [_waiting(ctx, p) for p in ctx.all(Prompt) if p.question.announced and p.audience(ctx) != NOBODY]
        return PanelsView(sections={}, waiting=waiting)

    def parts(self, ctx: Context) -> dict[str, dict[str, Part]]:
        def draw(plugin: str) -> list[Part]:
            return drawn(collect_panels.of_plugin(plugin, ctx), GM_ONLY)

        return {"sections": each_plugins(ctx, self.id, collect_panels.plugins(ctx), draw)}


@core.collects
def collect_panels(ctx: Context) -> Iterable[Section]:
    """Sections of the side panel, each on the tab that it names. The GM sees them, unless `seen_by` says otherwise."""
    return ()


def _waiting(ctx: Context, prompt: Prompt) -> Waiting:
    character = ctx.find(Character, prompt.question.character)
    seen_by = character.audience(ctx) if character else EVERYONE
    return Waiting(seat=prompt.asked(ctx), character=prompt.question.character, seen_by=seen_by)

"""For the books in which only unbroken rest heals."""

from dropleaf import Character, Context
from dropleaf_plugins.combat.health import recover, schedule_recovery
from dropleaf_plugins.combat.plugin import plugin


@plugin.reacts
def react_rest_broken(ctx: Context, character: Character) -> None:
    """A character's rest starts again from now."""


def break_rest(ctx: Context, character: Character) -> None:
    """Each of its recoveries loses the time that it has run so far."""
    if ctx.is_on(plugin.id):
        ctx.cancel(recover, character)
        schedule_recovery(ctx, character)
    react_rest_broken(ctx, character)

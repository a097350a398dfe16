"""Pay days and bills start when a character enters play, or when wealth is switched on."""

from dropleaf import Arrival, Character, Context
from dropleaf_plugins.wealth.jobs import keep_working
from dropleaf_plugins.wealth.ledger import account_of, open_ledger
from dropleaf_plugins.wealth.orders import keep_making
from dropleaf_plugins.wealth.plugin import plugin
from dropleaf_plugins.wealth.recurring import Recurring, keep_due


@plugin.hook
def react_character_created(ctx: Context, arrival: Arrival) -> None:
    if arrival.source in ("file", "copy"):
        open_ledger(ctx, arrival.character)


@plugin.hook
def react_character_ready(ctx: Context, character: Character) -> None:
    keep_working(ctx, character)  # First, so that a week's pay comes in before its bills.
    for recurring in ctx.all(Recurring, of=character):
        keep_due(ctx, character, recurring)
    keep_making(ctx, character)


@plugin.hook
def react_switched(ctx: Context, plugin: str) -> None:
    for character in ctx.all(Character) if plugin in ("wealth", "inventory") else ():
        if account_of(ctx, character).page is None:  # It may have arrived while wealth was off.
            open_ledger(ctx, character)
        react_character_ready(ctx, character)
